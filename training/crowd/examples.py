"""Draws a few seconds of a lively table, and what the network should make of them."""

import io
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile

from training.crowd.laughter import Laughter
from training.homes import Homes, faster
from training.kinds import SOUND_OF, SOUNDS
from training.recordings import Recording
from training.spotter.examples import FRAMES, UNKNOWN, Example, fouls_in
from voicegame.audio.samples import RATE, Samples, resample, rms, silence, ticks
from voicegame.listening.crowd import BARE
from voicegame.listening.voice_detector import FRAME
from voicegame.locales import language
from voicegame.rules.words import split

RINGS = [BARE, *sorted({a for code in language.codes() for a in language.load(code).animals})]
PHONEMES, MOST_PHONEMES = 56, 90
_LENGTH = FRAMES * FRAME
_TALK = {"real foul": 6, "real word": 4, "real sentence": 4, "foul": 4, "word": 3, "sentence": 3}


class _Table:
    """For each frame and output, 1 where it should be high, 0 where low, or UNKNOWN. A word or a
    ring need be high in only one frame of its span."""

    def __init__(self, lang: str) -> None:
        self.sound = silence(_LENGTH)
        self.speakers, self.laughing = np.zeros((2, FRAMES), int)
        self.events = np.full((FRAMES, len(SOUNDS) + len(RINGS)), UNKNOWN, np.int8)
        own = {*SOUND_OF[lang].values(), BARE, *language.load(lang).animals}
        self.events[:, [name in own for name in SOUNDS + RINGS]] = 0
        self.ages_s = np.zeros((FRAMES, len(RINGS)), np.float16)
        self.said: list[tuple[int, str]] = []

    def add(self, sound: Samples, place: int) -> None:
        self.sound[place:][: len(sound)] += sound[: _LENGTH - place]

    def mark(self, column: int, doubt: range, span: range) -> None:
        track = self.events[:, column]
        track[doubt.start : doubt.stop][track[doubt.start : doubt.stop] == 0] = UNKNOWN
        if span.start < FRAMES - 4:
            track[span.start : span.stop] = 1

    def voices(self) -> np.ndarray:
        def track(active: np.ndarray, late: int, lasting: int) -> np.ndarray:
            def lately(frames: int) -> np.ndarray:
                return np.convolve(active, np.ones(frames))[:FRAMES]

            return np.where(lately(late + lasting) > late, 1, UNKNOWN * (lately(lasting + 8) > 0))

        parts = (self.speakers > 0, 2, 1), (self.laughing > 0, 3, 1), (self.speakers > 1, 4, 5)
        return np.stack([track(*part) for part in parts], 1).astype(np.int8)


class Examples:
    def __init__(self, packed: list[dict], speech: Path) -> None:
        self._speech, self._groups = speech, defaultdict(list)
        for fields in packed:
            sound = resample(*soundfile.read(io.BytesIO(fields["sound"]), dtype="float32"), RATE)
            said = Recording(**{k: fields[k] for k in Recording.__match_args__} | {"sound": sound})
            self._groups[said.lang, _group(said, fields["kind"])].append((said, fields["kind"]))
        signs = Counter(sign for fields in packed for word in fields["phonemes"] for sign in word)
        self._numbers = {sign: n + 1 for n, (sign, _) in enumerate(signs.most_common(PHONEMES))}
        laughs, words = (
            [said.sound for code in language.codes() for said, _ in self._groups[code, group]]
            for group in ("laugh", "real word")
        )
        self._laughter = Laughter(speech, laughs, words)

    def seed(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._homes = Homes(self._speech, self._rng)

    def draw(self) -> tuple[np.ndarray, ...]:
        rng = self._rng
        lang = rng.choice(language.codes())
        table, began = _Table(lang), ticks(rng.uniform(0.1, 2))
        place = began
        for _ in range(rng.choice(4, p=(0.14, 0.54, 0.22, 0.1))):
            place = self._say(table, self._talk(lang), place, 3) + ticks(rng.uniform(0.02, 0.8))
        if rng.random() < 0.3:
            rival = self._talk(lang, "foul" if rng.random() < 0.5 else "")
            self._say(table, rival, began + ticks(rng.uniform(-0.1, 0.7)), 6)
        rung = began + ticks(rng.uniform(-0.1, 1.9))
        for number in range(rng.choice(3, p=(0.5, 0.3, 0.2))):
            self._ring(table, lang, rung, first=not number)
            rung += ticks(rng.uniform(0.05, 0.45 if rng.random() < 0.6 else 1.3))
        laughs = max(0, began + ticks(rng.uniform(-1.8, 1)))
        for _ in range(laughers := rng.choice(4, p=(0.42, 0.18, 0.33, 0.07))):
            laugh = self._laughter.draw(ticks(rng.uniform(0.2, 3.4)), rng)
            place = laughs + ticks(rng.uniform(0, 0.4))
            table.add(laugh * 10 ** (rng.uniform(-7, 5) / 20) / laughers**0.5, place)
            table.laughing[place // FRAME : (place + len(laugh)) // FRAME] += 1
        sound = self._at_home(table.sound, lang)
        alone = table.speakers.max() < 2
        signs = [self._numbers.get(s, 0) for _, word in sorted(table.said) for s in word if alone]
        spelt = np.pad([*filter(None, signs)], (0, MOST_PHONEMES))[:MOST_PHONEMES].astype(np.int8)
        features = Example(sound).features().astype(np.float16)
        return features, table.voices(), table.events, table.ages_s, spelt

    def _at_home(self, sound: Samples, lang: str) -> Samples:
        rng, homes, noise = self._rng, self._homes, silence(_LENGTH)
        for _ in range(rng.choice(3, p=(0.3, 0.6, 0.1)) or not sound.any()):
            below_db = rng.uniform(4, 20) if rng.random() < 0.7 else rng.uniform(20, 45)
            noise += homes.noise(_LENGTH) * 10 ** (-below_db / 20)
        if rng.random() < 0.12 and sound.any():  # A television, or what is left of the host.
            talk = np.concatenate([self._talk(lang, "sentence").sound for _ in range(3)])
            sound = sound + np.resize(talk, _LENGTH) / rms(talk) * 10 ** (-rng.uniform(15, 30) / 20)
        room = homes.room() if rng.random() < 0.75 else None
        return homes.recorded(homes.heard(sound, room, rng.uniform(0, 4)) + noise)

    def _pick(self, lang: str, group: str) -> tuple[Recording, str]:
        said, kind = self._groups[lang, group][self._rng.integers(len(self._groups[lang, group]))]
        speed = round(np.exp(self._rng.uniform(-0.17, 0.24)), 2)
        start, end = int(said.start / speed), int(said.end / speed)
        return replace(said, sound=faster(said.sound, speed), start=start, end=end), kind

    def _talk(self, lang: str, ending: str = "") -> Recording:
        groups = [group for group in _TALK if group.endswith(ending)]
        shares = np.array([_TALK[group] for group in groups])
        group = self._rng.choice(groups, p=shares / shares.sum())
        borrowed = group == "real sentence" and self._rng.random() < 0.75  # We have few in German.
        return self._pick("en" if borrowed else lang, group)[0]

    def _say(self, table: _Table, said: Recording, place: int, spread_db: float) -> int:
        """Its speech begins at `place`, if it fits. Gives where it ends."""
        if (end := place + said.end - said.start) > _LENGTH - ticks(0.2):
            return place
        before, first, last = min(said.start, place, ticks(0.1)), place // FRAME, end // FRAME
        level = 10 ** (self._rng.uniform(-spread_db, spread_db) / 20)
        level /= rms(said.sound[said.start : said.end]) + 1e-6
        table.add(level * said.sound[said.start - before : said.end + ticks(0.15)], place - before)
        table.speakers[first:last] += 1
        table.said.append((place, "".join(said.phonemes)))
        for foul in fouls_in(said, first, last):
            doubt = range(max(first, foul.first - 4), foul.soon + 14)
            table.mark(foul.sound, doubt, range(foul.first, foul.last))
        return end

    def _ring(self, table: _Table, lang: str, place: int, first: bool) -> None:
        engines = ("kokoro", "kokoro", "kokoro", "piper", "espeak", "flite")[: 5 + (lang == "en")]
        said, name = self._pick(lang, f"ring {self._rng.choice(engines)}")
        if (end := self._say(table, said, place, 5) // FRAME) == (start := place // FRAME):
            return
        spans = {BARE: range(start + 8, start + 18) if first else range(FRAMES, FRAMES)}
        spans |= {name: range(end - 3, end + 8)} if name != BARE else {}
        for ring, span in spans.items():
            table.mark(len(SOUNDS) + RINGS.index(ring), range(start + 3, end + 20), span)
            ages = table.ages_s[span.start : span.stop, RINGS.index(ring)]
            ages[:] = (np.arange(1, len(ages) + 1) + span.start) * FRAME / RATE - place / RATE


def _group(said: Recording, kind: str) -> str:
    if kind:
        return kind if kind == "laugh" else f"ring {said.source}"
    words = split(said.text)
    foul = any(word in SOUND_OF[said.lang] for word in words)
    name = "foul" if foul else "word" if len(words) == 1 else "sentence"
    return f"real {name}" if said.speaker else name
