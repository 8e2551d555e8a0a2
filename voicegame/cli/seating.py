"""Wires a table together from the devices that are to be used."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from rich.console import Console

from voicegame.audio import device
from voicegame.cli import engines
from voicegame.cli.notices import notify
from voicegame.cli.options import Engine
from voicegame.host.table import PlayersLeft, Table
from voicegame.listening.listener import Listener
from voicegame.locales.language import Language
from voicegame.storage.settings import Preferences
from voicegame.tables.keyboard import Keyboard
from voicegame.tables.keys import Keys
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import Display, Ear, LocalTable, on_all
from voicegame.tables.terminal import Transcript, status_panel


@dataclass(frozen=True)
class Devices:
    microphone: bool
    loudspeaker: bool
    keys: Keys | None
    displays: list[Display]


@contextmanager
def table_for(devices: Devices, language: Language, preferences: Preferences) -> Iterator[Table]:
    settings, keys = preferences.settings, devices.keys
    plain = settings.screen_reader
    console = Console(highlight=False, force_terminal=False if plain else None)
    shown_as_typed = not devices.microphone and keys and keys.by_hand and console.is_terminal
    transcript: Display = Transcript(console, language, draw=not plain, echo=not shown_as_typed)
    displays = [*devices.displays, transcript]
    show = on_all(displays)
    if keys and not (devices.microphone or devices.loudspeaker):
        yield LocalTable(None, Keyboard(keys, None), show)
        return
    with ExitStack() as stack:
        # The voice first: its process loads while this one loads the recogniser.
        speaks = devices.loudspeaker and not plain
        voice = stack.enter_context(engines.voice(language)) if speaks else None
        recogniser = (
            engines.recogniser(Engine(settings.engine), language) if devices.microphone else None
        )
        room = stack.enter_context(device.opened(devices.microphone, devices.loudspeaker))
        stack.callback(_tell_dropouts, room)
        ear: Ear
        if recogniser:
            ear = Microphone(room, Listener(recogniser, language, room.round_trip), show, keys)
        else:
            assert keys
            ear = Keyboard(keys, room)
        if recogniser and console.is_terminal and not console.is_dumb_terminal:
            panel = status_panel(console, language, lambda: keys.typing if keys else "")
            displays.append(stack.enter_context(panel))
            if keys:
                keys.echo = False  # The panel shows it.
        yield LocalTable(Loudspeaker(room.mixer, voice, preferences), ear, show)


def _tell_dropouts(room: device.Device) -> None:
    if room.dropouts:
        notify(f"Dropouts in the sound: {room.dropouts}. Closing other programs may help.")


def run(evening: Coroutine[None, None, None]) -> None:
    # Not asyncio.run, which would wait for the workers before anything is cleared up.
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda *_: None)  # Ctrl-C leaves the task where it stands.
    with suppress(PlayersLeft):
        loop.run_until_complete(evening)
