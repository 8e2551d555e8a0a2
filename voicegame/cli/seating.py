"""Wires a table together from the devices that are to be used."""

import asyncio
from collections import deque
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Console

from voicegame import engines
from voicegame.audio import device, portaudio
from voicegame.host.table import Capabilities, PlayersLeft, Secrecy, Table
from voicegame.listening.listener import Listener
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.storage.settings import Preferences, Settings
from voicegame.tables.inbox import Inbox
from voicegame.tables.keyboard import Keyboard
from voicegame.tables.keys import Keys
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.panel import status_panel
from voicegame.tables.recovery import Recovery
from voicegame.tables.secret_prompt import SecretPrompt
from voicegame.tables.table import Display, Input, LocalTable, on_all
from voicegame.tables.terminal import Transcript

if TYPE_CHECKING:
    from voicegame.tables.phones.phones import Phones

_TO_READ_S = 6


@dataclass(frozen=True)
class Devices:
    microphone: bool
    loudspeaker: bool
    inbox: Inbox
    keys: Keys | None
    phones: "Phones | None"
    displays: list[Display]
    mishaps: deque[str]


def console_for(preferences: Preferences) -> Console:
    plain = preferences.settings.screen_reader
    return Console(highlight=False, force_terminal=False if plain else None)


@contextmanager
def table_for(devices: Devices, language: Language, preferences: Preferences) -> Iterator[Table]:
    keys, phones, plain = devices.keys, devices.phones, preferences.settings.screen_reader
    console = console_for(preferences)
    with_panel = devices.microphone and console.is_terminal and not console.is_dumb_terminal
    prompt = SecretPrompt(keys, draws=not with_panel) if keys else None
    shown_as_typed = not devices.microphone and keys and keys.by_hand and console.is_terminal
    aside = prompt.aside if prompt else nullcontext
    transcript = Transcript(console, language, not plain, not shown_as_typed, aside)
    displays: list[Display] = [*devices.displays, transcript]
    show = on_all(displays)
    with ExitStack() as stack:
        if prompt:
            displays.append(prompt)
            stack.callback(prompt.close)
        if phones:
            displays.insert(0, phones.show)
            phones.speak(language)
        loudspeaker, source = _sound(stack, devices, language, preferences, show)
        if with_panel:
            panel = status_panel(console, language, lambda: prompt.line if prompt else "")
            displays.append(stack.enter_context(panel))
            if keys:
                keys.stop_echoing()
        has_sound = devices.microphone or devices.loudspeaker
        capabilities = Capabilities(
            Secrecy.AT_ONCE if phones else Secrecy.IN_TURN if keys else Secrecy.NONE,
            mostly_typed=not devices.microphone,
            pictures=not plain and (transcript.shows_pictures or bool(phones)),
            reading_s=_TO_READ_S if phones and not has_sound else 0,
            invitation=phones.invitation if phones else None,
        )
        turns = Recovery(loudspeaker, source, language, show, notify, devices.mishaps)
        to_the_typist = prompt.confide if prompt else None
        yield LocalTable(loudspeaker, turns, show, capabilities, to_the_typist, phones)


def _sound(
    stack: ExitStack, devices: Devices, language: Language, preferences: Preferences, show: Display
) -> tuple[Loudspeaker | None, Input]:
    settings, inbox = preferences.settings, devices.inbox
    if not (devices.microphone or devices.loudspeaker):
        return None, Keyboard(inbox, None)
    # The voice first: its process loads while this one loads the recogniser.
    speaks = devices.loudspeaker and not settings.screen_reader
    voice = stack.enter_context(engines.voice(language)) if speaks else None
    engine = settings.engine
    recogniser = engines.loaded(engine, language.code) if devices.microphone else None
    room = stack.enter_context(
        device.opened(_wanted(devices.microphone, devices.loudspeaker, settings))
    )
    stack.callback(_tell_dropouts, room)
    loudspeaker = Loudspeaker(room.mixer, voice, preferences)
    if not recogniser:
        return loudspeaker, Keyboard(inbox, room, loudspeaker.ring)
    reload = partial(engines.reloaded, engine, language.code)
    listener = Listener(recogniser, language, room.round_trip)
    return loudspeaker, Microphone(room, listener, show, inbox, reload, loudspeaker.ring)


def check(microphone: bool, loudspeaker: bool, settings: Settings) -> None:
    """Fails at once if a device is missing, before any model is fetched or loaded."""
    for side, name in _wanted(microphone, loudspeaker, settings).items():
        found = portaudio.chosen(side, name)["name"]
        if name and not portaudio.named(side, name):
            notify(f'"{name}" is not plugged in, so "{found}" is used. See: voicegame doctor')


def _wanted(microphone: bool, loudspeaker: bool, settings: Settings) -> device.Wanted:
    sides: device.Wanted = {"input": settings.microphone} if microphone else {}
    return sides | {"output": settings.loudspeaker} if loudspeaker else sides


def _tell_dropouts(room: device.Device) -> None:
    if room.dropouts:
        notify(f"Dropouts in the sound: {room.dropouts}. Closing other programs may help.")


def run(evening: Coroutine[None, None, None]) -> None:
    # Not asyncio.run, which would wait for the workers before anything is cleared up.
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda *_: None)  # Ctrl-C leaves the task where it stands.
    with suppress(PlayersLeft):
        loop.run_until_complete(evening)
    loop.close()
