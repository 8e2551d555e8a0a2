"""What the manifests say of their recordings."""

from collections import defaultdict

from voicegame.bench.corpus import Clip
from voicegame.locales import language
from voicegame.rules.fouls import Answer, Verdict, judge


def truth(clip: Clip) -> Verdict:
    return judge(Answer(clip.text), [], language.load(clip.lang).vocabulary).verdict


def by_speaker(clips: list[Clip]) -> dict[str, list[Clip]]:
    speakers = defaultdict(list)
    for clip in clips:
        speakers[clip.speaker].append(clip)
    return speakers
