"""What the manifests say of their recordings."""

from collections import defaultdict

from voicegame.bench.corpus import Clip
from voicegame.locales import language
from voicegame.rules.fouls import Answer, Verdict, judge

LIVELY_TRAINED_ON = ("queen-joe", "queen-scenes")
"""Of `en-dialogue`, the hero and the cut scenes. Every other role is kept for measuring."""
VOCAL_SOUNDS_KEPT = "sdap-meghan"


def truth(clip: Clip) -> Verdict:
    return judge(Answer(clip.text), [], language.load(clip.lang).vocabulary).verdict


def by_speaker(clips: list[Clip]) -> dict[str, list[Clip]]:
    speakers = defaultdict(list)
    for clip in clips:
        speakers[clip.speaker].append(clip)
    return speakers
