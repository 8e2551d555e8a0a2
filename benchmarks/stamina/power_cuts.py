"""Kills a typed game at random moments, and checks that it resumes with every finished ruling.

python -m benchmarks.stamina.power_cuts
"""

import tempfile
from pathlib import Path
from random import Random

import typer

from workshop.power_cuts import cut


def main(cuts: int = 200) -> None:
    chance, whole, ruled = Random(1), 0, 0
    with tempfile.TemporaryDirectory() as home:
        for _ in range(cuts):
            before, rulings, after = cut(Path(home), chance)
            # A ruling is saved before it is announced, so one more may have been saved.
            whole += after - before - rulings in (0, 1)
            ruled += rulings
    print(f"{whole} of {cuts} games resumed with every finished ruling ({ruled} rulings in all)")
    raise typer.Exit(whole < cuts)


if __name__ == "__main__":
    typer.run(main)
