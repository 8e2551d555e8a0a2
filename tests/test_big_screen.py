"""The pages at their worst, in Chromium. The views go straight to the server."""

import os
import re
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from browser import BROKEN_WORDS, TV, heading, hold_each_moment, press
from parts import ROOT, TYPED, needs
from PIL import Image
from playwright.sync_api import expect
from screens import ANSWERS, NAMES, PLAYERS, QUESTION, all_moments

from voicegame.games.registry import GAMES
from voicegame.host import views
from voicegame.listening.events import Listening
from voicegame.locales import language
from voicegame.rules.players import LONGEST_NAME
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones import network
from voicegame.tables.phones.phones import serving
from workshop.phone import hosted

SIZES = [TV, (1024, 768), (820, 1180)]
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
SIZES_OF = """(what) => [...new Set([...document.querySelectorAll(what)].map(
  (text) => parseFloat(getComputedStyle(text).fontSize)))]"""
PICTURES_HEIGHT = """() => {
  const img = document.querySelector(".mystery");
  return Math.min(img.clientHeight, img.clientWidth * img.naturalHeight / img.naturalWidth);
}"""


@pytest.fixture
def phones():
    with serving(Inbox(phones=True), language.load("en"), GAMES, "127.0.0.1", 0, print) as served:
        served.let_guests_in()
        yield served


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_moment_on_the_big_screen_scrolls_or_clips(pages, phones, size, tmp_path):
    assert max(map(len, NAMES)) == LONGEST_NAME and {len(text) for text in ANSWERS} == {80}
    Image.new("RGB", (1200, 900), "teal").save(picture := tmp_path / "picture.png")
    screen = pages.open(phones.invitation.screen_link, size, before=hold_each_moment)
    screen.emulate_media(reduced_motion="reduce")
    faults = []
    for name, shown, words in all_moments(str(picture)):
        for view in shown:
            phones.show(view)
        phones.show(views.Said(mark := f"This is the {name}."))
        expect(screen.locator(".captions").get_by_text(mark)).to_be_in_viewport(ratio=1)
        expect(screen.locator(".stage")).to_contain_text(words)
        screen.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
        screen.evaluate("new Promise(requestAnimationFrame)")
        if folder := os.environ.get("SCREENSHOTS"):
            screen.screenshot(path=Path(folder, f"{size[0]} {name}.png"))
        wrong = screen.evaluate(MISFITS) + screen.evaluate(BROKEN_WORDS)
        if size == TV:
            names, answers = (
                screen.evaluate(SIZES_OF, what) for what in (".name, .tag", ".answers .text")
            )
            wrong += [names] * (len(names) > 1 or min(names, default=99) < 24)
            wrong += [answers] * (min(answers, default=99) < (24 if "reveal" in name else 32))
            if name.startswith("picture"):
                wrong += ["a small picture"] * (screen.evaluate(PICTURES_HEIGHT) < TV[1] / 2)
            wrong += screen.evaluate("document.getAnimations().map(a => a.animationName)")
            pages.audit(screen, name)
        faults += [(name, fault) for fault in wrong]
    assert faults == []


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_invitation_has_its_height_before_its_image_has_come(pages, phones, size):
    screen = pages.open(phones.invitation.screen_link, size)
    image = screen.locator(".invitation img")
    expect(image).to_have_js_property("complete", True)
    before, after = image.evaluate("""(image) => {
      const height = image.clientHeight;
      image.alt = "";
      image.removeAttribute("src");
      return [height, image.clientHeight];
    }""")
    assert before == after > 100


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
