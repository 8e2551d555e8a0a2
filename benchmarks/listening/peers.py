"""Our referee and three peers, on the same clips in the same run.

    python -m benchmarks.listening.peers ../shared/speech/en --scene quiet --scene kitchen

Needs PocketSphinx (pip install pocketsphinx), which has English only. `--parakeet` needs torch,
transformers and librosa, and downloads 2.5 GB.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
import webrtcvad
from pocketsphinx import Decoder

from voicegame import engines
from voicegame.audio.samples import RATE, Samples, pcm16, ticks
from voicegame.bench import report, scenes, trials
from voicegame.bench.corpus import Part, read_manifest
from voicegame.listening.events import TimeUp, Utterance
from voicegame.listening.recogniser import text_of
from voicegame.listening.recording import Hearing, listen_to
from voicegame.listening.whisper import Whisper
from voicegame.locales import language
from voicegame.models.catalogue import WHISPER
from voicegame.models.whisper_conversion import convert
from voicegame.rules.fouls import Answer, Verdict, judge

_PARAKEET = "nvidia/parakeet-tdt-0.6b-v3"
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


def nvidia_parakeet() -> trials.Listen:
    import torch
    from transformers import AutoProcessor, ParakeetForTDT

    torch.set_num_threads(1)
    processor = AutoProcessor.from_pretrained(_PARAKEET)
    model = ParakeetForTDT.from_pretrained(_PARAKEET)

    def transcribe(sound: Samples) -> str:
        tokens = model.generate(**processor([sound], sampling_rate=RATE)).sequences
        return processor.batch_decode(tokens, skip_special_tokens=True)[0]

    return after_each_pause(transcribe)


def plain_whisper(lang: str) -> trials.Listen:
    source = engines.store().find(WHISPER)
    with tempfile.TemporaryDirectory() as folder:
        convert(source, Path(folder))
        whisper = Whisper(source, Path(folder), lang, adapted=False)
    return after_each_pause(lambda sound: text_of(whisper.read(sound, ended=True)))


def main(
    speech: Path,
    scene: Annotated[list[str] | None, typer.Option()] = None,
    part: Part = Part.HELD_OUT,
    every: Annotated[int, typer.Option(help="Take only each nth clip.")] = 1,
    parakeet: bool = False,
    words_only: bool = False,
) -> None:
    clips = [clip for clip in read_manifest(speech) if clip.part is part]
    clips = [clip for clip in clips if not (words_only and " " in clip.text)][::every]
    spoken = language.load(clips[0].lang)
    ours = engines.whisper(spoken)
    listeners = {
        "voicegame": lambda sound, _, lead: listen_to(sound, ours, spoken, lead),
        "plain Whisper": plain_whisper(spoken.code),
    }
    if spoken.code == "en":
        listeners["PocketSphinx"] = pocketsphinx()
    if parakeet:
        listeners["Parakeet"] = nvidia_parakeet()
    for name in scene or ["quiet"]:
        setting = scenes.load(name, speech.resolve().parent)
        # Clip by clip, so that a busy moment of the machine slows all of them alike.
        done = [[trials.run([c], setting, way)[0] for way in listeners.values()] for c in clips]
        for title, own in zip(listeners, zip(*done, strict=True), strict=True):
            print(*report.summary(f"{name}, {title}", own), "", sep="\n", flush=True)


if __name__ == "__main__":
    typer.run(main)
