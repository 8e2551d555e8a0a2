"""voicegame judge"""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.cli.options import EngineOption, LangOption, language_for
from voicegame.host.answers import answer_of
from voicegame.listening import voice_folder
from voicegame.listening.recording import listen_to
from voicegame.listening.voices import Voices
from voicegame.locales.language import Language
from voicegame.models.catalogue import AUTO, RecogniserChoice
from voicegame.notices import notify, print_json
from voicegame.problem import Problem
from voicegame.rules import fouls
from voicegame.text_files import printable, typed_lines


def judge(
    recordings: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="WAV, FLAC, OGG or MP3.")
    ] = None,
    lang: LangOption = None,
    engine: EngineOption = AUTO,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line each.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Judge lines of standard input.")] = False,
    voices: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A folder for each player, with some of their speech."),
    ] = None,
    answerer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The one of the voices who is asked.")
    ] = None,
) -> None:
    """Judge recordings or typed lines, each as an adult's first answer on a card."""
    if text == bool(recordings):
        raise typer.BadParameter("name either recordings or --text.")
    if (voices is None) != (answerer is None) or (text and voices):
        raise typer.BadParameter("give --voices and --answerer together, and with recordings.")
    language = language_for(lang)
    report = print_json if as_json else _print_plain
    if recordings:
        table = voice_folder.read(voices, answerer or "", notify) if voices else None
        _judge_recordings(recordings, language, engine, table, report)
        return
    for line in chain.from_iterable(typed_lines(0)):
        report(verdict=fouls.judge(fouls.Answer(line), [], language.vocabulary).verdict, heard=line)


def _judge_recordings(
    names: list[str],
    language: Language,
    engine: RecogniserChoice,
    table: tuple[Voices, str] | None,
    report: Callable[..., None],
) -> None:
    recogniser, failed = None, False
    for name in names:
        try:
            sound = files.read(Path(name))
        except Problem as problem:
            notify(str(problem))
            failed = True
            continue
        recogniser = recogniser or engines.recogniser(engine, language)
        hearing = listen_to(sound, recogniser, language, table=table)
        answer = answer_of(hearing.ending)
        verdict = fouls.judge(answer, [], language.vocabulary).verdict
        who = {"speaker": hearing.ending.speaker} if table else {}
        decided_s = round(hearing.decided_s, 3)
        report(file=name, verdict=verdict, heard=answer.text, decided_s=decided_s, **who)
    if failed:
        raise typer.Exit(1)


def _print_plain(**fields: object) -> None:
    print(
        "\t".join(printable("" if value is None else str(value)) for value in fields.values()),
        flush=True,
    )
