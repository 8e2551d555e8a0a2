"""Players whose answers are recordings of real people."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from voicegame.audio import files
from voicegame.bench.corpus import Part, read_manifest
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.rules.fouls import Verdict
from workshop.clips import by_speaker, truth
from workshop.family import Family


def answers(folder: Path, names: list[str]) -> tuple[dict[str, tuple[Iterator, Iterator]], str]:
    """For each player, short fouls and clean words that all differ, in a voice of their own that
    was not trained on."""
    clips = [clip for clip in read_manifest(folder) if clip.part is Part.HELD_OUT]
    vocabulary, voices = language.load(clips[0].lang).vocabulary, []
    for own in by_speaker([clip for clip in clips if " " not in clip.text]).values():
        fouls = [clip for clip in own if truth(clip) is Verdict.WORD]
        clean = {
            clip.text: clip
            for clip in own
            if truth(clip) is Verdict.CLEAN
            and not (clip.near_miss or vocabulary.command(clip.text))
        }
        voices += [(fouls, list(clean.values()))] if fouls and clean else []
    voices.sort(key=lambda voice: -len(voice[0]) * len(voice[1]))
    cycles = [(cycle(fouls), cycle(clean)) for fouls, clean in voices]
    return dict(zip(names, cycle(cycles))), clips[0].lang


class Slippers(Family):
    """They join, and play the game of cards. Every card ends in a foul at its second question."""

    def __init__(self, spoken: Language, speech: Path) -> None:
        super().__init__(spoken)
        self._voices, _ = answers(speech / spoken.code, list(self._names))
        self._todo, self._is_first = [], True

    def react(self, event: dict) -> Iterator:
        if event["event"] == "listening" and not self._last:
            return  # The practice would teach the table eSpeak's voices.
        if event["event"] in ("ruling", "score"):
            self._is_first = event["event"] == "score"
        yield from super().react(event)

    def _answer(self, question: dict) -> Iterator:
        fouls, clean = self._voices[question["player"]]
        yield files.read(next(clean if self._is_first else fouls).path)

    def _wishes(self) -> dict[str, str]:
        return super()._wishes() | {"mode": "cards"}
