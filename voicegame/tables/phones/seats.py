"""What each guest may see and may do."""

import time
import unicodedata
from collections import deque
from collections.abc import Mapping

from voicegame.audio.samples import ticks
from voicegame.host.game_spec import GameSpec
from voicegame.host.page import Json, Message, Page
from voicegame.host.views import GameStarted, Lobby, Reseated, Shown, View
from voicegame.listening.events import Called, PhonesChanged
from voicegame.locales.language import Language
from voicegame.rules.players import LONGEST_NAME, MOST_PLAYERS, Level, Player
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones import limits, messages
from voicegame.tables.phones.guests import Guest, Guests
from voicegame.tables.phones.public_state import PublicState
from voicegame.text_files import printable

_COMMANDS = ("pause", "objection")
_ONLY_FOR_A_VOICE = ("first_player", "second_player", "next_player")
"""Menus of animals. A phone types its name, and is offered only to start."""
_MOVES_KEPT = 200
_NO_GAME = Page(GameStarted("", ()))


class Refused(Exception):
    """With the name of the page's message."""


class Seats:
    def __init__(self, inbox: Inbox, language: Language, games: Mapping[str, GameSpec]) -> None:
        self.guests = Guests()
        self.page = _NO_GAME
        self.present: tuple[Player, ...] = ()
        """Those who have a name and a phone that is awake. The host's thread reads this."""
        self.named: tuple[Player, ...] = ()
        """Those, and whoever has a seat and a phone that is asleep."""
        self._inbox = inbox
        self._language = language
        self._games = games
        self._public = PublicState()
        self._moves: deque[object] = deque(maxlen=_MOVES_KEPT)

    def speak(self, language: Language) -> None:
        self._language = language

    def words(self) -> Json:
        language, game = self._language, self._games.get(self._public.game)
        words = (language.with_words(game.words) if game else language).phone
        return {"lang": language.code, "words": dict(words)}

    def show(self, view: View) -> None:
        if isinstance(view, GameStarted):
            self.page = self._games[view.game].page(view)
        elif isinstance(view, Lobby):
            self.page = _NO_GAME
        elif isinstance(view, Reseated):
            self._rename(view)
        self._public.show(view)
        self.page.show(view)

    def confide(self, name: str, secret: Shown) -> None:
        self.page.confide(name, secret)

    def take_moves(self) -> list[object]:
        """From the host's thread."""
        return [self._moves.popleft() for _ in range(len(self._moves))]

    def call_the_roll(self) -> None:
        now, before = time.monotonic(), (self.present, self.named)
        named = {guest: Player(guest.name, guest.level) for guest in self.guests if guest.name}
        self.present = tuple(p for g, p in named.items() if g.away_s(now) < limits.GRACE_S)
        self.named = tuple(p for p in named.values() if p in self.present or self._seated(p.name))
        if (self.present, self.named) != before:
            self._inbox.post(PhonesChanged(self._inbox.now))

    def take(self, guest: Guest, message: Message, age_s: float) -> None:
        seat, name, inbox = self._public.seat_of(guest.name), self._seated(guest.name), self._inbox
        match message:
            case messages.Join() if not (guest.screen or guest.name):
                self._join(guest, message)
            case messages.Leave() if self._may_leave(guest):
                self.guests.name(guest, "")
                self.call_the_roll()
            case messages.Call() if message.phrase in (*self._menu(guest), *self._commands(name)):
                inbox.post(Called(inbox.now, message.phrase, name or None))
            case messages.Ring() if seat is not None and self._may_ring(name):
                inbox.press(seat, ticks(age_s))
            case _ if name and (move := self.page.move_of(name, message)) is not None:
                self._moves.append(move)
                inbox.post(PhonesChanged(inbox.now))
            case _:
                raise Refused("not_now")

    def state_for(self, guest: Guest) -> Json:
        public, now = self._public, time.monotonic()
        here = [player.name.lower() for player in self.present]
        players = [
            {
                "name": player.name,
                "face": self._face(seat, player),
                "phone": player.name.lower() in here,
                "free": self.guests.is_free(player.name, now),
            }
            for seat, player in enumerate(public.players)
        ]
        return {
            **public.as_json(),
            **self.page.public(),
            "players": players,
            "menu": public.menu.choices if guest.screen else self._menu(guest),
            "me": None if guest.screen else self._private(guest),
        }

    def _private(self, guest: Guest) -> Json:
        name = self._seated(guest.name)
        return {
            "name": guest.name,
            "seat": self._public.seat_of(name),
            "mayLeave": self._may_leave(guest),
            "mayRing": self._may_ring(name),
            "commands": self._commands(name),
            "longestName": LONGEST_NAME,
            **(self.page.private(name) if name else {}),
        }

    def _join(self, guest: Guest, message: messages.Join) -> None:
        name, public = printable(unicodedata.normalize("NFC", message.name)).strip(), self._public
        if not (any(map(str.isalnum, name)) and len(name) <= LONGEST_NAME):
            raise Refused("bad_name")
        if not self.guests.is_free(name, time.monotonic()):
            raise Refused("name_taken")
        names = {player.name.lower() for player in (*public.players, *self.present)}
        if seated := self._seated(name):
            self.page.seat_taken(seated)
        elif public.joining and len(names) >= MOST_PLAYERS:
            raise Refused("table_full")
        elif public.game and not public.winners:
            raise Refused("game_begun")
        guest.level = Level.CHILD if message.child else Level.ADULT
        self.guests.name(guest, seated or name)
        self.call_the_roll()

    def _rename(self, view: Reseated) -> None:
        """A phone keeps its seat."""
        if view.renamed and (guest := self.guests.called(view.renamed[0])):
            self.guests.name(guest, view.renamed[1])
            self.call_the_roll()

    def _seated(self, name: str) -> str:
        """As the table spells it, or empty."""
        seat = self._public.seat_of(name)
        return "" if seat is None else self._public.players[seat].name

    def _may_leave(self, guest: Guest) -> bool:
        """Whoever has played a part of the round cannot go on to play another seat's."""
        return bool(guest.name) and not self.page.has_secrets(self._seated(guest.name))

    def _may_ring(self, name: str) -> bool:
        asked = self._public.asked
        return bool(asked and asked.race and name in asked.ringers)

    def _menu(self, guest: Guest) -> tuple[str, ...]:
        menu, at_the_table = self._public.menu, not self._public.players or self._seated(guest.name)
        if not (guest.name and at_the_table) or menu.by.lower() not in ("", guest.name.lower()):
            return ()
        if menu.menu in _ONLY_FOR_A_VOICE:
            return tuple(choice for choice in menu.choices if choice not in self._language.animals)
        return menu.choices

    def _commands(self, name: str) -> tuple[str, ...]:
        if not (name and self._public.game) or self._public.winners:
            return ()
        return tuple(self._language.vocabulary.commands[command][0] for command in _COMMANDS)

    def _face(self, seat: int, player: Player) -> str:
        faces = dict(zip(self._language.animals, self._language.faces, strict=True))
        return faces.get(player.animal or player.name) or self._language.faces[seat]
