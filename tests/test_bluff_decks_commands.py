"""Our bluff cards, bluff decks in the deck folder, and `voicegame deck`."""

from collections import Counter

import pytest
from parts import cards_in, chosen, json_lines
from PIL import Image
from typer.testing import CliRunner

from voicegame import pictures
from voicegame.cli.deck import app
from voicegame.cli.games import decks
from voicegame.decks import folder
from voicegame.decks.selection import Cards
from voicegame.locales import language
from voicegame.problem import Problem
from workshop.box import bluff_cards

each_language = pytest.mark.parametrize("lang", language.codes())


def deck(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def drop(name, text):
    path = folder.path() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


@each_language
def test_the_box_holds_60_blue_60_yellow_and_56_picture_cards(lang):
    box = bluff_cards(lang)
    assert Counter(card.kind for card in box) == {"blue": 60, "yellow": 60, "picture": 56}
    for kind, count in Counter(card.kind for card in box).items():
        assert 3 * sum(card.kind is kind and card.level == "child" for card in box) >= count
    for card in box:
        assert len(card.questions) == (1 if card.picture else 3)
        assert all(len(asked.lies) == 3 and asked.reveal for asked in card.questions)


def test_each_of_our_pictures_shows_something_of_its_own():
    paths = {card.picture for lang in language.codes() for card in bluff_cards(lang)}
    drawn = [pictures.load(path, 64) for path in paths if path]
    assert len({picture.tobytes() for picture in drawn}) == 56
    assert all(len(picture.getcolors(64 * 64)) > 2 for picture in drawn)


def test_a_dropped_deck_is_played_in_its_own_game_and_photos_are_no_decks():
    drop("ja.txt", "Oma?")
    drop("de/bluff.txt", "Foto: ../Fotos/a.JPG\nWahrheit: Opa")
    drop("Fotos/b.heic", "")
    Image.new("RGB", (4, 4)).save(folder.path() / "Fotos" / "a.JPG")
    notices = []
    *ours, own = chosen("bluff", "de", [], None, notices.append)
    assert (len(ours), own.questions[0].truth) == (176, "Opa")
    assert len(chosen("bluff", "en", [], None, notices.append)) == 176
    assert [card.questions for card in chosen("yes-no", "de", [], Cards.OWN, notices.append)] == [
        ("Oma?",)
    ]
    assert notices == []
    assert "cannot be read" not in deck("list").stdout


def test_a_broken_deck_is_reported_in_its_own_game_only():
    drop("ja.csv", "Stufe;Frage\nTeenie;A?")
    drop("bluff.csv", "Frage;Lüge\nA?;a")
    for game, name in (("yes-no", "ja.csv"), ("bluff", "bluff.csv")):
        notices = []
        chosen(game, "en", [], None, notices.append)
        assert [name in notice for notice in notices] == [True]


def test_a_deck_named_for_the_wrong_game_says_what_plays_it():
    yes_no, bluff = drop("a.txt", "A?\nB?"), drop("b.txt", "A?\nTruth: a")
    assert (decks().game_of(yes_no), decks().game_of(bluff)) == ("yes-no", "bluff")
    assert len(chosen("bluff", "en", [bluff], None, print)) == 1
    with pytest.raises(Problem, match="voicegame play yes-no --deck"):
        chosen("bluff", "en", [yes_no], None, print)
    with pytest.raises(Problem, match="voicegame play bluff --deck"):
        chosen("yes-no", "en", [bluff], None, print)


@each_language
def test_a_template_reads_back_the_same_in_each_format_and_passes_the_check(tmp_path, lang):
    for path in (tmp_path / f"deck.{ending}" for ending in ("txt", "csv", "xlsx", "toml")):
        assert deck("new", path, "--game", "bluff", "--lang", lang).exit_code == 0
        assert cards_in(path) == cards_in(path.with_suffix(".txt"))
        assert [len(q.lies) + len(q.also) for c in cards_in(path) for q in c.questions] == [5, 3, 3]
        assert deck("check", path).stdout.endswith("(1 blue, 1 yellow), no warnings\n")


def test_show_prints_cards_for_people_and_for_scripts():
    path = drop("oma.txt", "[red]Wer?\nTruth: Löwe\nLie: Bär")
    assert deck("show", path).stdout.split() == [
        *("1.", "blue", "(any)", "[red]Wer?", "Truth:", "Löwe", "Lie:", "Bär")
    ]
    asked = {"question": "[red]Wer?", "truth": "Löwe", "lies": ["Bär"]}
    shown = json_lines(deck("show", path, "--json").stdout)
    assert shown == [{"kind": "blue", "level": "any", "questions": [asked]}]
    assert len(deck("show", "--game", "bluff", "--lang", "de", "--json").stdout.splitlines()) == 176


def test_a_column_of_answers_that_goes_unread_is_mentioned():
    path = drop("oma.csv", "Frage;Antwort\nA?;a")
    assert 'head that column "Truth"' in deck("show", path).stderr
    assert "Truth: a" in deck("show", path, "--game", "bluff").stdout


def test_the_check_warns_and_passes():
    rows = ["Frage;Wahrheit;Lügen;Foto", "A?;a;b|c|d", "a?;e;b|c|d", "B?;a;b", "C?;a;b|b|c"]
    rows += ["D?;A very long answer;b|c|d", f"E?;a;{'b' * 12}|{'c' * 12}|{'d' * 12}"]
    path = drop("oma.csv", "\n".join([*rows, ";a;b|c|d;a.png"]))
    Image.new("RGB", (4, 4)).save(path.with_name("a.png"))
    done = deck("check", path)
    causes = ["duplicate of", "1 of 3 lies", "is a duplicate", "longer", "shorter", "description"]
    assert done.exit_code == 0
    for line, (warning, cause) in enumerate(
        zip(done.stdout.splitlines()[:-1], causes, strict=True)
    ):
        assert f"line {line + 3}: " in warning
        assert cause in warning


def test_only_the_check_takes_the_time_to_find_half_a_photo():
    path = drop("oma.txt", "Foto: a.png\nWahrheit: a")
    Image.effect_noise((64, 64), 50).save(photo := path.with_name("a.png"))
    photo.write_bytes(photo.read_bytes()[:1000])
    assert len(chosen("bluff", "de", [path], None, print)) == 1
    done = deck("check", path)
    assert done.exit_code == 1
    assert "line 1: The picture" in done.stderr
