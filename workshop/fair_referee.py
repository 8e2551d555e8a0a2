"""Our referee, with weights that were fitted without the fold of the clip that it judges."""

import json
from functools import cache

from voicegame import engines
from voicegame.audio.samples import Samples
from voicegame.bench import trials
from voicegame.bench.corpus import Clip
from voicegame.bench.scenes import Scene
from voicegame.listening.decision import SetUp
from voicegame.listening.recogniser import NoRecogniser, Recogniser
from voicegame.listening.recording import Hearing, listen_to
from voicegame.locales import language
from workshop.unseen import FOLD_WEIGHTS, fold_of


@cache
def _recogniser(set_up: SetUp, lang: str) -> Recogniser:
    if set_up is SetUp.NOBODY:
        return NoRecogniser()
    return engines.recogniser("vosk" if set_up is SetUp.PLAIN else set_up, language.load(lang))


def listening(set_up: SetUp, clip: Clip) -> trials.Listen:
    weights = json.loads(FOLD_WEIGHTS.read_bytes())[set_up][fold_of(clip)]

    def listen(sound: Samples, lang: str, lead: int) -> Hearing:
        recogniser = _recogniser(set_up, lang)
        recogniser.weights = weights
        return listen_to(sound, recogniser, language.load(lang), lead)

    return listen


def trial(set_up: SetUp, clip: Clip, scene: Scene) -> trials.Trial:
    _recogniser(set_up, clip.lang)  # Loading is no part of the trial's time.
    return trials.run([clip], scene, listening(set_up, clip))[0]
