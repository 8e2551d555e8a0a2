"""voicegame serve"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from voicegame import folders
from voicegame.cli.equipment import Equipment
from voicegame.cli.options import HostOption, KeepOption, PhonesOption, PortOption, TableLangOption
from voicegame.cli.service import Service
from voicegame.models.catalogue import RecogniserChoice
from voicegame.service import redaction, standby, systemd

if TYPE_CHECKING:
    from voicegame.tables.assistant.server import Door


def serve(
    install: Annotated[
        bool, Option("--install", help="Start it now and at every boot, as a systemd user service.")
    ] = False,
    remove: Annotated[bool, Option("--remove", help="Stop and remove that service.")] = False,
    lang: TableLangOption = None,
    engine: Annotated[RecogniserChoice | None, Option(help="The recogniser.")] = None,
    source: Annotated[
        Literal["mic", "phone"],
        Option("--input", help="A phone is the table's microphone and loudspeaker."),
    ] = "mic",
    wyoming: Annotated[
        str | None, Option(metavar="URI", help="Serve Home Assistant, as at tcp://127.0.0.1:10500.")
    ] = None,
    allow: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="Home Assistant's IP address, for --wyoming."),
    ] = None,
    phones: PhonesOption = False,
    host: HostOption = None,
    port: PortOption = None,
    events: Annotated[Path | None, Option(help="Append what happens here, as JSON lines.")] = None,
    keep_objections: KeepOption = None,
) -> None:
    """Wait for "let's play" or "lass uns spielen", host the evening, and wait again."""
    if install and remove:
        raise typer.BadParameter("choose --install or --remove.")
    if allow and not wyoming:
        raise typer.BadParameter("it needs --wyoming.", param_hint="--allow")
    if wyoming and source == "phone":
        raise typer.BadParameter("choose --wyoming or --input phone.")
    door = _door(wyoming, allow or ()) if wyoming is not None else None
    if install or remove:
        given = {"lang": lang, "engine": engine, "host": host, "port": port, "wyoming": wyoming}
        flags = [f"--{name}={value}" for name, value in given.items() if value is not None]
        paths = {"events": events, "keep-objections": keep_objections}
        flags += ["--phones"] * phones + ["--input=phone"] * (source == "phone")
        flags += [f"--allow={address}" for address in allow or ()]
        flags += [f"--{name}={path.absolute()}" for name, path in paths.items() if path]
        print(systemd.install(flags) if install else systemd.remove())
        if install and source == "phone":
            _tell_the_speakers_number()
        return
    equipment = Equipment(
        True, True, events, phones, host, port, keyboard=False, objections=keep_objections
    )
    equipment = replace(equipment, logged=not (sys.stdout and sys.stdout.isatty()))
    equipment = replace(equipment, by_phone=("input", "output") if source == "phone" else ())
    service = Service(lang, engine, equipment)
    with suppress(KeyboardInterrupt), redaction.errors_without_their_texts():
        if door:
            service.for_home_assistant(door)
        standby.repeat(service.by_phone if equipment.by_phone else service.by_microphone)


def _door(uri: str, allow: Sequence[str]) -> "Door":
    from voicegame.tables.assistant.server import Door

    try:
        return Door.of(uri, allow)
    except ValueError as wrong:
        raise typer.BadParameter(str(wrong)) from None


def _tell_the_speakers_number() -> None:
    from voicegame.tables.phones import secure

    number = secure.speakers_number(folders.speakers_number())
    print(f"Its log has the address for the phone, which asks for this number: {number}")
