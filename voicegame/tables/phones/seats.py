"""Which guest has which seat: joining, leaving, and who is here."""

import time
import unicodedata
from dataclasses import dataclass

from voicegame.host.names import sound_alike
from voicegame.host.views import GameStarted, Lobby, Reseated, View
from voicegame.rules.players import LONGEST_NAME, MOST_PLAYERS, Level, Player
from voicegame.tables.phones import limits, messages
from voicegame.tables.phones.guest_book import GuestBook
from voicegame.tables.phones.guests import Guest, Guests
from voicegame.tables.phones.public_state import PublicState
from voicegame.text_files import printable


class Refused(Exception):
    """With the name of the page's message."""


@dataclass(frozen=True)
class Roll:
    """Names are in lower case."""

    awake: frozenset[str] = frozenset()
    lost: frozenset[str] = frozenset()
    willing: tuple[Player, ...] = ()
    """Those who are connected and want to play."""


class Seats:
    def __init__(self, public: PublicState, book: GuestBook) -> None:
        self.guests = Guests(book.read())
        self.roll = Roll()
        """The host's thread reads this."""
        self._public, self._book = public, book

    def show(self, view: View) -> None:
        """Before the public state has seen it."""
        if isinstance(view, Reseated):
            if view.renamed and (guest := self.guests.called(view.renamed[0])):
                self.guests.name(guest, view.renamed[1])
            for guest in self.guests:
                guest.out |= self.player_of(guest) is not None
        if isinstance(view, GameStarted) and view.resumed:
            for guest in self.guests:
                guest.out &= not guest.waiting
        if isinstance(view, Lobby | GameStarted | Reseated):
            for player in view.players:
                if guest := self.guests.called(player.name):
                    guest.out = False
                    guest.needs = {k: v for k, v in guest.needs.items() if v or vars(player)[k]}

    def call_the_roll(self) -> None:
        now, named = time.monotonic(), [guest for guest in self.guests if guest.name]
        for guest in self.guests:
            guest.seen = time.time() if guest.connections else guest.seen
            if self._public.game:
                guest.waiting = bool(guest.name) and not (guest.out or self.player_of(guest))
        tonight = {g.name.lower() for g in named if time.time() - g.seen < limits.AN_EVENING_S}
        awake = frozenset(g.name.lower() for g in named if g.away_s(now) <= limits.GRACE_S)
        willing = (g.as_player(self.player_of(g)) for g in named if g.connections and not g.out)
        self.roll = Roll(awake, frozenset(tonight - awake), tuple(willing))
        self._book.write(self.guests)

    def player_of(self, guest: Guest) -> Player | None:
        seat = self._public.seat_of(guest.name)
        return None if seat is None else self._public.players[seat]

    def name_of(self, guest: Guest) -> str:
        """As the table spells it, or empty without a seat."""
        player = self.player_of(guest)
        return player.name if player else ""

    def join(self, guest: Guest, message: messages.Join) -> None:
        name = self.free_name(message.name, guest)
        seat = self._public.seat_of(name)
        if seat is None:
            self._check_room()
        guest.level = Level.CHILD if message.child else Level.ADULT
        guest.needs = {need: True for need in ("types", "blind") if getattr(message, need)}
        self.guests.name(guest, name if seat is None else self._public.players[seat].name)
        guest.out = False

    def join_again(self, guest: Guest) -> None:
        self._check_room()
        guest.out = False

    def free_name(self, typed: str, guest: Guest) -> str:
        name = printable(unicodedata.normalize("NFC", typed)).strip()
        if not (any(map(str.isalnum, name)) and len(name) <= LONGEST_NAME):
            raise Refused("bad_name")
        if not (self.guests.called(name) is guest or self.guests.is_free(name, time.monotonic())):
            raise Refused("name_taken")
        known = {player.name.lower() for player in (*self._public.players, *self.roll.willing)}
        if any(sound_alike(name, other) for other in known - {name.lower(), guest.name.lower()}):
            raise Refused("name_taken")
        return name

    def _check_room(self) -> None:
        """Between two games, a new table may be wanted."""
        public = self._public
        names = {player.name.lower() for player in (*public.players, *self.roll.willing)}
        if len(names) >= MOST_PLAYERS and not public.over:
            raise Refused("table_full")
