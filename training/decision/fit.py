"""Fits the weights of each set-up, and tries them on speakers and homes that they have not met.

Each question is a logistic regression in which no judge can count against its own opinion. A clip
is as suspicious as its most suspicious moment, since nobody has marked where its foul is.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from scipy.optimize import LinearConstraint, minimize
from scipy.special import expit

from training.decision.collect import Case, Moment, collected
from voicegame.listening.decision import SetUp, Terms, Weights, decide, foul_terms, speech_terms
from voicegame.listening.evidence import Evidence, Heard, Read, Stage
from workshop import unseen

_FALSE_BELL, _FALSE_BELL_FOR_ONE_WORD = 6, 3
"""A share of false bells is so many times as bad as that share of missed fouls. At a table, a lone
word is far more often a foul than a sentence is."""
_TOO_SLOW = 18
"""And calling answers noise so many times as bad as letting noises pass."""
_EARLY_FALSE_BELLS = 0.0005
"""The share of clean answers that each early stage may ring for, though the pause would not."""
_UNTAUGHT_MANNER = 0.15
"""Tables speak in ways that our networks never heard, in German above all. So this share of the
fouls in sentences is also shown with their opinion taken from a clean sentence."""
_SURE = 0.9
"""A word that the best reader is so sure of rings in a sentence, whatever the others say."""
_SHRINKING = 2e-4
_ROW_WEIGHTS = {"lively": 2, "lively-home": 2, "quiet": 2, "home": 1.5, "conversation": 0.4}
_ROW_WEIGHTS |= dict.fromkeys(("soft", "clipped", "television", "car", "babble"), 0.25)
_ROW_WEIGHTS |= dict.fromkeys(("german", "german-home", "stand-in-home", "sentences"), 0.5)
_TWO_JUDGES = "spotter and parakeet"
"""For comparison only."""

Trial = tuple[Case, list[Moment]]
Bag = tuple[list[Evidence], bool, float]
"""Moments of which at least one is a yes, or none. And how much it matters."""


def as_met_by(set_up: str, trials: list[Trial]) -> list[Trial]:
    def evidence(moment: Moment) -> Evidence | None:
        whole = moment.evidence
        first_pass, glance = (
            replace(whole, head=Heard(), reader=Read()),
            whole.stage is Stage.GLANCE,
        )
        match set_up:
            case SetUp.PARAKEET:
                return whole
            case SetUp.WHISPER:
                return first_pass
            case SetUp.PLAIN | SetUp.NOBODY:
                read = moment.plain if set_up == SetUp.PLAIN else None
                return None if glance else replace(first_pass, recogniser=read or Read())
        return None if glance else replace(whole, recogniser=Read())

    def was_read(moments: list[Moment]) -> bool:
        return set_up != SetUp.PLAIN or any(moment.plain for moment in moments)

    return [
        (case, [replace(m, evidence=e) for m in moments if (e := evidence(m))])
        for case, moments in trials
        if was_read(moments)
    ]


def is_the_answer(case: Case, moment: Moment) -> bool:
    return moment.span.start < case.spoken.stop and case.spoken.start < moment.span.stop


def importances(cases: Iterable[Case]) -> Callable[[Case], float]:
    """A row's fouls together count as much as its clean answers."""
    sizes = Counter((case.row, case.foul) for case in cases)
    return lambda case: _ROW_WEIGHTS.get(case.row, 1) / sizes[case.row, case.foul]


def speech_bags(trials: list[Trial], stage: Stage) -> Iterable[Bag]:
    answers = sum(bool(case.spoken) for case, _ in trials)
    for case, moments in trials:
        own = [m.evidence for m in moments if m.evidence.stage is stage and is_the_answer(case, m)]
        yield own, True, _TOO_SLOW / answers
        if not case.spoken and "damage" not in case.name:
            noise = [m.evidence for m in moments if m.evidence.stage is stage]
            yield noise, False, 1 / (len(trials) - answers)


def foul_bags(trials: list[Trial], stage: Stage) -> Iterable[Bag]:
    importance, rng = importances(case for case, _ in trials), np.random.default_rng(0)
    own = [(case, [m.evidence for m in ms if m.evidence.stage is stage]) for case, ms in trials]
    clean = [each[-1] for case, each in own if each and " " in case.text and not case.foul]
    for case, each in own:
        false_bell = _FALSE_BELL_FOR_ONE_WORD if len(case.text.split()) == 1 else _FALSE_BELL
        yield each, case.foul, importance(case) * (1 if case.foul else false_bell)
        if case.foul and " " in case.text and stage is Stage.PAUSE:
            other = clean[rng.integers(len(clean))]
            deaf = [replace(e, spotter=other.spotter, head=other.head) for e in each]
            deaf = [replace(e, recogniser=other.recogniser) if e.reader.text else e for e in deaf]
            written = [e for e in deaf if e.reader.written or e.recogniser.written]
            yield written, True, importance(case) * _UNTAUGHT_MANNER


def sure_word(set_up: str) -> Evidence | None:
    sure = Read("", _SURE, words=3, foul=_SURE, word="no", written=_SURE)
    deaf = Evidence(Stage.PAUSE, False, 1, Heard(1))
    if set_up in (SetUp.PARAKEET, _TWO_JUDGES):
        return replace(deaf, reader=sure)
    return None if set_up == SetUp.NOBODY else replace(deaf, recogniser=sure)


def regression(
    bags: Iterable[Bag], terms: Callable[[Evidence], Terms], must_be_yes: Evidence | None = None
) -> dict[str, float]:
    bags = [bag for bag in bags if bag[0]]
    names = list(terms(bags[0][0][0]))
    x = np.array([list(terms(e).values()) for each, _, _ in bags for e in each], float)
    # A judge that has no part is always against, or says nothing.
    useful = [n for n, column in enumerate(x.T) if column.max() > 0 or len({*column} - {0}) > 1]
    names, x = [names[n] for n in useful], x[:, useful]
    sizes = [len(each) for each, _, _ in bags]
    owner, starts = np.repeat(np.arange(len(bags)), sizes), np.cumsum([0, *sizes[:-1]])
    signs = np.array([1 if yes else -1 for _, yes, _ in bags])
    shares = np.array([share for _, _, share in bags]) / sum(share for _, _, share in bags)
    free = np.array([name.startswith("offset") for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        worst = x[np.lexsort((-x @ weights, owner))[starts]]
        margins, held = signs * (worst @ weights), weights * ~free
        value = shares @ np.logaddexp(0, -margins) + _SHRINKING * held @ held
        return value, -(shares * signs * expit(-margins)) @ worst + 2 * _SHRINKING * held

    bounds = [(None if any_sign else 0, None) for any_sign in free]
    musts = [[terms(must_be_yes)[name] for name in names]] if must_be_yes else []
    limits = [LinearConstraint(must, lb=0.05) for must in musts]
    found = minimize(loss, 0.1 * ~free, jac=True, bounds=bounds, constraints=limits, tol=1e-8).x
    return {
        name: weight for name, w in zip(names, found, strict=True) if (weight := round(float(w), 3))
    }


def rings(moments: list[Moment], weights: Weights) -> Moment | None:
    return next((m for m in moments if decide(m.evidence, weights).is_foul), None)


def fitted(set_up: str, trials: list[Trial]) -> Weights:
    weights = {}
    for stage in reversed(Stage):
        if not any(m.evidence.stage is stage for _, moments in trials for m in moments):
            # A recogniser's glances were not measured. They may silence the host, but never ring.
            weights[stage] = {"speech": weights[Stage.PAUSE]["speech"]}
            continue
        own = {"speech": regression(speech_bags(trials, stage), speech_terms)}
        must_ring = sure_word(set_up) if stage is Stage.PAUSE else None
        foul = own["foul"] = regression(foul_bags(trials, stage), foul_terms, must_ring)
        if stage is not Stage.PAUSE:
            surer = caution(trials, weights, stage, own)
            foul |= {n: round(w - surer, 3) for n, w in foul.items() if n.startswith("offset")}
        weights[stage] = own
    return weights


def caution(trials: list[Trial], later: Weights, stage: Stage, own: dict[str, Terms]) -> float:
    """The log odds by which an early stage must be surer, to keep to its share of false bells."""
    passed = [moments for case, moments in trials if not case.foul and not rings(moments, later)]
    odds = (
        max((sum(decide(m.evidence, {stage: own}).foul.values()) for m in moments), default=0)
        for moments in passed
    )
    return max(0, sorted(odds, reverse=True)[int(_EARLY_FALSE_BELLS * len(passed))] + 0.001)


def report(trials: list[Trial], by_fold: list[Weights]) -> None:
    counts = defaultdict(Counter)
    for case, moments in trials:
        weights, count = by_fold[case.fold], counts[case.row]
        read = [m for m in moments if m.evidence.stage is Stage.PAUSE]
        answered = any(decide(m.evidence, weights).is_speech for m in read)
        rung = rings(moments, weights)
        count[case.foul] += 1
        too_slow = bool(case.spoken and not (answered or case.foul))
        count["found" if case.foul else "false"] += bool(rung) or too_slow
        count["early"] += bool(rung and case.foul and rung.evidence.stage is not Stage.PAUSE)
        count["noise"] += not (answered or rung or case.foul)
    for row, n in counts.items():
        found = (
            f"found {n['found']}/{n[True]} {n['found'] / max(1, n[True]):.1%} ({n['early']} early)"
        )
        false = f"false {n['false']}/{n[False]} {n['false'] / n[False]:.1%}"
        print(f"  {row:<14}{found:<36}{false:<22}no speech {n['noise']}", flush=True)


def main(out: Path, evidence: list[Path]) -> None:
    """EVIDENCE are the files that training.decision.collect wrote. OUT is models/weights.json."""
    everything, shipped, folds = list(collected(evidence)), {}, {}
    for set_up in (*SetUp, _TWO_JUDGES):
        trials = as_met_by(set_up, everything)
        by_fold = [
            fitted(set_up, [t for t in trials if t[0].fold != n]) for n in range(unseen.FOLDS)
        ]
        print(set_up)
        report(trials, by_fold)
        if set_up != _TWO_JUDGES:
            shipped[set_up], folds[set_up] = fitted(set_up, trials), by_fold
    out.write_text(json.dumps(shipped, indent=1) + "\n")
    unseen.FOLD_WEIGHTS.write_text(json.dumps(folds) + "\n")


if __name__ == "__main__":
    typer.run(main)
