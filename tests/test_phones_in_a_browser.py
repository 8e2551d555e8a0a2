"""Four phones and the big screen in Chromium, against the real program on loopback."""

import json
from types import SimpleNamespace

import pytest
from browser import TV, Room, button, press
from parts import ROOT, TYPED, WITH_RIDDLES, program_with
from PIL import Image
from playwright.sync_api import expect

from voicegame.tables.phones import limits
from workshop.phone import hosted

NAMES = ["Ann", "Ben", "<b>Cem</b>", "Dana"]
BLUFFS = [
    "a knitted anchor",
    "a tired trumpet",
    "<img src=x onerror=alert(1)>",
    "a square raindrop",
]
DECK = """game = "bluff"
[[cards]]
picture = "grandmas-teapot.jpg"
description = "Round and blue."
[[cards.questions]]
truth = "A teapot"
lies = ["A moon", "A hat", "A whale"]
reveal = "It whistles."
"""
SECRETS = ["whistles", "grandmas", "holiday camera", "a moon", "a hat", "a whale"]

UNHURRIED = program_with(
    {"cli.seating._TO_READ_S": 600, "tables.keyboard.CLOCK": "type(m.CLOCK)(race_s=600)"}
)
"""A typed line ends either wait."""


@pytest.fixture(scope="module")
def room(browser):
    return Room(browser)


def join(room, game):
    screen = room.open(game.screen, TV)
    expect(screen.get_by_text(f"{game.code[:3]} {game.code[3:]}")).to_be_visible()
    phones = [room.open(game.origin), *(room.open(game.link) for _ in NAMES[1:])]
    phones[0].get_by_label("The game's number").fill("1")
    press(phones[0], "Go in")
    expect(phones[0].locator(".note")).to_contain_text("wrong")
    room.audit(phones[0], "code")
    phones[0].get_by_label("The game's number").fill(game.code)
    phones[0].keyboard.press("Enter")
    for page, name in zip(phones, NAMES, strict=True):
        page.get_by_label("Your name").fill(name)
        if name == "Ann":
            room.audit(page, "name")
        press(page, "Join")
        expect(screen.get_by_role("list", name="Players")).to_contain_text(name)
    room.audit(screen, "lobby")
    room.audit(phones[0], "menu")
    press(phones[0], "start")
    return screen, phones


@pytest.fixture(scope="module")
def bluff(room, tmp_path_factory):
    """Each round, one player finds the truth, and two others fall for that player's bluff."""
    folder = tmp_path_factory.mktemp("bluff")
    (folder / "deck.toml").write_text(DECK)
    exif = Image.Exif()
    exif[270] = "holiday camera"
    Image.new("RGB", (300, 200), "navy").save(folder / "grandmas-teapot.jpg", exif=exif)
    flags = ["bluff", *TYPED, "--lang", "en", "--deck", folder / "deck.toml", "--to", 12]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEGAME_HOME", str(folder))
        with hosted(folder, *flags, program=UNHURRIED) as game:
            screen, phones = join(room, game)
            played = SimpleNamespace(game=game, screen=screen, phones=phones, secret=[])
            number = 0
            while max(game.wait_for("score", number + 1)["scores"].values()) < 12:
                number += 1
                play_a_round(room, played, number)
            for page in (screen, phones[0]):
                expect(page.locator(".winners")).to_be_visible()
                room.audit(page, "winner")
            press(phones[1], "quit")
            press(phones[1], "yes")
            assert game.process.wait(10) == 0
    return played


def play_a_round(room, played, number):
    game, screen, first = played.game, played.screen, number == 1
    chef = NAMES.index(game.wait_for("round", number)["chef"])
    played.hero = (chef - 1) % 4 if first else played.hero
    seats = sorted({0, 1, 2, 3} - {chef}, key=lambda seat: seat != played.hero)
    pages = [played.phones[seat] for seat in seats]
    for seat, page in zip(seats, pages, strict=True):
        page.get_by_label("Invent an answer").fill(BLUFFS[seat])
    if first:
        played.picture = screen.request.get(
            game.origin + screen.locator(".mystery").get_attribute("src")
        ).body()
        pages[1].reload()
        played.after_reload = (
            pages[1].get_by_label("Invent an answer").input_value(),
            BLUFFS[seats[1]],
        )
        pages[0].get_by_label("Invent an answer").fill("The TEAPOT!")
        press(pages[0], "Hand it in")
        expect(pages[0].locator(".note")).to_contain_text("that's the truth")
        room.audit(pages[0], "writing")
        room.audit(screen, "question")
        pages[0].get_by_label("Invent an answer").fill(BLUFFS[seats[0]])
    for page in pages:
        press(page, "Hand it in")
    answers = game.wait_for("answers", number)["answers"]
    expect(pages[0].get_by_role("radio", disabled=True)).to_have_count(1)
    believed = pages[0].get_by_role("radio", disabled=True).get_attribute("value")
    if first:
        room.audit(pages[0], "voting")
        room.audit(screen, "answers")
        press(pages[2], "High contrast")
        room.audit(pages[2], "voting in high contrast")
    for page in pages:
        place = answers.index("a teapot") if page is pages[0] else int(believed)
        page.get_by_role("radio").nth(place).press("Space")
        if page is pages[-1] and first:
            room.audit(pages[0], "waiting")
            played.secret = [list(p.frames_received) for p in (*played.phones, screen)]
            played.seats, played.answers, played.believed = seats, answers, int(believed)
        press(page, "Vote")
    if first:
        expect(screen.locator(".truth")).to_contain_text(f"Chosen by {NAMES[seats[0]]}")
        room.audit(screen, "reveal")
        room.audit(pages[0], "reveal")
    game.type("")
    if first:
        expect(screen.get_by_text("Last time")).to_contain_text("a teapot")


def test_four_phones_and_the_big_screen_play_a_whole_game_of_bluff(bluff):
    scores = [event["scores"] for event in bluff.game.events("score")]
    assert list(scores[0]) == NAMES
    assert sorted(scores[1].values()) == [0, 0, 0, 7]
    assert sorted(scores[-1].values()) == [0, 0, 0, 14]
    (winner,) = bluff.game.events("game_over")[0]["winners"]
    assert scores[-1][winner] == 14


def test_a_phone_that_reloads_keeps_its_seat_and_its_half_written_bluff(bluff):
    shown, written = bluff.after_reload
    assert shown == written


def test_no_traffic_holds_a_secret_before_the_reveal(bluff):
    words = ["knitted", "trumpet", "onerror", "raindrop"]
    for seat, frames in enumerate(bluff.secret):
        states = [state for state in map(json.loads, frames) if state.get("round")]
        assert any(state["round"]["answers"] for state in states)
        assert not [secret for secret in SECRETS if secret in "".join(frames).lower()]
        for state in states:
            me = state.pop("me") or {}
            public, answers = json.dumps(state), state["round"]["answers"]
            assert all(answer.keys() == {"text"} for answer in answers)
            if answers:  # As answers and as captions, and all alike.
                assert {public.count(text) for text in bluff.answers} <= {1, 2}
            else:
                assert not [word for word in ["teapot", *words] if word in public]
            assert [word for word in words if word in json.dumps(me)] in (
                [],
                words[seat : seat + 1],
            )
            assert "teapot" not in json.dumps(me)
            assert bool(me.get("note")) <= (seat == bluff.seats[0])
            votes = {
                bluff.seats[0]: bluff.answers.index("a teapot"),
                bluff.seats[1]: bluff.believed,
            }
            assert me.get("vote") in (None, votes.get(seat))


def test_all_that_is_loaded_is_ours_and_gives_nothing_away(bluff):
    assert bluff.picture.startswith(b"\xff\xd8")
    assert b"holiday" not in bluff.picture
    for page in (*bluff.phones, bluff.screen):
        assert page.responses
        for response in page.responses:
            assert response.url.startswith(bluff.game.origin)
            assert "default-src 'none'" in response.headers["content-security-policy"]
            assert "teapot" not in response.url + str(response.headers)


@pytest.fixture(scope="module")
def race(room, tmp_path_factory):
    folder = tmp_path_factory.mktemp("race")
    flags = [*TYPED, "--lang", "de", "--players", "Ann,Ben,Cem,Dana", "--bell", "race", "--to", 1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOICEGAME_HOME", str(folder))
        with hosted(folder, *flags, program=UNHURRIED) as game:
            screen = room.open(game.screen, TV)
            phones = {name: room.open(game.link) for name in ("Ann", "Ben", "Cem", "Dana")}
            expect(phones["Ann"].get_by_role("button", name="Dana")).to_be_visible()
            room.audit(phones["Ann"], "seats")
            for name, page in phones.items():
                press(page, name)
            asked = game.wait_for("question")
            *_, second, first = asked["may_ring"]
            for part in (
                button(phones[first], "Klingeln!"),
                phones[first].locator(".scores"),
                phones[first].get_by_role("heading", name=asked["text"]),
            ):
                expect(part).to_be_in_viewport(ratio=1)
            expect(
                phones[asked["player"]].get_by_role("heading", name=asked["text"])
            ).to_be_visible()
            for page, view in (
                (phones[first], "bell"),
                (phones[asked["player"]], "answering"),
                (screen, "card"),
            ):
                room.audit(page, view)
            game.type("ja")
            while not game.events("ring"):
                button(phones[first], "Klingeln!").click()
            screen.wait_for_timeout(100 + 1000 * limits.OLDEST_TAP_S)
            phones[second].keyboard.press("Space")
            count = 1
            while game.wait_for("ring", count) == game.events("ring")[0]:
                count += 1
            game.type("")
            expect(screen.get_by_role("heading", name=f"{first} gewinnt!")).to_be_visible()
            for page in (screen, *phones.values()):
                expect(page.locator(".ruling")).to_contain_text(f"„ja“Ein Punkt für {first}")
            return SimpleNamespace(game=game, first=first)


def test_the_first_of_two_phones_wins_a_bell_race(race):
    assert len({event["seat"] for event in race.game.events("ring")}) == 2
    assert race.game.events("game_over")[0]["winners"] == [race.first]


def test_a_third_game_is_shown_on_a_phone_and_played_from_it(room, tmp_path):
    flags = ["riddles", *TYPED, "--lang", "en", "--players", "Ann,Ben"]
    with hosted(tmp_path, *flags, program=WITH_RIDDLES, cwd=ROOT) as game:
        screen, ann = room.open(game.screen, TV), room.open(game.link)
        press(ann, "Ann")
        expect(ann.get_by_role("heading", name="What is striped and buzzes?")).to_be_visible()
        ann.get_by_label("Your guess").fill("a bee")
        ann.keyboard.press("Enter")
        expect(screen.get_by_text("Ann has solved one.")).to_be_visible()
        assert game.wait_for("score", 2)["scores"] == {"Ann": 1, "Ben": 0}


def test_a_third_language_is_shown_on_a_phone(room, with_polish, tmp_path):
    with hosted(tmp_path, *TYPED, "--lang", "pl", "--players", "Ala,Jan", cwd=with_polish) as game:
        ala = room.open(game.link)
        expect(ala.get_by_role("heading", name="Kim jesteś?")).to_be_visible()
        press(ala, "Ala")
        expect(ala.get_by_role("heading", name="Lubisz ser?")).to_be_visible()
        expect(ala.get_by_role("button", name="pauza")).to_be_visible()


def test_no_view_has_a_fault_for_axe_or_at_400_percent_and_markup_stays_text(room, bluff, race):
    assert len(room.views) > 12
    assert room.faults == []
    assert bluff.screen.locator("main b", has_text="Cem").count() == 0
