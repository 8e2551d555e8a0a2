"""voicegame serve"""

import random
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from voicegame import engines, folders
from voicegame.audio import device
from voicegame.cli import games, offer, upkeep
from voicegame.cli.evening import hold, language_of
from voicegame.cli.options import HostOption, KeepOption, PhonesOption, PortOption, TableLangOption
from voicegame.cli.seating import Equipment
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.views import Waiting
from voicegame.locales import language
from voicegame.models.catalogue import RecogniserChoice
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.service import redaction, standby, systemd
from voicegame.storage import in_use
from voicegame.storage.database import Database
from voicegame.storage.settings import Preferences
from voicegame.storage.settings_file import WrongLine
from voicegame.tables.event_log import event_log


def serve(
    install: Annotated[
        bool, Option("--install", help="Start it now and at every boot, as a systemd user service.")
    ] = False,
    remove: Annotated[bool, Option("--remove", help="Stop and remove that service.")] = False,
    lang: TableLangOption = None,
    engine: Annotated[RecogniserChoice | None, Option(help="The recogniser.")] = None,
    phones: PhonesOption = False,
    host: HostOption = None,
    port: PortOption = None,
    events: Annotated[Path | None, Option(help="Append what happens here, as JSON lines.")] = None,
    keep_objections: KeepOption = None,
) -> None:
    """Wait for "let's play" or "lass uns spielen", host the evening, and wait again."""
    if install and remove:
        raise typer.BadParameter("choose --install or --remove.")
    if install or remove:
        given = {"lang": lang, "engine": engine, "host": host, "port": port}
        flags = [f"--{name}={value}" for name, value in given.items() if value is not None]
        paths = {"events": events, "keep-objections": keep_objections}
        flags += ["--phones"] * phones
        flags += [f"--{name}={path.absolute()}" for name, path in paths.items() if path]
        print(systemd.install(flags) if install else systemd.remove())
        return
    equipment = Equipment(
        True, True, events, phones, host, port, keyboard=False, objections=keep_objections
    )
    equipment = replace(equipment, logged=not (sys.stdout and sys.stdout.isatty()))
    with suppress(KeyboardInterrupt), redaction.errors_without_their_texts():
        standby.repeat(lambda: _one_evening(lang, engine, equipment))


def _one_evening(lang: str | None, engine: str | None, equipment: Equipment) -> None:
    upkeep.tidy()
    settings = _preferences(engine).settings
    saves = games.saves_in(Database(folders.database(), notify))
    spoken = language.load(lang or settings.lang or language_of(saves))
    offer.parakeet(settings.engine, spoken)
    with device.opened({"input": settings.microphone}, idle=True) as room:
        recogniser = engines.loaded(settings.engine, spoken.code)
        print(spoken.screen["waiting"].format(phrase=spoken.choices["wake"][0]), flush=True)
        if equipment.events:
            with event_log(equipment.events, notify) as log:
                log(Waiting())
        standby.wait_to_be_woken(room, recogniser, spoken)
    with in_use.by_a_game(folders.home()):
        preferences = _preferences(engine)  # A player may have been forgotten during the wait.
        plan = Plan(car=preferences.settings.car or None)
        options = PlayOptions(plan, random.getrandbits(32), gone_after_s=standby.GONE_AFTER_S)
        hold(options, preferences, equipment, spoken.code)


def _preferences(engine: str | None) -> Preferences:
    try:
        return games.preferences(engine=engine)
    except WrongLine as wrong:
        raise Problem(f"{wrong.without_names} To see how to mend it: voicegame doctor.") from None
