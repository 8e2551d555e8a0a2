"""People's own words, typed into the real program."""

from random import Random

import pytest
from parts import saves_at

from voicegame import folders
from workshop.box import with_all_words
from workshop.wordings import WORDINGS, wordings

THREE = "Ann,Ben,Cem"
RACE = ("--seed", 1, "--bell", "race")
TWO_JOIN = ["tiger", "adult", "rabbit", "adult", "start"]
DECK = "Question: What is a snib?\nTruth: A knot\nLie: A bell\nLie: A cake\nLie: A sock\n"


def of(game, kind, field):
    return [event[field] for event in game.events if event["event"] == kind]


def points(game):
    return [sum(scores.values()) for scores in game.scores]


@pytest.fixture
def aloud(play, tmp_path):
    (tmp_path / "deck.txt").write_text(DECK)

    def aloud(*lines, players=THREE, mode=("--mode", "aloud")):
        game = play(
            *lines, players=players, flags=("--seed", 1, "--deck", tmp_path / "deck.txt", *mode)
        )
        reveals = [event for event in game.events if event["event"] == "reveal"][:4]
        game.votes = {name: each["letter"] for each in reveals for name in each["voters"]}
        return game

    return aloud


def test_a_table_joins_in_its_own_words_and_chatter_is_no_name(play):
    lines = ["we speak English", "who has got the crisps", "not the tiger, the penguin", "I'm 14"]
    lines += ["can I be the monkey, I'm six", "my name is Sarah", "I'm the mum", "that's everyone"]
    game = play(
        *lines, "the first one", "cards please", *["sure"] * 3, "yes", players=None, lang=None
    )
    assert list(game.scores[0]) == ["Penguin", "Monkey", "Sarah"]
    assert game.menus.count("level") == 2 and game.menus.count("first_player") == 1
    assert game.stdout.count("practise") == 1 and game.verdicts == ["word"]


def test_menus_explain_and_go_back_as_far_as_the_language(play):
    lines = ["english", "tiger", "go back", "rabbit", "adult", "start", "what's bluffing?", "oops"]
    game = play(*lines, "undo", "go back", "German please", players=None, lang=None)
    assert "the one true answer" in game.stdout and "Such dir ein Tier aus" in game.stdout
    assert game.menus[3:] == [
        *("first_player", "level", "next_player", "game", "game", "next_player"),
        *("first_player", "language", "first_player"),
    ]


def test_new_players_are_not_asked_for_the_language_and_chatter_does_not_end_the_evening(play):
    lines = ["english", *TWO_JOIN, "words", "cards", "sure", "sure", "yes"]
    chatter = ["can you pass the salt", "I'm starving"] * 4
    game = play(*lines, *chatter, "different people", players=None, lang=None, flags=("--to", 1))
    assert game.menus[-2:] == ["encore", "first_player"]


def test_a_protest_is_an_objection_even_with_a_no_in_it_and_after_a_warning(play):
    for protest in ("that's not fair", "no I didn't say it"):
        game = play("yes", protest, "let him off", players=THREE)
        assert (game.verdicts, points(game)) == (["word"], [0, 1, 0])
    warned = play("yes", "no, that wasn't me!", "cancel", "no", players="Ann,Ben:child,Cem")
    assert of(warned, "ruling", "warning") == [True, True]


def test_with_nothing_to_protest_against_it_is_an_answer(play):
    assert play("I never said that", players=THREE).verdicts == ["clean"]
    assert play("no I didn't say it", players=THREE).verdicts == ["word"]


def test_after_a_pause_an_adult_gets_another_question_and_a_child_the_same(play):
    for players, different in (("Ann,Ben", 2), ("Ann,Ben:child", 1)):
        game = play("sure", "Mum, I feel sick", "okay we're back", players=players)
        assert (len(set(game.questions[1:])), game.verdicts) == (different, ["clean"])


def test_only_what_changed_is_said_and_the_score_on_request(play):
    game = play("yes", "whose turn is it?", "who's winning?", players=THREE)
    told, asked = game.stdout.split("> whose turn")
    assert "none yet" not in told and "It's Cem's turn" in asked and "Ann has one card" in asked


def test_a_newcomer_starts_level_with_the_last_and_stays_for_the_next_evening(play):
    lines = ["Grandma wants to join", "yes", "referee, can someone else join?", "monkey", "I'm six"]
    game = play("yes", "yes", *lines)
    assert game.scores[-1] == {"Ann": 1, "Ben": 1, "Grandma": 1, "Monkey": 1}
    assert play(players=None, flags=["--resume"]).scores == game.scores[-1:]


def test_a_leaver_drops_their_card_and_it_can_be_taken_back(play):
    game = play("sure", "referee, Ben is going to bed", "referee, undo that", "sure", players=THREE)
    assert of(game, "players", "players") == [["Ann", "Cem"], ["Ann", "Ben", "Cem"]]
    assert (game.questions[1], of(game, "ruling", "player")) == (game.questions[2], ["Ben", "Ben"])


def test_the_host_asks_who_is_leaving_and_with_one_left_the_score_decides(play):
    game = play("yes", "my brother has to leave", "yes", "Ben")
    assert (game.menus, game.events[-1]["winners"]) == (["confirm", "who"], ["Ann"])


def test_a_skipped_card_goes_to_nobody_and_another_sits_out_their_next(play):
    game = play("sure", "referee, skip Cem", "skip me", players=THREE)
    assert (of(game, "question", "player")[-1], points(game)[-1]) == ("Ann", 0)
    assert "Cem sits this one out" in game.stdout


def test_a_player_is_renamed_but_not_to_a_name_that_is_taken(play):
    game = play("referee, call me Ann", "Benedikt", "yes")
    assert "Ann is taken" in game.stdout and game.scores[-1] == {"Ann": 1, "Benedikt": 0}


def test_a_blind_player_turns_nods_off_and_more_time_lasts(play, tmp_path):
    game = play("I'm blind", "he nodded", "Ann needs more time", "yes")
    assert game.verdicts == [] and "Nods don't count" in game.stdout
    assert "[players.Ann]\ntime = 1.5" in (tmp_path / "home" / "settings.toml").read_text()


def test_a_busy_driver_is_passed_over_at_no_cost(play):
    game = play("", "yes", "not now", players="Ann,Ben:driver")
    assert (game.menus, game.verdicts, points(game)[-1]) == ([], ["word"], 1)
    assert play("not now").verdicts == ["clean"]


def test_if_nobody_says_who_drives_no_adult_gets_a_clock_and_an_empty_car_pauses(play):
    game = play(*TWO_JOIN, "words", "car", "", "", "sure", "sure", "", "", "", players=None)
    assert "no grown-up gets a clock" in game.stdout
    assert (game.verdicts, game.menus[-1]) == ([], "pause")


def test_a_bare_ding_needs_a_name_only_if_several_may_ring(play):
    assert play("yes", "ding!", flags=RACE).scores[-1] == {"Ann": 1, "Ben": 0}
    game = play("yes", "ding", "it was Cem", players=THREE, flags=RACE)
    assert (game.menus, game.scores[-1]["Cem"]) == (["who"], 1)


def test_silence_wins_no_card_in_a_race(play):
    game = play("", *(f"answer {number}" for number in range(9)), flags=RACE)
    assert points(game)[:2] == [0, 0] and "Ben was too slow! So nobody scores" in game.stdout


def test_votes_in_words(aloud):
    game = aloud("what was C again?", "the last one", "same as Ben", "not A, B")
    assert game.votes == {"Ben": "D", "Cem": "D", "Ann": "B"}
    assert game.stdout.partition("again?\n")[2].startswith("C: ")


def test_a_vote_is_corrected_after_its_read_back_once(aloud):
    game = aloud("A", "no wait, C", "B", "D", "no wait, A", "no wait, B")
    assert game.votes == {"Ben": "C", "Cem": "B", "Ann": "A"}


def test_in_a_car_nobody_shows_fingers_the_order_changes_and_the_driver_is_not_pressed(aloud):
    game = aloud(
        "", "bell", "bell", "not now", "bell", "bell", players="Ann,Ben:driver,Cem", mode=()
    )
    assert of(game, "turn", "player")[:6] == ["Ben", "Ann", "Cem", "Ben", "Cem", "Ann"]
    assert "inger" not in game.stdout and game.menus == []


def test_coming_and_going_in_a_round_of_bluff(aloud):
    game = aloud("A", "Cem has to leave", "yes", "Grandpa wants to play", "yes", "B", players=THREE)
    assert game.votes == {"Ben": "A", "Ann": "B"}
    assert list(game.scores[-1]) == ["Ann", "Ben", "Grandpa"]


def test_a_bluff_with_a_keyword_in_it_is_a_bluff(aloud):
    bluffs = ["a short break", "something to stop a horse", "a kind of score"]
    game = aloud(*bluffs, players=f"{THREE},Dana", mode=())
    assert set(bluffs) < set(of(game, "answers", "answers")[0])


def test_a_lone_player_hears_nothing_of_chefs_and_liars(play):
    game = play("blue please", *["A", "blue"] * 4, players="Ann", flags=("bluff", "--seed", 1))
    assert len(of(game, "round", "kind")) > 3 and of(game, "round", "kind")[0] == "blue"
    assert "chef" not in game.stdout.lower() and "liar" not in game.stdout


def babble(lang, seed, count):
    """Requests, replies to menus, answers and votes in any order, and seldom an end."""
    spoken, chance = with_all_words(lang), Random(seed)
    ends = ("quit", "new_game", "wake")
    listed = [ways[0] for name, ways in spoken.choices.items() if name not in ends]
    listed += [ways[0] for ways in spoken.vocabulary.commands.values()]
    said = [
        row["said"] for row in wordings(WORDINGS / "tune.tsv", lang) if row["intent"] not in ends
    ]
    plain = ["", *spoken.vocabulary.strict, *spoken.demo["clean"], *"ABCD", *spoken.animals]
    moves = [spoken.choices[name][0] for name in ("continue", "join", "skip", "back", "ding")]
    return [chance.choice(chance.choice([listed, said, plain, plain, moves])) for _ in range(count)]


@pytest.mark.parametrize(
    ("lang", "players", "flags"),
    [
        ("en", "Tiger,Monkey:child,Cem,Dana", RACE),
        ("de", "Hase:driver,Tiger,Cem", ("bluff", "--seed", 1)),
        ("en", "Tiger,Monkey,Cem", ("bluff", "--seed", 1)),
        ("de", "Tiger,Hase", ("--seed", 1, "--to", 50)),
    ],
)
def test_whatever_is_said_the_game_stays_whole_and_can_be_resumed(play, lang, players, flags):
    game = play(*babble(lang, 0, 150), lang=lang, players=players, flags=flags)
    (saved, *_) = saves_at(folders.database()).latest_first()
    assert saved.state.standings == game.scores[-1]


def test_a_recognisers_spellings_are_plain_words_when_typed(play):
    game = play("paws", "It is the thing Ann cooks", "bing", players=THREE, flags=RACE)
    assert of(game, "ruling", "heard") == ["paws", "It is the thing Ann cooks", "bing"]
    assert game.menus == []


def test_the_host_says_whether_the_game_is_saved(play):
    assert "Your game is saved" in play("yes", "pause", "quit").stdout
    folders.database().write_bytes(b"not a database" * 100)
    said = play("yes", "pause", "quit").stdout
    assert "This game is not saved" in said and "Your game is saved" not in said
