"""What the manifests say of their recordings."""

from collections import defaultdict

from voicegame.bench.corpus import Clip, Part
from voicegame.locales import language
from voicegame.rules.fouls import Answer, Verdict, judge

_LIVELY_TRAINED_ON = ("queen-joe", "queen-scenes")
"""Of `en-dialogue`, the hero and the cut scenes. Every other role is kept for measuring."""
VOCAL_SOUNDS_KEPT = "sdap-meghan"


def is_for_training(clip: Clip) -> bool:
    """Of the Speech Commands in `en-train`, only the part for tuning is left for measuring."""
    if clip.path.parts[-3] == "en-dialogue":
        return clip.speaker in _LIVELY_TRAINED_ON
    spare = clip.path.parts[-3:-1] == ("en-train", "speech-commands")
    return clip.part is Part.TRAIN or (spare and clip.part is Part.HELD_OUT)


def truth(clip: Clip) -> Verdict:
    return judge(Answer(clip.text), [], language.load(clip.lang).vocabulary).verdict


def by_speaker(clips: list[Clip]) -> dict[str, list[Clip]]:
    speakers = defaultdict(list)
    for clip in clips:
        speakers[clip.speaker].append(clip)
    return speakers
