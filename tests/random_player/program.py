"""The whole host, stopped whenever it listens. All is real but the hearing and the web server."""

from collections import deque
from contextlib import suppress
from functools import cache
from types import coroutine

from hypothesis import note

from voicegame.cli import games
from voicegame.games.registry import GAMES
from voicegame.host.context import Context
from voicegame.host.dialogue import Dialogue
from voicegame.host.evening import Evening
from voicegame.host.lobby import OtherLanguage
from voicegame.host.table import Capabilities, PlayersLeft, Secrecy
from voicegame.host.views import Asked, Heard, Invitation, Offered, Prompted, Said, Scores
from voicegame.listening.events import Listening
from voicegame.listening.expectation import TurnType
from voicegame.locales import language
from voicegame.storage.database import Database
from voicegame.storage.games import SavedGames
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones.desk import Desk
from voicegame.tables.phones.guest_book import GuestBook
from voicegame.tables.phones.phones import Phones
from voicegame.tables.phones.seats import Refused
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns

_MOST_VIEWS = 2000
"""Between two turns. A host that shows more is going round in circles."""
decks = cache(games.decks)


def _complain(notice):
    raise AssertionError(notice)


class CheckedSaves(SavedGames):
    """Opens each save again."""

    def __init__(self, home):
        formats = {name: game.saves for name, game in GAMES.items()}
        super().__init__(Database(home / "games.sqlite", None), formats, _complain)
        self.last = None

    def save(self, saved):
        self.last = super().save(saved)
        assert next(self.latest_first()) == self.last
        return self.last


class _Dialogue(Dialogue):
    def line(self, key, count=None, **names):
        self.keys[text := super().line(key, count, **names)] = key
        return text


class _Phones(Phones):
    def __init__(self, desk):
        self._desk, self.invitation = desk, Invitation("127.0.0.1:1", "123456")

    def _soon(self, change):
        change()

    def guests(self):
        self._desk.seats.call_the_roll()
        return self._desk.seats.roll.willing


@coroutine
def _wait():
    yield


class Program:
    """One run, until it ends or is killed. It is also its own table's `Input`."""

    def __init__(self, home, lang, options, preferences, devices, watch):
        """`watch` gets the views of each step, and the names of the host's lines by their texts."""
        self.language, self.devices, self.saves = language.load(lang), devices, CheckedSaves(home)
        self.inbox = Inbox(phones="phones" in devices)
        self.desk = Desk(self.inbox, self.language, GAMES, GuestBook(home / "phones.json"))
        self.menu, self.asked, self.prompted = Offered("", ()), None, ""
        self.expected, self.ended = None, False
        self._events, self._views, self._watch = deque(), [], watch
        phones, keys = _Phones(self.desk) if self.inbox.phones else None, "keys" in devices
        capabilities = Capabilities(
            Secrecy.AT_ONCE if phones else Secrecy.IN_TURN if keys else Secrecy.NONE,
            mostly_typed="microphone" not in devices,
            invitation=phones and phones.invitation,
            expects_phones=bool(phones),
            whispers="microphone" in devices,
            hears_while_speaking="takes turns" not in devices,
        )
        turns = Turns(None, self, self.language, self._show)
        to_the_typist = self._views.append if keys else None
        table = LocalTable(None, turns, self._show, capabilities, to_the_typist, phones)
        talk = _Dialogue(table, self.language, options.seed)
        self._keys = talk.keys = {}
        context = Context(table, talk, self.language, preferences)
        self._host = Evening(context, GAMES, self.saves, decks(), options).host()

    def hear(self, *events):
        """Lets the host go on until it has taken all in, and listens again."""
        self._events += events
        try:
            self._host.send(None)
        except (StopIteration, PlayersLeft, OtherLanguage):
            self.ended = True
        views, self._views[:] = self._views[:], []
        self._watch(views, self._keys)

    def tap(self, guest, message):
        with suppress(Refused):
            self.desk.take(guest, message, 0)
        self.hear()

    def kill(self):
        self._host.close()

    def _show(self, view):
        self._views.append(view)
        assert len(self._views) < _MOST_VIEWS
        if isinstance(view, Said | Heard | Asked | Scores):
            note(f"    {view}")
        self.desk.show(view)
        self.menu = view if isinstance(view, Offered) else self.menu
        self.asked = view if isinstance(view, Asked) else self.asked
        self.prompted = view.name if isinstance(view, Prompted) else self.prompted

    async def get_ready(self):
        pass

    async def open(self, question, expected):
        self.expected = expected
        self.inbox.begin_turn()
        self._events = deque([] if expected.type is TurnType.ASIDE else [Listening(0)])
        if expected.type is TurnType.RACE:
            self.inbox.open_bells()

    async def next_event(self):
        inbox, expected = self.inbox, self.expected
        while not self._events:
            if event := inbox.take_answer(expected) or inbox.news(expected):
                return event
            await _wait()
        return self._events.popleft()

    def rename(self, old, new):
        pass
