"""Weighs what the spotter heard and what the recogniser read: is it a forbidden word?"""

import math
from collections import defaultdict
from dataclasses import dataclass

from voicegame.audio.samples import ticks
from voicegame.listening.recogniser import Transcript, Trust, text_of
from voicegame.listening.spotter import Spotting
from voicegame.locales.language import Language
from voicegame.rules.words import split

# Log odds. Chosen with: python -m benchmarks.listening.referee DIR --part tune
AT_A_PAUSE = 0.0
EARLY = 2.0
"""What the bell needs once the words have ended, and while they may still go on."""
_WORTH_A_READING = -1.5
_STILL_RISING = 0.8
_UNSPOTTABLE = -1.5
"""In place of the spotter's odds, for a word whose sound it was never taught."""
_WELL_TAUGHT = ("yes", "no", "nein")
"""The words that the spotter has learnt from many real voices."""
_MISHEARD_SHARE = 0.45
"""Just short of even, so that the spotter decides."""
_LEAST_CHANCE = 1e-4
_ONE_WORD = ticks(0.8)


@dataclass(frozen=True)
class Suspicion:
    word: str
    log_odds: float

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(-self.log_odds))


class WordJudge:
    """For one utterance. Two unlike judges seldom make the same mistake, so their odds add up."""

    def __init__(self, language: Language, trust: Trust) -> None:
        self._vocabulary = language.vocabulary
        self._misheard = language.speech.misheard
        self._trust = trust
        self._word_of = {
            sound: word
            for sound, words in language.speech.sounds.items()
            if (word := self._vocabulary.slip(words[0]))
        }
        ways = (way for sound in self._word_of for way in language.speech.sounds[sound])
        self._spottable = {self._vocabulary.slip(way) for way in ways}
        self._spotted = Suspicion("", _log_odds(0))

    def hear(self, spotting: Spotting) -> bool:
        """True if the recogniser should look now: the spotter is suspicious, and has made up its
        mind. A reading that began sooner would keep the bell waiting."""
        chances = {sound: spotting.sounds.get(sound, 0) for sound in self._word_of}
        log_odds = _log_odds(sum(chances.values()))
        rise = log_odds - self._spotted.log_odds
        if rise > 0:
            likeliest = max(chances, key=chances.__getitem__)
            self._spotted = Suspicion(self._word_of[likeliest], log_odds)
        return log_odds > _WORTH_A_READING and rise < _STILL_RISING

    def weigh(self, transcript: Transcript, voiced: int, clipped: bool) -> Suspicion:
        """`voiced` is the length of the speech. With no transcript, the odds are the worst that
        any could give."""
        word, phrase = self._word(transcript, voiced, clipped), self._phrase(transcript)
        return phrase if phrase and phrase.log_odds > word.log_odds else word

    def _phrase(self, transcript: Transcript) -> Suspicion | None:
        """The recogniser alone hears one, and is as sure of it as of its words on average."""
        found = self._vocabulary.forbidden_phrase
        if not (phrase := found(text_of(words := transcript))):
            return None
        while found(text_of(words[1:])) == phrase:
            words = words[1:]
        while found(text_of(words[:-1])) == phrase:
            words = words[:-1]
        chance = math.prod(word.confidence for word in words) ** (1 / len(words))
        return Suspicion(phrase, _UNSPOTTABLE + _log_odds(chance))

    def _word(self, transcript: Transcript, voiced: int, clipped: bool) -> Suspicion:
        words = self._vocabulary.meaning(text_of(transcript))
        alone = len(words) == 1 if words else voiced < _ONE_WORD
        word, chance = self._read(transcript)
        spotted = self._spotted.log_odds
        if word and word not in self._spottable and chance > 0.5:
            return Suspicion(word, _UNSPOTTABLE + _log_odds(chance))
        word, trust = word if chance > 0.5 else self._spotted.word or word, self._trust
        if clipped or word not in _WELL_TAUGHT:
            spotted = max(spotted, trust.least_spotted)
        if alone:
            return Suspicion(word, trust.one_word(spotted, _log_odds(chance)))
        opens = bool(words and self._vocabulary.slip(words[0]))
        likelier = max(trust.in_a_sentence.get(word, 0), trust.as_first_word * opens)
        return Suspicion(word, trust.sentence(spotted, _log_odds(chance)) + likelier)

    def _read(self, transcript: Transcript) -> tuple[str, float]:
        """The forbidden word that the recogniser thinks likeliest, written down or not."""
        best, whole = ("", 0.0), self._vocabulary.slip(text_of(transcript))
        for place, word in enumerate(transcript):
            chances: dict[str, float] = defaultdict(float)
            for text, chance in (*word.rivals.items(), (word.text, word.confidence)):
                if forbidden := self._forbidden(text, whole if place == 0 else None):
                    chances[forbidden] += chance
                elif misheard := self._misheard.get("".join(split(text))):
                    chances[misheard] += _MISHEARD_SHARE * chance
            if (total := sum(chances.values())) > best[1]:
                best = max(chances, key=chances.__getitem__), total
        return best

    def _forbidden(self, text: str, in_context: str | None) -> str | None:
        for part in split(text):
            if part in self._vocabulary.ambiguous:
                return in_context
            if forbidden := self._vocabulary.forbidden_word(part):
                return forbidden
        return None


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return math.log(chance / (1 - chance))
