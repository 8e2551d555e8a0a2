"""voicegame serve"""

import random
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from voicegame import folders, footprint
from voicegame.cli.notices import notify
from voicegame.cli.options import Engine, HostOption, PhonesOption, PortOption, TableLangOption
from voicegame.problem import Fault, Problem

if TYPE_CHECKING:
    from voicegame.cli.evening import Equipment
    from voicegame.storage.settings import Preferences

_RETRY_S = 5
_GONE_AFTER_S = 600
"""Of a pause in which nobody speaks."""


def serve(
    install: Annotated[
        bool, Option("--install", help="Start it now and at every boot, as a systemd user service.")
    ] = False,
    remove: Annotated[bool, Option("--remove", help="Stop and remove that service.")] = False,
    lang: TableLangOption = None,
    engine: Annotated[Engine | None, Option(help="The recogniser.")] = None,
    phones: PhonesOption = False,
    host: HostOption = None,
    port: PortOption = None,
    events: Annotated[Path | None, Option(help="Append what happens here, as JSON lines.")] = None,
) -> None:
    """Wait for "let's play" or "lass uns spielen", host the evening, and wait again."""
    from voicegame.cli import service

    if install and remove:
        raise typer.BadParameter("choose --install or --remove.")
    if install or remove:
        given = {"lang": lang, "engine": engine, "host": host, "port": port}
        flags = [f"--{name}={value}" for name, value in given.items() if value is not None]
        flags += ["--phones"] * phones + ([f"--events={events.absolute()}"] if events else [])
        print(service.install(flags) if install else service.remove())
        return
    with suppress(KeyboardInterrupt):
        from voicegame.cli.evening import Equipment

        _serve(lang, engine, Equipment(True, True, events, phones, host, port, keyboard=False))


def _serve(lang: str | None, engine: Engine | None, equipment: "Equipment") -> None:
    from voicegame.audio import portaudio
    from voicegame.cli.evening import hold
    from voicegame.host.plan import Plan, Wishes
    from voicegame.storage.settings import Preferences

    told = ""
    while True:
        try:
            preferences = Preferences(folders.settings(), {"engine": engine}, notify)
            code = _wait_to_be_woken(lang, preferences, equipment.events)
            told, plan = "", Plan(car=preferences.settings.car or None)
            wishes = Wishes(plan, random.getrandbits(32), gone_after_s=_GONE_AFTER_S)
            hold(wishes, preferences, code, False, equipment)
            footprint.give_back()
        except Problem as problem:  # At boot, the sound may not be there yet.
            if str(problem) != told:
                notify(f"{problem} Trying again every {_RETRY_S} seconds.")
            told = str(problem)
            time.sleep(_RETRY_S)
            with suppress(Problem):
                portaudio.look_again()


def _wait_to_be_woken(lang: str | None, preferences: "Preferences", events: Path | None) -> str:
    """Gives the language."""
    from voicegame.audio import device
    from voicegame.cli import engines
    from voicegame.cli.evening import language_of
    from voicegame.host.views import Waiting
    from voicegame.listening.waking import Waking
    from voicegame.locales import language
    from voicegame.storage.database import Database
    from voicegame.storage.games import Games
    from voicegame.tables.event_log import event_log

    settings = preferences.settings
    games = Games(Database(folders.database(), notify), notify)
    spoken = language.load(lang or settings.lang or language_of(games))
    with device.opened({"input": settings.microphone}, idle=True) as room:
        waking = Waking(engines.loaded(Engine(settings.engine), spoken.code), spoken)
        print(spoken.screen["waiting"].format(phrase=spoken.choices["wake"][0]), flush=True)
        if events:
            with event_log(events, notify) as log:
                log(Waiting())
        while True:
            try:
                if room.mend() and waking.hear(room.read().heard):
                    return spoken.code
            except Fault as fault:
                notify(spoken.lines[f"fault_{fault.name}"][0])
