"""Bluff on the phones and the big screen."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from voicegame.games.bluff import views
from voicegame.games.bluff.rules.board import Board, Space
from voicegame.games.bluff.rules.cards import LONGEST_ANSWER, Category
from voicegame.games.bluff.rules.game import Vote
from voicegame.host.page import Json, Message, Page
from voicegame.host.views import GameStarted, Note, Offered, Prompted, Reseated, Shown, View


class _Bluff(Message):
    type: Literal["bluff"]
    round: str
    text: str | None


class _Vote(Message):
    type: Literal["vote"]
    round: str
    answer: Annotated[int, Field(ge=0, le=100)]
    joker: bool = False


class BluffPage(Page):
    script = Path(__file__).with_suffix(".js")
    messages = (_Bluff, _Vote)

    def __init__(self, started: GameStarted) -> None:
        super().__init__(started)
        self._board: Board = ()
        self._in_a_menu = False
        self._round_id = ""
        self._last_truth: Json | None = None
        self._came_late: dict[str, str] = {}
        """Whose phones came in a round in which their secrets were handed in elsewhere."""
        self._voted_here: dict[str, str] = {}
        """And in which round a phone has voted since."""
        self._last_tried: dict[str, tuple[str, str | None]] = {}
        self._begin(None)

    def _begin(self, started: views.RoundStarted | None) -> None:
        self._round, self._prompted = started, ""
        self._waiting: tuple[str, ...] = ()
        self._answers: tuple[str, ...] = ()
        self._revealed: dict[int, views.Revealed] = {}
        self._own: dict[str, views.RoundChanged] = {}
        self._notes: dict[str, str] = {}
        self._spotlight: Json | None = None
        self._is_scored = False

    def show(self, view: View) -> None:
        match view:
            case views.Pieces():
                self._board = view.board
                self._is_scored = any(each.true for each in self._revealed.values())
            case views.Spotlight():
                self._spotlight = None if view.over else asdict(view)
            case Offered():
                self._in_a_menu = bool(view.menu)
            case Reseated(renamed=(old, new)):
                self._rename(old, new)
            case views.RoundStarted():
                truths = [
                    self._answers[each.place] for each in self._revealed.values() if each.true
                ]
                if self._round and truths:
                    self._last_truth = {"question": self._round.question, "truth": truths[0]}
                self._round_id = view.id
                self._begin(view)
            case views.RoundChanged():
                self._waiting = view.waiting
            case Prompted():
                self._prompted = view.name
            case views.Lettered():
                self._answers = view.answers
            case views.Revealed():
                self._revealed[view.place] = view

    def _rename(self, old: str, new: str) -> None:
        by_name: list[dict[str, Any]] = [self._own, self._notes, self._came_late, self._voted_here]
        for known in (*by_name, self._last_tried):
            if old in known:
                known[new] = known.pop(old)
        self._waiting = tuple(new if name == old else name for name in self._waiting)

    def confide(self, name: str, secret: Shown) -> None:
        if isinstance(secret, Note):
            self._notes[name] = secret.text
        elif isinstance(secret, views.RoundChanged):
            task, self._own[name] = self._task(name), secret
            if task != self._task(name):
                self._notes.pop(name, None)
                self._last_tried.pop(name, None)

    def public(self) -> Json:
        board, card = list(map(_space, self._board)), self._round
        answers = [
            {"text": text} | (asdict(self._revealed[place]) if place in self._revealed else {})
            for place, text in enumerate(self._answers)
        ]
        shown = card and asdict(card) | {
            "id": self._round_id,
            "picture": card.picture and f"/picture/{self._round_id}",
            "answers": answers,
            "spotlight": self._spotlight,
            "scored": self._is_scored,
        }
        return {
            "board": board,
            "busy": self._waiting,
            "round": shown,
            "lastTruth": self._last_truth,
        }

    def private(self, name: str) -> Json:
        mine: Json = {"note": self._notes.get(name, ""), "longestBluff": LONGEST_ANSWER}
        if name not in self._own:
            return mine
        own = self._own[name]
        known = own.known
        mine |= {"player": own.player, "note": self._notes.get(name, own.note)}
        mine |= {"task": self._task(name), "jokers": known.jokers, "onOffer": known.on_offer}
        vote = known.vote.answer if known.vote else None
        if self._came_late.get(name) == self._round_id:
            return mine | {"vote": vote if self.has_secrets(name) else None}
        return mine | {"bluff": known.bluff, "ownAnswer": known.own_answer, "vote": vote}

    def move_of(self, name: str, message: Message) -> views.Bluffed | views.Voted | None:
        if not isinstance(message, _Bluff | _Vote):
            return None
        if (message.round, message.type) != (self._round_id, self._task(name)):
            return None
        player = self._own[name].player
        assert player is not None
        if isinstance(message, _Vote):
            self._voted_here[name] = self._round_id
            return views.Voted(message.round, player, Vote(message.answer, message.joker))
        tried = (self._round_id, message.text)
        if self._last_tried.get(name) == tried:
            return None  # A second Enter on the truth would take a house lie.
        self._last_tried[name] = tried
        self._came_late[name] = self._notes[name] = ""
        return views.Bluffed(message.round, player, message.text)

    def takes_dictation(self, name: str) -> bool:
        return self._task(name) == views.BLUFF

    def has_secrets(self, name: str) -> bool:
        if self._came_late.get(name) == self._round_id:
            return self._voted_here.get(name) == self._round_id
        return self._has_handed_in(name)

    def seat_taken(self, name: str) -> None:
        self._notes[name] = self._voted_here[name] = ""
        self._last_tried.pop(name, None)
        self._came_late[name] = self._round_id if self._has_handed_in(name) else ""

    def picture(self, name: str) -> str | None:
        return self._round.picture if self._round and name == self._round_id else None

    def _has_handed_in(self, name: str) -> bool:
        own = self._own.get(name)
        return bool(own and (own.known.bluff is not None or own.known.vote))

    def _task(self, name: str) -> str:
        own, may_move = self._own.get(name), self._started.secret or self._prompted == name
        if self._in_a_menu or not (own and own.player in own.known.waiting and may_move):
            return ""
        return views.VOTE if own.known.answers else views.BLUFF


def _space(space: Space) -> Json:
    mark = f"+{space.bonus}" if space.bonus else space.question if space.kind else ""
    return {
        "kind": f"{space.kind or 'start'}{' bonus' * bool(space.bonus)}",
        "mark": mark,
        "art": "frame" if space.kind is Category.PICTURE and not space.bonus else "",
        "square": space.kind is Category.YELLOW,
    }
