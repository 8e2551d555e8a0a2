"""What was once wrong on the big screen and the phones, in Chromium."""

import pytest
from browser import TV, answer, button, heading, join_as, press, resize
from parts import TYPED, program_with
from PIL import Image
from playwright.sync_api import expect
from screens import NAMES, NO_MENU, PLAYERS, QUESTION, SCORES

from voicegame.games.bluff import views as bluff
from voicegame.games.bluff.rules.cards import Category
from voicegame.games.bluff.rules.player_view import PlayerView
from voicegame.games.registry import GAMES
from voicegame.games.yes_no import views as yes_no
from voicegame.games.yes_no.rules.setup import BOARDS
from voicegame.host import views
from voicegame.listening.events import Speaking
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones.phones import serving
from workshop.phone import hosted

ANN, BEN, CEM = (Player(name) for name in ("Ann", "Ben", "Cem"))
UNHURRIED = program_with(
    {"host.loop._LAST_CHANCE_S": 600, "tables.keyboard.CLOCK": "type(m.CLOCK)(race_s=600)"}
)
"""A typed line ends either wait."""
RACE = views.Asked("Ann", QUESTION, 1, 9, ("Ben",), race=True, typed=True)


@pytest.fixture
def phones():
    inbox = Inbox(phones=True)
    with serving(inbox, language.load("en"), GAMES, "127.0.0.1", 0, print) as served:
        served.let_guests_in()
        served.inbox = inbox
        yield served


def show(phones, *shown):
    for view in shown:
        phones.show(view)


def ben_at_a_game(pages, phones, size=(375, 553), *needs):
    show(phones, views.GameStarted("yes-no", (ANN, BEN)), views.Scores({"Ann": 0, "Ben": 0}, 5))
    page = pages.open(phones.invitation.link, size)
    for need in needs:
        page.get_by_role("checkbox", name=need).press("Space")
    press(page, "Ben")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ben")
    return page


@pytest.mark.parametrize(
    ("size", "in_view"), [((390, 844), "form"), ((375, 553), "form label")], ids=str
)
def test_a_phone_shows_a_picture_question_and_its_form(pages, phones, size, in_view, tmp_path):
    Image.new("RGB", (900, 900), "teal").save(picture := tmp_path / "picture.png")
    show(phones, views.GameStarted("bluff", (ANN, BEN, CEM), True))
    page = pages.open(phones.invitation.link, size)
    press(page, "Ben")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ben")
    kind = Category.PICTURE
    show(phones, bluff.RoundStarted("Ann", kind, "What is this?", str(picture), "A square.", "1"))
    phones.confide("Ben", bluff.RoundChanged(("Ben",), PlayerView((), (1,)), 1))
    page.wait_for_function("() => scrollY > 0")
    expect(page.get_by_role("heading", name="What is this?")).to_be_in_viewport(ratio=1)
    box, commands = (page.locator(part).bounding_box() for part in (in_view, "footer"))
    assert box["y"] + box["height"] <= commands["y"]


def test_a_latecomers_piece_moves_and_the_boards_marks_are_explained(pages, phones):
    def stand(**scores):
        show(phones, views.Scores(scores, 8), yes_no.Pieces(BOARDS["long"], scores, ""))

    screen = pages.open(phones.invitation.screen_link, TV)
    show(phones, views.GameStarted("yes-no", (ANN, BEN)))
    stand(Ann=3, Ben=1)
    expect(screen.locator(".piece")).to_have_count(2)
    show(phones, views.Reseated((ANN, BEN, CEM)))
    stand(Ann=3, Ben=1, Cem=1)
    expect(screen.locator(".piece")).to_have_count(3)
    anns_place = screen.locator(".piece").first.get_attribute("style")
    stand(Ann=5, Ben=1, Cem=3)
    expect(screen.locator(".piece").last).to_have_attribute("style", anns_place)
    expect(screen.locator(".legend")).to_contain_text("Ding space: may ring")


def test_a_full_table_shows_no_code_and_tells_a_seventh_person_so(pages, phones):
    screen = pages.open(phones.invitation.screen_link, TV)
    show(phones, views.GameStarted("yes-no", PLAYERS[:5]))
    expect(screen.locator(".code")).to_be_visible()
    show(phones, views.Reseated(PLAYERS), views.Scores(SCORES, 16))
    expect(screen.locator(".code")).to_have_count(0)
    show(phones, views.GameOver(NAMES[:1]))
    seventh = join_as(pages.open(phones.invitation.link), "Gil")
    show(phones, views.GameStarted("yes-no", PLAYERS))
    heading(seventh, "The table is full. Form a team!")


def test_the_bell_leaves_the_typed_answer_in_view_and_a_ring_out_of_time_is_told(pages, phones):
    page = ben_at_a_game(pages, phones)
    show(phones, RACE)
    press(page, "Ring!")
    expect(page.locator("footer .note")).to_have_text("Too early! Wait for the answer.")
    show(phones, Speaking(0, said := "well, on most days of the week I would say so " * 2))
    note = page.locator("footer .note")
    expect(note).to_contain_text(said.strip())
    expect(note).to_be_in_viewport(ratio=1)
    assert sum(note.bounding_box()[key] for key in ("y", "height")) <= bell_of(page)["y"]
    show(phones, views.Heard(said, "Ann"))
    expect(note).to_have_count(0)
    press(page, "Ring!")
    expect(note).to_have_text("Too late for that answer.")


def bell_of(page):
    return button(page, "Ring!").bounding_box()


def test_at_400_percent_text_is_four_times_as_large_and_the_bell_is_whole(pages, phones):
    page, size = ben_at_a_game(pages, phones, (320, 568)), "e => getComputedStyle(e).fontSize"
    show(phones, RACE)
    question = page.get_by_role("heading", name=QUESTION)
    before = question.evaluate(size)
    resize(page, 80, 142)
    assert question.evaluate(size) == before
    button(page, "Ring!").scroll_into_view_if_needed()
    expect(button(page, "Ring!")).to_be_in_viewport(ratio=0.99)
    assert button(page, "Ring!").evaluate("e => e.scrollHeight <= e.clientHeight")
    too_wide = "all => all.filter(e => e.getBoundingClientRect().right > 81).map(e => e.outerHTML)"
    assert page.locator("body *:not(#spoken *)").evaluate_all(too_wide) == []


def test_a_screen_reader_gets_a_level_score_an_outcome_and_every_caption(pages, phones):
    page = ben_at_a_game(pages, phones, (375, 553), "I cannot hear")
    told = page.locator("#spoken")
    expect(told).to_contain_text("Ann 0, Ben 0")
    lines = ["Too slow, Ann!", "One for Ben.", "Now Ben."]
    show(phones, views.Decided(views.Decision.CANCELLED), *map(views.Said, lines))
    for text in ("The ruling is cancelled.", *lines):
        expect(told).to_contain_text(text)


def test_not_me_asks_first_and_a_returning_player_is_welcomed(pages, phones):
    page = ben_at_a_game(pages, phones)
    press(page, "More", "Not me")
    heading(page, "Give up the name Ben on this phone?")
    press(page, "No")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ben")
    show(phones, views.Reseated((ANN,)))
    heading(page, "You're not in this game.")
    show(phones, NO_MENU, views.Lobby((), open=False))
    heading(page, "Welcome back, Ben!")


def test_an_unrung_foul_an_objection_and_a_pause(pages, tmp_path):
    (deck := tmp_path / "deck.txt").write_text("Hungry?\n")
    flags = [*TYPED, "--lang", "en", "--players", "Ann,Ben,Cem", "--bell", "race", "--deck", deck]
    with hosted(tmp_path, *flags, "--no-cunning", program=UNHURRIED) as game:
        screen, phone = pages.open(game.screen, TV), {}
        for name in ("Ann", "Ben", "Cem"):
            press(phone.setdefault(name, pages.open(game.link)), name)
        stage, first = screen.locator(".stage"), game.wait_for("question")["player"]
        answer(phone[first], "nope")
        expect(phone[game.wait_for("question")["may_ring"][0]].locator("footer")).to_contain_text(
            "nope"
        )
        game.type("pause")
        heading(screen, "Paused")
        expect(stage).to_contain_text(f"Nobody rang!{first} said “nope”")

        press(phone[first], "add a player", "go back")
        heading(phone[first], "Paused")
        press(phone[first], "continue")
        ringer = phone[game.wait_for("question", 2)["may_ring"][0]]
        expect(button(ringer, "Ring!")).to_be_visible()
        press(ringer, "objection")
        name = stage.get_by_text("decides.").inner_text().split()[0]
        expect(phone[name].locator(".ruling")).to_contain_text(f"{first} said “nope”")
        press(phone[name], "stands")
        expect(stage).to_contain_text("The ruling stands.")

        expect(button(ringer, "Ring!")).to_be_visible()
        ringer.keyboard.press("Space")
        expect(ringer.locator("footer .note")).to_contain_text("Too")
        assert [menu["menu"] for menu in game.events("menu")].count("objection") == 1


def test_a_solo_run_ends_on_its_record(pages, tmp_path):
    (deck := tmp_path / "deck.txt").write_text("Hungry?\n")
    flags = [*TYPED, "--lang", "en", "--players", "Ann", "--deck", deck]
    with hosted(tmp_path, *flags, program=UNHURRIED) as game:
        screen = pages.open(game.screen, TV)
        game.type("very\nyes")
        heading(screen, "You survived one card.")
        expect(screen.locator(".stage")).to_contain_text("That's a new record!")


def test_answers_keep_their_apostrophes_and_no_noun_is_in_lower_case(pages, tmp_path):
    (deck := tmp_path / "deck.txt").write_text("Was?\nWahrheit: Hans' Käse\nLüge: Wie geht's\n")
    flags = ["bluff", *TYPED, "--lang", "de", "--players", "Ann", "--deck", deck]
    with hosted(tmp_path, *flags) as game:
        texts = pages.open(game.screen, TV).locator(".answers .text")
        expect(texts).to_have_count(2)
        assert sorted(texts.all_inner_texts()) == ["HANS' KÄSE", "WIE GEHT'S"]
