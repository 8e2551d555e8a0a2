"""A third game and a third language, neither of which the program knows of."""

import re

from parts import PROGRAM, ROOT, TYPED, WITH_RIDDLES, json_lines, voicegame

from voicegame.games.registry import GAMES


def test_a_third_game_is_chosen_played_saved_resumed_and_counted(play, tmp_path):
    joining = ["Ann", "adult", "Ben", "adult", "start"]
    first = play(*joining, "riddles", "a bee", "ice", players=None, program=WITH_RIDDLES)
    assert "forbidden words, bluffing, or riddles?" in first.stdout
    assert "Solve 2 riddles." in first.stdout and "* Ann *" in first.stdout
    assert "prize = 1" in (tmp_path / "home" / "settings.toml").read_text()

    second = play("a bee", players=None, flags=["--resume", "--prize", 5], program=WITH_RIDDLES)
    assert second.scores == [first.scores[-1], {"Ann": 6, "Ben": 0}]
    assert second.events[-1] == {"event": "game_over", "winners": ["Ann"]}

    ann, _ = json_lines(voicegame("stats", "--json", program=WITH_RIDDLES).stdout)
    assert (ann["games"], ann["wins"], ann["riddle_points"], ann["truths_found"]) == (1, 1, 6, 0)
    shown = voicegame(
        "deck", "show", "--game", "riddles", "--lang", "en", "--json", program=WITH_RIDDLES
    )
    assert json_lines(shown.stdout)[1] == {"riddle": "What is white and melts?", "solution": "snow"}


def test_a_third_game_gets_every_wish_from_the_loop(play):
    lines = ["a bee", "score", "help", "pause", "whose turn", "continue", "objection", "cancel"]
    lines += ["Grandma wants to play", "yes", "Ben is going to bed", "yes"]
    lines += ["a bee", "objection", "quit"]
    there = {"program": WITH_RIDDLES}
    game = play(*lines, players="Ann,Ben,Cem", flags=["riddles", "--seed", 1], **there)
    for line in ("Ann has one point", "It's Ben's turn", "Your game is saved"):
        assert line in game.stdout
    assert "> help\nSolve 2 riddles." in game.stdout
    assert [scores["Ann"] for scores in game.scores] == [0, 1, 0, 0, 0, 1]
    resumed = play("cancel", players=None, flags=["--resume"], **there)
    assert resumed.scores[-1] == {"Ann": 0, "Cem": 0, "Grandma": 0}


def test_a_third_language_is_chosen_played_saved_resumed_and_counted(
    play, with_polish, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", "en")
    there = {"program": PROGRAM, "cwd": with_polish, "players": None, "lang": None}
    joining = ["polski", "słoń", "dorosły", "królik", "dorosły", "start", "zakazane słowa", "cards"]
    first = play(*joining, "może", "może", "yes", "nie", flags=["--to", 22], **there)
    assert "English, German, or Polish?" in first.stdout
    assert "Gramy o 22 karty." in first.stdout
    assert (first.verdicts, first.questions[:2]) == (
        ["clean", "word"],
        ["Lubisz ser?", "Na pewno?"],
    )

    second = play("tak", flags=["--resume"], **there)
    assert second.scores == [first.scores[-1], {"Słoń": 1, "Królik": 1}]
    stats = json_lines(voicegame("stats", "--json", program=PROGRAM, cwd=with_polish).stdout)
    assert {player["favourite_slip"] for player in stats} == {"tak", "nie"}


def test_a_language_brings_its_headings_and_may_lack_a_games_cards(with_polish, tmp_path):
    there, deck = {"program": PROGRAM, "cwd": with_polish}, tmp_path / "babcia.csv"
    deck.write_text("Pytanie;Poziom\nKot?;Dzieci\n", "utf-8")
    shown = json_lines(voicegame("deck", "show", deck, "--json", **there).stdout)
    assert shown == [{"level": "child", "teen": False, "questions": ["Kot?"]}]
    done = voicegame("bluff", *TYPED, "--lang", "pl", "--players", "Ala", **there)
    assert (done.returncode, "no bluff deck for the language pl" in done.stderr) == (1, True)


def test_nothing_outside_the_games_names_one():
    names = re.compile("|".join(name.replace("-", "[-_]?") for name in GAMES), re.IGNORECASE)
    files = [path for path in (ROOT / "voicegame").rglob("*.*") if path.suffix != ".pyc"]
    shared = [path for path in files if path.relative_to(ROOT).parts[1] != "games"]
    assert len(shared) > 100
    assert [path for path in shared if names.search(path.read_text("utf-8"))] == []
