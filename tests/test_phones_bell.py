"""The bell on a phone, in Chromium against the real program."""

import pytest
from browser import answer, button, press
from parts import TYPED, program_with
from playwright.sync_api import expect

from workshop.phone import hosted

RACE = ["--lang", "en", "--bell", "race", "--seed", 1, "--no-cunning"]
LONG_RACE = program_with({"tables.keyboard.CLOCK": "type(m.CLOCK)(race_s=600)"})
"""A typed line ends it."""


@pytest.mark.parametrize("tapped", ["pause", "objection"])
def test_a_tap_just_after_a_foul_erases_neither_the_foul_nor_the_ring(pages, tmp_path, tapped):
    flags = [*TYPED, *RACE, "--players", "Ann,Ben,Cem"]
    with hosted(tmp_path, *flags, program=LONG_RACE) as game:
        asked = game.wait_for("question")
        answerer, ringer = pages.open(game.link), pages.open(game.link)
        press(answerer, asked["player"])
        press(ringer, scorer := asked["may_ring"][-1])
        answer(answerer, "Yes, I do")
        expect(ringer.locator(".question")).to_contain_text("Yes, I do")
        while not game.events("ring"):
            ringer.keyboard.press("Space")
        press(answerer, tapped)
        answerer.wait_for_timeout(100)
        game.type("")
        assert game.wait_for("score", 2)["scores"][scorer] == 1
        assert game.wait_for("menu")["menu"] == tapped
        assert game.events("ruling")[0]["rung"]


def test_scrolling_over_the_bell_does_not_ring_it(browser, tmp_path):
    with hosted(tmp_path, *TYPED, *RACE, "--players", "Ann,Ben,Cem") as game:
        page = browser.new_page(viewport={"width": 320, "height": 480}, has_touch=True)
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
        page.goto(game.link)
        press(page, game.wait_for("question")["may_ring"][-1])
        button(page, "Ring!").tap(trial=True)
        box = button(page, "Ring!").bounding_box()
        touch = page.context.new_cdp_session(page)
        for kind, up in [("Start", 0), ("Move", 30), ("Move", 60), ("Move", 90)]:
            point = {"x": 160, "y": box["y"] + 40 - up}
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_function("() => scrollY > 0")
        assert not [text for text in sent if "ring" in text]
        while not [text for text in sent if "ring" in text]:
            button(page, "Ring!").tap()
        page.close()
