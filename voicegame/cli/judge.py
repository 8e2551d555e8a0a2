"""voicegame judge"""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from voicegame import engines
from voicegame.cli.inputs import JsonOption, Recordings, TextOption, check, reporter, sounds_in
from voicegame.cli.options import EngineOption, LangOption, language_for
from voicegame.host.answers import answer_of
from voicegame.listening import trace, voice_folder
from voicegame.listening.recording import listen_to
from voicegame.listening.voices import Voices
from voicegame.locales.language import Language
from voicegame.models.catalogue import AUTO, RecogniserChoice
from voicegame.notices import notify
from voicegame.rules import fouls
from voicegame.text_files import typed_lines


def judge(
    recordings: Recordings = None,
    lang: LangOption = None,
    engine: EngineOption = AUTO,
    as_json: JsonOption = False,
    text: TextOption = False,
    voices: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A folder for each player, with some of their speech."),
    ] = None,
    answerer: Annotated[
        str | None, typer.Option(metavar="NAME", help="The one of the voices who is asked.")
    ] = None,
    traced: Annotated[
        bool, typer.Option("--trace", help="As --json, with the evidence for each phrase.")
    ] = False,
) -> None:
    """Judge recordings or typed lines, each as an adult's first answer on a card."""
    check(recordings, text)
    if (voices is None) != (answerer is None) or (text and voices):
        raise typer.BadParameter("give --voices and --answerer together, and with recordings.")
    if traced and text:
        raise typer.BadParameter("it needs recordings.", param_hint="--trace")
    language = language_for(lang)
    report = reporter(as_json or traced)
    if recordings:
        table = voice_folder.read(voices, answerer or "", notify) if voices else None
        _judge_recordings(recordings, language, engine, table, traced, report)
        return
    for line in chain.from_iterable(typed_lines(0)):
        report(verdict=fouls.judge(fouls.Answer(line), [], language.vocabulary).verdict, heard=line)


def _judge_recordings(
    names: list[str],
    language: Language,
    engine: RecogniserChoice,
    table: tuple[Voices, str] | None,
    traced: bool,
    report: Callable[..., None],
) -> None:
    recogniser = None
    for name, sound in sounds_in(names):
        recogniser = recogniser or engines.recogniser(engine, language)
        phrases: list[dict[str, object]] = []
        hearing = listen_to(sound, recogniser, language, 0, table, trace.to(phrases.append))
        answer = answer_of(hearing.ending)
        verdict = fouls.judge(answer, [], language.vocabulary).verdict
        more: dict[str, object] = {"speaker": hearing.ending.speaker} if table else {}
        more |= {"trace": phrases} if traced else {}
        decided_s = round(hearing.decided_s, 3)
        report(file=name, verdict=verdict, heard=answer.text, decided_s=decided_s, **more)
