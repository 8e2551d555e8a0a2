"""Every button is tapped twice. The page's clock stands still, so load changes nothing."""

from browser import button
from parts import TYPED, program_with
from playwright.sync_api import expect

from workshop.phone import hosted

DECK = "".join(f"What is {n}?\nTruth: A knot\nLies: A bell; A hat; A moon\n\n" for n in "XYZ")
COUNT_TAPS = """
  window.acted = [];
  addEventListener("click", ({ target, detail }) => {
    const control = target.closest("button, label");
    if (control && detail) acted.push(control.textContent);
  });
"""
WITHIN_REACH = """() => [...document.querySelectorAll("button:not(#bell)")]
  .filter((each) => getComputedStyle(each).pointerEvents !== "none")
  .map((each) => each.textContent)"""
BETWEEN_TAPS_MS = 400


class Finger:
    def __init__(self, pages, url):
        def prepare(page):
            page.add_init_script(COUNT_TAPS)
            page.clock.install(time=0)
            page.clock.pause_at(1000)

        self.page = pages.open(url, before=prepare)
        self.seen, self.tapped = set(), set()

    def twice(self, name, then):
        """The second tap comes when `then` is showing: on the next screen, at the same spot."""
        page, target = self.page, button(self.page, name)
        expect(target).to_be_enabled()
        self.seen |= set(page.get_by_role("button").all_text_contents())
        self.tapped.add(target.text_content())
        page.evaluate("acted.length = 0")
        while not page.evaluate("acted.length"):  # News from the game may have moved it.
            page.clock.run_for(500)
            spot = target.evaluate("""(it) => {
              it.scrollIntoView({ block: "center" });
              const box = it.getBoundingClientRect();
              return [box.x + box.width / 2, box.y + box.height / 2];
            }""")
            page.mouse.click(*spot)
        expect(then if not isinstance(then, str) else page.get_by_text(then).first).to_be_visible()
        page.clock.run_for(BETWEEN_TAPS_MS)
        assert (name, page.evaluate(WITHIN_REACH)) == (name, [])
        page.mouse.click(*spot)
        assert (name, len(page.evaluate("acted"))) == (name, 1)


def test_the_second_tap_never_acts_on_another_screen(pages, tmp_path):
    (tmp_path / "deck.txt").write_text(DECK)
    flags = [*TYPED, "--lang", "en", "--deck", tmp_path / "deck.txt", "--seed", 1]
    program = program_with({"cli.seating._TO_READ_S": 600})
    with hosted(tmp_path, *flags, program=program) as game:
        finger = Finger(pages, game.origin)
        page, twice = finger.page, finger.twice

        def more(name, then):
            twice("More", button(page, "Back to the game"))
            twice(name, then)

        page.get_by_label("The game's number").fill(game.code)
        twice("Go in", "How I play")
        twice("High contrast", page.locator(".contrast"))
        page.get_by_label("Your name").fill("Ann")
        twice("Join", button(page, "start"))
        game.type("Ben\nadult")
        expect(page.get_by_role("list", name="Players")).to_contain_text("Ben")
        twice("start", button(page, "long"))
        twice("go back", button(page, "start"))
        twice("start", button(page, "long"))
        twice("short", "Invent an answer")
        assert [menu["menu"] for menu in game.events("menu")][-1] == "board"

        more("Not me", button(page, "Yes"))
        twice("Yes", "Who are you?")
        twice("Ben", "Invent an answer")
        for name in ("Skip Ann", "Take Ann out"):
            more(name, button(page, "Yes"))
            twice("No", "Invent an answer")
        more("Not me", button(page, "Yes"))
        twice("Yes", "Who are you?")
        twice("Ann", "Invent an answer")
        twice("pause", button(page, "quit"))
        twice("quit", "Stop for today?")
        twice("no", button(page, "continue"))
        twice("continue", "Invent an answer")
        twice("repeat", "“repeat”")
        twice("score", "The score")
        more("More time for me", "“More time for Ann”")
        for name in ("Skip my turn", "Leave the game", "Skip Ben", "Take Ben out"):
            more(name, button(page, "Yes"))
            twice("No", "Invent an answer")
        more("Back to the game", "Invent an answer")
        twice("More", button(page, "Back to the game"))
        page.get_by_label("Your name").fill("Anna")
        twice("Change my name", page.get_by_role("heading", name="Anna", level=1))

        page.get_by_label("Invent an answer").fill("a knot")
        twice("Hand it in", "that's the truth")
        assert game.events("bluff") == []
        twice("Stuck? Take a house lie", button(page, "Yes"))
        twice("Yes", "Your lie")
        game.type("bens lie")
        page.get_by_role("radio", name="bens lie").press("Space")
        twice("Vote", "Your vote")
        game.type("a knot\n")
        game.wait_for("round", 3)
        twice("objection", button(page, "stands"))
        twice("stands", "Invent an answer")
        assert game.process.poll() is None

    choices = {choice for menu in game.events("menu") for choice in menu["choices"]}
    assert finger.seen - finger.tapped - choices == set()


def test_nor_does_it_in_yes_no(pages, tmp_path):
    flags = [*TYPED, "--lang", "en", "--players", "Ann,Ben,Cem", "--no-cunning", "--seed", 1]
    with hosted(tmp_path, *flags) as game:
        finger, name = Finger(pages, game.link), game.wait_for("question")["player"]
        page, twice = finger.page, finger.twice
        twice(name, "Your answer")
        page.get_by_label("Your answer").fill("Certainly")
        twice("Answer", "question 2 of")
        assert len(game.events("ruling")) == 1
        twice("More", button(page, "Leave the game"))
        twice("Leave the game", button(page, "Yes"))
        twice("Yes", button(page, "Join in"))
        twice("Join in", "You're in")
