"""Wires a table together from the devices that are to be used."""

import asyncio
import os
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from pathlib import Path

from rich.console import Console

from voicegame.audio import device
from voicegame.cli import engines
from voicegame.cli.options import Engine
from voicegame.host.table import PlayersLeft, Table
from voicegame.listening.listener import Listener
from voicegame.locales.language import Language
from voicegame.tables.event_log import event_log
from voicegame.tables.keyboard import Keyboard
from voicegame.tables.table import Display, Ear, LocalTable, on_all
from voicegame.tables.terminal import Transcript, status_panel
from voicegame.tables.voice import Loudspeaker, Microphone, Silent, Step
from voicegame.text_files import typed_lines


def lay_table(
    stack: ExitStack, language: Language, engine: Engine | None, speak: bool, events: Path | None
) -> Table:
    """Without an `engine`, the players type."""
    console = Console(highlight=False)
    typed_here = not engine and os.isatty(0) and console.is_terminal
    displays: list[Display] = [Transcript(console, language, echo_answers=not typed_here)]
    if events:
        displays.insert(0, stack.enter_context(event_log(events)))
    show = on_all(displays)
    ear: Ear = Keyboard(typed_lines(0))
    if not engine and not speak:
        return LocalTable(Silent(), ear, show)
    device.check(microphone=bool(engine), loudspeaker=speak)
    # The voice first: its process loads while this one loads the recogniser.
    voice = stack.enter_context(engines.voice(language)) if speak else None
    recogniser = engines.recogniser(engine, language) if engine else None
    room = stack.enter_context(device.opened(microphone=bool(engine), loudspeaker=speak))
    step: Step = lambda: asyncio.to_thread(room.read)  # noqa: E731
    if recogniser:
        ear = Microphone(room, Listener(recogniser, language, room.round_trip), show)
        step = ear.step
        if console.is_terminal:
            displays.append(stack.enter_context(status_panel(console, language)))
    mouth = Loudspeaker(room.mixer, voice, step) if voice else Silent(room.mixer, step)
    return LocalTable(mouth, ear, show)


def run(evening: Coroutine[None, None, None]) -> None:
    # Not asyncio.run, which would wait for the workers before anything is cleared up.
    loop = asyncio.new_event_loop()
    with suppress(PlayersLeft):
        task = loop.create_task(evening)
        loop.set_exception_handler(lambda *_: None)  # Ctrl-C leaves the task where it stands.
        loop.run_until_complete(task)
