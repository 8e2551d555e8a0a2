"""Whose word it was, at tables of four with seven seconds of each voice known.

    python -m benchmarks.listening.speakers ../shared/speech

Each clip is judged as its speaker's own answer, and a foul also as a bystander's word. Fouls are
few, so every stretch of speech as long as a word is put to `Voices` in the same two ways.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import Samples, rms, ticks
from voicegame.bench import scenes
from voicegame.bench.corpus import Clip, Part, read_manifest
from voicegame.bench.figures import Share
from voicegame.host.answers import answer_of
from voicegame.listening.events import OtherVoice, Spotted
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.recording import listen_to
from voicegame.listening.voice_folder import speech_in
from voicegame.listening.voices import Voices
from voicegame.locales import language
from voicegame.rules.fouls import Verdict, judge
from workshop.clips import by_speaker, truth

_KNOWN, _A_WORD = ticks(7), ticks(0.45)
_ENGLISH = language.load("en")


def known(clips: list[Clip], scene: scenes.Scene, rng: np.random.Generator) -> Samples:
    sound = np.concatenate([files.read(clip.path) for clip in clips])[:_KNOWN]
    return speech_in(scene.around(sound, rng)[scenes.LEAD :][: len(sound)])


def cases(speakers: dict[str, list[Clip]], tables: int) -> Iterator[tuple[Clip, dict]]:
    """A clip, and the clips that each voice at its table is known by. Fouls are few, so each sits
    at several tables."""
    chance = Random(0)
    for name, own in speakers.items():
        words = [clip for clip in own if " " not in clip.text]
        for clip in dict.fromkeys([*words, *own[-1:], *(c for c in own if truth(c) == "word")]):
            for _ in range(tables if truth(clip) is Verdict.WORD else 2):
                table = [name, *chance.sample(sorted(set(speakers) - {name}), 3)]
                yield clip, {n: [c for c in speakers[n] if c != clip] for n in table}


def stretches(speakers: dict[str, list[Clip]], scene: scenes.Scene) -> tuple[Share, Share]:
    """How many count as the answerer's: of their own, and of another player's."""
    chance, rng, own, others = Random(0), np.random.default_rng(0), [], []
    heard = {name: known(clips, scene, rng) for name, clips in speakers.items()}
    for name, clips in speakers.items():
        for clip in clips:
            voices, table = Voices(), chance.sample(sorted(set(speakers) - {name}), 3)
            voices.learn(name, known([c for c in clips if c != clip], scene, rng))
            for other in table:
                voices.learn(other, heard[other])
            speech = known([clip], scene, rng)
            for part in np.array_split(speech, max(1, round(len(speech) / _A_WORD))):
                own.append(not voices.attribute(part, name, table).someone_else)
                others.append(not voices.attribute(part, table[0], [name, *table[1:]]).someone_else)
    return Share(sum(own), len(own)), Share(sum(others), len(others))


def television(speech: Path, part: Part, speakers: dict, whisper: Recogniser) -> Share:
    """How often a read sentence with a foul rings, 15 dB below the answerer's voice."""
    fouls = [c for c in read_manifest(speech / "en") if c.part is part and truth(c) == "word"]
    chance, rng, rang = Random(0), np.random.default_rng(0), []
    heard = {name: known(own, scenes.Scene("quiet"), rng) for name, own in speakers.items()}
    for clip in (clip for clip in fouls if " " in clip.text):
        voices, table = Voices(), chance.sample(sorted(heard), 4)
        for name in table:
            voices.learn(name, heard[name])
        sound = files.read(clip.path)
        sound *= rms(heard[table[0]]) / rms(speech_in(sound)) * 10 ** (-15 / 20)
        ending = listen_to(sound, whisper, _ENGLISH, table=(voices, table[0])).ending
        rang.append(isinstance(ending, Spotted))
    return Share(sum(rang), len(rang))


def main(speech: Path, part: Part = Part.HELD_OUT, tables: int = 6) -> None:
    whisper, rng = engines.whisper(_ENGLISH), np.random.default_rng(0)
    adults = by_speaker([c for c in read_manifest(speech / "en-voices") if c.part is part])
    children = by_speaker([c for c in read_manifest(speech / "en") if c.part is part and c.child])
    children = {name: own for name, own in children.items() if len(own) > 2}
    for title, speakers, scene_name in (
        ("adults", adults, "quiet"),
        ("adults in the kitchen", adults, "kitchen"),
        ("children", children, "quiet"),
    ):
        scene, outcomes, heard = scenes.load(scene_name, speech), defaultdict(list), {}
        for clip, table in cases(speakers, tables):
            voices = Voices()
            for name, clips in table.items():
                if (key := tuple(clips)) not in heard:
                    heard[key] = known(clips, scene, rng)
                voices.learn(name, heard[key])
            sound, foul = scene.around(files.read(clip.path), rng), truth(clip) is Verdict.WORD
            for answerer in list(table)[: 1 + foul]:
                ending = listen_to(sound, whisper, _ENGLISH, scenes.LEAD, (voices, answerer)).ending
                verdict = judge(answer_of(ending), [], _ENGLISH.vocabulary).verdict
                if foul:
                    whose = "own" if answerer == clip.speaker else "another's"
                    outcomes[f"{whose} fouls ring"].append(verdict is not Verdict.CLEAN)
                else:
                    outcomes["own clean answers ring"].append(verdict is not Verdict.CLEAN)
                    outcomes["are asked again"].append(isinstance(ending, OtherVoice))
        fouls = sum(truth(clip) is Verdict.WORD for own in speakers.values() for clip in own)
        print(f"{title} ({len(speakers)} voices, {fouls} fouls)")
        for name, hits in sorted(outcomes.items(), reverse=True):
            print(f"  {name}: {Share(sum(hits), len(hits))}", flush=True)
        own, others = stretches(speakers, scene)
        print(f"  stretches taken for the answerer's: their own {own}, another's {others}")
    print(f"a television's fouls ring: {television(speech, part, adults, whisper)}")


if __name__ == "__main__":
    typer.run(main)
