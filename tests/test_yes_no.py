from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from voicegame.rules import yes_no as rules
from voicegame.rules.cards import Card, Level
from voicegame.rules.yes_no import Mode, Player, Setup

CARDS = [Card(level, (f"{level} {n}?",)) for level in (Level.CHILD, Level.ADULT) for n in range(4)]


def game(levels="aa", seed=0, heard=(), **settings):
    players = tuple(
        Player(f"P{seat}", Level.CHILD if letter == "c" else Level.ADULT)
        for seat, letter in enumerate(levels)
    )
    return rules.start(Setup(players, **settings), CARDS, seed, heard)


def rounds(start, count):
    for _ in range(count):
        yield start
        start = rules.end_card(start, fouled=False)


def test_after_a_foul_the_asker_takes_the_card():
    start = game("aaa")
    after = rules.end_card(start, fouled=True)
    assert after.scores[rules.asker(start)] == sum(after.scores) == 1


def test_the_answerer_takes_a_clean_card():
    start = game("aaa")
    after = rules.end_card(start, fouled=False)
    assert after.scores[rules.answerer(start)] == sum(after.scores) == 1


def test_anyone_may_ask_first():
    assert {rules.asker(game("aaaa", seed)) for seed in range(40)} == {0, 1, 2, 3}


@given(st.integers(2, 6), st.integers())
def test_everyone_asks_everyone(seats, seed):
    played = rounds(game("a" * seats, seed), seats * (seats - 1))
    pairs = sorted((rules.asker(g), rules.answerer(g)) for g in played)
    assert pairs == sorted(permutations(range(seats), 2))


def test_by_the_book_the_left_neighbour_always_answers():
    played = rounds(game("aaaa", by_the_book=True), 12)
    assert {(rules.answerer(g) - rules.asker(g)) % 4 for g in played} == {1}


def test_the_answerers_level_picks_the_pile_and_the_clock():
    seen = {
        (rules.answerer(g), rules.top_card(g).level, rules.seconds_to_answer(g))
        for g in rounds(game("ac"), 4)
    }
    assert seen == {(0, Level.ADULT, 3), (1, Level.CHILD, 5)}


def test_a_used_card_goes_to_the_bottom():
    drawn = [rules.top_card(g) for g in rounds(game(), 8)]
    assert len(set(drawn)) == 4
    assert drawn[:4] == drawn[4:]


def test_cards_heard_in_earlier_games_come_last():
    heard = [CARDS[6], CARDS[4]]
    assert list(game(heard=heard).adult_pile[-2:]) == heard


def test_only_a_child_among_adults_gets_a_warning():
    def warnings(levels, **settings):
        return {rules.answerer(g): rules.warnings(g) for g in rounds(game(levels, **settings), 2)}

    assert warnings("ac") == {0: 0, 1: 1}
    assert warnings("cc") == warnings("ac", by_the_book=True) == {0: 0, 1: 0}


def test_a_solo_run_gets_faster_and_ends_with_a_foul():
    *_, before, last = rounds(game("a", mode=Mode.SOLO, target=None), 4)
    assert rules.seconds_to_answer(last) < rules.seconds_to_answer(before) < 3
    assert not rules.is_over(last)
    ended = rules.end_card(last, fouled=True)
    assert rules.is_over(ended)
    assert ended.scores == (3,)


@given(st.integers(2, 6), st.integers(1, 10), st.randoms())
def test_every_game_ends_with_one_winner(seats, target, chance):
    state = game("a" * seats, target=target)
    while not rules.is_over(state):
        state = rules.end_card(state, fouled=chance.random() < 0.5)
        assert sum(state.scores) == state.round <= seats * (target - 1) + 1
    assert [state.scores[seat] for seat in rules.winners(state)] == [target]
