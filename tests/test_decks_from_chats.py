"""Decks that were pasted from a chat assistant."""

from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from parts import cards_in

from voicegame.problem import Problem

CARDS = {
    "en": [
        ("Do you like tigers?", "Would you keep one in the garden?", "Are you sure?"),
        ("Have you ever missed a bus?", "On purpose?"),
    ],
    "de": [
        ("Magst du Löwen?", "Hättest du gern einen im Garten?", "Ganz sicher?"),
        ("Hast du schon mal den Bus verpasst?", "Mit Absicht?"),
    ],
}
QUESTIONS = {
    "en": [
        ("What did Gran keep in her boot?", "A pickled onion", "A frog", "Her savings", "A torch"),
        ("Why was the pool shut?", "Ducks moved in", "A leak", "Frost", "A lost key"),
    ],
    "de": [
        (
            "Was lag in Omas Stiefel?",
            "Eine Gewürzgurke",
            "Ein Frosch",
            "Ihr Erspartes",
            "Eine Lampe",
        ),
        ("Warum war das Bad zu?", "Enten zogen ein", "Ein Leck", "Frost", "Kein Schlüssel"),
    ],
}


def chats(game):
    for lang in ("en", "de"):
        text = (Path(__file__).parent / "chats" / f"{game}-{lang}.txt").read_text("utf-8")
        for name, _, answer in (chat.partition("\n") for chat in text.split("\n%%% ")[1:]):
            yield pytest.param(lang, name, answer, id=f"{lang}, {name}")


@pytest.fixture
def load(tmp_path):
    def load(text, name="chat.md"):
        (tmp_path / name).write_text(text, "utf-8")
        return cards_in(tmp_path / name)

    return load


def answers(cards):
    return [(q.text, q.truth, *q.lies) for card in cards for q in card.questions]


@pytest.mark.parametrize(("lang", "name", "text"), list(chats("yes-no")))
def test_a_chats_yes_no_cards_are_read_without_its_talk(load, lang, name, text):
    cards = load(text)
    assert [card.questions for card in cards] == CARDS[lang]
    assert [card.level for card in cards] == (
        ["any"] * 2 if "(any)" in name else ["child", "adult"]
    )
    assert load(text.replace("\n", "  \r\n"), "pasted.txt") == cards


@pytest.mark.parametrize(("lang", "name", "text"), list(chats("bluff")))
def test_a_chats_bluff_cards_are_read_without_its_talk(load, lang, name, text):
    assert answers(cards := load(text)) == QUESTIONS[lang]
    assert load(text.replace("\n", "  \r\n"), "pasted.txt") == cards


def test_a_chat_that_was_pasted_into_a_sheet_reads_the_same(tmp_path):
    lang, _, text = next(chats("yes-no")).values
    book = openpyxl.Workbook()
    for line in text.split("\n"):
        book.active.append([line or None])
    book.save(tmp_path / "a.xlsx")
    assert [card.questions for card in cards_in(tmp_path / "a.xlsx")] == CARDS[lang]


LINES = [
    line for game in ("yes-no", "bluff") for c in chats(game) for line in c.values[2].split("\n")
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_any_mix_of_these_lines_gives_cards_without_markup_or_a_message(load, lines):
    with suppress(Problem):
        assert "**" not in repr(load("\n".join(lines)))


def test_q_and_a_are_a_question_and_its_truth(load):
    text = "> **Q:** Who?\n> **A:** Me\n> *Fun fact: true.*\n\n> **Q:** Where?\n> **A:** Here"
    assert answers(load(text)) == [("Who?", "Me"), ("Where?", "Here")]


def test_a_dash_after_a_cards_number_is_no_part_of_its_title(load):
    assert load("Karte 1 – Im Urlaub\n• Warst du am Meer?\n• War es kalt?")[0].title == "Im Urlaub"


@pytest.mark.parametrize("stamp", ["Ann Lee (10:04)", "Ann [3/12/26, 9:04 PM]"])
def test_a_sender_may_stand_before_the_time(load, stamp):
    cards = load(f"{stamp}: Do you like cats?\n{stamp}: At 12:30: hungry?")
    assert cards[0].questions == ("Do you like cats?", "At 12:30: hungry?")
