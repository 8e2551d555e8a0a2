"""The speaker's page in Chromium, and a network between it and the game that can be made poor."""

import asyncio
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright

AT_THE_RATE = """(() => {{
  const Usual = AudioContext;
  window.AudioContext = class extends Usual {{
    constructor(options) {{ super({{ ...options, sampleRate: {rate} }}); }}
  }};
}})()"""
NO_WEBSOCKET = """(() => {
  const Usual = WebSocket;
  window.WebSocket = class extends Usual { constructor(url) { super(`${url}-refused`); } };
})()"""


class PoorNetwork:
    """A TCP relay on loopback. Each way, it holds all data for up to `jitter_s`, in order."""

    def __init__(self, link: str, jitter_s: float = 0) -> None:
        self._to, self._jitter_s, self._chance = urlsplit(link), jitter_s, Random(0)
        self._stalled_until = 0.0
        loop = asyncio.new_event_loop()
        server = loop.run_until_complete(asyncio.start_server(self._relay, "127.0.0.1", 0))
        threading.Thread(target=loop.run_forever, daemon=True).start()
        self.link = link.replace(f":{self._to.port}/", f":{server.sockets[0].getsockname()[1]}/")

    def stall(self, seconds: float) -> None:
        self._stalled_until = time.monotonic() + seconds

    async def _relay(self, reader, writer) -> None:
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to.port)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        writer.close()

    async def _carry(self, reader, writer) -> None:
        held = asyncio.Queue()

        async def deliver():
            while (item := await held.get())[1]:
                while (wait_s := max(item[0], self._stalled_until) - time.monotonic()) > 0:
                    await asyncio.sleep(wait_s)
                writer.write(item[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                held.put_nowait((time.monotonic() + self._chance.uniform(0, self._jitter_s), data))
        held.put_nowait((0, b""))
        await delivering


def start(page: Page) -> None:
    page.get_by_role("button", name="Start", exact=True).click()


@contextmanager
def in_the_room(link: str, rate: int = 48_000, sockets: bool = True) -> Iterator[Page]:
    """Chromium uses the system's microphone and loudspeaker, as a phone's browser does."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--use-fake-ui-for-media-stream"],
            ignore_default_args=["--mute-audio"],
        )
        page = browser.new_page(ignore_https_errors=True, permissions=["microphone"])
        page.add_init_script(AT_THE_RATE.format(rate=rate))
        page.add_init_script("" if sockets else NO_WEBSOCKET)
        page.goto(link)
        start(page)
        yield page
        browser.close()


FLAGS = ["--input", "phone", "--host", "127.0.0.1", "--port", "0"]
