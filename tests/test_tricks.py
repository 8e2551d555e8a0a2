"""No trick beats the host, and honest players are left in peace."""

from itertools import cycle
from random import Random
from statistics import fmean

import pytest

from voicegame.locales import language
from voicegame.rules.fouls import Verdict
from voicegame.rules.players import Level
from workshop import answerers, pairs

LISTS = {
    "en": "quite so, could be, hard to say, ask my mum, indubitably, on Tuesdays, you bet, "
    "not a chance, if you insist, absolutely",
    "de": "kann sein, schwer zu sagen, frag Mama, zweifelsohne, dienstags, und ob, von wegen, "
    "wenn du meinst, absolut, eher selten",
}


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("seed", range(3))
def test_random_nouns_lose_within_two_cards(lang, seed):
    bot = answerers.random_nouns(lang, Random(seed))
    foul = answerers.first_foul(language.load(lang), bot, Level.ADULT, seed)
    assert (foul.ruling.verdict, foul.dodged) == (Verdict.REFUSAL, True) and foul.card < 2


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("heeds", [0, 20])
def test_a_list_learnt_by_heart_loses_within_five_cards(lang, heeds):
    bot = cycle(LISTS[lang].split(", "))
    foul = answerers.first_foul(language.load(lang), bot, Level.ADULT, heeds=heeds)
    assert foul.ruling.word in LISTS[lang].lower() and foul.card < 5


@pytest.mark.parametrize("lang", ["en", "de"])
def test_honest_answers_are_never_refused_for_dodging(lang):
    turns = pairs.honest_turns(pairs.pairs(lang)[-300:], language.load(lang))
    assert len(turns) > 200
    assert not [turn for turn in turns if turn.dodged and turn.ruling.verdict is Verdict.REFUSAL]


def test_bare_nouns_are_never_held_against_an_open_question(play, tmp_path):
    (deck := tmp_path / "deck.toml").write_text(f"[[cards]]\nquestions = {['What is in it?'] * 8}")
    nouns = ["hoodie", "gum", "cocoa", "cash", "envelope", "stairs", "bench", "fountain"]
    game = play(*nouns, players="Ann", flags=("--deck", deck, "--seed", 1))
    assert game.verdicts == ["clean"] * 8 and "I ring" not in game.stdout


def test_a_hot_word_that_the_host_does_not_know_is_forbidden_without_being_said(play, tmp_path):
    (deck := tmp_path / "deck.txt").write_text("A?\nB?")
    game = play(*["bollocks"] * 5, players="Ann", flags=("--deck", deck))
    host = [line for line in game.stdout.splitlines() if not line.startswith(">")]
    assert game.verdicts[-1] == "word" and "none of the answers that you keep" in game.stdout
    assert not [line for line in host if "bollocks" in line.lower() and "Ann:" not in line]


@pytest.mark.parametrize("board", ["long", "short"])
def test_nobody_wins_by_sitting_on_a_ding_space(board):
    games = answerers.board_games(["expert", "child", "parent", "child"], board, 150)
    assert fmean(set(game.winners) <= set(game.turns) for game in games) >= 0.99
    assert min(fmean(g.turns.count(p) / g.cards for g in games) for p in range(4)) >= 0.15
