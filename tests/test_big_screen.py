"""The pages at their worst, in Chromium. The views go straight to the server."""

import os
import re
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from browser import BROKEN_WORDS, TV, heading, press
from parts import ROOT, TYPED, needs
from PIL import Image
from playwright.sync_api import expect

from voicegame.games.bluff import views as bluff
from voicegame.games.bluff.rules import board
from voicegame.games.bluff.rules.cards import Category
from voicegame.games.bluff.rules.player_view import PlayerView
from voicegame.games.registry import GAMES
from voicegame.games.yes_no import views as yes_no
from voicegame.games.yes_no.rules.setup import BOARDS
from voicegame.host import views
from voicegame.listening.events import Listening, Speaking
from voicegame.locales import language
from voicegame.rules.fouls import Verdict
from voicegame.rules.players import Player
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones import network
from voicegame.tables.phones.phones import serving
from workshop.phone import hosted

SIZES = [TV, (1280, 720), (1024, 768), (820, 1180)]
NAMES = tuple(
    f"{start}ximiliane-Wolfgang"[:20].replace("-", "m")
    for start in ("Ma", "Wa", "Ha", "Da", "Ba", "Na")
)
PLAYERS = tuple(map(Player, NAMES))
BLUFF = "a wooden hammer with which women would whack warm mammoth marmalade on wednesday"
ANSWERS = tuple(f"{letter}{BLUFF[1:]}" for letter in "abcdefg")
QUESTION = "What did the town council of a small harbour town forbid on its bridges in 1907?"
MISFITS = """() => {
  const wrong = [], root = document.documentElement;
  if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) wrong.push("it scrolls");
  const within = (inner, outer) => inner.top >= outer.top - 2 && inner.bottom <= outer.bottom + 2
    && inner.left >= outer.left - 2 && inner.right <= outer.right + 2;
  for (const part of document.querySelectorAll("main *, footer *")) {
    const box = part.getBoundingClientRect(), frame = part.closest(".frame") || root;
    if (part.closest("svg") || !box.height) continue;
    if (!within(box, frame.getBoundingClientRect())) wrong.push(`${part.className} is clipped`);
    const over = part.clientWidth && part.scrollWidth - part.clientWidth;
    if (over > 1) wrong.push(`${part.className} overflows`);
  }
  return wrong;
}"""
SMALLEST_ANSWER = """() => Math.min(99, ...[...document.querySelectorAll(".answers .text")].map(
  (text) => parseFloat(getComputedStyle(text).fontSize)))"""


@pytest.fixture
def phones():
    with serving(Inbox(phones=True), language.load("en"), GAMES, "127.0.0.1", 0, print) as served:
        served.let_guests_in()
        yield served


def scenes(picture):
    """Each has its name, its views, and words that must be on the stage."""
    scores = dict(zip(NAMES, range(10, 16), strict=True))
    yield "lobby", [views.Lobby(PLAYERS), views.Said(QUESTION * 3)], "Join in"
    start = [views.GameStarted("bluff", PLAYERS, True), views.Scores(scores, 48)]
    start.append(bluff.Pieces(board.lay_out(board.LENGTHS["long"]), scores, {}))
    yield "title", start, "The bluffing game"
    for kind, path in ((Category.BLUE, ""), (Category.PICTURE, picture)):
        round_ = bluff.RoundStarted(NAMES[0], kind, QUESTION, path, QUESTION * 2 if path else "")
        waiting = bluff.RoundChanged(NAMES, PlayerView((), ()))
        yield f"{kind}", [round_, waiting, views.Said(QUESTION)], "Waiting for"
        yield f"{kind} answers", [bluff.Lettered(ANSWERS), *map(views.Said, ANSWERS)], ANSWERS[6]
        reveal = [bluff.Revealed(n, False, (NAMES[n],), (NAMES[n - 1],), NAMES) for n in range(6)]
        yield f"{kind} reveal", [*reveal, bluff.Revealed(6, True, (), (), ())], "The truth"
    wide = tuple(f"{letter}{' mwmwmwmwm' * 8}"[:80] for letter in "abcdefg")
    yield "wide reveal", [bluff.Lettered(wide)], wide[6]
    yield "pause", [views.Offered("pause", ("continue",))], "Paused"
    yield "objection", [views.Offered("objection", ("stands",), NAMES[1])], f"{NAMES[1]} decides"
    awards = [views.Awarded("", name, f"{name} has fooled the others 12 times.") for name in NAMES]
    yield "finale", [views.Offered("", ()), views.Won(NAMES), *awards[:4]], "fooled the others"
    start = [views.GameStarted("yes-no", PLAYERS), views.Scores(scores, 16)]
    start.append(yes_no.Pieces(BOARDS["long"], scores, ""))
    ruled = yes_no.Ruled(
        NAMES[0], "oh yeah", Verdict.WORD, "ding", False, "yeah", NAMES[1:3], NAMES[3:]
    )
    yield "ruling", [*start, ruled], "said “yeah”"
    asked = views.Asked(NAMES[1], QUESTION, 1, 9, NAMES[2:], True, "absolutely")
    yield "question", [asked, Speaking(0, BLUFF), views.Meters(0, 2.5, 3)], "3 s"


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_view_of_the_big_screen_scrolls_or_clips(pages, phones, size, tmp_path):
    assert {len(text) for text in NAMES} == {20} and {len(text) for text in ANSWERS} == {80}
    Image.new("RGB", (900, 900), "navy").save(picture := tmp_path / "picture.png")
    screen = pages.open(phones.invitation.screen_link, size)
    screen.emulate_media(reduced_motion="reduce")
    for name, shown, words in scenes(str(picture)):
        for view in shown:
            phones.show(view)
        phones.show(views.Said(mark := f"This is the {name}."))
        expect(screen.get_by_text(mark)).to_be_in_viewport(ratio=1)
        expect(screen.locator(".stage")).to_contain_text(words)
        screen.wait_for_function("() => [...document.images].every((image) => image.complete)")
        screen.evaluate("new Promise(requestAnimationFrame)")
        if folder := os.environ.get("SCREENSHOTS"):
            screen.screenshot(path=Path(folder, f"{size[0]} {name}.png"))
        assert (name, screen.evaluate(MISFITS) + screen.evaluate(BROKEN_WORDS)) == (name, [])
        if size == TV:
            assert screen.evaluate(SMALLEST_ANSWER) >= 32
            if name in ("pause", "ruling", "question", "picture reveal"):
                pages.audit(screen, name)


def test_a_phone_shows_the_cue_and_the_clock_and_keeps_long_names_whole(pages, phones):
    phones.show(views.GameStarted("yes-no", PLAYERS))
    phones.show(views.Scores(dict.fromkeys(NAMES, 10), 16))
    phones.show(views.Asked(NAMES[0], QUESTION, 1, 9))
    page = pages.open(phones.invitation.link, (320, 568))
    press(page, NAMES[0])
    expect(page.locator(".cue")).to_have_text("This one is for you.")
    phones.show(Listening(0))
    phones.show(views.Meters(0, 2.2, 3))
    expect(page.locator(".cue")).to_have_text("Your turn!")
    expect(page.get_by_role("timer")).to_have_text("3 s")
    phones.show(views.Meters(0, 0.9, 3))
    expect(page.get_by_role("timer")).to_have_text("1 s")
    pages.audit(page, "clock")
    phones.show(views.Meters(0, None, 3))
    expect(page.get_by_role("timer")).to_have_count(0)
    press(page, "High contrast", "More")
    pages.audit(page, "more")


def test_without_a_wake_lock_a_video_keeps_the_screen_on(pages, phones):
    plain_http = "delete Navigator.prototype.wakeLock"
    page = pages.open(phones.invitation.link, before=lambda page: page.add_init_script(plain_http))
    heading(page, "Your name")
    video = page.locator("video")
    expect(video).to_have_js_property("videoWidth", 2)
    expect(video).to_have_js_property("paused", False)
    expect(video).to_be_in_viewport(ratio=1)
    pages.audit(page, "awake")
    phones.close()
    expect(video).to_have_js_property("paused", True)
    phones.close = lambda: None


def test_a_caption_shows_the_address_as_it_is_written(pages, tmp_path):
    with hosted(tmp_path, *TYPED, "--lang", "en") as game:
        said = pages.open(game.screen, TV).get_by_role("list", name="What was said")
        expect(said).to_contain_text(f"go to {game.origin.removeprefix('http://')}. ")
        expect(said).to_contain_text(game.code)


NEWER_THAN_69 = {
    ".js": r"replaceAll|fromEntries|\.at\(|findLast|matchAll|allSettled|structuredClone|globalThis"
    r"|replaceChildren|requestSubmit|queueMicrotask|hasOwn\(|toSorted|toReversed|\.getAnimations",
    ".css": r":has\(|:is\(|:where\(|(?<![a-z])(min|max|clamp)\(|\d[dsl]v[hw]|anywhere|@container"
    r"|[{;] *(inset|scale|rotate|translate|aspect-ratio|(margin|padding)-(inline|block)):"
    r"|no-preference|display: flex[^}]*gap|justify-content: (start|end)",
}


def test_the_pages_keep_to_what_chromium_69_knows():
    files = [path for kind in NEWER_THAN_69 for path in (ROOT / "voicegame").rglob(f"*{kind}")]
    assert len(files) > 15
    for path in files:
        assert not re.search(NEWER_THAN_69[path.suffix], path.read_text("utf-8")), path
    scripts = [path for path in files if path.suffix == ".js"]
    parser = [needs("npm"), "exec", "--yes", "--", "acorn@8.15.0", "--ecma2019", "--module"]
    subprocess.run([*parser, "--silent", *scripts], check=True)


@pytest.mark.parametrize(
    ("routed", "first"),
    [("10.0.0.7", "10.0.0.7"), ("100.64.0.9", "192.168.56.1"), ("", "192.168.56.1")],
)
def test_the_address_with_the_default_route_comes_first(monkeypatch, routed, first):
    """Windows calls a virtual machine's adapter as it calls any other."""
    known = {"Ethernet 2": "192.168.56.1", "Wi-Fi": "10.0.0.7", "tun0": "100.64.0.9"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in known.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(known, SimpleNamespace(isup=True))
    )
    monkeypatch.setattr(network, "_with_the_default_route", lambda: routed)
    found = network.addresses_of(SimpleNamespace(getsockname=lambda: ("0.0.0.0", 80)), pytest.fail)
    assert found[0] == f"{first}:80"
    assert sorted(found) == sorted(f"{address}:80" for address in known.values())
