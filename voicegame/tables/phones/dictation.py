"""A secret that a player says into their own phone. Its words go back there only."""

import asyncio
import base64
from collections.abc import Callable

from aiohttp import web

from voicegame.audio.samples import RATE, VOICE_RATE, Samples, from_pcm16, pcm16, resample
from voicegame.problem import Fault, Problem
from voicegame.tables.phones import gate, limits
from voicegame.tables.phones.desk import Desk

Scribe = Callable[[Samples], tuple[str, Samples]]
"""Gives the words in a sound, and the host's voice saying them back."""


class Dictation:
    def __init__(self, desk: Desk) -> None:
        self.scribe: Scribe | None = None
        """The host's thread sets it, while it listens."""
        self._desk = desk
        self._one_at_a_time = asyncio.Lock()
        self._busy: set[str] = set()
        self.routes = [web.post(r"/dictation/{rate:\d{4,6}}", self._take)]

    async def _take(self, request: web.Request) -> web.Response:
        desk, scribe, rate = self._desk, self.scribe, int(request.match_info["rate"])
        guest = desk.seats.guests.with_token(gate.bearer(request))
        name = desk.seats.name_of(guest) if guest else ""
        if not (scribe and name and desk.page.takes_dictation(name)) or name in self._busy:
            raise web.HTTPForbidden
        if rate not in limits.RATES:
            raise web.HTTPBadRequest
        self._busy.add(name)
        try:
            sound = from_pcm16(await gate.body_of(request, 2 * rate * limits.DICTATION_S))
            async with self._one_at_a_time:
                text, said = await asyncio.to_thread(scribe, resample(sound, rate, RATE))
        except ValueError:
            raise web.HTTPBadRequest from None
        except (Fault, Problem):
            raise web.HTTPServiceUnavailable from None
        finally:
            self._busy.remove(name)
        said_back = base64.b64encode(pcm16(said)).decode()
        return web.json_response({"text": text, "sound": said_back, "rate": VOICE_RATE})
