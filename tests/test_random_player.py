"""A short, seeded part of: python -m tests.random_player"""

import pytest

from tests.random_player.__main__ import play


@pytest.mark.parametrize("seed", [1, 2])
def test_no_play_crashes_a_game_or_bends_its_score(seed):
    said = play(1000, seed)
    assert all(said[line] for line in ("cancelled", "nobody_there", "left", "resumed", "winner"))
