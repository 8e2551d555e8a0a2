"""voicegame play"""

import random
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from voicegame import folders
from voicegame.cli import players as seats
from voicegame.cli.notices import notify
from voicegame.cli.options import BoardName, Engine, LangOption
from voicegame.decks.selection import Cards
from voicegame.rules.cards import Level
from voicegame.rules.setup import BOARDS, CARDS_TO_WIN, Bell, Mode


class GameName(StrEnum):
    YES_NO = "yes-no"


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
        str | None, Option(help='In seating order, as in "Ann,Ben:child". Skips the joining.')
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the latest unfinished game.")
    ] = False,
    mode: Annotated[
        Mode | None, Option(help="Collect cards, race on a board, or play alone.")
    ] = None,
    bell: Annotated[Bell | None, Option(help="The device rings, or the players race.")] = None,
    to: Annotated[
        int | None, Option(min=1, max=1000, help=f"Points to win. With cards, {CARDS_TO_WIN}.")
    ] = None,
    board: Annotated[BoardName | None, Option(help="The board's length.")] = None,
    car: Annotated[bool | None, Option(help="A short game, with a voice for a car.")] = None,
    by_the_book: Annotated[
        bool | None, Option(help="No warning for children; fixed pairs.")
    ] = None,
    strict_words: Annotated[
        bool | None, Option(help="Only the rulebook's words are fouls.")
    ] = None,
    pile: Annotated[Level | None, Option(help="One pile of cards for everyone.")] = None,
    deck: Annotated[list[Path] | None, Option(help="Play with a deck of your own.")] = None,
    cards: Annotated[Cards | None, Option(help="Our cards, your own, or both.")] = None,
    seed: Annotated[int | None, Option(help="The same seed deals the same game.")] = None,
    source: Annotated[Input, Option("--input", help="How you answer.")] = Input.MIC,
    output: Annotated[Output, Option(help="How the host speaks.")] = Output.SPEAKER,
    screen_reader: Annotated[
        bool | None, Option(help="Plain lines, for your reader to speak.")
    ] = None,
    speed: Annotated[float | None, Option(min=0.5, max=3, help="Of the host's speech.")] = None,
    voice_volume: Annotated[int | None, Option(min=0, max=200, help="In percent.")] = None,
    sound_volume: Annotated[
        int | None, Option(min=0, max=200, help="Of the bell, in percent.")
    ] = None,
    engine: Annotated[Engine | None, Option(help="The recogniser.")] = None,
    events: Annotated[Path | None, Option(help="Append what happens here, as JSON lines.")] = None,
) -> None:
    """Play. With no options, the host asks who is playing."""
    seated = None if players is None else seats.parse(players)
    mode = mode or (Mode.BOARD if board else None)
    if seated:
        seats.check_mode(seated, mode)
    if speed != speed:
        raise typer.BadParameter("it must be a number.", param_hint="--speed")
    # Ctrl-C is the usual way to leave a game, and so no failure.
    with suppress(KeyboardInterrupt):
        from voicegame.cli.evening import hold
        from voicegame.host.evening import Wishes
        from voicegame.host.joining import Plan
        from voicegame.storage.settings import Preferences

        flags = {
            "by_the_book": by_the_book,
            "strict_words": strict_words,
            "pile": pile,
            "screen_reader": screen_reader,
            "speed": speed,
            "voice_volume": voice_volume,
            "sound_volume": sound_volume,
            "engine": engine,
        }
        preferences = Preferences(folders.home() / "settings.toml", flags, notify)
        driving = any(player.driver for player in seated or ())
        car = (preferences.settings.car or driving or None) if car is None else car
        wishes = Wishes(
            Plan(seated, mode, BOARDS[board] if board else None, car),
            seed=random.getrandbits(32) if seed is None else seed,
            repeatable=seed is not None,
            bell=bell,
            target=to,
            decks=tuple(str(path.absolute()) for path in deck or ()),
            cards=cards,
        )
        hold(
            wishes, preferences, lang, resume, source is Input.MIC, output is Output.SPEAKER, events
        )
