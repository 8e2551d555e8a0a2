"""voicegame play"""

import random
from contextlib import ExitStack, suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from voicegame import folders
from voicegame.cli import players as seats
from voicegame.cli.notices import notify
from voicegame.cli.options import Engine, EngineOption, LangOption, language_for
from voicegame.decks.built_in import yes_no_cards
from voicegame.rules import yes_no
from voicegame.rules.yes_no import CARDS_TO_WIN, Mode, Player, Setup
from voicegame.storage.records import Records


class GameName(StrEnum):
    YES_NO = "yes-no"


class Bell(StrEnum):
    AUTO = "auto"


class Input(StrEnum):
    MIC = "mic"
    KEYBOARD = "keyboard"


class Output(StrEnum):
    SPEAKER = "speaker"
    TEXT = "text"


def play(
    game: Annotated[GameName, typer.Argument(help="The game.")] = GameName.YES_NO,
    lang: LangOption = None,
    players: Annotated[
        str | None, typer.Option(help='In seating order, as in "Ann,Ben:child".')
    ] = None,
    mode: Annotated[Mode | None, typer.Option(help="Travel for 2 to 6, solo for one.")] = None,
    bell: Annotated[Bell, typer.Option(help="Auto: the device rings.")] = Bell.AUTO,
    to: Annotated[
        int | None, typer.Option(min=1, max=1000, help=f"Cards to win. By default {CARDS_TO_WIN}.")
    ] = None,
    by_the_book: Annotated[
        bool, typer.Option("--by-the-book", help="No warning for children, and fixed pairs.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same game.")] = None,
    source: Annotated[Input, typer.Option("--input", help="How you answer.")] = Input.MIC,
    output: Annotated[Output, typer.Option(help="How the host speaks.")] = Output.SPEAKER,
    engine: EngineOption = Engine.AUTO,
    events: Annotated[
        Path | None, typer.Option(help="Append what happens to this file, as JSON lines.")
    ] = None,
) -> None:
    """Play a game."""
    language = language_for(lang)
    if players is None:
        seated = tuple(map(Player, language.animals[: 1 if mode is Mode.SOLO else 2]))
    else:
        seated = seats.parse(players)
    mode = seats.mode_for(seated, mode)
    setup = Setup(seated, mode, to or (None if mode is Mode.SOLO else CARDS_TO_WIN), by_the_book)
    records = Records(folders.home() / "voicegame.sqlite", notify)
    cards = yes_no_cards(language.code)
    heard = records.heard(cards) if seed is None else []
    seed = random.getrandbits(32) if seed is None else seed
    # Ctrl-C is the usual way to leave a game, and so no failure.
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        from voicegame.cli import seating
        from voicegame.host.yes_no import Host

        hearing = engine if source is Input.MIC else None
        table = seating.lay_table(stack, language, hearing, output is Output.SPEAKER, events)
        host = Host(table, language, yes_no.start(setup, cards, seed, heard), records, seed)
        seating.run(host.play(introduce_players=players is None))
