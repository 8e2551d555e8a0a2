"""Taps and written answers at a table that listens. All goes by the pretend room's clock."""

import asyncio
import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from browser import TV, button, heading, press
from parts import spoken, timeline
from playwright.sync_api import expect

from voicegame.audio.pretend import PretendRoom
from voicegame.audio.samples import RATE, VOICE_RATE, resample
from voicegame.cli import games
from voicegame.cli.evening import host_at
from voicegame.games.registry import GAMES
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import Capabilities, Secrecy
from voicegame.host.views import Asked
from voicegame.listening.events import Called, Ending, Listening, Speaking, Tap, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.tables.inbox import Inbox
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.phones.phones import serving
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns

TAKEN = '{"type": "taken"}'
PAUSE = Called(0, "pause", "Ben", tap=Tap("pause"))


def two_turns(whisper, expected, on_event, said=None):
    """Gives what ended each."""
    room, inbox = PretendRoom(), Inbox(phones=True)
    listener = Listener(whisper["en"], language.load("en"), room.round_trip)
    microphone = Microphone(room, listener, lambda view: None, inbox)
    room.people.play(timeline(0.5, spoken(said) if said else 0.1))

    async def turn(on_event):
        await microphone.open(range(room.mixer.now, room.mixer.now), expected)
        while not isinstance(event := await microphone.next_event(), Ending | Called):
            on_event(inbox, event)
        return event

    return asyncio.run(turn(on_event)), asyncio.run(turn(lambda *_: None))


def test_a_tap_waits_until_the_answer_and_its_race_are_over(whisper):
    def tap(inbox, event):
        if isinstance(event, Speaking):
            inbox.wish(PAUSE)

    expected = Expectation(3, TurnType.RACE, intents=("pause",))
    first, second = two_turns(whisper, expected, tap, "I think so, yes, every single morning.")
    assert "yes" in first.text.lower()
    assert second == PAUSE


def test_an_answer_from_a_phone_counts_for_its_own_player_and_turn(whisper):
    def write(inbox, event):
        if isinstance(event, Listening):
            inbox.answer("Ann", "Of course")

    first, second = two_turns(whisper, Expectation(1, typed=True, speaker="Ann"), write)
    assert isinstance(first, Utterance) and first.text == "Of course"
    assert not isinstance(second, Utterance)
    others, _ = two_turns(whisper, Expectation(1, typed=True, speaker="Ben"), write)
    assert not isinstance(others, Utterance)


def test_a_spoken_slip_is_rung_from_a_phone_and_shown_on_the_big_screen(whisper, pages):
    english, room, inbox = language.load("en"), PretendRoom(), Inbox(phones=True)
    asked, may_go_on = queue.SimpleQueue(), threading.Semaphore(0)
    stops = [Asked, Speaking]

    def show(view):
        """The room's clock stands still while the browser is busy."""
        phones.show(view)
        if isinstance(view, Listening):
            room.people.play(resample(spoken("Yes on every single morning."), RATE, VOICE_RATE))
        if stops and isinstance(view, stops[0]) and getattr(view, "paused", True):
            del stops[0]
            asked.put(view)
            assert may_go_on.acquire(timeout=120)

    with serving(inbox, english, GAMES, "127.0.0.1", 0, print) as phones:
        phones.let_guests_in()
        preferences = games.preferences(bell=Bell.RACE)
        loudspeaker = Loudspeaker(room.mixer, None, preferences)
        ear = Microphone(room, Listener(whisper["en"], english, room.round_trip), show, inbox)
        turns = Turns(loudspeaker, ear, english, show)
        table = LocalTable(loudspeaker, turns, show, Capabilities(Secrecy.AT_ONCE), None, phones)
        options = PlayOptions(Plan((Player("Ann"), Player("Ben"))), seed=1, target=1)
        with ThreadPoolExecutor() as pool, ExitStack() as at_last:
            at_last.callback(may_go_on.release, 2)
            evening = pool.submit(host_at, table, english, preferences, options)
            (ringer,) = asked.get(timeout=120).ringers
            screen = pages.open(phones.invitation.screen_link, TV)
            press(phone := pages.open(phones.invitation.link), ringer)
            expect(button(phone, "Ring!")).to_be_visible()
            may_go_on.release()
            asked.get(timeout=120)
            expect(screen.locator(".reply")).to_contain_text("morning")
            taken = phone.frames_received.count(TAKEN)
            press(phone, "Ring!")
            while (
                phone.frames_received.count(TAKEN) == taken and not phone.locator(".note").count()
            ):
                phone.wait_for_timeout(20)
            may_go_on.release()
            evening.result(120)
        heading(screen, f"{ringer} wins!")
        expect(screen.locator(".ruling")).to_contain_text(f"said “yes”A point for {ringer}")
