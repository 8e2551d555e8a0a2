"""Chromium, for the tests of the phones and the big screen."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from parts import needs
from playwright.sync_api import expect, sync_playwright

from voicegame import folders

AXE = "axe-core@4.14.1"
AXE_SHA512 = (
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
)
_A_MICROPHONE_THAT_BEEPS = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
PHONE, TV, ZOOMED = (390, 844), (1920, 1080), (320, 256)
BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, range = document.createRange();
    if (text.parentElement.closest(".unseen, textarea")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}{2,20}/gu)) {
      range.setStart(text, index + 1);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""

expect.set_options(timeout=20_000)


@cache
def axe():
    folder = folders.spoken_lines().with_name("test-models")
    packed = folder / f"{AXE.replace('@', '-')}.tgz"
    if not packed.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as own:
            subprocess.run([needs("npm"), "pack", "--silent", AXE], cwd=own, check=True)
            Path(own, packed.name).replace(packed)
    assert hashlib.sha512(packed.read_bytes()).digest() == base64.b64decode(AXE_SHA512)
    with tarfile.open(packed) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def resize(page, width, height):
    """And waits for the frame in which the page has made itself fit."""
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function("width => innerWidth === width", arg=width)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


class Room:
    """Opens pages, and keeps all that they receive and all that is wrong with them."""

    def __init__(self, browser):
        self._browser = browser
        self.faults, self.views, self._pages = [], [], []

    def open(self, url, size=PHONE, before=lambda page: None):
        page = self._browser.new_page(
            viewport={"width": size[0], "height": size[1]}, ignore_https_errors=True
        )
        page.frames_received, page.responses = [], []
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: page.frames_received.append(f))
        )
        page.on("response", lambda response: page.responses.append(response))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self.faults.append("a script was run"))
        page.on("console", lambda m: "Security" in m.text and self.faults.append(m.text))
        self._pages.append(page)
        before(page)
        page.goto(url)
        return page

    def close(self):
        for page in self._pages:
            page.close()

    def audit(self, page, view):
        self.views.append(view)
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe())
        page.evaluate("Promise.all(document.getAnimations().map(a => a.finished.catch(() => 0)))")
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
        found = page.evaluate("tags => axe.run({runOnly: tags, preload: false})", tags)
        self.faults += [(view, v["id"], v["nodes"][0]["html"]) for v in found["violations"]]
        size = page.viewport_size
        resize(page, *ZOOMED)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            self.faults.append((view, "scrolls sideways at 400%"))
        self.faults += [(view, "breaks at 400%", word) for word in page.evaluate(BROKEN_WORDS)]
        resize(page, **size)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        # The shell opens a page in a third of the time.
        program = shutil.which("chromium-headless-shell") or needs("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=_A_MICROPHONE_THAT_BEEPS)
        yield browser
        browser.close()


def hold_each_moment(page):
    """The seconds for which one has the big screen never pass, however slow the machine is."""
    page.route(
        "**/moments.js",
        lambda route: route.fulfill(
            response=(sent := route.fetch()), body=sent.text().replace("}, forMs)", "}, 1e9)")
        ),
    )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    """By keyboard, since a finger must wait a moment on each new screen."""
    for name in names:
        expect(button(page, name)).to_be_enabled()
        button(page, name).press("Enter")


def heading(page, name):
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def join_as(page, name, *needs):
    for need in needs:
        page.get_by_role("checkbox", name=need).press("Space")
    page.get_by_role("textbox", name="Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)
    return page


def answer(page, text):
    page.get_by_role("textbox", name="Your answer").fill(text)
    page.keyboard.press("Enter")
