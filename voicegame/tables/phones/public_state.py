"""What the whole table may see in any game, kept up to date from the host's views."""

import itertools
import math
import time
from collections import deque
from dataclasses import asdict

from voicegame.host import views
from voicegame.host.page import Json
from voicegame.listening.events import Listening, Speaking
from voicegame.rules.players import Player

_CAPTIONS = 16
_ONE_BREATH_S = 0.1
"""The host hands over all that it is about to say at once, and it is shown together."""


class PublicState:
    def __init__(self) -> None:
        self.menu = views.Offered("", ())
        self._captions: deque[Json] = deque(maxlen=_CAPTIONS)
        self._breath, self._captioned = 0, 0.0
        self._hearing = ""
        self.players: tuple[Player, ...] = ()
        self.game, self.joining = "", False
        self.waiting = False
        """For the waking phrase."""
        self.over = self.ended = self._objected = False
        """The game is over, and the evening has ended."""
        self._winners: tuple[str, ...] = ()
        self._awards: list[str] = []
        self._finale: tuple[str, ...] | None = None
        self._decided: Json | None = None
        """It stays up until the next answer or round."""
        self._count = itertools.count()
        """Tells equal news apart."""
        self.asked_at = 0.0
        self.asked: views.Asked | None = None
        self.question = 0
        """Counts each time that one is put."""
        self.is_open = self.listening = False
        self.answer = ""
        """Written on a phone."""
        self._clock: Json | None = None
        self._scores = views.Scores({}, None)

    def show(self, view: views.View) -> None:
        self.waiting = isinstance(view, views.Waiting)
        match view:
            case views.Lobby():
                self._clear(view.players, "", view.open)
            case views.GameStarted():
                self._clear(view.players, view.game, joining=False)
            case views.Reseated():
                self.players = view.players
            case views.Scores():
                self._scores, self.asked = view, None
                self._winners, self._finale, self._objected = (), None, False
            case views.Objected():
                self._objected, self._decided = True, None
            case views.Decided():
                self._objected = False
                self._decided = {"decision": view.decision, "number": next(self._count)}
            case views.Won():
                self._winners, self._finale = view.winners, view.lines
                self._awards, self._objected = [], False
            case views.Awarded():
                self._awards.append(view.text)
            case views.GameOver():
                self._winners, self._finale, self.over = view.winners, self._finale or (), True
            case views.Prompted() if view.name:
                self._decided = None
            case views.Offered():
                self._objected &= bool(view.menu)
                self.menu = view
            case views.Said():
                self._caption(view.written or view.text)
            case Listening():
                self.listening = self.is_open
            case views.Meters():
                left = view.seconds_left
                self._clock = {"left": math.ceil(left), "of": view.seconds} if left else None
            case Speaking():
                self._hearing = view.text
            case views.Heard():
                self._close_the_turn()
                self._decided = None if view.by else self._decided
                self._caption(view.text, by=view.by, heard=True)
            case views.Asked():
                self._close_the_turn()
                self.asked, self.is_open, self._objected = view, True, False
                self.question, self.asked_at = self.question + 1, time.monotonic()
                self._caption(view.question)

    @property
    def last_said(self) -> str:
        return next((str(c["text"]) for c in reversed(self._captions) if not c["heard"]), "")

    def seat_of(self, name: str) -> int | None:
        names = [player.name.lower() for player in self.players]
        return names.index(name.lower()) if name.lower() in names else None

    def as_json(self) -> Json:
        return {
            "game": self.game,
            "joining": self.joining,
            "scores": list(self._scores.scores.values()),
            "target": self._scores.target,
            "winners": self._winners,
            "finale": self._finale,
            "awards": [] if self._finale is None else self._awards,
            "decided": self._decided,
            "over": self.over,
            "ended": self.ended,
            "offer": asdict(self.menu),
            "objected": self._objected,
            "captions": list(self._captions),
            "hearing": self.answer or self._hearing,
            "question": self.question,
            "listening": self.listening,
            "clock": self._clock,
            "asked": asdict(self.asked) if self.asked else None,
        }

    def _close_the_turn(self) -> None:
        self._hearing = self.answer = ""
        self.is_open = self.listening = False

    def _caption(self, text: str, by: str = "", heard: bool = False) -> None:
        if text:
            now = time.monotonic()
            self._breath += heard or now - self._captioned > _ONE_BREATH_S
            self._captioned = 0 if heard else now
            place = {"number": next(self._count), "breath": self._breath}
            self._captions.append(place | {"text": text, "by": by, "heard": heard})

    def _clear(self, players: tuple[Player, ...], game: str, joining: bool) -> None:
        self.players, self.game, self.joining = players, game, joining
        self._winners, self.asked, self._scores = (), None, views.Scores({}, None)
        self.over = self._objected = False
        self._finale, self._decided, self._awards = None, None, []
