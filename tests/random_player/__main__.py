"""A long run, which stops at the first fault and prints the way to it. Shrinking takes minutes.

python -m tests.random_player --steps 200000 --seed 1
"""

from unittest import mock

import hypothesis
import typer
from hypothesis.stateful import run_state_machine_as_test

from tests.random_player.moves import TOTALS, RandomPlayer
from voicegame.games.yes_no.cunning import phrasebook

SETTINGS = hypothesis.settings(
    max_examples=10,
    stateful_step_count=100,
    deadline=None,
    database=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)


_load, _books = phrasebook.load, {}


def _load_once(language):
    """Else most of the time would go on loading it at each start."""
    if language.code not in _books:
        _books[language.code] = _load(language)
    return _books[language.code]


@mock.patch.object(phrasebook, "load", _load_once)
def play(steps, seed, shrink=False):
    """Gives the number of steps, and how often the host said each of its lines."""
    phases = [hypothesis.Phase.generate, *[hypothesis.Phase.shrink] * shrink]
    settings = hypothesis.settings(SETTINGS, phases=phases, derandomize=False)
    TOTALS.clear()
    while (done := TOTALS["steps"]) < steps:
        seeded = hypothesis.seed(f"{seed} {done}")(lambda: RandomPlayer())
        run_state_machine_as_test(seeded, settings=settings)
    return TOTALS


def main(steps: int = 200_000, seed: int = 1, shrink: bool = False) -> None:
    try:
        play(steps, seed, shrink)
    finally:
        print(dict(TOTALS.most_common()))


if __name__ == "__main__":
    app = typer.Typer(pretty_exceptions_enable=False)
    app.command()(main)
    app()
