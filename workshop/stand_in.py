"""Makes the stand-in for lively German, of which we have no recordings.

python -m workshop.stand_in KOKORO FOLDER

Synthetic voices that nothing is trained on say model-written replies, raised and hurried by ffmpeg.
"""

import subprocess
from pathlib import Path
from random import Random

import typer

from voicegame.audio.samples import RATE
from workshop.voices import KOKORO_GERMAN, kokoro_says

_REPLIES = Path(__file__).with_name("written") / "replies" / "de.txt"
_VOICES_A_REPLY = 3


def main(kokoro: Path, folder: Path) -> None:
    chance, rows = Random(0), ["path\tlang\ttext\tspeaker\tsource"]
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(_REPLIES.read_text("utf-8").splitlines()):
        for voice in chance.sample(KOKORO_GERMAN, _VOICES_A_REPLY):
            sound, name = kokoro_says(text, "de", voice, kokoro), f"{number}-{voice}.flac"
            bend = f"tempo={chance.uniform(0.9, 1.25)}:pitch={chance.uniform(0.95, 1.3)}"
            filters = f"adelay=100,apad=pad_dur=0.1,volume=0.5,rubberband={bend}:formant=preserved"
            command = ["ffmpeg", "-v", "error", "-y", "-f", "f32le", "-ar", str(RATE), "-i", "-"]
            subprocess.run(
                [*command, "-af", filters, folder / name], input=sound.tobytes(), check=True
            )
            rows.append(f"{name}\tde\t{text}\t{voice}\tkokoro")
    (folder / "manifest.tsv").write_text("\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
