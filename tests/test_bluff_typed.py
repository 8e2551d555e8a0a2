"""Bluff, typed into the real program."""

import json
import subprocess
import time

import pytest
from parts import PROGRAM, TYPED, json_lines, needs, voicegame

DECK = """Question: What is a snib?
Truth: A knot
Lie: A bell
Lie: A cake
Lie: A sock
Reveal: Tight!
"""
FOUR = "Ann,Ben,Cem,Dana"
WRITTEN = ["cems", "danas", "anns"]
"""With seed 1, Ben is the first chef."""


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "deck.txt").write_text(DECK)
    return tmp_path / "deck.txt"


@pytest.fixture
def bluff(play, deck):
    def bluff(*lines, players=FOUR, flags=()):
        game = play(*lines, players=players, flags=("--seed", 1, "--deck", deck, *flags))
        game.answers = [event["answers"] for event in game.events if event["event"] == "answers"]
        return game

    return bluff


def test_the_reveal_goes_lie_by_lie_and_ends_with_the_truth(bluff):
    game = bluff(*WRITTEN, "knot", "cems", "cems", flags=("--to", 7))
    assert game.scores[-1] == {"Ann": 0, "Ben": 0, "Cem": 7, "Dana": 0}
    assert game.events[-1] == {"event": "game_over", "winners": ["Cem"]}
    told = game.stdout.partition("Ann, your letter")[2] or game.stdout.partition("vote, Ann")[2]
    order = [told.index(words) for words in ("danas", "Ann and Dana", "cems", "knot", "Tight!")]
    assert order == sorted(order)
    assert "Tight!" not in game.stdout.removesuffix(told)


def test_an_empty_bluff_is_asked_for_again_and_then_is_a_house_lie(bluff):
    game = bluff("", "cems", "", "", "?")
    assert len({"cems", "a knot"} & set(game.answers[0])) == 2
    assert len({"a bell", "a cake", "a sock"} & set(game.answers[0])) == 2
    assert game.stderr.count("press Enter for one of mine") == 2


def test_a_very_long_bluff_or_one_of_emoji_alone_comes_back_to_its_writer(bluff):
    game = bluff("word " * 500, "🎩🎩", "A 🎩 HAT!", "the hat", "a knot", "anns")
    assert {"a hat", "anns", "a knot"} < set(game.answers[0])
    assert len(game.answers[0]) == 4
    for note in ("80 characters", "only read out words", "that's the truth"):
        assert note in game.stderr and note not in game.stdout


def test_a_vote_that_cannot_count_is_asked_for_again(bluff):
    game = bluff(*WRITTEN, "cems", "z", "joker knot", "knot", "", "", "danas")
    assert game.scores[-1] == {"Ann": 0, "Ben": 0, "Cem": 3, "Dana": 2}
    assert len(game.stderr.splitlines()) == 4


def test_commands_work_in_mid_round_and_are_no_bluffs(bluff):
    game = bluff("repeat", "cems", "score", "help", "pause", "continue", "danas", "anns")
    assert sorted(game.answers[0]) == ["a knot", *sorted(WRITTEN)]
    assert game.stdout.count("What is a snib?") == 4
    assert "Ann, Ben, Cem and Dana are at the start" in game.stdout


@pytest.mark.parametrize(("decision", "points"), [("cancel", 0), ("stands", 3)])
def test_an_objection_to_a_round_goes_to_its_chef(bluff, decision, points):
    game = bluff(*WRITTEN, "knot", "knot", "knot", "objection", "pass the salt", decision)
    assert "Ben, you decide" in game.stdout
    assert game.scores[-1]["Ann"] == points
    chefs = [event["chef"] for event in game.events if event["event"] == "round"]
    assert chefs[-1] == ("Cem" if points else "Ben")


def test_two_players_vote_aloud_and_a_misheard_vote_is_taken_back(bluff):
    game = bluff("bell", "objection", "knot", "mumble", "cake", players="Ann:blind,Ben")
    assert game.scores[-1] == {"Ann": 3, "Ben": 0}
    turns = [event["player"] for event in game.events if event["event"] == "turn"]
    assert [name for name in turns if name == "Ben"] and turns[0] == "Ann"
    assert game.stdout.count(": a cake.") == 3  # Offered, read back, and offered in the next round.


def test_a_bluff_typed_into_the_pause_is_not_shown(bluff):
    assert "secret lie" not in bluff("pause", "my secret lie", "continue").stdout


def test_the_others_vote_without_a_player_who_has_left_the_room(bluff):
    game = bluff(*[""] * 3, "continue", *[""] * 3, "knot", players="Ann:blind,Ben")
    assert game.scores[-1] == {"Ann": 0, "Ben": 3}


def test_a_silent_table_is_paused_and_loses_nothing(bluff):
    game = bluff("", "", "", "continue", "knot", players="Ann")
    assert (game.menus, game.scores[-1]) == (["pause"], {"Ann": 3})


def test_joining_leads_to_bluff_and_the_records_count_it(play):
    join = [word for name in ("Ann", "Ben", "Cem") for word in (name, "child")]
    lines = [*join, "start", "bluffing", "writing", "short", "yellow", "x", "y"]
    game = play(*lines, *"abcd", players=None)
    assert game.menus[7:11] == ["game", "bluff_mode", "board", "stack"]
    stats = json_lines(voicegame("stats", "--json").stdout)
    moved = sum(3 * player["truths_found"] + 2 * player["players_fooled"] for player in stats)
    assert moved == sum(game.scores[1].values())


@pytest.mark.parametrize(("said", "told"), [("b", "I heard milk."), ("", "I missed that.")])
def test_a_first_game_aloud_begins_with_a_practice_vote(play, said, told):
    game = play("Ann", "adult", "start", "bluffing", "at home", "short", said, players=None)
    assert game.stdout.index("B: milk.") < game.stdout.index(told)
    assert game.scores == [{"Ann": 0}]


@pytest.mark.parametrize("name", ["Ann", "Ben"])
def test_a_player_whom_the_settings_call_blind_votes_first(bluff, tmp_path, name):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.toml").write_text(f"[players.{name}]\nblind = true")
    events = bluff(players="Ann,Ben").events
    assert next(event["player"] for event in events if event["event"] == "turn") == name


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_game_killed_in_mid_round_resumes_with_its_bluffs_letters_and_votes(tmp_path, deck, play):
    def killed_after(lines, event, *flags):
        log = tmp_path / "log"
        log.write_text("")
        command = [*PROGRAM, *TYPED, "--events", log, *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as game:
            game.stdin.write("".join(f"{line}\n" for line in lines).encode())
            game.stdin.flush()
            wait_for(lambda: f'"event": "{event}"' in log.read_text())
            game.kill()
        return json_lines(log.read_text())

    killed_after(
        ["cems"], "bluff", "--lang", "en", "--players", FOUR, "--seed", "1", "--deck", deck
    )
    events = killed_after(["danas", "anns", "danas"], "vote", "--resume")
    (before,) = [event for event in events if event["event"] == "answers"]
    game = play("knot", "cems", players=None, flags=["--resume"])
    assert before in game.events
    assert game.scores[-1] == {"Ann": 0, "Ben": 0, "Cem": 2, "Dana": 5}


def test_a_passed_keyboard_leaves_no_secret_on_the_screen_or_in_the_scrollback(tmp_path, deck):
    tmux, log = [needs("tmux"), "-S", tmp_path / "tmux", "-f", "/dev/null"], tmp_path / "log"
    flags = [
        *TYPED,
        "--lang",
        "en",
        "--players",
        FOUR,
        "--seed",
        1,
        "--deck",
        deck,
        "--events",
        log,
    ]

    def screen():
        return subprocess.check_output([*tmux, "capture-pane", "-pJ", "-S", "-"]).decode()

    def typed(text, shown):
        subprocess.run([*tmux, "send-keys", "-l", text], check=True)
        wait_for(lambda: shown in screen())

    subprocess.run([*tmux, "new", "-d", "-x40", "-y6", *map(str, [*PROGRAM, *flags])], check=True)
    try:
        wait_for(lambda: "Cem>" in screen())
        typed("the knot\r", "the truth!")
        typed("a zebra " * 8 + "crossing", "zebra crossing")
        typed("\r", "Dana>")
        typed("?\r", "Your lie: a")
        typed("\r", "Ann>")
        typed("a quokka", "Ann> a quokka")
        assert not [word for word in ("zebra", "knot", "truth!", "lie: a") if word in screen()]
        typed("\r", "Cem>")
        typed("quokka", "Cem> quokka")
        typed("\r", "Dana>")
        assert screen().count("quokka") == 1
    finally:
        subprocess.run([*tmux, "kill-server"])
    assert json.dumps({"event": "vote", "player": "Cem"}) in log.read_text()


@pytest.mark.parametrize(
    "flags",
    [
        ["bluff", "--bell", "race"],
        ["yes-no", "--mode", "aloud"],
        ["--mode", "written", "--car"],
        ["--port", 1],
    ],
)
def test_flags_that_do_not_go_together_are_wrong_usage(flags):
    assert voicegame(*flags, *TYPED).returncode == 2


def test_a_child_picks_a_lie_with_enter_and_plus(bluff):
    game = bluff("", "+", "", "danas", "anns", players="Ann,Ben,Cem:child,Dana")
    first, second = (line.split("Enter: ")[1].split(" +")[0] for line in game.stderr.splitlines())
    assert second in game.answers[0]
    assert first not in game.answers[0]


def test_the_chef_can_count_a_lie_as_the_truth(bluff):
    game = bluff(*WRITTEN, "danas", "knot", "cems", "objection", "Dana was right")
    assert game.scores[-2] == {"Ann": 0, "Ben": 0, "Cem": 2, "Dana": 5}
    assert game.scores[-1] == {"Ann": 0, "Ben": 0, "Cem": 5, "Dana": 3}


@pytest.mark.parametrize("lie", ["paws", "points"])
def test_a_typed_word_that_only_sounds_like_a_command_is_a_secret(play, tmp_path, lie):
    (deck := tmp_path / "cat.txt").write_text("What has a cat?\nTruth: Whiskers\nLie: Horns\n")
    game = play("cow", lie, players="A,B,C", flags=("--seed", 1, "--deck", deck))
    (answers,) = [event["answers"] for event in game.events if event["event"] == "answers"]
    assert lie in answers and game.menus == []
    assert game.stdout.count(lie) == 1


@pytest.mark.parametrize(
    ("lang", "said"),
    [
        ("en", ["two fingers", "wait i want to change mine to c", "me too", "it's not c so a"]),
        (
            "de",
            ["zwei finger", "kann ich auf c wechseln", "das gleiche wie papa", "c nicht also a"],
        ),
    ],
)
def test_votes_aloud_are_changed_and_copied_in_whole_sentences(play, deck, lang, said):
    flags = ("--seed", 1, "--deck", deck, "--mode", "aloud")
    game = play(*said, players="Ann,Ben,Cem", lang=lang, flags=flags)
    reveals = [event for event in game.events if event["event"] == "reveal"]
    votes = {name: each["letter"] for each in reveals for name in each["voters"]}
    assert votes == {"Ben": "C", "Cem": "C", "Ann": "A"}
