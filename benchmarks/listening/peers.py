"""Our referee and three peers, on the same clips in the same run.

    python -m benchmarks.listening.peers ../shared/speech MADE --row quiet --row lively --every 5

The rows are the referee's. PocketSphinx (pip install pocketsphinx) has English only.
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
import webrtcvad
from pocketsphinx import Decoder

from voicegame import engines
from voicegame.audio.samples import RATE, Samples, pcm16, ticks
from voicegame.bench import trials
from voicegame.bench.figures import bells, delays_ms
from voicegame.listening import parakeet_decoder
from voicegame.listening.decision import SetUp
from voicegame.listening.events import TimeUp, Utterance
from voicegame.listening.parakeet_encoder import Encoder
from voicegame.listening.recording import Hearing
from voicegame.listening.transcript import text_of
from voicegame.listening.whisper import Whisper
from voicegame.locales import language
from voicegame.models.catalogue import PARAKEET, WHISPER, Engine
from voicegame.models.whisper_conversion import convert
from voicegame.rules.fouls import Answer, Verdict, judge
from workshop import fair_referee, unseen

_FRAME = ticks(0.03)
_PAUSE = ticks(0.3)


def after_each_pause(transcribe: Callable[[Samples], str]) -> trials.Listen:
    """The plain way: WebRTC's detector, and a transcript of the answer at each 300 ms pause."""

    def listen(sound: Samples, lang: str, lead: int) -> Hearing:
        detector, vocabulary = webrtcvad.Vad(2), language.load(lang).vocabulary
        first = last = None
        text, done_s = "", 0.0
        for now in range(_FRAME, len(sound), _FRAME):
            if detector.is_speech(pcm16(sound[now - _FRAME : now]), RATE) and now > lead:
                first, last = first or now, now
            done_s = max(done_s, (now - lead) / RATE)
            if not first:
                continue
            endless = now + _FRAME >= min(len(sound), first + ticks(8))
            if now - last == _PAUSE or endless:
                began = time.perf_counter()
                text = transcribe(sound[max(lead, first - ticks(0.5)) : now])
                done_s += time.perf_counter() - began
            fouled = judge(Answer(text), [], vocabulary).verdict is Verdict.WORD
            if fouled or endless or (text and now - last >= ticks(0.8)):
                return Hearing(Utterance(now, text, understood=fouled), done_s)
        return Hearing(TimeUp(len(sound)), done_s)

    return listen


def pocketsphinx() -> trials.Listen:
    decoder = Decoder(samprate=RATE, loglevel="FATAL")

    def transcribe(sound: Samples) -> str:
        decoder.start_utt()
        # It cannot take digital silence.
        dither = np.random.default_rng(0).normal(0, 1e-4, len(sound))
        decoder.process_raw(pcm16(sound + dither), full_utt=True)
        decoder.end_utt()
        return decoder.hyp().hypstr if decoder.hyp() else ""

    return after_each_pause(transcribe)


def plain_parakeet() -> trials.Listen:
    """In eight bits as we run it, with no lead-in, and its transcript searched for the words."""
    converted = engines.store().converted(Engine.PARAKEET, engines.store().find(PARAKEET))
    encoder = Encoder(converted, "en")
    decoder = parakeet_decoder.Decoder(converted, language.load("de").speech.letters)
    return after_each_pause(lambda sound: text_of(decoder.read(encoder(sound)[0])))


def plain_whisper(lang: str) -> trials.Listen:
    source = engines.store().find(WHISPER)
    with tempfile.TemporaryDirectory() as folder:
        convert(source, Path(folder))
        whisper = Whisper(source, Path(folder), lang, adapted=False)
    return after_each_pause(lambda sound: text_of(whisper.read(sound, ended=True)))


def main(
    speech: Path,
    made: Path,
    row: Annotated[list[str], typer.Option(help=", ".join(unseen.ROWS))],
    every: Annotated[int, typer.Option(help="Take only each nth clip.")] = 1,
    parakeet_only: bool = False,
) -> None:
    parakeet = plain_parakeet()
    for name in row:
        cases = list(unseen.row(name, speech, made))[::every]
        peers, lang = {"plain Parakeet": parakeet}, cases[0][0].lang
        if not parakeet_only:
            peers["plain Whisper"] = plain_whisper(lang)
            peers |= {"PocketSphinx": pocketsphinx()} if lang == "en" else {}
        done = defaultdict(list)
        # Clip by clip, so that a busy moment of the machine slows all of them alike.
        for clip, scene in cases:
            done["voicegame"].append(fair_referee.trial(SetUp.PARAKEET, clip, scene))
            for title, listen in peers.items():
                done[title] += trials.run([clip], scene, listen)
        for title, own in done.items():
            found, false = bells(own, "fouls found"), bells(own, "false bells")
            print(f"{name}, {title}: found {found}, false {false}, {delays_ms(own)} ms", flush=True)


if __name__ == "__main__":
    typer.run(main)
