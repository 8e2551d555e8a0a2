"""Players join and leave running games, by the rules of both."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from parts import saves_at

from voicegame import folders
from voicegame.games.bluff.rules import board, moves, scoring
from voicegame.games.bluff.rules import game as bluff
from voicegame.games.bluff.rules import seating as bluff_seating
from voicegame.games.bluff.rules.cards import Card, Category, Question
from voicegame.games.bluff.rules.matching import Matcher
from voicegame.games.yes_no.records import solo_record
from voicegame.games.yes_no.rules import bell
from voicegame.games.yes_no.rules import game as yes_no
from voicegame.games.yes_no.rules import seating as yes_no_seating
from voicegame.games.yes_no.rules.setup import Bell, Mode, arrange
from voicegame.host.records import played_by
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.players import Level, Player, Roster
from voicegame.storage.games import SavedGame

PEOPLE = [*map(Player, ("Ann", "Ben", "Cem", "Dana", "Eve", "Zoë", "🦄"))]
PEOPLE += [Player("Kim", Level.CHILD), Player("Dad", driver=True)]
ANN, BEN, CEM, DANA = range(4)
CARD = Card(Category.BLUE, Level.ANY, (Question("What?", "truth", ("lie a", "lie b", "lie c")),))
MATCHER = Matcher((), ())
SEATING = {"yes-no": yes_no_seating, "bluff": bluff_seating}


def yes_no_for(count, **options):
    setup = arrange(tuple(PEOPLE[:count]), **options)
    return replace(yes_no.start(Roster.of(PEOPLE[:count]), setup, 0), asker=ANN)


def bluff_for(count, spaces=20, **options):
    setup = bluff.Setup(board.lay_out(spaces), **{"aloud": count == 1} | options)
    return replace(bluff.start(Roster.of(PEOPLE[:count]), setup, 0), chef=ANN)


def yes_no_step(game, chance):
    """Gives the game one step on, and all who had a part in that step."""
    if not (card := game.round):
        answerer = chance.choice(yes_no.possible_answerers(game))
        return yes_no.begin_card(game, answerer, chance.randint(1, 3)), [game.asker, answerer]
    foul = chance.random() < 0.4
    racing = game.setup.bell is Bell.RACE and chance.random() < (0.8 if foul else 0.05)
    rings = [bell.Ring(player) for player in card.ringers[-1:] if racing]
    ruling = Ruling(Verdict.WORD, "yes") if foul else Ruling(Verdict.CLEAN)
    return bell.rule(game, Answer(""), ruling, rings)[0], [card.asker, card.answerer, *card.ringers]


def bluff_step(game, chance):
    if not game.round:
        return bluff.begin_round(game, CARD), [game.chef]
    if writers := bluff.writers(game):
        text = chance.choice(["one", "two", "three", "truth"])
        return moves.hand_in(game, chance.choice(writers), text, MATCHER)[0], writers
    if not game.round.answers:
        return moves.letter(game, MATCHER), []
    if voters := bluff.voters(game):
        vote = bluff.Vote(chance.randrange(len(game.round.answers)), chance.random() < 0.2)
        return moves.vote(game, chance.choice(voters), vote)[0], voters
    return scoring.end_round(game)[0], [game.chef]


@st.composite
def histories(draw):
    """A game's name, and each of its steps: the state before it, after it, and who was asked."""
    chance, count = Random(draw(st.integers())), draw(st.integers(1, 6))
    name = draw(st.sampled_from(list(SEATING)))
    if name == "bluff":
        game = bluff_for(count, everyone_plays=draw(st.booleans()), by_the_book=draw(st.booleans()))
    else:
        mode, rung_by = (
            draw(st.sampled_from([Mode.BOARD, Mode.TRAVEL])),
            draw(st.sampled_from(Bell)),
        )
        game = yes_no_for(count, mode=mode, bell=rung_by, target=draw(st.integers(2, 6)))
    steps, restless = [], draw(st.sampled_from([0.03, 0.2]))
    while not game.is_over and len(steps) < 5000:
        before, asked, roll = game, [], chance.random()
        if roll < restless:
            game = SEATING[name].join(game, chance.choice(PEOPLE))
        elif roll < 1.5 * restless:
            game = SEATING[name].leave(game, chance.choice(list(game.roster.players)))
        else:
            game, asked = (bluff_step if name == "bluff" else yes_no_step)(game, chance)
        steps.append((before, game, asked))
    return name, steps


@given(histories())
def test_every_game_ends(history):
    assert history[1][-1][1].is_over


@given(histories())
def test_nobody_absent_is_asked_or_moves_and_ids_last(history):
    for before, after, asked in history[1]:
        assert set(asked) <= set(before.roster.seated)
        assert before.roster.players.items() <= after.roster.players.items()
        absent = set(before.scores) - set(before.roster.seated)
        assert all(after.scores[player] == before.scores[player] for player in absent)
        assert after.is_sound


@given(histories())
def test_saving_then_loading_gives_the_same_game(tmp_path_factory, history):
    (name, steps), saves = history, saves_at(tmp_path_factory.getbasetemp() / "games.sqlite")
    for _, game, _ in steps[len(steps) // 2], steps[-1]:
        saved = saves.save(SavedGame(name, game, "de"))
        assert next(saves.latest_first()) == saved


@pytest.mark.parametrize(("name", "game"), [("yes-no", yes_no_for(3)), ("bluff", bluff_for(3))])
def test_a_newcomer_starts_level_with_the_last_and_leaving_can_be_taken_back(name, game):
    join, leave = SEATING[name].join, SEATING[name].leave
    game = join(leave(replace(game, scores={ANN: 5, BEN: 1, CEM: 3}), BEN), PEOPLE[DANA])
    assert game.standings == {"Ann": 5, "Cem": 3, "Dana": 3}
    assert join(game, Player("ben")).scores[BEN] == 1
    assert join(game, Player("ANN")) == game


def test_a_seventh_player_finds_no_seat():
    assert yes_no_seating.join(yes_no_for(6), PEOPLE[6]) == yes_no_for(6)


def test_a_newcomer_has_no_part_in_the_card_or_the_round_that_has_begun():
    card = yes_no.begin_card(yes_no_for(3), BEN, 3)
    assert yes_no_seating.join(card, PEOPLE[DANA]).round == card.round
    game = bluff_seating.join(bluff.begin_round(bluff_for(3), CARD), PEOPLE[DANA])
    assert (bluff.writers(game), bluff.next_guessers(game)) == ([BEN, CEM], (BEN, CEM, DANA))


def test_only_a_leavers_own_card_is_dropped():
    card = yes_no.begin_card(yes_no_for(4), BEN, 3)
    kept = [bool(yes_no_seating.leave(card, player).round) for player in (ANN, BEN, CEM)]
    assert (kept, yes_no_seating.leave(card, ANN).asker) == ([False, False, True], BEN)
    begun = bluff.begin_round(bluff_for(4), CARD)
    assert [bool(bluff_seating.leave(begun, p).round) for p in (ANN, BEN)] == [True, True]


def test_a_chef_who_leaves_costs_nobody_their_turn_as_chef():
    game = bluff_seating.leave(bluff.begin_round(bluff_for(4, aloud=True), CARD), ANN)
    after, _ = scoring.end_round(moves.letter(game, MATCHER))
    assert (after.chef, after.tallies[BEN].was_chef) == (BEN, False)


def test_too_few_end_yes_no_with_the_score_and_play_bluff_aloud():
    game = yes_no_seating.leave(replace(yes_no_for(2), scores={ANN: 1, BEN: 4}), ANN)
    assert (game.is_over, game.winners) == (True, (BEN,))
    alone = bluff_seating.leave(bluff_for(2), ANN)
    assert (alone.is_over, alone.setup.aloud) == (False, True)


def test_company_turns_a_solo_run_into_a_game_of_cards_and_the_record_stays():
    solo = replace(yes_no_for(1), scores={ANN: 12}, cards_played=12)
    game = yes_no_seating.join(solo, PEOPLE[BEN])
    assert (game.setup.mode, game.setup.target, game.is_over) == (Mode.TRAVEL, 22, False)
    assert solo_record(played_by("Ann", [game])) == 12


def test_a_driver_who_joins_needs_no_hands():
    assert yes_no_seating.join(yes_no_for(3, bell=Bell.RACE), PEOPLE[-1]).setup.bell is Bell.AUTO
    assert bluff_seating.join(bluff_for(3), PEOPLE[-1]).setup.aloud


def test_a_number_space_does_not_pay_again_for_one_who_comes_back():
    def ben_crosses(game):
        game = replace(game, chef=ANN, scores={ANN: at, BEN: at - 1, CEM: at})
        game = moves.letter(bluff.begin_round(game, CARD), MATCHER)
        truth = [answer.true for answer in game.round.answers].index(True)
        return scoring.end_round(moves.vote(game, BEN, bluff.Vote(truth))[0])[0]

    at = next(at for at, space in enumerate(board.lay_out(20)) if space.bonus == 4)
    once = ben_crosses(bluff_for(3, aloud=True))
    assert (once.scores[BEN], ben_crosses(once).scores[BEN]) == (at + 6, at + 2)


@pytest.mark.parametrize(
    ("name", "game", "lines"),
    [
        ("yes-no", yes_no_for(4, bell=Bell.RACE), ["yes", "ding Eve", "objection", "stands"] * 5),
        ("bluff", bluff_for(4), ["blue", "x", "y", "z", *"abcd" * 15]),
    ],
)
def test_the_host_plays_on_with_a_roster_that_has_changed(play, name, game, lines):
    game = SEATING[name].join(SEATING[name].leave(game, BEN), PEOPLE[4])
    saves_at(folders.database()).save(SavedGame(name, game, "en"))
    played = play(*lines, players=None, flags=["--resume", "--seed", 1])
    assert list(played.scores[-1]) == ["Ann", "Cem", "Dana", "Eve"]
    assert played.scores[-1]["Eve"] > 0
    assert "Ben" not in played.stdout + str(played.events)
