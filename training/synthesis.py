"""Synthetic voices that say the training texts."""

import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from piper import SynthesisConfig

from voicegame import folders
from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, resample, ticks
from voicegame.listening.whisper_input import Tokens
from workshop.box import bluff_cards, with_all_words
from workshop.voices import KOKORO_KEPT, kokoro_says, piper_voice

# Piper's Cori, flite's rms and eSpeak's other variants are kept for benchmarks/.
_PIPER = ("en_US-ljspeech-medium", "en_US-john-medium")
_ENGINES = {
    "en": {"kokoro": 3, "piper": 3, "espeak": 2, "flite": 2},
    "de": {"kokoro": 4, "piper": 4, "espeak": 2},
}
_FLITE = ("slt", "awb", "kal16")
_ESPEAK = ("", "+m1", "+m2", "+m3", "+m4", "+f1", "+f2", "+f3", "+klatt", "+klatt2", "+Annie")
WORD_LISTS = {"en": "/usr/share/dict/american-english", "de": "/usr/share/dict/ngerman"}
_PHONEMES = {"Uh-huh": "ʌhˈʌ", "Uh-uh": "ˈʌʔʌ", "Haha": "hˈahahahˌaha"}
_HUMMED_SYLLABLES = {"Hmm": 1, "Mm-hmm": 2, "Mhm": 2}
_TALK = Path(__file__).with_name("talk")
TEXTS = tomllib.loads(Path(__file__).with_name("texts.toml").read_text("utf-8"))


def texts(lang: str, tokens: Tokens, rng: Random) -> Iterator[str]:
    """An endless mix of fouls, near-misses, short answers, common words and the games' own."""
    own = TEXTS[lang]
    answers, slips = (
        [text.strip() for text in own[name].replace("\n", "|").split("|") if text.strip()]
        for name in ("answers", "foul_answers")
    )
    fouls = own["fouls"] + own["fouls"][:3]
    words = Path(WORD_LISTS[lang]).read_text("utf-8").split()
    common = [w for w in words if len(w) > 3 and len(tokens.of(w)) == 1]
    alike = [w for w in words if w.lower().startswith(tuple(own["near_beginnings"]))]
    alike = [w for w in alike if len(w) > 4 and len(tokens.of(w)) <= 2 and "'" not in w]
    questions = [
        question
        for deck in sorted((folders.shipped("decks") / "yes-no").glob(f"{lang}-*.toml"))
        for card in tomllib.loads(deck.read_text("utf-8"))["cards"]
        for question in card["questions"]
        if "{" not in question and len(question) < 50
    ]
    spoken, cards = with_all_words(lang), bluff_cards(lang)
    ways = (*spoken.choices.values(), *spoken.vocabulary.commands.values(), spoken.animals)
    phrases = [way for some in ways for way in some]
    lies = [lie for card in cards for asked in card.questions for lie in asked.lies]
    lies = [lie for lie in lies if len(lie) < 34 and not any(map(str.isdigit, lie))]
    replies = tomllib.loads((_TALK / lang / "others.toml").read_text("utf-8"))["answer"]["answer"]
    replies = [line for line in replies.splitlines() if "{" not in line and 3 < len(line) < 42]
    clauses = [words for words in map(str.split, replies) if words[0] in own["pronouns"]]
    clauses = [words for words in clauses if not set(words[2:3]) & set(own["pronouns"])]
    pick = rng.choice

    def with_a_particle(particles: list[str]) -> str:
        clause = pick(clauses)
        return " ".join([*clause[:2], pick(particles), *clause[2:]])

    while True:
        kinds = {
            pick(fouls): 16,
            pick(slips): 7,
            f"{pick(fouls)}{pick([',', ''])} {pick(answers)}": 6,
            f"{pick(own['leads'])}{pick([',', ''])} {pick(fouls)}": 3,
            pick(own["near_misses"].split()): 16,
            pick(alike): 5,
            pick(common): 6,
            pick(answers): 20,
            f"{pick(own['leads'])}, {pick(answers)}": 4,
            pick(replies): 16,
            f"{pick(fouls)}, {pick(replies)}": 4,
            f"{pick(replies)}, {pick(fouls)}": 3,
            with_a_particle(own["foul_particles"]): own["particles_share"],
            with_a_particle(own["particles"]): own["particles_share"],
            pick(questions): 7,
            pick(own["sounds"]): 5,
            pick(phrases): 11,
            f"Ding {pick(spoken.animals)}": 3,
            pick(lies): 7,
        }
        yield rng.choices(list(kinds), list(kinds.values()))[0]


def speak(text: str, lang: str, voices: Path, rng: Random, engine: str = "") -> Samples:
    """`voices` holds the Piper voices, and Kokoro in a folder of that name."""
    if text in _HUMMED_SYLLABLES:
        return _hum(_HUMMED_SYLLABLES[text], rng)
    engines = _ENGINES[lang]
    engine = (
        "piper" if text in _PHONEMES else engine or rng.choices([*engines], engines.values())[0]
    )
    sentence = text if text.endswith("?") else text + rng.choice(".!?.")
    if engine == "kokoro":
        names = {path.stem for path in (voices / "kokoro/voices").iterdir()} - set(KOKORO_KEPT)
        return kokoro_says(sentence, lang, rng.choice(sorted(names)), voices / "kokoro")
    if engine == "piper":
        voice = piper_voice(voices / f"{rng.choice(_PIPER)}.onnx", lang)
        manner = SynthesisConfig(length_scale=rng.uniform(0.85, 1.5))
        chunks = voice.synthesize(
            f"[[{_PHONEMES[text]}.]]" if text in _PHONEMES else sentence, manner
        )
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        return resample(sound, voice.config.sample_rate, RATE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "speech.wav"
        command: list[Any]
        if engine == "flite":
            stretch = f"duration_stretch={rng.uniform(0.85, 1.4):.2f}"
            command = ["flite", "-voice", rng.choice(_FLITE), "--setf", stretch, "-o", path, "-t"]
        else:
            accent = rng.choice(["en-us", "en-gb"]) if lang == "en" else lang
            command = ["espeak-ng", "-v", accent + rng.choice(_ESPEAK), "-w", path]
            command += ["-s", rng.randint(115, 195), "-p", rng.randint(25, 80)]
        subprocess.run([*map(str, command), sentence], check=True, capture_output=True)
        return files.read(path)


def _hum(syllables: int, rng: Random) -> Samples:
    """A voice through the nose. No speech engine hums, so this one is built from harmonics."""
    hertz = rng.uniform(90, 260)
    noise = np.random.default_rng(rng.getrandbits(32))
    step = rng.choice([rng.uniform(1.15, 1.6), rng.uniform(0.7, 0.9)])  # Up for yes, down for no.
    parts = []
    for syllable in range(syllables):
        count = ticks(rng.uniform(0.13, 0.33) if syllables > 1 else rng.uniform(0.3, 0.9))
        glide = np.linspace(1, rng.uniform(0.8, 1.15), count) * step**syllable
        jitter = 1 + np.repeat(noise.normal(0, 0.01, count), 100)[:count]
        phase = 2 * np.pi * np.cumsum(hertz * glide * jitter) / RATE
        partials = hertz * np.arange(1, int(3500 / hertz))
        nose = 1 / (1 + (partials / 330) ** 3) + 0.02 * noise.random(len(partials))
        voiced = nose @ np.sin(np.outer(partials / hertz, phase))
        breath = noise.normal(0, rng.uniform(0, 0.015), ticks(rng.uniform(0.03, 0.12)))
        parts += [breath, voiced * np.hanning(count) ** rng.uniform(0.2, 0.6)]
    return np.asarray(0.3 * np.concatenate(parts), np.float32)
