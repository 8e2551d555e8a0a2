"""voicegame understand"""

from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Annotated

import typer

from voicegame import engines
from voicegame.cli.inputs import JsonOption, Recordings, TextOption, check, reporter, sounds_in
from voicegame.cli.options import EngineOption, LangOption, language_for
from voicegame.games.registry import GAMES
from voicegame.host import contexts
from voicegame.models.catalogue import AUTO
from voicegame.text_files import typed_lines


def understand(
    context: Annotated[
        str, typer.Option(metavar="C", help="When it is said: answer, pause, or a menu's name.")
    ],
    recordings: Recordings = None,
    question: Annotated[
        str, typer.Option(metavar="TEXT", help="It is the answerer's reply to this question.")
    ] = "",
    car: Annotated[bool, typer.Option("--car", help="Words about the road count.")] = False,
    lang: LangOption = None,
    engine: EngineOption = AUTO,
    as_json: JsonOption = False,
    text: TextOption = False,
) -> None:
    """Show what the host makes of recordings or typed lines."""
    check(recordings, text)
    language, report = language_for(lang), reporter(as_json)
    known = contexts.by_name(language, GAMES, car)
    if not (topic := known.get(context.lower())):
        raise typer.BadParameter(f"choose from {', '.join(known)}.", param_hint="--context")
    if question and topic.context != "answer":
        raise typer.BadParameter("it goes with --context answer.", param_hint="--question")
    topic = replace(topic, question=question)
    recogniser = cache(lambda: engines.recogniser(engine, language))
    for name, sound in sounds_in(recordings or ()):
        intent, heard = contexts.spoken(sound, topic, recogniser(), language)
        report(file=name, intent=intent, heard=heard)
    for line in chain.from_iterable(typed_lines(0)) if text else ():
        report(intent=contexts.typed(line, topic, language), heard=line)
