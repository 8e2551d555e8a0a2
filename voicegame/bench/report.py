"""The benchmark's figures as plain text."""

from collections.abc import Iterator, Sequence

from voicegame.bench.figures import GROUPS, bells, delays_ms, trade_off
from voicegame.bench.trials import Trial
from voicegame.text_files import printable

_WORST = 6
_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
_BAR = 20


def summary(title: str, trials: Sequence[Trial]) -> Iterator[str]:
    children = [trial for trial in trials if trial.clip.child]
    yield f"{title:<24}{'all (95% interval)':<32}{'children' if children else ''}".rstrip()
    for group in GROUPS:
        if (share := bells(trials, group)).of:
            yield f"{group:<24}{share!s:<32}{bells(children, group) if children else ''}".rstrip()
    if delays := delays_ms(trials):
        yield f"{'delay to the bell':<24}median {delays[0]} ms, p95 {delays[1]} ms"
    load = sum(trial.cpu_s for trial in trials) / sum(trial.listened_s for trial in trials)
    yield f"{'CPU':<24}{load:.0%} of one core"


def details(trials: Sequence[Trial]) -> Iterator[str]:
    yield f"{'by source':<24}{'fouls found':<32}false bells"
    for source in sorted({trial.clip.source for trial in trials}):
        own = [trial for trial in trials if trial.clip.source == source]
        found, false = bells(own, "fouls found"), bells(own, "false bells")
        yield f"  {printable(source) or '?':<22}{found!s:<32}{false}"
    yield from _worst(trials)
    yield from _chart(trials)


def _worst(trials: Sequence[Trial]) -> Iterator[str]:
    false = sorted((t for t in trials if not t.foul and t.rang), key=lambda t: -t.suspicion)
    missed = sorted((t for t in trials if t.foul and not t.rang), key=lambda t: t.suspicion)
    for kind, worst in (("false bell", false), ("missed", missed)):
        for t in worst[:_WORST]:
            said = f'said "{t.clip.text}", heard "{t.heard}" ({t.verdict}, {t.suspicion:.2f})'
            yield printable(f"{kind}: {t.clip.path.name}: {said}")


def _chart(trials: Sequence[Trial]) -> Iterator[str]:
    points = {threshold: trade_off(trials, threshold) for threshold in _THRESHOLDS}
    largest = max(1, *(share.hits for pair in points.values() for share in pair))
    yield f"{'misses':>{_BAR + 4}} confidence needed  false word fouls"
    for threshold, (misses, false) in points.items():
        left, right = ("#" * round(_BAR * share.hits / largest) for share in (misses, false))
        yield f"{f'{misses.hits} {left}':>{_BAR + 4}} {threshold:^17.2f}  {right} {false.hits}"
