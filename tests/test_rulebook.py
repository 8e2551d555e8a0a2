"""The rulebook of yes-no, rule by rule, and then what we have added to it."""

from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicegame.games.yes_no.rules import bell, cards
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.bell import (
    CleanCard,
    Ring,
    RingIgnored,
    Rung,
    SpoiledCard,
    Warned,
    WrongRing,
)
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.setup import BOARDS, Bell, Mode, arrange
from voicegame.locales import language
from voicegame.rules.fouls import Answer, judge
from voicegame.rules.players import Level, Player, Roster
from workshop.box import yes_no_cards

CARDS = [Card(level, (f"{level} {n}?",)) for level in (Level.CHILD, Level.ADULT) for n in range(4)]
PLAIN, DING = 1, 2
"""Two spaces of the board that these tests play on."""


def table(levels="aaaa", mode=Mode.BOARD, at=(), **settings):
    """Seat 0 asks first."""
    kinds = {"a": {}, "c": {"level": Level.CHILD}, "d": {"driver": True}, "b": {"blind": True}}
    players = tuple(Player(f"P{seat}", **kinds[letter]) for seat, letter in enumerate(levels))
    game = rules.start(
        Roster.of(players), arrange(players, mode, board="..D..", **settings), seed=0
    )
    return replace(game, asker=0, scores=dict(enumerate(at)) if at else game.scores)


def scores(game):
    return tuple(game.scores.values())


def card(game, questions=3):
    return rules.begin_card(game, rules.possible_answerers(game)[0], questions)


def say(game, text, *rings, lang="de"):
    answer = Answer(text, in_time=text != "")
    ruling = judge(answer, game.round.answers, language.load(lang).vocabulary)
    rings = [r if isinstance(r, Ring) else Ring(r, began_s=n) for n, r in enumerate(rings)]
    return bell.rule(game, answer, ruling, rings)


def rounds(game, count):
    for _ in range(count):
        game = card(game, 1)
        yield game.round
        game = replace(say(game, "klar")[0], scores=game.scores)


# Contents, goal and setup


@pytest.mark.parametrize("lang", language.codes())
def test_there_are_cards_for_children_and_for_adults_of_their_own_lengths(lang):
    lengths = {(card.level, len(card.questions)) for card in yes_no_cards(lang)}
    assert lengths == {*((Level.CHILD, n) for n in (5, 6)), *((Level.ADULT, n) for n in (8, 9, 10))}


def test_six_can_play_and_each_piece_begins_on_the_starting_space():
    game = table("aaaaaa")
    assert scores(game) == (0,) * 6
    assert all(board.startswith(".") for board in BOARDS.values())


def test_child_and_adult_cards_are_shuffled_separately():
    deals = [cards.deal(CARDS, [], seed) for seed in range(10)]
    assert all((set(p.child), set(p.adult)) == (set(CARDS[:4]), set(CARDS[4:])) for p in deals)
    assert len({piles.child for piles in deals}) > 1


# Gameplay


def test_the_top_card_is_a_child_or_an_adult_card_by_the_desired_difficulty():
    piles = cards.deal(CARDS, [], 0)
    assert cards.draw(piles, Level.CHILD)[0] == piles.child[0]
    assert [rules.pile_for(table("ac"), seat) for seat in (0, 1)] == [Level.ADULT, Level.CHILD]
    assert rules.pile_for(table("ac", pile=Level.CHILD), 0) is Level.CHILD


def test_the_first_player_clockwise_on_a_single_coloured_space_answers():
    assert rules.possible_answerers(table(at=(PLAIN, DING, PLAIN, 0))) == [2]


def test_with_nobody_on_a_single_coloured_space_the_question_player_may_choose_any_player():
    assert rules.possible_answerers(table(at=(PLAIN, DING, DING, DING))) == [1, 2, 3]


def test_players_on_a_ding_space_may_ring():
    game = card(table(at=(PLAIN, PLAIN, DING, DING)))
    assert game.round.ringers == (2, 3)
    assert say(game, "ja", 0)[1] == [RingIgnored(0)]


def test_the_player_who_rang_first_moves_forward_one_space():
    game, _ = say(card(table(at=(0, 0, DING, DING))), "nein", Ring(2, 5.3), Ring(3, 5.1))
    assert scores(game) == (0, 0, DING, DING + 1)


def test_with_nobody_on_a_ding_space_only_the_question_player_may_ring():
    assert card(table()).round.ringers == (0,)


def test_with_two_players_only_the_question_player_may_ring():
    assert card(table("aa", at=(PLAIN, DING))).round.ringers == (0,)


def test_a_wrong_ring_moves_back_one_space_and_eliminates_from_the_round():
    game, outcomes = say(card(table(at=(0, 0, DING, DING))), "klar", 2)
    assert (scores(game), outcomes) == ((0, 0, DING - 1, DING), [WrongRing(2)])
    assert say(game, "ja", 2)[1] == [RingIgnored(2)]


def test_after_a_wrong_ring_the_question_player_continues_with_the_questions():
    game, _ = say(card(table()), "klar", 0)
    assert (len(game.round.answers), game.cards_played) == (1, 0)


def test_an_answering_player_with_no_ja_or_nein_by_the_end_moves_forward_one_space():
    game, outcomes = say(say(card(table(), 2), "klar")[0], "nie")
    assert (scores(game), outcomes) == ((0, 1, 0, 0), [CleanCard(1)])


def test_the_card_that_was_read_goes_to_the_bottom_of_its_pile():
    piles = cards.deal(CARDS, [], 0)
    drawn, after = cards.draw(piles, Level.ADULT)
    assert (after.adult, after.child) == ((*piles.adult[1:], drawn), piles.child)


def test_the_player_to_the_left_becomes_the_new_question_player():
    assert [played.asker for played in rounds(table(), 6)] == [0, 1, 2, 3, 0, 1]


# Tips


def rung_for(*texts):
    game = card(table(), 5)
    for text in texts[:-1]:
        game, _ = say(game, text)
    (outcome,) = say(game, texts[-1], 0)[1]
    return outcome.ruling.verdict


def test_the_bell_may_be_rung_for_hesitating_too_long():
    assert rung_for("") == "hesitation"


def test_the_bell_may_be_rung_for_a_nod():
    assert rung_for("mhm") == "nod"


def test_the_bell_may_be_rung_for_refusing_to_answer():
    assert rung_for("sag ich nicht") == "refusal"


def test_the_bell_may_be_rung_for_being_unable_to_answer():
    assert rung_for("äh, ähm") == "hesitation"


def test_the_bell_may_be_rung_for_doch():
    assert rung_for("doch") == "word"


def test_the_bell_may_be_rung_for_the_same_answer_more_than_twice():
    assert rung_for("weiß nicht", "weiß nicht", "weiß nicht") == "repeat"


# End of the game


def test_the_first_to_bring_their_piece_into_the_middle_wins():
    game = card(table(at=(4, 4, 0, 0)))
    assert not game.is_over
    assert say(game, "ja", 0)[0].winners == (0,)


# Travel version


def test_travel_needs_no_board():
    assert table(mode=Mode.TRAVEL).setup.board == ""


def test_in_travel_whoever_rings_first_wins_the_card():
    game, _ = say(card(table(mode=Mode.TRAVEL, bell=Bell.RACE)), "ja", 3, 0, 2)
    assert scores(game) == (0, 0, 0, 1)


def test_in_travel_the_answering_player_may_not_ring():
    assert say(card(table(mode=Mode.TRAVEL, bell=Bell.RACE)), "ja", 1)[1] == [RingIgnored(1)]


def test_in_travel_an_answering_player_with_no_ja_or_nein_receives_the_card():
    assert scores(say(card(table(mode=Mode.TRAVEL), 1), "klar")[0]) == (0, 1, 0, 0)


def test_in_travel_the_first_to_collect_ten_cards_wins():
    game = card(table(mode=Mode.TRAVEL, at=(9, 9, 0, 0)))
    assert not game.is_over
    assert say(game, "ja")[0].winners == (0,)


# What the rulebook leaves open, and ours


def test_anyone_may_ask_first():
    assert {rules.start(table().roster, table().setup, seed).asker for seed in range(40)} == {
        0,
        1,
        2,
        3,
    }


@given(st.integers(2, 6))
def test_in_travel_everyone_asks_everyone(seats):
    played = rounds(table("a" * seats, Mode.TRAVEL), seats * (seats - 1))
    assert sorted((r.asker, r.answerer) for r in played) == sorted(permutations(range(seats), 2))


def test_by_the_book_the_left_neighbour_always_answers():
    played = rounds(table(mode=Mode.TRAVEL, by_the_book=True), 12)
    assert {(r.answerer - r.asker) % 4 for r in played} == {1}


def test_cards_heard_in_earlier_games_come_last():
    assert cards.deal(CARDS, [CARDS[6], CARDS[4]], 0).adult[-2:] == (CARDS[6], CARDS[4])


def test_the_device_rings_for_the_first_from_the_asker_who_may():
    game, _ = say(card(table(at=(0, 0, DING, DING), bell=Bell.AUTO)), "ja")
    assert scores(game) == (0, 0, DING + 1, DING)


def test_roles_are_fixed_when_the_round_starts():
    game, _ = say(card(table(at=(0, 0, DING, 0))), "klar", 2)
    assert game.round.ringers == ()


def test_keys_within_50_ms_both_score_but_voices_do_not():
    def scorers(by_key, gap_s):
        rings = Ring(2, 1.0, by_key), Ring(3, 1.0 + gap_s, by_key)
        return say(card(table(at=(0, 0, DING, DING))), "ja", *rings)[1][0].scorers

    assert [scorers(True, 0.04), scorers(True, 0.06), scorers(False, 0.04)] == [(2, 3), (2,), (2,)]


def test_in_travel_a_wrong_ring_costs_only_the_right_to_ring():
    game, _ = say(card(table(mode=Mode.TRAVEL, bell=Bell.RACE, at=(3, 0, 0, 0))), "klar", 0)
    assert (scores(game), game.round.ringers) == ((3, 0, 0, 0), (2, 3))


def test_any_unrung_foul_costs_the_clean_card():
    assert say(say(card(table(), 2), "ja")[0], "klar")[1] == [SpoiledCard("ja")]
    assert say(say(card(table(), 2), "mhm")[0], "klar")[1] == [SpoiledCard("?nod")]


def test_a_childs_first_foul_among_adults_is_a_warning():
    game, (first,) = say(card(table("ac", Mode.TRAVEL)), "ja")
    assert isinstance(first, Warned)
    assert isinstance(say(game, "ja")[1][0], Rung)
    for strict in (table("cc", Mode.TRAVEL), table("ac", Mode.TRAVEL, by_the_book=True)):
        assert isinstance(say(card(strict), "ja")[1][0], Rung)


def test_a_child_has_five_seconds_an_adult_three_and_a_driver_no_clock():
    assert [rules.seconds_to_answer(table("cad"), seat) for seat in range(3)] == [5, 3, None]


def test_a_driver_has_no_bell_race():
    assert table("ad", bell=Bell.RACE).setup.bell is Bell.AUTO


def test_nods_cannot_be_called_with_a_driver_or_a_blind_player():
    assert [rules.nods_can_be_called(table(t)) for t in ("aa", "ad", "ab")] == [True, False, False]


def test_a_solo_run_gets_faster_and_ends_with_a_foul():
    game, _ = say(card(table("a"), 1), "klar")
    assert rules.seconds_to_answer(game, 0) < 3
    assert not game.is_over
    game, _ = say(card(game), "ja")
    assert (game.is_over, scores(game)) == (True, (1,))


# What always holds


@st.composite
def histories(draw):
    """Every state of one game, with the answer that was given in it. Rings are rarely wrong."""
    chance = draw(st.randoms(use_true_random=True))
    levels = draw(st.text("aacd", min_size=2, max_size=6))
    settings = {"bell": draw(st.sampled_from(Bell)), "target": draw(st.integers(1, 5))}
    game = table(levels, draw(st.sampled_from([Mode.BOARD, Mode.TRAVEL])), **settings)
    history = []
    while not game.is_over and len(history) < 5000:
        game = game if game.round else card(game, chance.randint(1, 4))
        text = chance.choice(["ja", "mhm", "", "klar", "nie", "oft", "gern"])
        eager = 0.4 if text in ("ja", "mhm", "") else 0.05
        racing = game.setup.bell is Bell.RACE
        rings = [seat for seat in range(len(levels)) if racing and chance.random() < eager]
        history.append(game)
        game, _ = say(game, text, *rings)
    return [*history, game]


@given(histories())
def test_every_game_ends(history):
    assert history[-1].winners


@given(histories())
def test_nobody_goes_behind_the_start(history):
    assert min(score for game in history for score in scores(game)) == 0


@given(histories())
def test_undo_restores_the_state_and_goes_on_with_the_next_question(history):
    for before in history[:-1]:
        after, outcomes = bell.cancel(before, Answer("ja"), was_plain=False)
        if after.round:
            assert len(after.round.answers) == len(before.round.answers) + 1
            assert (
                replace(after, round=replace(after.round, answers=before.round.answers)) == before
            )
        else:
            won = [o.player for o in outcomes if isinstance(o, CleanCard)]
            assert after.scores == {
                player: n + (player in won) for player, n in before.scores.items()
            }
            assert after.tallies == before.tallies
