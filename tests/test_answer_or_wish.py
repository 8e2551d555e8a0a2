"""An answer comes first, a guess does no harm, and the road comes before both."""

from dataclasses import replace

import pytest
import soundfile
from parts import json_lines, spoken, timeline, voicegame

from voicegame import folders
from voicegame.games.registry import GAMES
from voicegame.host import contexts
from voicegame.locales import language
from voicegame.understanding.understand import understand
from workshop import pairs
from workshop.wordings import wordings

THREE = "Ann,Ben,Cem"
IN_A_CAR = "Ann,Ben:driver,Cem"
LISTED = {
    "en": "repeat, score, help, objection, nodded, pause, slower, faster, louder, quieter, "
    "more time, add a player, leave the game, skip me, change my name, new game, quit, I'm blind",
    "de": "wiederholen, Spielstand, Hilfe, Einspruch, genickt, Pause, langsamer, schneller, lauter,"
    " leiser, mehr Zeit, neuer Spieler, aussteigen, aussetzen, Namen ändern, neues Spiel, beenden",
}


@pytest.fixture
def asked(play, tmp_path):
    """A game in which every question is this one."""

    def asked(question, *lines, players=THREE, flags=(), **more):
        (deck := tmp_path / "deck.toml").write_text(f"[[cards]]\nquestions = {[question] * 5}")
        flags = ("--seed", 1, "--deck", deck, "--no-cunning", *flags)
        game = play(*lines, players=players, flags=flags, **more)
        game.seats = [event["players"] for event in game.events if event["event"] == "players"]
        return game

    return asked


def typed(spoken_in):
    return lambda row, topic: contexts.typed(row["said"], topic, spoken_in)


def after(question, lang="en"):
    spoken_in = language.load(lang)
    topic = contexts.by_name(spoken_in, GAMES)["answer"]
    return lambda text: understand(text, replace(topic, question=question), spoken_in)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_pairs_that_were_not_trained_on(lang):
    spoken_in = language.load(lang)
    rows = [row for row in pairs.pairs(lang) if row["kind"] != "ordinary"]
    found = pairs.shares(rows[::2], spoken_in, typed(spoken_in))
    rates = {kind: share.hits / share.of for kind, share in found.items()}
    assert min(rates[kind] for kind in ("borderline", "wish", "road", "travel")) >= 0.92


@pytest.mark.parametrize(
    ("lang", "reply", "answered", "other", "wish"),
    [
        ("en", "I'm off to bed", "Are you tired?", "Do you like cheese?", "leave"),
        ("en", "turn it down", "Is the radio too loud?", "Have you got a cat?", "quieter"),
        ("de", "etwas leiser", "Wie soll ich singen?", "Magst du Käse?", "quieter"),
    ],
)
def test_the_question_decides(lang, reply, answered, other, wish):
    assert [after(question, lang)(reply).intent for question in (answered, other)] == ["", wish]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_teams_examples(shared, lang):
    rows = [row | {"kind": "all"} for row in wordings(shared / "answers" / "in-play.tsv", lang)]
    share = pairs.shares(rows, language.load(lang), typed(language.load(lang)))["all"]
    assert share.hits >= 0.9 * share.of


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_listed_phrase_is_a_wish_even_where_it_would_answer(lang):
    question = {"en": "What does the teacher shout?", "de": "Was ruft die Lehrerin?"}[lang]
    meanings = list(map(after(question, lang), LISTED[lang].split(", ")))
    assert all(meaning.listed for meaning in meanings)
    assert len({meaning.intent for meaning in meanings}) == len(meanings)


def test_what_could_be_an_answer_is_one_and_a_wish_is_asked_back(asked):
    assert asked("Still awake?", "I'm going to bed").verdicts == ["clean"]
    game = asked("Still awake?", "take me out of the game please", "yes")
    assert (game.menus, game.verdicts, game.seats) == (["confirm"], [], [["Ann", "Cem"]])
    assert "Is Ben leaving the game?" in game.stdout


@pytest.mark.parametrize("reply", ["no", ""])
@pytest.mark.parametrize(
    "guess",
    [
        "take me out of the game please",
        "Grandma wants to play too",
        "can you skip my go",
        "can you change my name to Sarah",
        "I need longer to think of my answers",
        "I'm blind and can't use the screen",
        "let's stop playing now",
        "let's start the game over",
    ],
)
def test_a_guess_that_is_not_agreed_to_was_the_answer(asked, guess, reply):
    game = asked("Do you like cheese?", guess, *[reply] * (1 if reply else 2))
    assert (game.menus[0], game.verdicts[0], game.seats) == ("confirm", "clean", [])
    assert "[players.Ben]" not in folders.settings().read_text()


def test_the_hosts_name_always_reaches_it_and_is_told_once(asked):
    game = asked("Still awake?", "referee", "hey referee, no, take me out of the game")
    assert (game.menus, game.verdicts, game.seats) == ([], [], [["Ann", "Cem"]])
    assert game.stdout.count("Call: referee!") == 1 and "That's me!" in game.stdout
    assert "Call: referee!" not in asked("Still awake?").stdout
    assert after("Bist du müde?", "de")("Schiri, ich geh ins Bett").intent == "leave"


def test_a_guessed_speed_lasts_for_the_evening_and_a_listed_one_for_good(asked):
    assert "like this" in asked("Do you like cheese?", "can you talk a bit slower").stdout.lower()
    assert "speed = 0.8" not in folders.settings().read_text()
    asked("Do you like cheese?", "slower")
    assert "speed = 0.8" in folders.settings().read_text()


def test_nonsense_is_an_answer_unless_it_follows_the_hosts_name(asked):
    game = asked("Du hast geschummelt, oder?", "klar", "Quatsch", "Schiri, Quatsch", lang="de")
    assert (game.verdicts, game.menus) == (["clean", "clean"], ["objection"])


@pytest.mark.parametrize(
    "words", ["oh no watch that lorry", "not now mate i'm merging", "mind the cyclist"]
)
def test_words_about_the_road_silence_the_host_until_someone_says_to_go_on(asked, words):
    lines = [words, "is that our exit", "what's going on", "carry on", "maybe"]
    game = asked("Do you like cheese?", *lines, players=IN_A_CAR)
    silent = game.stdout.split(f"> {words}\n")[1].split("> carry on")[0]
    assert all(line.lstrip()[:1] in ">" for line in silent.splitlines())
    assert (game.verdicts, game.seats) == (["clean"], [])


def test_answers_about_cars_are_answers_and_outside_a_car_there_is_no_road(asked):
    game = asked("Why are you late?", "the traffic was terrible", players=IN_A_CAR)
    assert game.verdicts == ["clean"]
    assert asked("Do you like cheese?", "oh no watch that lorry").verdicts == ["word"]


def test_the_command_takes_a_question_and_a_car(whisper, tmp_path):
    flags = ["understand", "--lang", "en", "--context", "answer", "--json", "--engine", "whisper"]
    flags += ["--question", "Still awake?"]
    lines = "I'm going to bed\nreferee I'm going to bed\nlook out for that bus\n"
    done = voicegame(*flags, "--car", "--text", typed=lines)
    assert [line["intent"] for line in json_lines(done.stdout)] == ["answer", "leave", "road"]
    soundfile.write(path := tmp_path / "a.wav", timeline(0.3, spoken("No, watch that bus!")), 16000)
    assert json_lines(voicegame(*flags, "--car", path).stdout)[0]["intent"] == "road"
    done = voicegame("understand", "--context", "pause", "--question", "Well?", "--text")
    assert done.returncode == 2 and "--context answer" in done.stderr


def test_of_two_players_the_other_is_the_umpire_and_alone_a_typed_ruling_stands(asked):
    game = asked("Well?", "yes", "objection", "stands", players="Ann,Ben")
    assert "Ann, you decide" in game.stdout and "the point stays with Ann" in game.stdout
    assert game.scores[-1] == {"Ann": 1, "Ben": 0}
    alone = asked("Well?", "yes", "objection", "maybe", players="Ann")
    assert (alone.verdicts, alone.events[-1]["event"]) == (["word"], "game_over")


def test_the_umpire_is_a_grown_up_and_puzzlement_decides_nothing(asked):
    lines = ["maybe", "objection", "wait what that was her answer", "huh what do I have to do"]
    game = asked("Well?", *lines, players="Ann,Ben,Cem:child,Dan")
    assert "Dan, you decide" in game.stdout and "Stands, if I was right" in game.stdout
    assert "Cancelled" not in game.stdout


@pytest.mark.parametrize(("answer", "points"), [("yes", [0, 1]), ("maybe", [0, 1, 0])])
def test_an_umpire_who_heard_a_foul_upholds_a_bell_and_cancels_a_clean_card(asked, answer, points):
    game = asked("Well?", *"abcd", answer, "objection", "he did say yes, I heard him")
    assert [sum(scores.values()) for scores in game.scores] == points


@pytest.mark.parametrize("ring", ["ding", "ding he said yes"])
def test_a_ring_after_the_race_is_too_late(asked, ring):
    game = asked("Well?", "yes", "score", ring, "maybe", flags=("--bell", "race"))
    assert "too late" in game.stdout.lower()
    assert (game.verdicts, game.menus, sum(game.scores[-1].values())) == (["word", "clean"], [], 0)


def test_records_and_the_time_left_are_told(asked):
    game = asked(
        "Well?", *"abcde", "what's my record", "how long does this go on for", players="Ann"
    )
    assert "Ann once gave 5 clean answers" in game.stdout and "How many cards" in game.stdout
    assert "about 15 more minutes" in asked("Well?", "how long does this go on for").stdout
