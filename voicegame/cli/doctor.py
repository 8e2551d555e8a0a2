"""voicegame doctor"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from voicegame import folders
from voicegame.cli import games, upkeep
from voicegame.cli.evening import language_of, with_house_rules
from voicegame.cli.options import TableLangOption
from voicegame.doctor import devices, report_file
from voicegame.doctor.examination import examine
from voicegame.doctor.findings import Report
from voicegame.games.registry import GAMES
from voicegame.locales import language
from voicegame.models.catalogue import RecogniserChoice
from voicegame.notices import notify
from voicegame.storage.database import Database
from voicegame.storage.settings import Preferences, Settings
from voicegame.text_files import printable

_NAME = 'A part of its name, which is remembered. "default" forgets it.'


def doctor(
    list_only: Annotated[
        bool, Option("--list", help="List the microphones and loudspeakers, and check nothing.")
    ] = False,
    microphone: Annotated[str | None, Option(metavar="NAME", help=_NAME)] = None,
    loudspeaker: Annotated[str | None, Option(metavar="NAME", help=_NAME)] = None,
    lang: TableLangOption = None,
    engine: Annotated[RecogniserChoice | None, Option(help="The recogniser to check.")] = None,
    report_to: Annotated[
        Path | None,
        Option(
            "--report",
            metavar="FILE",
            help="Also write versions, devices, timings and last faults. No speech, no names.",
        ),
    ] = None,
) -> None:
    """Choose the microphone and loudspeaker, and check all that a game needs."""
    if report_to:
        report_file.check_writable(report_to)
    upkeep.tidy()
    report, flags = Report(partial(print, flush=True)), {"engine": engine, "lang": lang}
    preferences = Preferences(None, flags, notify)
    with report.checking("Settings", "Mend the file. Until then, no choice is remembered."):
        preferences = games.preferences(**flags)
    _choose({"microphone": microphone, "loudspeaker": loudspeaker}, preferences)
    if list_only:
        for kind in devices.SIDES:
            for line in devices.listing(kind, getattr(preferences.settings, kind)):
                report.tell(line)
        notify("To choose: voicegame doctor --microphone NAME --loudspeaker NAME")
    else:
        _examine(preferences.settings, report)
        report.sum_up()
    if report_to:
        report_file.write(report_to, preferences.settings, report.findings)
        notify(f"The report is in {report_to}. It holds no speech and no names.")
    if report.stops_a_game:
        raise typer.Exit(1)


def _choose(names: dict[str, str | None], preferences: Preferences) -> None:
    """Both or neither."""
    try:
        chosen = {k: devices.setting_for(k, name) for k, name in names.items() if name is not None}
    except LookupError as error:
        raise typer.BadParameter(printable(str(error))) from error
    for kind, name in chosen.items():
        preferences.change(kind, name)


def _examine(settings: Settings, report: Report) -> None:
    saves = games.saves_in(Database(folders.database(), _unsaid), _unsaid)
    spoken = language.load(settings.lang or language_of(saves))
    examine(settings, with_house_rules(spoken, settings), report, GAMES)


def _unsaid(_: str) -> None:
    """Trouble with the saved games is a finding of its own."""
