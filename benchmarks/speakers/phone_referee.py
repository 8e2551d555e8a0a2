"""The referee's figures for files, and for the same sound through the speaker's page.

    python -m benchmarks.speakers.phone_referee ../shared/speech MADE [--row lively] [--every 2]

Each scene is raised to a phone's rate. The page's own worklet cuts it into packets in Chromium,
faster than real time, and they pass through the room that a game would read.
"""

import base64
import shutil
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from playwright.sync_api import Page, sync_playwright

from voicegame.audio.remote import HEADER, RemoteRoom
from voicegame.audio.samples import RATE, Samples, resample
from voicegame.bench import trials
from voicegame.bench.figures import bells
from voicegame.games.registry import GAMES
from voicegame.listening.decision import SetUp
from voicegame.locales import language
from voicegame.rules.fouls import Verdict
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones.phones import serving
from workshop import fair_referee, unseen
from workshop.clips import truth

_RATES = (44_100, 48_000)
_CAPTURE = """async ([data, rate]) => {
  const heard = new Float32Array(Uint8Array.fromBase64(data).buffer);
  const context = new OfflineAudioContext(1, heard.length, rate);
  await context.audioWorklet.addModule("/worklet.js");
  const node = new AudioWorkletNode(context, "duplex", { outputChannelCount: [1] });
  const buffer = context.createBuffer(1, heard.length, rate), packets = [];
  buffer.copyToChannel(heard, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(node).connect(context.destination);
  source.start();
  const all = new Promise((done) => {
    node.port.onmessage = ({ data: { at, sound } }) => {
      packets.push([at, new Uint8Array(sound.buffer).toBase64()]);
      if (at + 2 * sound.length > heard.length) done();
    };
  });
  await Promise.all([context.startRendering(), all]);
  return packets.join(" ");
}"""


def through(page: Page, rate: int, sound: Samples) -> Samples:
    raised = base64.b64encode(resample(sound, RATE, rate).tobytes()).decode()
    room, heard = RemoteRoom(), []
    page.reload()  # A page keeps each context that has had a worklet.
    for packet in page.evaluate(_CAPTURE, [raised, rate]).split():
        at, samples = packet.split(",")
        room.exchange(page, rate, HEADER.pack(int(at), int(at)) + base64.b64decode(samples))
        heard.append(room.read().heard)
    return np.concatenate(heard)


def main(
    speech: Path,
    made: Path,
    row: Annotated[list[str] | None, typer.Option(help=", ".join(unseen.ROWS))] = None,
    every: Annotated[int, typer.Option(help="Take only each nth clean clip.")] = 1,
) -> None:
    english = language.load("en")
    with (
        serving(Inbox(), english, GAMES, "127.0.0.1", 0, print) as phones,
        sync_playwright() as playwright,
    ):
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.goto(f"http://{phones.invitation.address}/bell.svg")
        ways = {"files": lambda sound: sound} | {r: partial(through, page, r) for r in _RATES}
        for name in row or ["lively", "lively-home"]:
            cases = list(unseen.row(name, speech, made))
            fouls = [case for case in cases if truth(case[0]) is Verdict.WORD]
            cases = fouls + [case for case in cases if truth(case[0]) is not Verdict.WORD][::every]
            for way, change in ways.items():
                done = []
                for clip, scene in cases:
                    listen = fair_referee.listening(SetUp.PARAKEET, clip)
                    done += trials.run([clip], scene, partial(_changed, listen, change))
                found, false = bells(done, "fouls found"), bells(done, "false bells")
                print(f"{name}, {way}: found {found}, false {false}", flush=True)


def _changed(listen: trials.Listen, change, sound: Samples, lang: str, lead: int):
    return listen(change(sound), lang, lead)


if __name__ == "__main__":
    typer.run(main)
