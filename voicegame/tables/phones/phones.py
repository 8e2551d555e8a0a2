"""The host's side of the server, which has its own thread so as never to hold up a ruling."""

import asyncio
import logging
import math
import secrets
import socket
import ssl
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from aiohttp import web

from voicegame import folders
from voicegame.audio.remote import RemoteRoom
from voicegame.host.game_spec import GameSpec
from voicegame.host.views import Invitation, Meters, Shown, View
from voicegame.locales.language import Language
from voicegame.rules.players import Player
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones import gate, limits, network, secure
from voicegame.tables.phones.desk import Desk
from voicegame.tables.phones.dictation import Scribe
from voicegame.tables.phones.guest_book import GuestBook
from voicegame.tables.phones.seats import Seats
from voicegame.tables.phones.site import Site

_CODE_DIGITS = 6
_ROLL_CALL_S = 1
_LAST_WORDS_S = 0.15
"""For the winner to reach the screens."""
_Listening = dict[socket.socket, ssl.SSLContext | None]


@dataclass(frozen=True)
class Microphones:
    """Which phones may use theirs. Browsers give it only over HTTPS."""

    speaker: bool = False
    players: bool = False


class Phones:
    def __init__(self, desk: Desk, site: Site, invitation: Invitation) -> None:
        self.invitation = invitation
        self._desk = desk
        self._site = site
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._second = 0

    def let_guests_in(self, guest_book: Path | None = None) -> None:
        """Until then, their pages go on trying."""

        async def open_the_door() -> None:
            if not self._site.admits_guests:
                self._desk.seats = Seats(self._desk.public, GuestBook(guest_book))
                self._desk.call_the_roll()
                self._site.admits_guests = True

        asyncio.run_coroutine_threadsafe(open_the_door(), self._loop).result()

    def speak(self, language: Language) -> None:
        self._soon(lambda: self._desk.speak(language))

    def show(self, view: View) -> None:
        if isinstance(view, Meters):
            before, self._second = self._second, math.ceil(view.seconds_left or 0)
            if self._second == before:
                return
        self._soon(lambda: self._desk.show(view))

    def confide(self, name: str, secret: Shown) -> None:
        self._soon(lambda: self._desk.confide(name, secret))

    def hear_in(self, room: RemoteRoom | None) -> None:
        """It gets the sound of the speaker's page from now on."""
        self._site.speaker.room = room

    def dictate_to(self, scribe: Scribe | None) -> None:
        self._site.dictation.scribe = scribe

    def has_phone(self, name: str) -> bool:
        return name.lower() in self._desk.seats.roll.awake

    def has_lost_phone(self, name: str) -> bool:
        return name.lower() in self._desk.seats.roll.lost

    def take_moves(self) -> Sequence[object]:
        return self._desk.take_moves()

    def guests(self) -> Sequence[Player]:
        """It waits for the server to have seen all views, or a leaver would seem to be new."""

        async def willing() -> Sequence[Player]:
            self._desk.seats.call_the_roll()
            return self._desk.seats.roll.willing

        return asyncio.run_coroutine_threadsafe(willing(), self._loop).result()

    def run(self, listening: _Listening) -> None:
        self._loop.run_until_complete(self._serve(listening))
        self._loop.close()

    def close(self) -> None:
        self._soon(self._closing.set)

    def _soon(self, change: Callable[[], None]) -> None:
        def apply() -> None:
            change()
            self._site.changed()

        self._loop.call_soon_threadsafe(apply)

    async def _serve(self, listening: _Listening) -> None:
        # A stranger's broken request is not the players' business.
        quiet = logging.Logger("phones", logging.CRITICAL + 1)
        runner = web.AppRunner(self._site.app, access_log=None, logger=quiet, shutdown_timeout=0.1)
        await runner.setup()
        handlers = runner.server
        assert handlers
        sockets = self._site.sockets
        servers = [
            await self._loop.create_server(
                lambda: gate.CountedProtocol(handlers(), sockets),
                sock=door,
                ssl=tls,
                ssl_handshake_timeout=limits.SILENCE_S if tls else None,
            )
            for door, tls in listening.items()
        ]
        while not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _ROLL_CALL_S)
            sockets.drop_idlers()
            self._desk.call_the_roll()
            self._site.changed()
        self._desk.public.ended = True
        self._site.changed()
        await asyncio.sleep(_LAST_WORDS_S)
        for server in servers:
            server.close()
        sockets.drop_all()
        await runner.cleanup()


@contextmanager
def serving(
    inbox: Inbox,
    language: Language,
    games: Mapping[str, GameSpec],
    host: str | None,
    port: int | None,
    notify: Callable[[str], None],
    microphones: Microphones | None = None,
) -> Iterator[Phones]:
    wanted = microphones or Microphones()
    with ExitStack() as stack:
        listening: _Listening = {(plain := stack.enter_context(network.listen(host, port))): None}
        code = str(secrets.randbelow(10**_CODE_DIGITS)).zfill(_CODE_DIGITS)
        address, *others = network.addresses_of(plain, notify)
        invitation = Invitation(address, code, tuple(others))
        if wanted.speaker or wanted.players:
            door = stack.enter_context(network.listen_beside(host, port))
            hosts = [each.rpartition(":")[0].strip("[]") for each in (address, *others)]
            listening[door] = secure.context(folders.certificate(), hosts)
            number = secure.speakers_number(folders.speakers_number()) if wanted.speaker else ""
            invitation = replace(
                invitation, secure_port=door.getsockname()[1], speakers_code=number
            )
        desk = Desk(inbox, language, games, GuestBook(None))
        pages = {name: game.page for name, game in games.items()}
        phones = Phones(desk, Site(desk, pages, invitation, host or "", wanted.players), invitation)
        thread = threading.Thread(target=phones.run, args=[listening], daemon=True)
        thread.start()
        try:
            yield phones
        finally:
            phones.close()
            thread.join(0.5)
