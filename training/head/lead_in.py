"""Makes the two words that tell Parakeet the language. Longer ones make it drop the reply."""

import soundfile
import typer

from voicegame.audio.samples import RATE
from voicegame.listening.parakeet_encoder import lead_in_file
from workshop.voices import espeak


def main(lang: str = "de", words: str = "Ich sage.") -> None:
    soundfile.write(lead_in_file(lang), espeak(words, lang, 1.2), RATE)


if __name__ == "__main__":
    typer.run(main)
