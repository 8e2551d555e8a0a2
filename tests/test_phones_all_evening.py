"""Evenings that go wrong, in Chromium against the real program. Nobody touches the computer."""

import re

from browser import TV, answer, button, heading, join_as, press
from parts import TYPED, program_with
from playwright.sync_api import expect

from workshop.phone import hosted

CARD = "Question: What is {0}?\nTruth: A knot\nLies: A bell; A hat; A moon\n\n"
BLUFF_DECK = "".join(map(CARD.format, ["a flemish", "a grommet", "a bowline", "a hitch"]))
NO_SUSPENSE = {
    "cli.seating._TO_READ_S": 0,
    "host.loop._LAST_CHANCE_S": 0,
    "games.bluff.host.match._SUSPENSE_S": 0,
}
HURRIED = NO_SUSPENSE | {
    "games.bluff.host.secrets._WAIT_S": 0.5,
    "games.bluff.host.secrets._WAITS_FOR_THOSE_HERE": 10_000,
    "tables.phones.limits.GRACE_S": 0,
}
"""A phone that has gone is missed at once, and no load can make anyone else late."""


def names_in(game, kind):
    return [event["player"] for event in game.events(kind)]


def choose(page, *names):
    press(page, "More", *names)


def write(page, lie):
    page.get_by_label("Invent an answer").fill(lie)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Invent an answer")).to_have_count(0)


def vote(page, text):
    page.get_by_role("radio", name=text).press("Space")
    press(page, "Vote")


def test_an_evening_that_goes_wrong(pages, tmp_path):
    flags = ["bluff", *TYPED, "--lang", "en", "--seed", 1, "--to", 20]
    with hosted(tmp_path, *flags, program=program_with(HURRIED)) as game:
        screen = pages.open(game.screen, TV)
        dana, ann, ben, cem = (
            join_as(pages.open(game.link), name) for name in ("Dana", "Ann", "Ben", "Cem")
        )
        expect(screen.get_by_role("list", name="Players")).to_contain_text("Cem")
        press(ann, "start")
        blue, yellow = (button(ann, name) for name in ("blue", "yellow"))
        colour = "button => getComputedStyle(button).backgroundColor"
        assert blue.evaluate(colour) != yellow.evaluate(colour)

        # Ben, who is the next chef, goes for good. Eva comes late.
        ben.close()
        press(ann, "blue")
        game.wait_for("round")
        eva = join_as(pages.open(game.link), "Eva")
        heading(eva, "You're in, from the next round.")
        pages.audit(eva, "standing")
        write(cem, "cems first")
        write(dana, "danas first")
        for page in (cem, dana):
            vote(page, "danas first" if page is cem else "cems first")
        assert game.wait_for("round", 2)["chef"] == "Ben"
        assert [menu["menu"] for menu in game.events("menu")].count("stack_briefly") == 0
        assert game.events("players")[0]["players"] == ["Dana", "Ann", "Ben", "Cem", "Eva"]
        assert (tmp_path / "printed").read_text().count("without Ben") == 1

        # Dana leaves, and then the power goes.
        choose(dana, "Leave the game", "Yes")
        heading(dana, "You're not in this game.")
        write(cem, "cems second")
        write(eva, "evas second")
        write(ann, "anns second")
        vote(cem, "evas second")
        expect(cem.get_by_text("Your vote")).to_be_visible()
        ann.get_by_role("radio", name="evas second").press("Space")
        scores = game.events("score")[-1]["scores"]
        game.process.kill()
        expect(ann.get_by_text("No connection")).to_be_in_viewport()

    port = game.origin.rpartition(":")[2]
    with hosted(
        tmp_path, *TYPED, "--resume", "--seed", 1, "--port", port, program=program_with(NO_SUSPENSE)
    ) as game:
        assert game.wait_for("score")["scores"] == scores
        for page in (ann, cem, eva, screen):
            expect(page.get_by_text("No connection")).to_have_count(0)
        expect(cem.get_by_role("listitem").filter(has_text="Your lie")).to_contain_text("cems sec")
        expect(cem.get_by_role("listitem").filter(has_text="Your vote")).to_contain_text("evas sec")
        heading(dana, "You're not in this game.")
        press(ann, "Vote")  # Her choice has outlasted it all.
        vote(eva, "anns second")
        game.wait_for("score", 2)
        believed = {tuple(lie["authors"]): sorted(lie["voters"]) for lie in game.events("reveal")}
        assert (believed["Eva",], believed["Ann",]) == (["Ann", "Cem"], ["Eva"])

        choose(ann, "Take Ben out", "Yes")
        assert game.wait_for("players")["players"] == ["Ann", "Cem", "Eva"]
        play_on(game, {"Ann": ann, "Cem": cem, "Eva": eva}, screen)
        (winner,) = game.events("game_over")[0]["winners"]
        heading(screen, f"{winner} wins!")
        expect(screen.locator(".awards")).to_contain_text(winner)
        pages.audit(screen, "finale")

        press(cem, "play again")
        expect(screen.get_by_role("list", name="Players")).to_have_text(
            re.compile(r"^\W*Ann\W*0/20\W*Cem\W*0/20\W*Eva\W*0/20$")
        )
        press(ann, "pause", "quit", "yes")
        assert game.process.wait(20) == 0
        for page in (ann, screen):
            heading(page, "Thanks for playing!")
            expect(page.locator("#offline")).to_be_empty()


def play_on(game, phones, screen):
    """All believe Eva."""
    while not game.events("game_over"):
        for name, page in phones.items():
            button(page, "blue").evaluate_all("offered => offered.forEach((it) => it.click())")
            if page.get_by_label("Invent an answer").count():
                write(page, f"{name} is lying")
            elif page.get_by_role("radio").count():
                others = page.get_by_role("radio", disabled=False)
                evas = others.and_(page.get_by_role("radio", name="eva is lying"))
                (evas if evas.count() else others.first).press("Space")
                press(page, "Vote")
                expect(page.get_by_role("radio")).to_have_count(0)
        screen.wait_for_timeout(20)


def test_a_restart_keeps_a_latecomer_a_private_note_and_what_was_tapped_meanwhile(pages, tmp_path):
    (deck := tmp_path / "deck.txt").write_text(BLUFF_DECK)
    flags = [*TYPED, "--lang", "en", "--players", "Ben,Cem,Ann", "--seed", 1, "--deck", deck]
    program = program_with(NO_SUSPENSE)

    def cut_the_power():
        game.process.kill()
        for page in (ann, cem, eva):
            expect(page.locator("#offline")).to_contain_text("No connection")

    with hosted(tmp_path, *flags, program=program) as game:
        ann, cem = pages.open(game.link), pages.open(game.link)
        press(ann, "Ann")
        press(cem, "Cem")
        eva = join_as(pages.open(game.link), "Eva")
        heading(eva, "You're in, from the next round.")
        ann.get_by_label("Invent an answer").fill("a knot")
        ann.keyboard.press("Enter")
        expect(ann.locator(".note")).to_contain_text("that's the truth")
        cut_the_power()
    cem.get_by_label("Invent an answer").fill("cems lie")
    cem.keyboard.press("Enter")
    expect(cem.get_by_text("isn't handed in yet")).to_be_in_viewport()

    again = [*TYPED, "--resume", "--port", game.origin.rpartition(":")[2]]
    with hosted(tmp_path, *again, program=program) as game:
        assert game.wait_for("bluff")["player"] == "Cem"
        expect(ann.locator("#offline")).to_be_empty()
        expect(ann.locator(".note")).to_contain_text("that's the truth")
        expect(eva.locator("#offline")).to_be_empty()
        heading(eva, "You're in, from the next round.")
        write(ann, "anns lie")
        assert "cems lie" in game.wait_for("answers")["answers"]
        cem.get_by_role("radio", name="anns lie").press("Space")
        cut_the_power()
    press(cem, "Vote")
    assert "the truth!" not in (tmp_path / "printed").read_text()

    with hosted(tmp_path, *again, program=program) as game:
        assert game.wait_for("vote")["player"] == "Cem"
        expect(eva.locator("#offline")).to_be_empty()
        vote(ann, "a knot")
        assert game.wait_for("score", 2)["scores"] == {"Ben": 0, "Cem": 0, "Ann": 5}
        assert game.wait_for("players")["players"] == ["Ben", "Cem", "Ann", "Eva"]


def test_a_half_written_lie_follows_its_player_to_a_new_name(pages, tmp_path):
    (deck := tmp_path / "deck.txt").write_text(BLUFF_DECK)
    flags = [*TYPED, "--lang", "en", "--players", "Ben,Cem,Ann", "--seed", 1, "--deck", deck]
    with hosted(tmp_path, *flags) as game:
        press(cem := pages.open(game.link), "Cem")
        cem.get_by_label("Invent an answer").fill("half a")
        choose(cem)
        cem.get_by_label("Your name").fill("Cemil")
        press(cem, "Change my name")
        heading(cem, "Cemil")
        cem.reload()
        expect(cem.get_by_label("Invent an answer")).to_have_value("half a")
        write(cem, "half a hat")
        assert game.wait_for("bluff")["player"] == "Cemil"


def test_a_new_lobby_holds_only_the_phones_that_are_there(pages, tmp_path):
    with hosted(tmp_path, "yes-no", *TYPED, "--lang", "en", "--mode", "travel") as game:
        ann, ben, cem = (join_as(pages.open(game.link), name) for name in ("Ann", "Ben", "Cem"))
        expect(ann.get_by_role("list", name="Players")).to_contain_text("Cem")
        press(ann, "start")
        game.wait_for("question")
        ben.close()
        choose(cem)
        cem.get_by_label("Your name").fill("Cemil")
        press(cem, "Change my name")
        assert game.wait_for("players")["players"] == ["Ann", "Ben", "Cemil"]
        choose(cem, "More time for me")
        expect(cem.get_by_role("list", name="What was said")).to_contain_text("More time for Cemil")
        press(ann, "pause", "new game", "yes", "new players")
        expect(button(ann, "start")).to_be_visible()
        expect(ann.get_by_role("list", name="Players")).to_have_text(
            re.compile(r"^\W*Ann\W*Cemil$")
        )
    assert "Cemil gets more time" in (tmp_path / "printed").read_text()


def test_a_wrong_tap_on_a_name_is_undone_and_a_vote_survives_a_pause_and_an_outage(pages, tmp_path):
    (tmp_path / "deck.txt").write_text(BLUFF_DECK)
    flags = [*TYPED, "--lang", "en", "--players", "Ben,Cem,Ann", "--deck", tmp_path / "deck.txt"]
    line = {"up": True}

    def through_a_bad_line(page):
        def relay(socket):
            server = socket.connect_to_server()
            socket.on_message(lambda text: server.send(text) if line["up"] else socket.close())

        page.route_web_socket(re.compile("socket"), relay)

    with hosted(tmp_path, *flags, "--seed", 1) as game:
        game.type("cems secret")
        game.wait_for("bluff")
        ann = pages.open(game.link, before=through_a_bad_line)
        press(ann, "Cem")
        choose(ann, "Not me", "Yes", "Ann")

        ann.get_by_label("Invent an answer").fill("a knot")
        ann.keyboard.press("Enter")
        expect(ann.locator(".note")).to_contain_text("that's the truth")
        ann.wait_for_timeout(600)
        ann.keyboard.press("Enter")
        write(ann, "anns secret")
        assert "anns secret" in game.wait_for("answers")["answers"]

        ann.get_by_role("radio", name="a knot").press("Space")
        press(ann, "pause")
        heading(ann, "Paused")
        expect(ann.locator("#spoken")).to_have_text("Paused")
        press(ann, "continue")
        expect(ann.get_by_role("radio", name="a knot")).to_be_checked()
        expect(ann.locator("#spoken")).not_to_contain_text("Paused")

        line["up"] = False
        press(ann, "Vote")
        expect(ann.get_by_text("isn't handed in yet")).to_be_in_viewport()
        line["up"] = True
        expect(ann.get_by_text("Your vote")).to_be_visible()
        assert game.wait_for("vote")["player"] == "Ann"


def test_a_whole_game_by_one_who_only_reads_and_one_who_only_has_the_accessibility_tree(
    pages, tmp_path
):
    """Ann slips on each card, and Ben never does. Ben is found and told things only by role."""
    flags = ["yes-no", *TYPED, "--lang", "en", "--mode", "travel", "--to", 3, "--seed", 1]
    program = program_with({"host.loop._LAST_CHANCE_S": 0})
    buzz = "navigator.vibrate = () => { window.buzzed = true; }"
    with hosted(tmp_path, *flags, "--no-cunning", program=program) as game:
        ann = pages.open(game.link, before=lambda page: page.add_init_script(buzz))
        join_as(ann, "Ann", "I type", "I cannot hear")
        ben = join_as(pages.open(game.link), "Ben", "I type", "I cannot see")
        expect(ben.get_by_role("list", name="Players")).to_contain_text("Ben")
        press(ben, "start")
        told = ben.get_by_role("status").last
        replies = iter(f"I keep {n} {what}" for n in range(2, 99) for what in ("goats", "maps"))
        count = 0
        while not game.events("game_over"):
            if len(game.events("question")) == count:
                assert game.process.poll() is None
                ben.wait_for_timeout(10)
                continue
            asked = game.wait_for("question", count := count + 1)
            if asked["player"] == "Ann":
                heading(ann, asked["text"])
                expect(ann.locator(".cue")).to_have_text("Your turn!")
                if "Ann" not in names_in(game, "ruling"):
                    pages.audit(ann, "typing")
                    press(ann, "repeat")
                    count += 1
                    assert game.wait_for("question", count) == asked
                    expect(ann.locator(".captions")).to_contain_text(f"“repeat”{asked['text']}")
                answer(ann, "Yes, of course")
                expect(told).to_contain_text("Ding! – Ann said “yes” – A point for Ben")
                expect(told).to_contain_text("The score: Ann 0, Ben")
                expect(ann.locator(".ruling")).to_contain_text("Ann said “yes”")
            else:
                expect(told).to_contain_text(f"Your turn! {asked['text']}")
                assert f'heading "{asked["text"]}"' in ben.get_by_role("main").aria_snapshot()
                expect(ben.get_by_role("textbox", name="Your answer")).to_be_focused()
                ben.keyboard.type(next(replies))
                ben.keyboard.press("Enter")
            game.wait_for("ruling", count - ("Ann" in names_in(game, "question")))
        expect(told).to_contain_text("Ben wins!")
        heading(ann, "Ben wins!")
        press(ann, "score")
        expect(ann.get_by_role("list", name="Players")).to_be_in_viewport()
        pages.audit(ben, "encore")
        assert ann.evaluate("window.buzzed")
    verdicts = {(e["player"], e["verdict"]) for e in game.events("ruling")}
    assert verdicts == {("Ann", "word"), ("Ben", "clean")}
