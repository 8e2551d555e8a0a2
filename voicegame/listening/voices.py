"""Who spoke. The players' voices are learnt as they play, and are kept in memory only."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.samples import Samples
from voicegame.listening.levels import loudest_db
from voicegame.listening.parameters import LOUDNESS, PHRASES, SPEAKERS
from voicegame.listening.speaker_encoder import embedding, unit


@dataclass(frozen=True)
class Attribution:
    speaker: str | None = None
    """The player whose voice fits, if one's does."""
    someone_else: bool = False
    """Than the one who was asked. If that cannot be told, it was not."""
    sure: bool = False
    close: bool = False
    """It counts as theirs, but what follows might show otherwise."""


@dataclass(frozen=True)
class _Piece:
    embedding: Samples
    length: int
    level_db: float


class Voices:
    def __init__(self) -> None:
        self._heard: dict[str, deque[_Piece]] = defaultdict(
            lambda: deque(maxlen=SPEAKERS.pieces_kept)
        )

    @property
    def names(self) -> list[str]:
        return list(self._heard)

    def learn(self, name: str, speech: Samples) -> None:
        if len(speech) >= PHRASES.syllable:
            self._heard[name] += _pieces(speech)

    def forget(self, name: str) -> None:
        self._heard.pop(name, None)

    def rename(self, old: str, new: str) -> None:
        self._heard[new] = self._heard.pop(old, deque(maxlen=SPEAKERS.pieces_kept))

    def knows(self, name: str) -> bool:
        return sum(piece.length for piece in self._heard.get(name, ())) >= SPEAKERS.known_after

    def attribute(self, speech: Samples, asked: str | None, others: Sequence[str]) -> Attribution:
        rivals = {name: _mean(self._heard[name]) for name in others if self.knows(name)}
        if not (asked and (rivals or self.knows(asked)) and len(speech) >= PHRASES.syllable):
            return Attribution()
        if not self.knows(asked):
            return Attribution(close=bool(self.identify(speech, [asked, *rivals])))
        voice = _mean(_pieces(speech))
        own = _mean(self._heard[asked])
        fits = {
            name: float(voice @ r) for name, r in rivals.items() if r @ own < SPEAKERS.too_alike
        }
        rival, fit = max(fits, key=fits.__getitem__, default=None), float(voice @ own)
        usual_db = np.median([piece.level_db for piece in self._heard[asked]])
        fainter = loudest_db(speech) < usual_db - 10 * np.log10(LOUDNESS.nearer)
        faint, lead = fainter and fit < SPEAKERS.fits, fits[rival] - fit if rival else -1
        if rival and lead > SPEAKERS.margin:
            speaker = rival if fits[rival] >= SPEAKERS.fits else None
            return Attribution(
                speaker, someone_else=True, sure=faint or lead > SPEAKERS.sure_margin
            )
        if faint or fit < SPEAKERS.stranger:
            return Attribution(someone_else=True, sure=faint)
        unknown_rival = len(rivals) < len(others) and fit < SPEAKERS.fits
        return Attribution(asked, close=lead > -SPEAKERS.margin / 2 or unknown_rival)

    def identify(self, speech: Samples, names: Sequence[str]) -> str | None:
        """Only a voice that fits, and clearly better than any other."""
        known = [name for name in names if self.knows(name)]
        if not known or len(speech) < PHRASES.syllable:
            return None
        voice = _mean(_pieces(speech))
        fits = {name: float(voice @ _mean(self._heard[name])) for name in known}
        best = max(fits, key=fits.__getitem__)
        unknown = SPEAKERS.fits if len(known) < len(names) else -1
        runner_up = max([unknown, *(fit for name, fit in fits.items() if name != best)])
        return best if fits[best] >= max(SPEAKERS.fits, runner_up + 2 * SPEAKERS.margin) else None


def _pieces(speech: Samples) -> list[_Piece]:
    parts = np.array_split(speech, max(1, round(len(speech) / SPEAKERS.piece)))
    return [_Piece(embedding(part), len(part), loudest_db(part)) for part in parts]


def _mean(pieces: Sequence[_Piece]) -> Samples:
    return unit(np.sum([piece.length * piece.embedding for piece in pieces], axis=0))
