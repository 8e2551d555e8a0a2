"""Makes stand-ins for speech of which we have no recordings: lively German, and sung words.

    python -m workshop.stand_ins ../shared/speech KOKORO FOLDER

Synthetic voices that nothing is trained on say model-written German replies, raised and hurried.
Real English words of such speakers are held and given a vibrato. ffmpeg bends both, and Praat the
speech for training.
"""

import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import typer

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span, ticks
from voicegame.bench.corpus import read_manifest
from workshop.clips import is_for_training
from workshop.voices import KOKORO_GERMAN, kokoro_says

LIVELY_GERMAN, SUNG = "de-stand-in", "en-sung"
_REPLIES = Path(__file__).with_name("written") / "replies" / "de.txt"
_VOICES_A_REPLY = 3
_MARGIN = ticks(0.1)

Bent = tuple[str, Samples, str, str, str]
"""A file's name, the sound, ffmpeg's filters for it, the text and the speaker."""


def lively_german(kokoro: Path, chance: Random) -> Iterator[Bent]:
    for number, text in enumerate(_REPLIES.read_text("utf-8").splitlines()):
        for voice in chance.sample(KOKORO_GERMAN, _VOICES_A_REPLY):
            bend = f"tempo={chance.uniform(0.9, 1.25)}:pitch={chance.uniform(0.95, 1.3)}"
            sound, name = kokoro_says(text, "de", voice, kokoro), f"{number}-{voice}.flac"
            yield name, sound, f"rubberband={bend}:formant=preserved", text, voice


def sung(speech: Path, chance: Random) -> Iterator[Bent]:
    for clip in read_manifest(speech / "en"):
        if " " not in clip.text and not is_for_training(clip):
            bend = f"tempo={chance.uniform(0.28, 0.6)}:pitch={chance.uniform(1, 1.6)}"
            bend += f":formant={chance.choice(['preserved', 'preserved', 'shifted'])}"
            vibrato = f"vibrato=f={chance.uniform(4.5, 7)}:d={chance.uniform(0.1, 0.6)}"
            filters = f"rubberband={bend},{vibrato}"
            start, end = loud_span(sound := files.read(clip.path), 30)
            word = sound[max(0, start - _MARGIN) : end + _MARGIN]  # Or it would begin too late.
            yield clip.path.name, word, filters, clip.text, clip.speaker


def write(folder: Path, lang: str, clips: Iterable[Bent]) -> None:
    rows = ["path\tlang\ttext\tspeaker"]
    folder.mkdir(parents=True, exist_ok=True)
    for name, sound, bend, text, speaker in clips:
        if not (folder / name).exists():
            command = ["ffmpeg", "-v", "error", "-f", "f32le", "-ar", str(RATE), "-i", "-", "-af"]
            filters = f"adelay=100,apad=pad_dur=0.1,volume=0.5,{bend}"
            subprocess.run([*command, filters, folder / name], input=sound.tobytes(), check=True)
        rows.append(f"{name}\t{lang}\t{text}\t{speaker}")
    (folder / "manifest.tsv").write_text("\n".join(rows) + "\n", "utf-8")


def main(speech: Path, kokoro: Path, folder: Path) -> None:
    write(folder / LIVELY_GERMAN, "de", lively_german(kokoro, Random(0)))
    write(folder / SUNG, "en", sung(speech, Random(0)))


if __name__ == "__main__":
    typer.run(main)
