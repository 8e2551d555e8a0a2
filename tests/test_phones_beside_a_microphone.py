"""Taps and written answers at a table that listens. All goes by the pretend room's clock."""

import asyncio

from parts import spoken, timeline

from voicegame.audio.pretend import PretendRoom
from voicegame.listening.events import Called, Ending, Listening, Speaking, Tap, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener
from voicegame.locales import language
from voicegame.tables.inbox import Inbox
from voicegame.tables.microphone import Microphone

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
