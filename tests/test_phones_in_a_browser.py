"""Four phones and the big screen in Chromium, against the real program on loopback."""

import base64
import hashlib
import json
import subprocess
import tarfile
from types import SimpleNamespace

import pytest
from parts import ROOT, TYPED, WITH_RIDDLES, needs, program_with
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from benchmarks.phone import hosted
from voicegame import folders
from voicegame.tables.phones import limits

AXE = "axe-core@4.14.1"
AXE_SHA512 = (
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
)
NAMES = ["Ann", "Ben", "<b>Cem</b>", "Dana"]
BLUFFS = [
    "a knitted anchor",
    "a tired trumpet",
    "<img src=x onerror=alert(1)>",
    "a square raindrop",
]
PHONE, TV, ZOOMED = (390, 844), (1920, 1080), (320, 256)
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

UNHURRIED = program_with({"cli.seating._TO_READ_S": 600, "tables.keyboard.RACE_S": 600})
"""A typed line ends either wait."""

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def axe():
    cache = folders.spoken_lines().with_name("test-models")
    packed = cache / f"{AXE.replace('@', '-')}.tgz"
    if not packed.exists():
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run([needs("npm"), "pack", "--silent", AXE], cwd=cache, check=True)
    assert hashlib.sha512(packed.read_bytes()).digest() == base64.b64decode(AXE_SHA512)
    with tarfile.open(packed) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


class Room:
    """Opens pages, and keeps all that they receive and all that is wrong with them."""

    def __init__(self, browser, axe):
        self._browser, self._axe = browser, axe
        self.faults, self.views = [], []

    def open(self, url, size=PHONE):
        page = self._browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.frames_received, page.responses = [], []
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: page.frames_received.append(f))
        )
        page.on("response", lambda response: page.responses.append(response))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self.faults.append("a script was run"))
        page.on("console", lambda m: "Security" in m.text and self.faults.append(m.text))
        page.goto(url)
        return page

    def audit(self, page, view):
        self.views.append(view)
        if not page.evaluate("'axe' in window"):
            page.evaluate(self._axe)
        page.evaluate("Promise.all(document.getAnimations().map(a => a.finished.catch(() => 0)))")
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
        found = page.evaluate("tags => axe.run({runOnly: tags, preload: false})", tags)
        self.faults += [(view, v["id"], v["nodes"][0]["html"]) for v in found["violations"]]
        size = page.viewport_size
        page.set_viewport_size({"width": ZOOMED[0], "height": ZOOMED[1]})
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            self.faults.append((view, "scrolls sideways at 400%"))
        page.set_viewport_size(size)


@pytest.fixture(scope="module")
def room(axe):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs("chromium"))
        yield Room(browser, axe)
        browser.close()


def press(page, name):
    page.get_by_role("button", name=name).click()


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
            game.origin + screen.locator(".question img").get_attribute("src")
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
        page.get_by_role("radio").nth(place).check()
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
            bell = phones[first].get_by_role("button", name="Klingeln!").bounding_box()
            expect(
                phones[asked["player"]].get_by_role("heading", name=asked["text"])
            ).to_be_visible()
            for page, view in (
                (phones[first], "bell"),
                (phones[asked["player"]], "answering"),
                (screen, "card"),
            ):
                room.audit(page, view)
            phones[second].get_by_role("button", name="Klingeln!").focus()
            game.type("ja")
            while not game.events("ring"):
                phones[first].mouse.click(PHONE[0] / 2, PHONE[1] / 2)
            screen.wait_for_timeout(100 + 1000 * limits.OLDEST_TAP_S)
            phones[second].keyboard.press("Enter")
            count = 1
            while game.wait_for("ring", count) == game.events("ring")[0]:
                count += 1
            game.type("")
            expect(screen.get_by_role("heading", name=f"{first} gewinnt!")).to_be_visible()
            return SimpleNamespace(game=game, first=first, bell=bell)


def test_the_first_of_two_phones_wins_a_bell_race(race):
    assert len({event["seat"] for event in race.game.events("ring")}) == 2
    assert race.game.events("game_over")[0]["winners"] == [race.first]
    assert race.bell["width"] * race.bell["height"] > 0.7 * PHONE[0] * PHONE[1]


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
