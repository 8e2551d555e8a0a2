"""People who think aloud, answer early, laugh and shout: what they say to one question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from voicegame.audio import files
from voicegame.audio.samples import RATE, Samples, loud_span, resample, rms, silence, ticks
from voicegame.bench.corpus import read_manifest
from voicegame.rules.fouls import Verdict
from workshop.voices import espeak, kokoro_says

LEVEL = 0.03
TEXTS = {
    "en": {
        "lead-in": ("Hmm...", "Well...", "Okay..."),
        "foul": ("No.", "Yes.", "No way."),
        "afterthought": ("Yeah.",),
        "clean": ("Definitely.", "Not for me.", "Never.", "You got it.", "Can't do that."),
        "long foul": ("No, I have never been there in my life.",),
        "story": (
            "We went there last summer with my sister and her two boys,",
            "and it rained for the whole of the first week, so we played cards,",
            "and then the car broke down on the way home.",
        ),
        "story's end": ("Nope.",),
    },
    "de": {
        "lead-in": ("Hmm...", "Also...", "Okay..."),
        "foul": ("Nein.", "Ja.", "Ja, klar."),
        "afterthought": ("Ja.",),
        "clean": ("Natürlich.", "Eher nicht.", "Niemals.", "Das stimmt.", "Auf jeden Fall."),
        "long foul": ("Nein, da war ich in meinem Leben wirklich nie.",),
        "story": (
            "Wir waren letzten Sommer mit meiner Schwester und den Kindern dort,",
            "und es hat die ganze erste Woche geregnet,",
            "und auf dem Heimweg ging das Auto kaputt.",
        ),
        "story's end": ("Nee.",),
    },
}
_ACTED_INSTEAD = {
    "story's end": ("no",),
    "long foul": ("no can do", "not happening"),
    "story": ("we're under attack", "low on health", "construction complete", "not happening") * 2,
}


class Person:
    """A synthetic voice, or an actor of whom there are only a few lines."""

    def __init__(self, says: Callable[[str], Samples], lines: Sequence[str] = ()) -> None:
        self.says, self.lines = says, lines

    @classmethod
    def synthetic(cls, voice: str, lang: str, kokoro: Path | None = None) -> "Person":
        if kokoro:
            return cls(lambda text: kokoro_says(text, lang, voice, kokoro))
        return cls(lambda text: espeak(text, f"{'en-us' if lang == 'en' else lang}+{voice}"))

    @classmethod
    def actor(cls, speech: Path, name: str) -> "Person":
        paths = {c.text: c.path for c in read_manifest(speech / "en-dialogue") if c.speaker == name}
        return cls(lambda text: files.read(paths[_plain(text)]), list(paths))


def outbursts(speech: Path, speakers: Sequence[str]) -> dict[str, list[Samples]]:
    clips = [clip for clip in read_manifest(speech / "vocal-sounds") if clip.speaker in speakers]
    kinds = ("laughing", "shouting")
    return {kind: [_cut(files.read(c.path)) for c in clips if c.text == kind] for kind in kinds}


@dataclass
class Try:
    """Sounds, each with its start in seconds from the beep, and what the rules make of them."""

    sounds: list[tuple[float, Samples]]
    verdict: Verdict = Verdict.WORD
    ringer: str = ""
    """Who scores, in a race."""
    not_before_s: float = field(default=-9, kw_only=True)
    """An earlier ruling is on something that was not the whole answer."""
    may_come_again: bool = field(default=False, kw_only=True)
    afterthought: bool = field(default=False, kw_only=True)

    @property
    def end_s(self) -> float:
        return max(at + _seconds(sound) for at, sound in self.sounds)


class Players:
    """Each method that is named in KINDS is a kind of try, for the player who is asked."""

    def __init__(
        self,
        people: Mapping[str, Person],
        outbursts: Mapping[str, Sequence[Samples]],
        lang: str,
        chance: Random,
    ) -> None:
        self.people, self._outbursts = people, outbursts
        self._texts, self._chance, self._clean = TEXTS[lang], chance, 0

    def a_clean_answer(self, name: str) -> Try:
        return Try([(0.4, self._say(name, "clean"))], Verdict.CLEAN)

    def a_foul(self, name: str) -> Try:
        return Try([(0.4, self._say(name, "foul"))])

    def a_lead_in(self, name: str) -> Try:
        lead_in = self._say(name, "lead-in")
        at = 0.3 + _seconds(lead_in) + 1
        return Try([(0.3, lead_in), (at, self._say(name, "foul"))], not_before_s=at)

    def an_early_foul(self, name: str) -> Try:
        return Try([(-1.8, self._say(name, "foul"))])

    def an_early_clean_answer(self, name: str) -> Try:
        return Try([(-1.2, self._say(name, "clean"))], Verdict.CLEAN)

    def an_afterthought(self, name: str) -> Try:
        answer = self.a_clean_answer(name)
        more = answer.end_s + 1.5, self._say(name, "afterthought")
        return Try([*answer.sounds, more], afterthought=True)

    def a_long_story(self, name: str) -> Try:
        story, end = self._told(name, "story"), self._told(name, "story's end")
        at = 0.4 + _seconds(story) + 0.3
        return Try([(0.4, story), (at, end)], not_before_s=at)

    def a_laugh_first(self, name: str) -> Try:
        laugh = self.outburst("laughing", self._chance.uniform(0.4, 1))
        return self._answer_after(name, [(0.2, laugh)])

    def a_foul_under_laughter(self, name: str) -> Try:
        return Try([*self.two("laughing", 0.1), (0.7, self._say(name, "foul"))], not_before_s=0.7)

    def a_clean_answer_under_laughter(self, name: str) -> Try:
        sounds = [*self.two("laughing", 0.1), (0.7, self._say(name, "clean"))]
        return Try(sounds, Verdict.CLEAN, may_come_again=True)

    def a_neighbours_foul(self, name: str) -> Try:
        neighbour = self._chance.choice([other for other in self.people if other != name])
        sounds = [*self.a_clean_answer(name).sounds, (0.5, self._say(neighbour, "foul"))]
        return Try(sounds, Verdict.CLEAN, may_come_again=True)

    def shouts_first(self, name: str) -> Try:
        return self._answer_after(name, self.two("shouting", 0.1))

    def a_ring_in_the_answer(self, name: str) -> Try:
        return self._rung(name, [(0.4, self._told(name, "long foul"))], 1.1)

    def a_ring_under_laughter(self, name: str) -> Try:
        foul = self.a_foul(name)
        sounds = [*foul.sounds, *self.two("laughing", foul.end_s + 0.1)]
        return self._rung(name, sounds, foul.end_s + 0.5)

    def a_ring_before_the_fouls_end(self, name: str) -> Try:
        foul = self.a_foul(name)
        return self._rung(name, foul.sounds, foul.end_s - 0.1)

    def a_ring_before_a_rivals(self, name: str) -> Try:
        foul = self.a_foul(name)
        first = self._rung(name, foul.sounds, foul.end_s + 0.4)
        second = self._rung(name, first.sounds, foul.end_s + 0.6, first.ringer)
        return Try(second.sounds, ringer=first.ringer)

    def a_race_with_laughter_and_no_ring(self, name: str) -> Try:
        answer = self.a_clean_answer(name)
        return Try([*answer.sounds, *self.two("laughing", answer.end_s + 0.1)], Verdict.CLEAN)

    def _answer_after(self, name: str, sounds: list[tuple[float, Samples]]) -> Try:
        answer = self._chance.choice([self.a_foul, self.a_clean_answer])(name)
        at = Try(sounds).end_s + 1
        return Try([*sounds, (at, answer.sounds[0][1])], answer.verdict, not_before_s=at)

    def _rung(self, name: str, sounds: list, at: float, rival: str = "") -> Try:
        able = [
            n for n, person in self.people.items() if n not in (name, rival) and not person.lines
        ]
        ringer = self._chance.choice(able)
        ring = self.level(_cut(self.people[ringer].says(f"Ding {ringer}!")))
        return Try([*sounds, (at, ring)], ringer=ringer)

    def _say(self, name: str, kind: str) -> Samples:
        person = self.people[name]
        texts = [t for t in self._texts[kind] if not person.lines or _plain(t) in person.lines]
        self._clean += kind == "clean"  # The same answer three times is a foul.
        text = texts[self._clean % len(texts)] if kind == "clean" else self._chance.choice(texts)
        return self.level(_cut(person.says(text)))

    def _told(self, name: str, kind: str) -> Samples:
        person = self.people[name]
        texts = _ACTED_INSTEAD[kind] if person.lines else self._texts[kind]
        parts = [part for text in texts for part in (_cut(person.says(text)), silence(ticks(0.25)))]
        return self.level(np.concatenate(parts[:-1]))

    def two(self, kind: str, at: float) -> list[tuple[float, Samples]]:
        """Together they are as loud as an answer."""
        starts, chance = (at, at + self._chance.uniform(0, 0.2)), self._chance
        return [(s, self.outburst(kind, chance.uniform(1.5, 2.5)) / 2**0.5) for s in starts]

    def outburst(self, kind: str, seconds: float) -> Samples:
        """We have few, so each is bent into another voice."""
        chance, count = self._chance, ticks(seconds)
        parts = [s / rms(s) for s in chance.choices(self._outbursts[kind], k=8)]
        sound = np.concatenate([part for s in parts for part in (s, silence(ticks(0.08)))])
        sound = resample(sound, RATE * chance.uniform(0.75, 1.2), RATE)[:count]
        return self.level(sound * np.minimum(1, np.arange(len(sound))[::-1] / 800).astype("f"))

    def level(self, sound: Samples) -> Samples:
        return sound * (LEVEL / rms(sound) * 10 ** (self._chance.uniform(-2, 2) / 20))


KINDS = [name for name in vars(Players) if name.startswith(("a_", "an_", "shouts"))]


def _plain(text: str) -> str:
    return text.lower().rstrip(".!")


def _cut(sound: Samples) -> Samples:
    return sound[slice(*loud_span(sound, 35))]


def _seconds(sound: Samples) -> float:
    return len(sound) / RATE
