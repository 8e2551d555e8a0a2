"""Joining through the real listening code, in a recorded room where others are chatting."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from numpy.random import Generator

from voicegame.audio.samples import RATE, Samples, loud_span, rms, ticks
from voicegame.cli.evening import host_at
from voicegame.host.lobby import OtherLanguage
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.views import Heard, Lobby, Offered, Said
from voicegame.listening.events import Listening
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.rules.players import Level
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns
from workshop.recorded_room import RecordedRoom

_PLAYERS_RMS = 0.04
_ECHO_GAIN = 0.5
_SPREAD_DB = 2
"""The standard deviation of the chat's level, from one sentence to the next."""
_PATIENCE = ticks(4)
"""After so long without a reaction, a player says it again."""
_WORDS = {
    "en": {
        "animal": ("{}.", "I'll be the {}.", "The {}, please.", "Can I be the {}?"),
        Level.ADULT: ("Adult.", "I'm an adult.", "I'm a grown up.", "I'm forty."),
        Level.CHILD: ("Child.", "I'm a child.", "I'm a kid.", "I'm seven years old."),
        "start": ("Start.", "Let's start.", "That's all of us.", "There is nobody else."),
        "no": ("No.", "No, that's wrong."),
    },
    "de": {
        "animal": ("{}.", "Ich möchte {} sein.", "Für mich bitte {}.", "Ich bin {}."),
        Level.ADULT: ("Erwachsen.", "Ich bin erwachsen.", "Ich bin vierzig Jahre alt."),
        Level.CHILD: ("Kind.", "Ich bin ein Kind.", "Ich bin sieben Jahre alt."),
        "start": ("Anfangen.", "Wir können anfangen.", "Das sind alle.", "Los geht's."),
        "no": ("Nein.", "Nein, das stimmt nicht."),
    },
}


class ChattyRoom(RecordedRoom):
    def __init__(self, response: Samples, seconds: float) -> None:
        super().__init__(response, _ECHO_GAIN)
        self.end = ticks(seconds)

    def say(self, sound: Samples, at: int, db: float = 0) -> int:
        """At `db` above the players' usual level, by its RMS. Gives its end."""
        sound = sound[slice(*loud_span(sound, 35))]
        gain = _PLAYERS_RMS * 10 ** (db / 20) / rms(sound)
        self.play(sound * gain, at)
        return at + len(sound)

    def chat(self, sentences: Sequence[Samples], db: float, gap_s: float, rng: Generator) -> None:
        """From start to end. Most gaps are shorter than their mean, and a few are much longer."""
        at = ticks(rng.uniform(0, 1))
        while at < self.end:
            sentence = sentences[rng.integers(len(sentences))]
            at = self.say(sentence, at, rng.normal(db, _SPREAD_DB)) + ticks(rng.exponential(gap_s))


@dataclass(frozen=True)
class Guest:
    animal: str
    level: Level
    says: Callable[[str], Samples]
    db: float = 0


@dataclass
class Joining:
    """What became of it."""

    transcript: list[tuple[float, str]] = field(default_factory=list)
    menus: list[str] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    heard: list[str] = field(default_factory=list)
    """What the host took to be meant for it."""
    seated: list[tuple[str, Level]] = field(default_factory=list)
    closed: bool = False
    quit: bool = False
    seconds: float = 0


class _Over(BaseException):
    """The host outlives any `Exception`."""


class _Guests:
    """They reply after the beep, and again if nothing happens. Asked again, they just say the
    word. They never speak up, and mend no mistake."""

    def __init__(
        self, guests: Sequence[Guest], room: ChattyRoom, code: str, rng: Generator
    ) -> None:
        self._guests, self._room, self._words, self._rng = guests, room, _WORDS[code], rng
        self._menu, self._due, self._silent_from = "", None, 0
        self.joining = Joining()

    def watch(self, view: object) -> None:
        joining, now = self.joining, self._room.mixer.now
        joining.seconds = now / RATE
        match view:
            case Offered(menu) if menu:
                self._menu, self._due = menu, None
                joining.menus.append(menu)
            case Listening() if self._guests and self._due is None:
                self._due = max(now, self._silent_from) + ticks(self._rng.uniform(0.3, 1.2))
            case Said(text):
                joining.said.append(text)
                joining.transcript.append((joining.seconds, text))
            case Heard(text):
                joining.heard.append(text)
                joining.transcript.append((joining.seconds, f"  heard: {text}"))
            case Lobby(players, is_open):
                joining.seated = [(player.name, player.level) for player in players]
                joining.closed = not is_open
        if joining.closed or now > self._room.end:
            raise _Over
        if self._due is not None and now >= self._due:
            guest, text = self._reply()
            joining.transcript.append((joining.seconds, f"  {guest.animal} says: {text}"))
            self._silent_from = self._room.say(guest.says(text), now, guest.db)
            self._due = self._silent_from + _PATIENCE

    def _reply(self) -> tuple[Guest, str]:
        waiting = self._guests[len(self.joining.seated) :]
        guest = (waiting or self._guests)[0]
        moment = {"level": guest.level, "confirm": "no"}.get(self._menu)
        ways = self._words[moment or ("animal" if waiting else "start")]
        asked_again = self.joining.menus[-2:] == [self._menu] * 2
        return guest, ways[0 if asked_again else self._rng.integers(len(ways))].format(guest.animal)


def join(
    guests: Sequence[Guest],
    room: ChattyRoom,
    spoken: Language,
    recogniser: Recogniser,
    voice: Voice,
    rng: Generator,
    **options: Any,
) -> Joining:
    """Until the table is closed, the evening ends, or the room's time is up. The `options` are
    those of `PlayOptions`."""
    table, preferences = _Guests(guests, room, spoken.code, rng), Preferences(None, {}, print)
    ear = Microphone(room, Listener(recogniser, spoken, room.round_trip), table.watch)
    loudspeaker = Loudspeaker(room.mixer, voice, preferences)
    local = LocalTable(loudspeaker, Turns(loudspeaker, ear, spoken, table.watch), table.watch)
    with suppress(_Over, OtherLanguage):
        host_at(local, spoken, preferences, PlayOptions(Plan(), 1, cards="ours", **options))
        table.joining.quit = True
    return table.joining
