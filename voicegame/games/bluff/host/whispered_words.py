"""What a whisperer's words come to: a lie, a verdict on the one that was read back, or a wish."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from voicegame.games.bluff.rules.wording import plain
from voicegame.host import menus
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.host.topics import SURE_IN_PASSING
from voicegame.listening.events import Ending, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.words import split
from voicegame.understanding import mentions
from voicegame.understanding.understand import ATTENTION, understand


class Meant(Enum):
    NOTHING = auto()
    """Silence, or words that are no lie and no choice."""
    LIE = auto()
    KEEP = auto()
    AGAIN = auto()
    HOUSE_LIE = auto()
    REPEAT = auto()
    WISH = auto()


@dataclass(frozen=True)
class Whispered:
    meant: Meant
    lie: str = ""
    request: Request | None = None


_LISTED = {
    "keep_the_lie": Meant.KEEP,
    "another_lie": Meant.AGAIN,
    "house_lie": Meant.HOUSE_LIE,
    "no_lie": Meant.NOTHING,
}


class WhisperedWords:
    def __init__(self, running: Running[Any]) -> None:
        self._running, self._language = running, running.language
        self._choices = running.language.phrases(*_LISTED)

    def expecting(self, seconds: float, deciding: bool) -> Expectation:
        """`deciding` is about a lie that has been read back."""
        likeliest = (way for key in [*_LISTED][:3] for way in self._choices[key][:2])
        return Expectation(
            seconds,
            TurnType.WHISPER,
            intents=tuple(self._running.topic("repeat").phrases),
            timed=False,
            private=True,
            makes_sense=(lambda text: self._listed(text) is not None) if deciding else None,
            guesses=tuple(likeliest) * deciding,
        )

    def meaning_of(self, ending: Ending, deciding: bool) -> Whispered:
        """A guess at a wish could be a lie, so only the one that does no harm is served."""
        if not isinstance(ending, Utterance):
            return Whispered(Meant.NOTHING)
        text, vocabulary = ending.text, self._language.vocabulary
        if not ending.tap and (meant := self._listed(text)):
            is_idle = meant in (Meant.KEEP, Meant.AGAIN) and not deciding
            return Whispered(Meant.NOTHING if is_idle else meant)
        request = self._running.talk.request_in(ending, self._running.in_passing("repeat"))
        if request.intent == "repeat":
            return Whispered(Meant.REPEAT)
        if request.intent not in ("", ATTENTION) and not request.is_a_guess:
            return Whispered(Meant.WISH, request=request)
        house_lie = mentions.find(vocabulary.meaning(text), {"": self._choices["house_lie"]})
        if any(mention.exact for mention in house_lie):
            return Whispered(Meant.HOUSE_LIE)
        if deciding:
            return self._on_the_read_back(text)
        lie = plain(vocabulary.without_fillers(text))
        return Whispered(Meant.LIE, lie) if vocabulary.meaning(lie) else Whispered(Meant.NOTHING)

    def _on_the_read_back(self, text: str) -> Whispered:
        """Several words are the lie once more, as in "No, a walrus". One is more often a yes or no
        that was misheard."""
        vocabulary = self._language.vocabulary
        first, *rest = plain(vocabulary.without_fillers(text)).split() or [""]
        opening = self._listed(first)
        lie = " ".join(rest if opening is Meant.AGAIN else [first, *rest])
        topic = replace(menus.CONFIRM.topic(self._language, {}, {}), sure=SURE_IN_PASSING)
        verdict = understand(lie, topic, self._language).intent
        if opening is Meant.KEEP or (verdict == "yes" and opening is not Meant.AGAIN):
            return Whispered(Meant.KEEP)
        if len(split(lie)) > 1 and verdict not in ("yes", "no"):
            return Whispered(Meant.LIE, lie)
        return Whispered(
            Meant.AGAIN if opening is Meant.AGAIN or verdict == "no" else Meant.NOTHING
        )

    def _listed(self, text: str) -> Meant | None:
        def core(phrase: str) -> tuple[str, ...]:
            return self._language.vocabulary.bare(phrase) or split(phrase)

        found = (key for key, ways in self._choices.items() if core(text) in map(core, ways))
        return _LISTED.get(next(found, ""))
