"""The two games that bring one player back, typed into the real program."""

import re
import sys
from datetime import date, timedelta

import pytest
from parts import TYPED, json_lines, spoken, voicegame

from voicegame.audio.samples import RATE, VOICE_RATE, resample
from voicegame.games.yes_no import askers
from voicegame.games.yes_no.rules import daily
from voicegame.games.yes_no.rules.ladder import ASKERS
from voicegame.locales import language
from voicegame.rules.players import Level
from voicegame.speaking import characters, pitch
from workshop.box import yes_no_cards

MONDAY = date(2027, 1, 4)
ON_A_DAY = """
import datetime, sys
from voicegame.games.yes_no import records
from voicegame.games.yes_no.host import alone, game_host
day = datetime.date.fromisoformat(sys.argv.pop(1))
records.date = game_host.date = alone.date = type("date", (), {"today": lambda: day})
import voicegame.__main__ as m; m.main()
"""
CLEAN = [
    "often",
    "rarely",
    "always",
    "gladly",
    "sometimes",
    "hardly",
    "mostly",
    "somewhat",
    "indeed",
    "certainly",
]


def on_day(number):
    return [sys.executable, "-c", ON_A_DAY, str(MONDAY + timedelta(number))]


def stats(**when):
    (line,) = json_lines(voicegame("stats", "--json", **when).stdout)
    return line


def of(game, kind):
    return [event for event in game.events if event["event"] == kind]


@pytest.fixture
def climb(play, tmp_path):
    """With cards of two questions, and none of the askers' own."""
    (deck := tmp_path / "deck.txt").write_text("Hungry?\nThirsty?\n")
    flags = ("--mode", "ladder", "--deck", deck, "--no-cunning")
    return lambda *lines, players="Ann", **more: play(*lines, players=players, flags=flags, **more)


def test_the_rung_is_kept_over_three_dates_and_each_hardship_is_said_and_rung(climb):
    monday = climb("thanks a lot", *CLEAN[:4], "yes", "off-white", program=on_day(0))
    assert monday.verdicts == ["word", *["clean"] * 4, "word", "word"]
    assert monday.stdout.index("can't say black or white") < monday.stdout.index("off-white")
    assert "will wait for you on rung 3" in monday.stdout
    tuesday = climb(*CLEAN[:2], "often", "Often!", "no", "no", program=on_day(1))
    assert tuesday.verdicts[2:4] == ["clean", "repeat"] and "no answer twice" in tuesday.stdout
    friday = climb("my record", *CLEAN[:2], program=on_day(4))
    assert "Ann is on rung 4" in friday.stdout
    steps = [
        [(e["rung"], e["lives"]) for e in of(day, "ladder")] for day in (monday, tuesday, friday)
    ]
    assert [(each[0], each[-1]) for each in steps] == [
        ((1, 3), (3, 0)), ((3, 3), (4, 0)), ((4, 3), (5, 3)),
    ]  # fmt: skip
    assert (stats()["ladder_rung"], stats()["solo_record"]) == (5, 0)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_top_ends_the_ladder_and_it_begins_again(climb, lang):
    game = climb(*CLEAN[:2] * len(ASKERS), lang=lang)
    assert game.events[-1] == {"event": "game_over", "winners": ["Ann"]}
    assert [event["asker"] for event in of(game, "ladder")[:-1]] == [a.key for a in ASKERS]
    assert (stats()["ladder_rung"], stats()["ladder_tops"]) == (1, 1)


def test_a_child_is_warned_first_and_never_told_of_less_time(climb):
    game = climb("yes", *CLEAN[:1], *CLEAN[:2] * 5, players="Mia:child")
    assert [(e["rung"], e["lives"]) for e in of(game, "ladder")][-1] == (7, 3)
    assert "less time" not in game.stdout


def test_the_rung_outlasts_somebody_joining(climb):
    climb(*CLEAN[:2], "add a player", "Ben", "adult", "yes")
    assert json_lines(voicegame("stats", "--json").stdout)[0]["ladder_rung"] == 2


def test_an_asker_slips_in_questions_of_their_own(play):
    game = play(*CLEAN, players="Ann", flags=("--mode", "ladder", "--seed", 1))
    own = language.load("en").with_words(askers.FOLDER).lines["granny_traps"]
    assert len(set(game.questions) & set(own)) == 2


@pytest.mark.parametrize("lang", language.codes())
def test_each_asker_has_words_a_face_and_a_voice_of_their_own(lang):
    words = language.load(lang).with_words(askers.FOLDER)
    for asker in ASKERS:
        lines = [
            words.lines[f"{asker.key}_{k}"] for k in ("name", "hello", "traps", "wins", "loses")
        ]
        assert not [line for ways in lines for line in ways if words.vocabulary.slip(line)]
        assert (askers.FOLDER.parent / "art" / f"{asker.key}.svg").exists()
    assert len(set(askers.TIMBRES.values())) == len(ASKERS)


@pytest.mark.parametrize("key", ["giant", "mouse"])
def test_a_timbre_moves_the_pitch_and_keeps_its_own_pace(key):
    sound, timbre = resample(spoken("Are you all well?"), RATE, VOICE_RATE), askers.TIMBRES[key]
    changed = characters.as_said(characters.InCharacter("", timbre), sound, 1)
    higher = pitch.track(sound).usual_period / pitch.track(changed).usual_period
    assert higher == pytest.approx(2 ** (timbre.semitones / 12), rel=0.08)
    assert len(changed) == pytest.approx(len(sound) / timbre.speed, rel=0.01)


def test_the_days_cards_are_the_same_in_two_homes(play, tmp_path, monkeypatch):
    def first_questions(*flags, day=0, players="Ann"):
        game = play(
            *["yes"] * 3, players=players, flags=("--mode", "daily", *flags), program=on_day(day)
        )
        return [question.replace(players, "") for question in game.questions]

    here = first_questions("--seed", 1)
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path / "next door"))
    (deck := tmp_path / "deck.txt").write_text("Hungry?\n")
    assert first_questions("--deck", deck, "--cards", "mixed", players="Ben") == here
    assert len({*here, *first_questions(day=1)}) == 6


def test_no_card_of_the_day_comes_again_before_all_have():
    cards = yes_no_cards("en")
    pile = {card for card in cards if card.level is Level.CHILD}
    days = [(MONDAY + timedelta(n // 3), n % 3) for n in range(len(pile))]
    assert {daily.card_of(*day, cards, Level.CHILD) for day in days} == pile


def test_only_a_first_try_that_wins_a_card_keeps_the_streak(play):
    def streak(day, wins):
        card = daily.card_of(MONDAY + timedelta(day), 0, yes_no_cards("en"), Level.ADULT)
        lines = [*(CLEAN[: len(card.questions)] if wins else ["no"]), "no", "no"]
        game = play(*lines, players="Ann", flags=("--mode", "daily"), program=on_day(day))
        assert game.events[-1]["event"] == "game_over"
        return of(game, "daily")[-1]["streak"]

    assert [streak(0, True), streak(1, True), streak(1, False)] == [1, 2, 2]
    assert [stats(program=on_day(day))["daily_streak"] for day in (2, 3)] == [2, 0]
    assert [streak(2, False), streak(2, True)] == [0, 0]


def test_a_first_try_that_was_left_goes_on_but_not_on_another_day(play):
    flags = ("--mode", "daily")
    play("no", "quit", players="Ann", flags=flags, program=on_day(0))
    later = play("skip me", "quit", players="Ann", flags=flags, program=on_day(0))
    assert [event["lost"] for event in of(later, "daily")] == [1, 2]
    assert "practice" not in later.stdout
    too_late = play(*CLEAN, players=None, flags=("--resume",), program=on_day(1))
    assert (of(too_late, "daily")[-1]["won"], stats(program=on_day(1))["daily_streak"]) == (1, 0)


def test_one_sentence_switches_to_the_ladder(play):
    game = play("Referee, let's play the ladder", "yes", players="Ann")
    assert of(game, "ladder") and not game.verdicts


def test_ten_minutes_may_be_asked_for_at_the_menu_of_games(play):
    table = ["tiger", "adult", "rabbit", "child", "monkey", "adult", "start"]
    game = play(*table, "ten minutes", "words", "cards", *["sure"] * 3, players=None)
    assert "First to 7 cards" in game.stdout


def test_the_menu_of_games_offers_both_to_one_player_alone(play):
    lines = ["tiger", "adult", "start", "the ladder please", "sure", "no", "no", "no"]
    game = play(*lines, "let's do today's cards", players=None)
    assert of(game, "ladder") and of(game, "daily") and game.menus.count("game") == 1
    two = play("new players", "tiger", "adult", "rabbit", "adult", "start", players=None)
    assert of(two, "menu")[-1]["choices"] == ["forbidden words", "bluffing"]


def test_a_good_adult_needs_five_to_ten_sittings_and_a_child_reaches_rung_five():
    flags = ["--mode", "ladder", "--table", "expert,child", "--games", 400, "--json"]
    adult, child = json_lines(voicegame("simulate", *flags).stdout)
    assert 5 <= adult["sittings"] <= 10 and child["rung_after_10"] >= 5


@pytest.mark.parametrize(
    ("game", "choices"),
    [
        ("yes-no", ["just ten minutes"]),
        ("yes-no", ["board", "10 minutes"]),
        ("bluff", ["guessing", "ten minutes"]),
    ],
)
def test_a_game_of_ten_minutes_takes_about_that(game, choices):
    table = ["tiger", "adult", "rabbit", "child", "monkey", "adult", "start"]
    lines = [
        *table,
        *choices,
        *["a" if game == "bluff" else "sure"] * 3,
        "referee, how long is left",
    ]
    said = voicegame(game, *TYPED, "--lang", "en", typed="\n".join(lines) + "\n").stdout
    (target,) = set(re.findall(r"First to (?:space )?(\d+)", said))
    mode = {"board": "board", "guessing": "aloud"}.get(choices[0], "travel")
    flags = ["--mode", mode, "--table", "parent,child,parent", "--to", target, "--games", 100]
    (result,) = json_lines(voicegame("simulate", game, *flags, "--json").stdout)
    assert 8 <= result["minutes"] <= 12
    assert 8 <= int(re.findall(r"about (\d+) more minutes", said)[0]) <= 12
