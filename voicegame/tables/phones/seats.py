"""What each guest may see and may do."""

import time
import unicodedata

from voicegame.audio.samples import ticks
from voicegame.host.views import Note, Posed, Secret, View
from voicegame.listening.events import Bluffed, Called, CameOrWent, Pressed, Voted
from voicegame.locales.language import Language
from voicegame.rules.bluff.cards import LONGEST_ANSWER
from voicegame.rules.bluff.sight import Sight
from voicegame.rules.cards import Level
from voicegame.rules.setup import LONGEST_NAME, MOST_PLAYERS, Player, Seat
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones import limits, messages
from voicegame.tables.phones.guests import Guest, Guests
from voicegame.tables.phones.stage import Json, Stage
from voicegame.text_files import printable

_COMMANDS = ("pause", "objection")
_ONLY_FOR_A_VOICE = ("first_player", "second_player", "next_player")
"""Menus of animals. A phone types its name, and is offered only to start."""


class Refused(Exception):
    """With the name of the page's message."""


class Seats:
    def __init__(self, inbox: Inbox, language: Language) -> None:
        self.language = language
        self.stage = Stage()
        self.guests = Guests()
        self.present: tuple[Player, ...] = ()
        """Those who have a name and a phone that is awake. The host's thread reads this."""
        self.named: tuple[Player, ...] = ()
        """Those, and whoever has a seat and a phone that is asleep."""
        self._inbox = inbox
        self._sights: dict[Seat, Sight] = {}

    def show(self, view: View) -> None:
        self.stage.show(view)
        if isinstance(view, Posed):
            self._sights = {}
            for guest in self.guests:
                guest.note = ""

    def confide(self, seat: Seat, secret: Secret) -> None:
        guest = self.guests.called(self.stage.players[seat].name)
        if isinstance(secret, Note):
            if guest and guest.connections:
                guest.note = secret.text
            return
        if guest and self._task(seat, self._sights.get(seat)) != self._task(seat, secret):
            guest.note = ""
        self._sights[seat] = secret

    def call_the_roll(self) -> None:
        now, before = time.monotonic(), (self.present, self.named)
        named = {guest: Player(guest.name, guest.level) for guest in self.guests if guest.name}
        self.present = tuple(p for g, p in named.items() if g.away_s(now) < limits.GRACE_S)
        self.named = tuple(
            p for p in named.values() if p in self.present or self.stage.seat_of(p.name) is not None
        )
        if (self.present, self.named) != before:
            self._inbox.post(CameOrWent(self._inbox.clock()))

    def take(self, guest: Guest, move: messages.Move, age_s: float) -> None:
        seat, inbox = self.stage.seat_of(guest.name), self._inbox
        match move:
            case messages.Join() if not (guest.screen or guest.name):
                self._join(guest, move)
            case messages.Leave() if self._may_leave(guest, seat):
                guest.name = guest.note = ""
                self.call_the_roll()
            case messages.Call() if move.phrase in (*self._menu(guest), *self._commands(seat)):
                inbox.post(Called(inbox.clock(), move.phrase))
            case messages.Ring() if seat is not None and self._may_ring(seat):
                inbox.post(Pressed(inbox.clock() - ticks(age_s), seat))
            case messages.Bluff() if seat is not None and self._is_due(seat, move.round, "bluff"):
                guest.came_late_to = guest.note = ""
                inbox.post(Bluffed(inbox.clock(), seat, move.text))
            case messages.Vote() if seat is not None and self._is_due(seat, move.round, "vote"):
                inbox.post(Voted(inbox.clock(), seat, move.answer, move.joker))
            case _:
                raise Refused("not_now")

    def state_for(self, guest: Guest) -> Json:
        stage, now = self.stage, time.monotonic()
        state = stage.as_json()
        here = [player.name.lower() for player in self.present]
        state["players"] = [
            {
                "name": player.name,
                "face": self._face(seat, player),
                "phone": player.name.lower() in here,
                "free": self.guests.is_free(player.name, now),
            }
            for seat, player in enumerate(stage.players)
        ]
        state["menu"] = stage.menu.choices if guest.screen else self._menu(guest)
        state["me"] = None if guest.screen else self._private(guest)
        return state

    def _private(self, guest: Guest) -> Json:
        seat = self.stage.seat_of(guest.name)
        mine: Json = {
            "name": guest.name,
            "seat": seat,
            "note": guest.note,
            "mayLeave": self._may_leave(guest, seat),
            "mayRing": seat is not None and self._may_ring(seat),
            "commands": self._commands(seat),
            "longestName": LONGEST_NAME,
            "longestBluff": LONGEST_ANSWER,
        }
        if seat is None or not (sight := self._sights.get(seat)):
            return mine
        mine |= {"task": self._task(seat, sight), "jokers": sight.jokers}
        if guest.came_late_to == self.stage.round_id:
            return mine
        vote = sight.vote.answer if sight.vote else None
        return mine | {"bluff": sight.bluff, "ownAnswer": sight.own_answer, "vote": vote}

    def _join(self, guest: Guest, move: messages.Join) -> None:
        name, now = printable(unicodedata.normalize("NFC", move.name)).strip(), time.monotonic()
        if not (any(map(str.isalnum, name)) and len(name) <= LONGEST_NAME):
            raise Refused("bad_name")
        if not self.guests.is_free(name, now):
            raise Refused("name_taken")
        if (seat := self.stage.seat_of(name)) is None:
            names = {player.name.lower() for player in (*self.stage.players, *self.present)}
            if self.stage.joining and len(names) >= MOST_PLAYERS:
                raise Refused("table_full")
            if self.stage.game and not self.stage.winners:
                raise Refused("game_begun")
        elif self._has_secrets(seat):
            guest.came_late_to = self.stage.round_id
        guest.level = Level.CHILD if move.child else Level.ADULT
        self.guests.name(guest, name if seat is None else self.stage.players[seat].name)
        self.call_the_roll()

    def _has_secrets(self, seat: Seat) -> bool:
        sight = self._sights.get(seat)
        return bool(sight and (sight.bluff is not None or sight.vote))

    def _may_leave(self, guest: Guest, seat: Seat | None) -> bool:
        """Whoever has played a part of the round cannot go on to play another seat's."""
        return bool(guest.name) and (seat is None or not self._has_secrets(seat))

    def _task(self, seat: Seat, sight: Sight | None) -> str:
        if not (sight and seat in sight.waiting and self.stage.game) or self.stage.menu.menu:
            return ""
        prompted = self.stage.prompted
        if not self.stage.game.secret and not (prompted and prompted.seat == seat):
            return ""  # Aloud, they vote in turn.
        return "vote" if sight.answers else "bluff"

    def _is_due(self, seat: Seat, round_id: str, task: str) -> bool:
        return round_id == self.stage.round_id and self._task(seat, self._sights.get(seat)) == task

    def _may_ring(self, seat: Seat) -> bool:
        game, asked = self.stage.game, self.stage.asked
        return bool(game and game.race and asked and game.players[seat].name in asked.ringers)

    def _menu(self, guest: Guest) -> tuple[str, ...]:
        menu, stage = self.stage.menu, self.stage
        at_the_table = not stage.players or stage.seat_of(guest.name) is not None
        if not (guest.name and at_the_table) or menu.by.lower() not in ("", guest.name.lower()):
            return ()
        if menu.menu in _ONLY_FOR_A_VOICE:
            return tuple(choice for choice in menu.choices if choice not in self.language.animals)
        return menu.choices

    def _commands(self, seat: Seat | None) -> tuple[str, ...]:
        if seat is None or not self.stage.game or self.stage.winners:
            return ()
        return tuple(self.language.vocabulary.commands[name][0] for name in _COMMANDS)

    def _face(self, seat: Seat, player: Player) -> str:
        faces = dict(zip(self.language.animals, self.language.faces, strict=True))
        return faces.get(player.animal or player.name) or self.language.faces[seat]
