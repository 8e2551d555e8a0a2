"""The rules of Nobody Is Perfect and of our table, each by its name."""

from dataclasses import replace
from random import Random

import pytest
from bluff_rounds import (
    BLUFFS,
    CARD,
    CHEF,
    JOE,
    MATCHER,
    RED,
    TOM,
    TRUTH,
    cast,
    table,
    texts,
    written,
)
from hypothesis import given
from hypothesis import strategies as st

from voicegame.games.bluff.rules import board, cards, moves, scoring, simulation
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.board import Space
from voicegame.games.bluff.rules.cards import Category
from voicegame.games.bluff.rules.moves import Receipt
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.rules.players import Level, Roster
from workshop.box import bluff_cards

LATE = 4
"""Rounds after which everyone has been chef."""


def scores(game):
    return tuple(game.scores.values())


def played(game, votes, bluffs=BLUFFS):
    game = written(game, bluffs)
    for seat in rules.voters(game):
        game, receipt = cast(game, seat, votes.get(seat, ""))
        assert receipt in (Receipt.TAKEN, Receipt.PASSED)
    return scoring.end_round(game)[0]


def test_every_piece_starts_on_the_start_space():
    game = table()
    assert (scores(game), game.setup.board[0]) == ((0, 0, 0, 0), Space(None))


def test_the_cards_are_sorted_into_blue_yellow_and_picture_stacks():
    stack = cards.deal(bluff_cards("en"), [], False, 1)
    for kind in Category:
        top, rest = cards.draw(stack, kind)
        assert top == next(card for card in stack if card.kind is kind) == rest[-1]


def test_the_player_to_the_left_is_the_next_chef():
    game, chefs = table(), []
    for _ in range(5):
        chefs.append(game.chef)
        game = played(game, {})
    assert chefs == [0, 1, 2, 3, 0]


def test_the_chef_neither_bluffs_nor_votes():
    begun = rules.begin_round(table(), CARD)
    assert moves.hand_in(begun, CHEF, "mine", MATCHER) == (begun, Receipt.NOT_NOW)
    assert rules.writers(begun) == rules.voters(written(table())) == [JOE, TOM, RED]


def test_on_the_start_space_the_chef_chooses_a_stack_and_reads_question_1():
    assert rules.chefs_space(table()).kind is None
    assert rules.begin_round(table(), CARD).round.question.text == "1?"


def test_example_a_chef_on_a_blue_3_reads_question_3_of_a_blue_card():
    at = board.lay_out(50).index(Space(Category.BLUE, 3))
    game = table(at=(at, 0, 0, 0))
    assert rules.chefs_space(game).kind is Category.BLUE
    assert rules.begin_round(game, CARD).round.question.text == "3?"


def test_a_chef_on_a_red_space_takes_a_picture_card():
    game = table(at=(board.lay_out(50).index(Space(Category.PICTURE)), 0, 0, 0))
    card, _ = cards.draw(tuple(bluff_cards("de")), rules.chefs_space(game).kind)
    assert rules.begin_round(game, card).round.picture.endswith(".svg")


def test_example_five_bluffs_and_the_truth_are_shuffled_and_lettered_a_to_f():
    orders = [texts(written(replace(table(6), seed=seed), {})) for seed in range(60)]
    assert {len(order) for order in orders} == {6}
    assert {rules.LETTERS[order.index(TRUTH)] for order in orders} == set("ABCDEF")


def test_example_tom_and_joe_vote_at_the_same_moment():
    game, _ = cast(written(table()), TOM, "reds")
    assert view_for(game, JOE).vote is None
    game, _ = cast(game, JOE, "toms")
    assert scores(game) == (0, 0, 0, 0)
    assert cast(game, TOM, TRUTH)[1] is Receipt.NOT_NOW


def test_nobody_may_vote_for_their_own_answer():
    game = written(table())
    assert cast(game, JOE, "joes") == (game, Receipt.OWN_ANSWER)


def test_finding_the_truth_gives_3():
    assert scores(played(table(), {JOE: TRUTH, RED: TRUTH})) == (0, 3, 0, 3)


def test_each_vote_on_a_bluff_gives_its_author_2():
    assert scores(played(table(), {TOM: "joes"})) == (0, 2, 0, 0)


def test_example_two_fooled_players_give_4():
    assert scores(played(table(), {TOM: "joes", RED: "joes"})) == (0, 4, 0, 0)


def test_whoever_crosses_the_4_last_moves_4_further():
    at = next(at for at, space in enumerate(board.lay_out(50)) if space.bonus == 4)
    game = table(at=(at, at - 1, at - 3, at + 2))
    game = replace(played(game, {JOE: TRUTH}), chef=CHEF)
    assert scores(game) == (at, at + 2, at - 3, at + 2)
    game = replace(played(game, {TOM: TRUTH}), chef=CHEF)
    assert game.scores[TOM] == at + 4
    assert scores(played(game, {})) == scores(game)


def test_several_who_are_last_together_all_move_on():
    at = next(at for at, space in enumerate(board.lay_out(50)) if space.bonus == 4)
    game = played(table(at=(at, at - 3, at - 2, at)), {JOE: TRUTH, RED: "toms"})
    assert scores(game) == (at, at + 4, at + 4, at)


def test_the_5_gives_5_and_can_bring_the_finish():
    at = next(at for at, space in enumerate(board.lay_out(19)) if space.bonus == 5)
    game = played(table(at=(at, at - 1, at, at), spaces=19), {JOE: TRUTH})
    assert (game.scores[JOE], game.winners) == (at + 2 + 5, (JOE,))


@pytest.mark.parametrize(("at", "won"), [(46, []), (47, [JOE]), (49, [JOE])])
def test_the_first_to_reach_or_overshoot_the_finish_wins(at, won):
    assert list(played(table(at=(0, at, 0, 0)), {JOE: TRUTH}).winners) == won


def test_all_who_finish_in_the_same_round_share_the_win():
    game = played(table(at=(0, 49, 48, 0)), {JOE: TRUTH, RED: "toms"})
    assert game.winners == (JOE, TOM)


def test_whoever_knows_the_answer_bluffs_anyway_and_scores_twice():
    game, receipt = moves.hand_in(rules.begin_round(table(), CARD), JOE, "Sailors' knots", MATCHER)
    assert (receipt, rules.writers(game)) == (Receipt.THE_TRUTH, [JOE, TOM, RED])
    assert played(table(), {JOE: TRUTH, TOM: "joes"}).scores[JOE] == 5


def test_a_second_truth_gets_a_house_lie():
    game, _ = moves.hand_in(rules.begin_round(table(), CARD), JOE, TRUTH, MATCHER)
    game, receipt = moves.hand_in(game, JOE, "a knot in a rope", MATCHER)
    assert receipt is Receipt.HOUSE_LIE
    assert game.round.bluffs[JOE] in ("a goat's bell", "a flat cake", "a wet sock")


def test_equal_bluffs_share_a_letter_and_both_get_the_reward():
    bluffs = {JOE: "A green hat!", TOM: "the GREEN hat", RED: "reds"}
    game = written(table(), bluffs)
    assert [text for text in texts(game) if "hat" in text] == ["a green hat"]
    assert cast(game, TOM, "a green hat")[1] is Receipt.OWN_ANSWER
    assert scores(played(table(), {RED: "a green hat"}, bluffs)) == (0, 2, 2, 0)


def test_jokers_come_into_play_once_everyone_has_been_chef():
    game, receipts = table(), []
    for _ in range(LATE + 1):
        voter = rules.voters(written(game))[0]
        receipts.append(cast(written(game), voter, f"{TRUTH}!")[1])
        game = played(game, {})
    assert receipts == [*[Receipt.NO_JOKER] * LATE, Receipt.TAKEN]


def test_example_a_right_joker_gives_6():
    assert scores(played(table(played=LATE), {JOE: f"{TRUTH}!"})) == (0, 6, 0, 0)


def test_example_a_wrong_joker_is_lost_and_gives_4_to_the_author():
    game = played(table(played=LATE), {RED: "toms!"})
    assert (scores(game), tuple(t.jokers for t in game.tallies.values())) == (
        (0, 0, 4, 0),
        (3, 3, 3, 2),
    )


def test_each_player_has_three_jokers_and_plays_one_a_round():
    game = table(played=LATE)
    for _ in range(3):
        game = replace(played(game, {JOE: "toms!"}), chef=CHEF)
    assert cast(written(game), JOE, "toms!")[1] is Receipt.NO_JOKER


def test_a_setting_turns_jokers_off():
    assert cast(written(table(played=LATE, jokers=False)), JOE, "toms!")[1] is Receipt.NO_JOKER


def test_house_lies_fill_the_list_to_four_and_score_for_nobody():
    (filler,) = set(texts(written(table(3)))) - {TRUTH, "joes", "toms"}
    assert scores(played(table(3), {JOE: filler})) == (0, 0, 0)
    assert len(texts(written(table(3, by_the_book=True)))) == 3


def test_whoever_is_stuck_gets_a_house_lie_of_their_own_while_they_last():
    game = rules.begin_round(table(5), CARD)
    for seat in rules.writers(game):
        game, _ = moves.take_a_house_lie(game, seat)
    authors = [len(answer.authors) for answer in moves.letter(game, MATCHER).round.answers]
    assert sorted(authors) == [0, 1, 1, 2]


def test_when_everyone_plays_the_chef_bluffs_and_votes_too():
    game = played(table(everyone_plays=True), {CHEF: TRUTH, JOE: "by 0"})
    assert scores(game) == (5, 0, 0, 0)


def test_aloud_all_vote_among_the_house_lies_and_a_driver_first():
    game = table(aloud=True)
    players = (replace(p, driver=seat == RED) for seat, p in game.roster.players.items())
    game = written(replace(game, roster=Roster.of(players)))
    assert sorted(texts(game)) == ["a flat cake", "a goat's bell", TRUTH, "a wet sock"]
    assert rules.voters(game) == [RED, JOE, TOM, CHEF]


def test_a_table_with_a_child_gets_its_cards_first_and_heard_cards_come_last():
    deck = bluff_cards("en")
    heard = [card for card in deck if card.level is Level.CHILD][:2]
    stack = cards.deal(deck, heard, True, 1)
    levels = [card.level is Level.ADULT for card in stack[:-2]]
    assert (levels, list(stack[-2:])) == (sorted(levels), heard)


@given(st.integers(1, 6), st.integers(1, 50), st.booleans(), st.integers())
def test_every_game_ends_with_a_winner(seats, spaces, aloud, seed):
    game = table(seats, spaces=spaces, aloud=aloud)
    skills = dict.fromkeys(game.scores, simulation.Skill(1, 1))
    assert simulation.play(game.roster, game.setup, skills, False, Random(seed)).winners
