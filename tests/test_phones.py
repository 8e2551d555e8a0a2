"""What a phone that is not our page can do to a game: nothing."""

import asyncio
import socket
import threading
import time
from contextlib import AsyncExitStack

import aiohttp
import psutil
import pytest
from parts import PROGRAM, TYPED, voicegame

from voicegame.audio.samples import ticks
from voicegame.cli.evening import host_at
from voicegame.games.bluff.host import secrets
from voicegame.games.registry import GAMES
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import Capabilities, Secrecy
from voicegame.host.views import Asked, GameStarted
from voicegame.listening.events import Pressed
from voicegame.listening.expectation import Expectation
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.storage.settings import Preferences
from voicegame.tables.inbox import Inbox
from voicegame.tables.keyboard import Keyboard
from voicegame.tables.phones import gate, limits, messages
from voicegame.tables.phones.clock import PhoneClock
from voicegame.tables.phones.desk import Desk
from voicegame.tables.phones.guest_book import GuestBook
from voicegame.tables.phones.phones import serving
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns
from workshop.phone import hosted, phone

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def game(tmp_path):
    """Ben is chef, and Cem and Ann write."""
    (tmp_path / "deck.txt").write_text("Question: What?\nTruth: A knot\nLie: A bell\n")
    flags = [*TYPED, "--lang", "en", "--players", "Ben,Cem,Ann", "--seed", 1]
    with hosted(tmp_path, *flags, "--deck", tmp_path / "deck.txt") as game:
        assert game.wait_for("round")["chef"] == "Ben"
        yield game
    assert "Traceback" not in (tmp_path / "printed").read_text()


def despite(game, mischief):
    """Plays a round with `mischief` done in both of its halves, and checks the score."""

    async def play():
        async with AsyncExitStack() as stack:
            ben, cem, ann = [
                await stack.enter_async_context(phone(game.origin, code=game.code))
                for _ in range(3)
            ]
            await asyncio.gather(ben.sit("Ben"), cem.sit("Cem"), ann.sit("Ann"))
            await cem.do("bluff", text=MARKUP)
            await mischief(stack, ben, cem)
            await ann.do("bluff", text="anns")
            answers = game.wait_for("answers")["answers"]
            await cem.do("vote", answer=answers.index("a knot"))
            await cem.until(lambda: not cem.state["me"]["task"])
            await mischief(stack, ben, cem)
            await ann.do("vote", answer=answers.index("script alert 1 script"))
            game.type("")  # Nobody needs time to read the reveal.
            return game.wait_for("score", 2)["scores"]

    assert asyncio.run(play()) == {"Ben": 0, "Cem": 5, "Ann": 0}


def test_moves_out_of_turn_are_refused(game):
    async def mischief(stack, ben, cem):
        screen = await stack.enter_async_context(phone(game.origin, code=game.code, screen=True))
        await cem.until(lambda: not cem.state["me"]["task"])
        for player in (ben, cem, screen):
            player.refusals.clear()
            now = player.state["round"]["id"]
            await player.send("vote", round=now, answer=0)
            await player.send("bluff", round=now, text="another")
            await player.send("ring", at=1.0)
            await player.send("call", phrase="quit")
            await player.send("join", name="Ann")
            await player.until(lambda player=player: len(player.refusals) == 5)
        await cem.send("leave")
        await cem.until(lambda: len(cem.refusals) == 6)

    despite(game, mischief)


def test_oversized_malformed_and_too_many_messages_close_only_that_connection(game):
    sendings = [["x" * 1_000_000], ["{"], ["[]"], [b"\x00"], ['{"type": "vote", "round": 1}']]
    sendings += [['{"type": "ring", "at": NaN}'], ['{"type": "join", "name": "\\ud800"}']]
    sendings += [['{"type": "ring", "at": 1}'] * 500]

    async def mischief(_, ben, cem):
        for frames in sendings:
            async with phone(game.origin, token=ben.token) as again:
                for frame in frames:
                    send = (
                        again.socket.send_str if isinstance(frame, str) else again.socket.send_bytes
                    )
                    await asyncio.gather(send(frame), return_exceptions=True)
                await again.until(lambda again=again: again.socket.closed)

    despite(game, mischief)


def test_a_wrong_token_gets_no_seat_and_a_held_seat_cannot_be_taken(game):
    async def mischief(_, ben, cem):
        async with phone(game.origin, token=cem.token[:-1] + "ü") as thief:
            assert (thief.refusals, thief.state) == (["need_code"], {})
        async with phone(game.origin, code=game.code) as thief:
            for name in (" cem", "Cem 🐯", "x" * 41, "\x1b[0m"):
                await thief.send("join", name=name)
            await thief.until(lambda: len(thief.refusals) == 4)
            assert thief.refusals == ["name_taken", "name_taken", "bad_name", "bad_name"]

    despite(game, mischief)


def test_idle_connections_crowd_nobody_out(game):
    async def mischief(stack, ben, cem):
        address = ("127.0.0.1", int(game.origin.rpartition(":")[2]))
        for _ in range(100):
            stack.enter_context(socket.create_connection(address))
        async with phone(game.origin, token=ben.token) as again:
            assert again.state["me"]["name"] == "Ben"
        held = psutil.Process(game.process.pid).net_connections("tcp")
        assert 100 < len(held) <= limits.CONNECTIONS + 2

    despite(game, mischief)


def test_origin_and_host_are_checked(game):
    async def status(path, **headers):
        async with (
            aiohttp.ClientSession() as web,
            web.get(game.origin + path, headers=headers) as r,
        ):
            return r.status

    async def statuses():
        return [
            await status("/"),
            await status("/", Host="elsewhere.example"),
            await status("/socket", Origin="http://elsewhere.example"),
            await status("/socket"),
            await status("/..%2Fsite.py"),
            await status("/picture/guess"),
        ]

    assert asyncio.run(statuses()) == [200, 421, 403, 403, 404, 404]


def test_whoever_takes_a_seat_in_mid_round_does_not_get_its_secrets(game):
    async def take():
        game.type("cems secret")
        game.wait_for("bluff")
        async with phone(game.origin, code=game.code) as late:
            await late.sit("Cem")
            return late.state

    assert "secret" not in str(asyncio.run(take())["me"])


def test_a_name_that_is_taken_back_leaves_no_seat_behind(tmp_path):
    async def join(game):
        async with phone(game.origin, code=game.code) as ann:
            for name in ("Anm", "Ann"):
                await ann.send("leave")
                await ann.send("join", name=name)
                await ann.until(lambda n=name: n in [p["name"] for p in ann.state["players"]])
            game.type("start")
            return game.wait_for("score")["scores"]

    with hosted(tmp_path, "bluff", *TYPED, "--lang", "en", "--to", 3) as game:
        assert asyncio.run(join(game)) == {"Ann": 0}


def test_wrong_codes_are_slowed_down_more_and_more(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 5.0)
    address, waits = gate.Address(), []
    for _ in range(9):
        address.guessed_wrong()
        waits.append(address.penalty_s)
    assert waits == [0, 0, 1, 2, 4, 8, 16, 30, 30]


def test_a_tap_is_dated_by_the_quickest_ping_but_never_far_back():
    clock = PhoneClock()
    for sent, there, back in [(0, 0.3, 0.35), (1, 1.05, 1.1), (2, 2.05, 2.6)]:
        clock.pong(clock.ping(sent), there + 500, back)
    assert clock.age(503, 3.2) == pytest.approx(0.2)
    assert (clock.age(400, 3.2), clock.age(600, 3.2)) == (limits.OLDEST_TAP_S, 0)


def test_a_ring_is_dated_back_by_the_age_of_its_tap():
    inbox = Inbox(phones=True)
    inbox.connect(lambda: ticks(5))
    desk = Desk(inbox, language.load("en"), GAMES, GuestBook(None))
    desk.show(GameStarted("yes-no", (Player("Ann"), Player("Ben"))))
    desk.show(Asked("Ann", "Ready?", 1, 1, ("Ben",), race=True))
    ben = desk.seats.guests.with_token(desk.seats.guests.admit(screen=False, now=0))
    desk.take(ben, messages.Join(type="join", name="ben"), 0)
    inbox.open_bells()
    desk.take(ben, messages.Ring(type="ring", at=0), age_s=0.25)
    assert Pressed(ticks(4.75), 1) in iter(lambda: inbox.news(Expectation(0)), None)


def test_the_game_goes_on_without_a_phone_that_has_gone(monkeypatch, tmp_path):
    monkeypatch.setattr(secrets, "_WAIT_S", 0.2)
    monkeypatch.setattr(secrets, "_WAITS_FOR_THOSE_HERE", 1000)
    monkeypatch.setattr(limits, "GRACE_S", 0.1)
    english, inbox = language.load("en"), Inbox(phones=True)
    (deck := tmp_path / "deck.txt").write_text("What?\nTruth: A knot\nLies: A bell; A hat")

    async def play(invitation):
        async with phone(f"http://{invitation.address}", code=invitation.code) as ann:
            async with phone(f"http://{invitation.address}", code=invitation.code) as ben:
                for player, name in ((ann, "Ann"), (ben, "Ben")):
                    await player.send("join", name=name)
                    await player.until(lambda player=player: player.state["me"]["name"])
            host.start()
            await ann.do("bluff", text="anns")
            await ann.until(lambda: ann.state["round"]["answers"])
            await ann.do("vote", answer=int(ann.state["me"]["ownAnswer"] == 0))
            await ann.until(lambda: all("true" in a for a in ann.state["round"]["answers"]))
            return ann.state["round"]["answers"]

    with serving(inbox, english, GAMES, "127.0.0.1", 0, pytest.fail) as phones:
        phones.let_guests_in()
        capabilities = Capabilities(
            Secrecy.AT_ONCE, invitation=phones.invitation, expects_phones=True
        )
        turns = Turns(None, Keyboard(inbox, None), english, phones.show)
        table = LocalTable(None, turns, phones.show, capabilities, None, phones)
        plan = Plan((Player("Ann"), Player("Ben")), "bluff")
        options = PlayOptions(plan, 1, target=1, decks=(str(deck),))
        arguments = table, english, Preferences(None, {}, pytest.fail), options
        host = threading.Thread(target=host_at, args=arguments, daemon=True)
        answers = asyncio.run(play(phones.invitation))
        inbox.end()
        host.join()
    assert sorted(name for answer in answers for name in answer["authors"]) == ["Ann", "Ben"]
    assert [name for answer in answers for name in answer["voters"]] == ["Ann"]


def test_without_the_flag_nothing_listens():
    command = [*PROGRAM, "bluff", *TYPED, "--players", "A,B,C"]
    with psutil.Popen(command, stdin=-1, stdout=-1) as game:
        game.stdout.readline()
        assert game.net_connections("inet") == []


def test_a_port_in_use_gets_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = voicegame(*TYPED, "--phones", "--host", "127.0.0.1", "--port", port)
    assert done.returncode == 1
    assert "Choose another --host or --port" in done.stderr
