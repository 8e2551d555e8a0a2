"""How soon a phone's tap rings, and whether the earlier of two taps wins over a slower network.

    python -m benchmarks.pace.taps

The race is played against the real program. The delay is timed in this process, from the tap to
the bell being in the mixer, while the real listening code runs beside it.
"""

import asyncio
import os
import statistics
import tempfile
import threading
import time
from pathlib import Path

import typer

from voicegame import engines
from voicegame.audio.mixer import Mixer
from voicegame.audio.samples import RATE
from voicegame.games.registry import GAMES
from voicegame.host.views import Asked, GameStarted
from voicegame.listening.recording import listen_to
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.storage.settings import Preferences
from voicegame.tables.inbox import Inbox
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.phones.phones import serving
from workshop.phone import hosted, phone
from workshop.voices import espeak

_APART_S = 0.1
_SLOWER_S = 0.15


async def delays_ms(count: int) -> list[float]:
    english, inbox, rung = language.load("en"), Inbox(phones=True), []
    loudspeaker = Loudspeaker(Mixer(RATE), None, Preferences(None, {}, print))
    inbox.connect(lambda: 0, lambda: (loudspeaker.ring(), rung.append(time.monotonic())))
    recogniser, answer, done = (
        engines.whisper(english),
        espeak("Of course I do."),
        threading.Event(),
    )

    def keep_listening() -> None:
        while not done.is_set():
            listen_to(answer, recogniser, english)

    threading.Thread(target=keep_listening).start()
    delays = []
    with serving(inbox, english, GAMES, "127.0.0.1", 0, print) as phones:
        phones.let_guests_in()
        phones.show(GameStarted("yes-no", (Player("Ann"), Player("Ben"))))
        phones.show(Asked("Ben", "Ready?", 1, 1, ("Ann",), race=True))
        async with phone(f"http://{phones.invitation.address}", code=phones.invitation.code) as ann:
            await ann.sit("Ann")
            for _ in range(count):
                await asyncio.sleep(0.08)
                inbox.begin_turn()
                inbox.open_bells()
                rung.clear()
                tapped = time.monotonic()
                await ann.send("ring", at=ann.now_ms)
                await ann.until(lambda: rung)
                delays.append(1000 * (rung[0] - tapped))
    done.set()
    return delays


async def fair_races(count: int, each_way_s: float) -> int:
    """The earlier tap is always the slower phone's, and must score alone."""
    flags = ["--input", "keyboard", "--output", "text", "--players", "Ann,Ben,Cem,Dana"]
    fair = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICEGAME_HOME"] = home
        with hosted(Path(home), *flags, "--bell", "race", "--to", 1000) as game:
            for card in range(1, count + 1):
                first, second = game.wait_for("question", card)["may_ring"][-2:]
                async with (
                    phone(game.origin, each_way_s, code=game.code) as slow,
                    phone(game.origin, code=game.code) as quick,
                ):
                    await asyncio.gather(slow.sit(first), quick.sit(second), asyncio.sleep(0.5))
                    game.type("yes")
                    await asyncio.sleep(0.3)
                    tap = asyncio.create_task(slow.send("ring", at=slow.now_ms))
                    await asyncio.sleep(_APART_S)
                    await asyncio.gather(quick.send("ring", at=quick.now_ms), tap)
                    await asyncio.gather(slow.send("leave"), quick.send("leave"))
                before, after = (game.wait_for("score", card + n)["scores"] for n in (0, 1))
                fair += [name for name in after if after[name] > before[name]] == [first]
    return fair


def main(races: int = 20) -> None:
    delays = asyncio.run(delays_ms(200))
    print(f"tap to bell: median {statistics.median(delays):.1f} ms, longest {max(delays):.1f} ms")
    fair = asyncio.run(fair_races(races, _SLOWER_S))
    print(f"with {1000 * _SLOWER_S:.0f} ms more each way, the earlier tap won {fair} of {races}")


if __name__ == "__main__":
    typer.run(main)
