"""Do the beep and the knocks carry over chatter, and does their echo harm an answer?

python -m benchmarks.listening.signals ../shared/speech
"""

from collections import Counter
from pathlib import Path

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import RATE, VOICE_RATE, Samples, level_db, resample, rms, ticks
from voicegame.bench.corpus import Part, read_manifest
from voicegame.speaking import sounds
from workshop.box import with_all_words, yes_no_cards
from workshop.echo import EchoPath
from workshop.signals import AFTER_THE_BEEP_S, OVER_THE_KNOCKS_S, endings

_MOMENT = ticks(0.1)
"""The ear sums up about so much of a short sound."""
_THIRDS_HZ = 1000 * 2 ** (np.arange(-7.5, 7) / 3)


def thirds_db(sound: Samples) -> np.ndarray:
    """The mean power in each third of an octave."""
    power = np.abs(np.fft.rfft(sound) / len(sound)) ** 2
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    return 10 * np.log10(np.histogram(hertz, _THIRDS_HZ, weights=power)[0] + 1e-15)


def levels(voice: Samples, babble: Samples) -> None:
    chatter = thirds_db(babble * rms(voice) / rms(babble))
    for name, signal in (("beep", sounds.your_turn()), ("knock", sounds.running_out())):
        moment = np.pad(resample(signal, VOICE_RATE, RATE), (0, _MOMENT))[:_MOMENT]
        print(
            f"{name}: {level_db(moment) - level_db(voice):+.0f} dB against the voice, and in its "
            f"best third {max(thirds_db(moment) - chatter):+.0f} dB against chatter as loud as that"
        )


def main(speech: Path, tries: int = 40, part: Part = Part.HELD_OUT) -> None:
    english = with_all_words("en")
    whisper = engines.whisper(english)
    clips = [c for c in read_manifest(speech / "en") if c.part is part and c.text == "no"]
    noes = [files.read(clip.path) for clip in clips[:: max(1, len(clips) // tries)][:tries]]
    texts = [q for card in yes_no_cards("en") for q in card.questions if "{" not in q][: len(noes)]
    opening = " ".join(english.lines[key][0] for key in ("welcome", "rules", "goal_travel_one"))
    with engines.voice(english) as voice:
        welcome, *asked = (
            resample(voice.render(text).result(), VOICE_RATE, RATE) for text in [opening, *texts]
        )
    levels(np.concatenate(asked), files.read(speech / "noise" / "babble.flac"))
    kitchen = files.read(speech / "rooms" / "kitchen.flac")
    paths = {
        "kitchen": EchoPath(kitchen),
        "200 ms, 100 ppm": EchoPath(kitchen, 0.2, 100),
        "distorting": EchoPath(kitchen, distorting=True),
    }
    runs = {
        "no answer": ([None] * len(noes), 0),
        '"no" after the beep': (noes, AFTER_THE_BEEP_S),
        '"no" over the knocks': (noes, OVER_THE_KNOCKS_S),
    }
    for name, path in paths.items():
        for title, (answers, begins_s) in runs.items():
            run = [(*pair, begins_s) for pair in zip(asked, answers, strict=True)]
            kinds = Counter(type(e).__name__ for e in endings(whisper, english, path, welcome, run))
            print(f"{name}, {title}: {dict(kinds)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
