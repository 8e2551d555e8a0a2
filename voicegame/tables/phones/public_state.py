"""What the whole table may see in any game, kept up to date from the host's views."""

import time
from collections import deque
from dataclasses import asdict

from voicegame.host import views
from voicegame.host.page import Json
from voicegame.listening.events import Speaking
from voicegame.rules.players import Player

_CAPTIONS = 12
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
        self.winners: tuple[str, ...] = ()
        self.asked: views.Asked | None = None
        self._scores = views.Scores({}, None)

    def show(self, view: views.View) -> None:
        match view:
            case views.Lobby():
                self._clear(view.players, "", view.open)
            case views.GameStarted():
                self._clear(view.players, view.game, joining=False)
            case views.Reseated():
                self.players = view.players
            case views.Scores():
                self._scores, self.asked = view, None
            case views.GameOver():
                self.winners = view.winners
            case views.Offered():
                self.menu = view
            case views.Said():
                self._caption(view.text)
            case Speaking():
                self._hearing = view.text
            case views.Heard():
                self._hearing = ""
                self._caption(view.text, by=view.by, heard=True)
            case views.Asked():
                self.asked = view
                self._caption(view.question)

    def seat_of(self, name: str) -> int | None:
        names = [player.name.lower() for player in self.players]
        return names.index(name.lower()) if name.lower() in names else None

    def as_json(self) -> Json:
        return {
            "game": self.game,
            "joining": self.joining,
            "scores": list(self._scores.scores.values()),
            "target": self._scores.target,
            "winners": self.winners,
            "captions": list(self._captions),
            "hearing": self._hearing,
            "asked": asdict(self.asked) if self.asked else None,
        }

    def _caption(self, text: str, by: str = "", heard: bool = False) -> None:
        if text:
            now = time.monotonic()
            self._breath += heard or now - self._captioned > _ONE_BREATH_S
            self._captioned = 0 if heard else now
            self._captions.append({"breath": self._breath, "text": text, "by": by, "heard": heard})

    def _clear(self, players: tuple[Player, ...], game: str, joining: bool) -> None:
        self.players, self.game, self.joining = players, game, joining
        self.winners, self.asked, self._scores = (), None, views.Scores({}, None)
