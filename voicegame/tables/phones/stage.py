"""What the whole table may see, kept up to date from the host's views. It holds no secret."""

import secrets
import time
from collections import deque
from dataclasses import asdict
from typing import Any

from voicegame.host.views import (
    Asked,
    GameOver,
    Gathered,
    Heard,
    Lettered,
    Offered,
    Posed,
    Prompted,
    Revealed,
    Ruled,
    Said,
    Scores,
    Seated,
    View,
)
from voicegame.listening.events import Speaking
from voicegame.rules.bluff.sight import Sight
from voicegame.rules.setup import DING, Player, Seat

Json = dict[str, Any]

_CAPTIONS = 12
_ONE_BREATH_S = 0.1
"""The host hands over all that it is about to say at once, and it is shown together."""


class Stage:
    def __init__(self) -> None:
        self.players: tuple[Player, ...] = ()
        self.joining = False
        self.game: Seated | None = None
        self.menu = Offered("", ())
        self.asked: Asked | None = None
        self.round_id = ""
        """Random, so that neither it nor the picture's address says anything about the card."""
        self.posed: Posed | None = None
        self.sight: Sight | None = None
        self.prompted: Prompted | None = None
        self._scores = Scores({}, None)
        self._answers: tuple[str, ...] = ()
        self._revealed: dict[int, Revealed] = {}
        self._last_truth: Json | None = None
        self._captions: deque[Json] = deque(maxlen=_CAPTIONS)
        self._breath, self._captioned = 0, 0.0
        self._hearing = ""
        self._bell = False
        self.winners: tuple[str, ...] = ()

    def show(self, view: View) -> None:
        match view:
            case Gathered():
                self._clear(view.players)
                self.joining = view.open
            case Seated():
                self._clear(view.players)
                self.game = view
            case Scores():
                self._scores, self.asked = view, None
            case GameOver():
                self.winners = view.winners
            case Offered():
                self.menu = view
            case Said():
                self._caption(view.text)
            case Speaking():
                self._hearing = view.text
            case Heard():
                self._hearing = ""
                self._caption(view.text, by=view.by, heard=True)
            case Asked():
                self.asked, self._bell = view, False
                self._caption(view.question)
            case Ruled():
                self._bell = view.rung
            case Posed():
                self._pose(view)
            case Sight():
                self.sight = view
            case Prompted():
                self.prompted = view
            case Lettered():
                self._answers = view.answers
            case Revealed():
                self._revealed[view.place] = view

    def seat_of(self, name: str) -> Seat | None:
        names = [player.name.lower() for player in self.players]
        return names.index(name.lower()) if name.lower() in names else None

    def as_json(self) -> Json:
        scores = self._scores
        return {
            "game": self.game.game if self.game else "",
            "joining": self.joining,
            "race": bool(self.game and self.game.race),
            "scores": list(scores.scores.values()),
            "target": scores.target,
            "board": [asdict(space) for space in scores.spaces]
            or [{"kind": "ding" if space == DING else "plain"} for space in scores.board],
            "winners": self.winners,
            "captions": list(self._captions),
            "hearing": self._hearing,
            "asked": asdict(self.asked) if self.asked else None,
            "bell": self._bell,
            "round": self._round(self.posed) if self.posed else None,
            "lastTruth": self._last_truth,
        }

    def _round(self, posed: Posed) -> Json:
        return {
            "id": self.round_id,
            "chef": posed.chef,
            "kind": posed.kind,
            "question": posed.question,
            "picture": f"/picture/{self.round_id}" if posed.picture else "",
            "description": posed.description,
            "waiting": self.sight.waiting if self.sight else (),
            "answers": [
                {"text": text} | (asdict(self._revealed[place]) if place in self._revealed else {})
                for place, text in enumerate(self._answers)
            ],
        }

    def _pose(self, posed: Posed) -> None:
        truths = [self._answers[place] for place, each in self._revealed.items() if each.true]
        if self.posed and truths:
            self._last_truth = {"question": self.posed.question, "truth": truths[0]}
        if posed != self.posed or truths:
            self.round_id = secrets.token_urlsafe(12)
        self.posed, self.sight, self.prompted = posed, None, None
        self._answers, self._revealed = (), {}

    def _caption(self, text: str, by: str = "", heard: bool = False) -> None:
        if text:
            now = time.monotonic()
            self._breath += heard or now - self._captioned > _ONE_BREATH_S
            self._captioned = 0 if heard else now
            self._captions.append({"breath": self._breath, "text": text, "by": by, "heard": heard})

    def _clear(self, players: tuple[Player, ...]) -> None:
        self.players, self.game, self.joining, self.winners = players, None, False, ()
        self.posed = self.sight = self.prompted = self.asked = self._last_truth = None
        self._scores, self._answers, self._revealed, self._bell = Scores({}, None), (), {}, False
