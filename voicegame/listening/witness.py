"""Turns sounds and transcripts into evidence, by the words that one table forbids."""

from collections import defaultdict

from voicegame.listening.evidence import Heard, Read
from voicegame.listening.spotter import Spotting
from voicegame.listening.transcript import Transcript, Word, confidence, text_of
from voicegame.locales.language import Language
from voicegame.rules.words import split


class Witness:
    def __init__(self, language: Language) -> None:
        vocabulary, speech = self._vocabulary, self._speech = language.vocabulary, language.speech
        slips = {way: vocabulary.slip(way) for ways in speech.sounds.values() for way in ways}
        self._word_of = {
            sound: word for sound, ways in speech.sounds.items() if (word := slips[ways[0]])
        }
        self._taught = {slips[way] for sound in self._word_of for way in speech.sounds[sound]}
        self._misheard = {way: word for way, word in speech.misheard.items() if slips.get(word)}
        ways = (*vocabulary.forbidden, *vocabulary.spellings, *self._misheard)
        self.sought = tuple(form for way in ways for form in (way, way.capitalize()))
        """The spellings that a reader should score, whether or not it would write them."""

    def heard(self, spotting: Spotting) -> Heard:
        chances = {sound: spotting.sounds.get(sound, 0) for sound in self._word_of}
        likeliest = max(chances, key=chances.__getitem__, default="")
        return Heard(
            spotting.speech, min(1, sum(chances.values())), self._word_of.get(likeliest, "")
        )

    def read(self, transcript: Transcript) -> Read:
        transcript = self.as_meant(transcript)
        vocabulary, text = self._vocabulary, text_of(transcript)
        words = [word for word in vocabulary.meaning(text) if word not in self._speech.phantoms]
        slip, phrase = vocabulary.slip(text), self._phrase(transcript)
        # An ambiguous spelling counts only as the first word, and if the rest bears it out.
        each = [(w, self._fouls(w, None if n else slip)) for n, w in enumerate(transcript)]
        foul, word = max([phrase, *(found for _, found in each)])
        written = [found for w, found in each if self._forbidden(w.text, slip)]
        return Read(
            text,
            confidence(transcript),
            len(words),
            foul,
            slip or word,
            written=max([phrase, *written])[0] if slip else 0,
            opens=bool(slip and words and self._forbidden(words[0], slip)),
            taught=not slip or slip in self._taught,
        )

    def as_meant(self, transcript: Transcript) -> Transcript:
        """A word of another language that sounds like a forbidden one is that one."""
        return tuple(map(self._meant, transcript))

    def _meant(self, word: Word) -> Word:
        meant = self._misheard.get("".join(split(word.text)))
        if not meant:
            return word
        rivals = dict(word.candidates)
        own = rivals.pop(word.text.rstrip(".,!?"))
        text = meant.capitalize() if word.text.istitle() else meant
        return Word(text, own + rivals.pop(text, 0), rivals)

    def _fouls(self, word: Word, in_context: str | None) -> tuple[float, str]:
        """The chance that any forbidden word stands in this place, and the likeliest."""
        chances: dict[str, float] = defaultdict(float)
        for text, chance in word.candidates.items():
            if forbidden := self._forbidden(text, in_context):
                chances[forbidden] += chance
        return min(1, sum(chances.values())), max(chances, key=chances.__getitem__, default="")

    def _forbidden(self, text: str, in_context: str | None) -> str | None:
        for part in split(text):
            if part in self._vocabulary.ambiguous:
                return in_context
            if forbidden := self._misheard.get(part) or self._vocabulary.forbidden_word(part):
                return forbidden
        return None

    def _phrase(self, transcript: Transcript) -> tuple[float, str]:
        """A recogniser is as sure of one as of its words on average."""
        found = self._vocabulary.forbidden_phrase
        if not (phrase := found(text_of(words := transcript))):
            return 0, ""
        while found(text_of(words[1:])) == phrase:
            words = words[1:]
        while found(text_of(words[:-1])) == phrase:
            words = words[:-1]
        return confidence(words), phrase
