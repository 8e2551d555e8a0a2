"""The pages, the picture and the way in."""

import asyncio
import io
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

import segno
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from voicegame.host.page import Json, Page
from voicegame.host.views import Invitation
from voicegame.problem import Problem
from voicegame.tables.phones import gate, limits, messages
from voicegame.tables.phones.connection import Connection, receive
from voicegame.tables.phones.desk import Desk
from voicegame.tables.phones.dictation import Dictation
from voicegame.tables.phones.seats import Refused
from voicegame.tables.phones.speaker import SpeakerDoor

_PAGES = Path(__file__).parent / "pages"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PICTURE_SIDE = 1200
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' {sockets}://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "voicegame",
}
_OF_SOUND = ("/speaker/", "/dictation/")


class Site:
    def __init__(
        self,
        desk: Desk,
        pages: Mapping[str, type[Page]],
        invitation: Invitation,
        bound_to: str,
        dictates: bool = False,
    ) -> None:
        self.sockets = gate.OpenSockets()
        self.admits_guests = False
        self._desk = desk
        self._invitation = invitation
        self._bound_to = bound_to
        self._addresses = gate.Addresses()
        self._connections: list[Connection] = []
        self._files = _files(pages)
        self._reader = messages.reader_for(m for page in pages.values() for m in page.messages)
        self._drawing = asyncio.Lock()
        self.app = web.Application(middlewares=[self._check], client_max_size=limits.MESSAGE_BYTES)
        routes: dict[str, Handler] = {"/socket": self._socket, "/picture/{name}": self._picture}
        routes |= {"/": self._file, "/screen": self._file, "/{name}": self._file}
        self.dictation, self._dictates = Dictation(desk), dictates
        self.speaker = SpeakerDoor(
            invitation.speakers_code, self._check_number, self.sockets, self._news
        )
        if invitation.speakers_code:
            routes = {"/speaker": self._speakers_page} | routes
            self.app.add_routes(self.speaker.routes)
        self.app.add_routes(self.dictation.routes * dictates)
        self.app.add_routes(web.get(path, handler) for path, handler in routes.items())

    def changed(self) -> None:
        for connection in self._connections:
            connection.stale.set()

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get(hdrs.HOST, "")
        if not self._addresses[request.remote or ""].requests.spend():
            response: web.StreamResponse = web.Response(status=429, text="Too many requests.")
            response.force_close()
        elif not gate.is_our_host(host, self._bound_to):
            response = web.Response(status=421, text=f"Use http://{self._invitation.address}/")
        elif request.path.startswith(_OF_SOUND) and not request.secure:
            response = web.Response(status=403, text="Sound travels over HTTPS only.")
        elif _may_act(request) and not gate.is_our_page(request):
            response = web.Response(status=403, text="Only the game's own page may connect.")
        else:
            response = await handler(request)
            if not response.prepared:
                policy = _POLICY.format(host=host, sockets="wss" if request.secure else "ws")
                response.headers["Content-Security-Policy"] = policy
        if not response.prepared:
            response.headers.update(_HEADERS)
            if response.content_type == _TYPES[".svg"]:  # Or a face blinks as its mood changes.
                response.headers["Cache-Control"] = "private, max-age=3600"
        return response

    async def _speakers_page(self, request: web.Request) -> web.Response:
        if not request.secure:
            raise web.HTTPFound(
                request.url.with_scheme("https").with_port(self._invitation.secure_port)
            )
        return await self._file(request, "speaker.html")

    def _news(self, admitted: bool) -> Json:
        desk = self._desk
        return desk.words() | (desk.for_the_speaker() | self._way_in if admitted else {})

    @cached_property
    def _way_in(self) -> Json:
        where = self._invitation
        qr = segno.make_qr(where.link).svg_data_uri(border=3, light="white", omitsize=True)
        return {"address": where.address, "code": where.code, "qr": qr, "others": where.others}

    async def _file(self, request: web.Request, usual: str = "index.html") -> web.Response:
        name = request.match_info.get("name", usual)
        if name not in self._files:
            return web.Response(status=404, text="There is no such page.")
        kind = _TYPES[Path(name).suffix]
        return web.Response(body=self._files[name], content_type=kind, charset="utf-8")

    async def _picture(self, request: web.Request) -> web.Response:
        if path := self._desk.page.picture(request.match_info["name"]):
            with suppress(Problem):
                async with self._drawing:
                    body = await asyncio.to_thread(_as_jpeg, path)
                return web.Response(body=body, content_type="image/jpeg")
        return web.Response(status=404, text="There is no such picture.")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not self.admits_guests:
            return web.Response(status=503, text="No game has begun.")
        socket = web.WebSocketResponse(timeout=1, max_msg_size=limits.MESSAGE_BYTES, compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            hello = await receive(socket, self._reader, limits.TO_SAY_HELLO_S)
            try:
                if isinstance(hello, messages.Hello):
                    await self._serve(socket, await self._let_in(hello, request), request)
            except Refused as why:
                await socket.send_json({"type": "refused", "why": str(why)} | self._desk.words())
            await socket.close()
        return socket

    async def _let_in(self, hello: messages.Hello, request: web.Request) -> str:
        """Gives the guest's token."""
        guests = self._desk.seats.guests
        if (known := guests.with_token(hello.token)) and known.screen == hello.screen:
            return hello.token
        await self._check_number(request, hello.code, self._invitation.code)
        if not (token := guests.admit(hello.screen, time.monotonic())):
            raise Refused("house_full")
        return token

    async def _check_number(self, request: web.Request, given: str, right: str) -> None:
        if not given:
            raise Refused("need_code")
        address = self._addresses[request.remote or ""]
        async with address.one_code_at_a_time:
            if _has_gone(request):
                raise ConnectionResetError
            await asyncio.sleep(address.penalty_s)
            if not gate.is_the_same(given, right):
                address.guessed_wrong()
                raise Refused("wrong_code")

    async def _serve(self, socket: web.WebSocketResponse, token: str, request: web.Request) -> None:
        if not (request.transport and (guest := self._desk.seats.guests.with_token(token))):
            return
        self.sockets.admit(request.transport)
        welcome: dict[str, object] = {"type": "welcome", "token": token}
        if guest.screen:
            welcome |= self._way_in
        elif self._dictates:
            welcome["dictation"] = self._invitation.secure_port
        await socket.send_json(welcome)
        connection = Connection(socket, guest, self._desk)
        self._connections.append(connection)
        guest.connections += 1
        try:
            self._desk.call_the_roll()
            self.changed()
            for older in [o for o in self._connections if o.guest is guest][
                : -limits.CONNECTIONS_A_GUEST
            ]:
                await older.replace()
            await connection.serve(self._reader, self.changed)
        finally:
            self._connections.remove(connection)
            guest.connections -= 1
            guest.left_at = time.monotonic()
            self._desk.call_the_roll()


def _files(pages: Mapping[str, type[Page]]) -> dict[str, bytes]:
    """Ours, each game's script and art, and games.js and games.css, which bring them together."""
    art = [path for page in pages.values() for path in page.script.parent.glob("art/*.svg")]
    paths = [*art, *_PAGES.rglob("*")]
    files = {path.name: path.read_bytes() for path in paths if path.suffix in _TYPES}
    script, style = ["const games = {};", "export default games;"], b""
    for number, (name, page) in enumerate(pages.items()):
        files[f"game-{number}.js"] = page.script.read_bytes()
        script.append(f'import * as game{number} from "/game-{number}.js";')
        script.append(f"games[{json.dumps(name)}] = game{number};")
        if (sheet := page.script.with_suffix(".css")).exists():
            style += sheet.read_bytes()
    return files | {"games.js": "\n".join(script).encode(), "games.css": style}


def _may_act(request: web.Request) -> bool:
    return request.method == hdrs.METH_POST or request.path in ("/socket", "/speaker/sound")


def _has_gone(request: web.Request) -> bool:
    return request.transport is None or request.transport.is_closing()


@lru_cache(maxsize=1)
def _as_jpeg(path: str) -> bytes:
    """Drawn afresh, so that no name, title or camera's note travels with it."""
    from voicegame import pictures

    file = io.BytesIO()
    pictures.load(path, _PICTURE_SIDE).save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue()
