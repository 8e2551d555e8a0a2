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
from voicegame.cli.options import (
    BoardName,
    HostOption,
    PhonesOption,
    PortOption,
    TableLangOption,
    Way,
)
from voicegame.decks import selection
from voicegame.decks.selection import Cards
from voicegame.models.catalogue import RecogniserChoice
from voicegame.notices import notify
from voicegame.rules.cards import Level
from voicegame.rules.games import GameName
from voicegame.rules.setup import CARDS_TO_WIN, Bell, Mode

_ALOUD: dict[Way | None, bool] = {Way.WRITTEN: False, Way.ALOUD: True}


class Input(StrEnum):
    MIC = "mic"
    KEYBOARD = "keyboard"


class Output(StrEnum):
    SPEAKER = "speaker"
    TEXT = "text"


def play(
    game: Annotated[GameName | None, typer.Argument(help="By default, the host asks.")] = None,
    lang: TableLangOption = None,
    players: Annotated[
        str | None, Option(help='In seating order, as in "Ann,Ben:child". Skips the joining.')
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the latest unfinished game.")
    ] = False,
    mode: Annotated[
        Way | None,
        Option(
            help="Yes-no: collect cards, race on a board, or play alone. "
            "Bluff: write bluffs in secret, or only vote aloud."
        ),
    ] = None,
    bell: Annotated[Bell | None, Option(help="The device rings, or the players race.")] = None,
    to: Annotated[
        int | None,
        Option(min=1, max=1000, help=f"Spaces or cards to win. By default, {CARDS_TO_WIN} cards."),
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
    everyone_plays: Annotated[
        bool | None, Option(help="In bluff, the chef bluffs and votes too.")
    ] = None,
    jokers: Annotated[bool | None, Option(help="In bluff, three jokers for each player.")] = None,
    phones: PhonesOption = False,
    host: HostOption = None,
    port: PortOption = None,
    deck: Annotated[list[Path] | None, Option(help="Play with a deck of your own.")] = None,
    cards: Annotated[Cards | None, Option(help="Our cards, your own, or both.")] = None,
    seed: Annotated[int | None, Option(help="The same seed deals the same game.")] = None,
    source: Annotated[Input, Option("--input", help="How you answer.")] = Input.MIC,
    output: Annotated[Output, Option(help="How the host speaks.")] = Output.SPEAKER,
    screen_reader: Annotated[
        bool | None, Option(help="Plain lines, for your reader to speak.")
    ] = None,
    speed: Annotated[
        float | None, Option(min=0.5, max=3, help="How fast the host speaks. 1 is usual.")
    ] = None,
    voice_volume: Annotated[
        int | None, Option(min=0, max=200, help="The host's volume, in percent.")
    ] = None,
    sound_volume: Annotated[
        int | None, Option(min=0, max=200, help="The bell's volume, in percent.")
    ] = None,
    engine: Annotated[RecogniserChoice | None, Option(help="The recogniser.")] = None,
    events: Annotated[Path | None, Option(help="Append what happens here, as JSON lines.")] = None,
) -> None:
    """Play. With no options, the host asks who is playing."""
    seated = None if players is None else seats.parse(players)
    mode = Way.ALOUD if game is GameName.BLUFF and mode is Way.SOLO else mode
    game = _game(game, mode, bell, everyone_plays, deck)
    yes_no_mode = Mode(mode) if mode and mode not in _ALOUD else None
    yes_no_mode = yes_no_mode or (Mode.BOARD if board and game is not GameName.BLUFF else None)
    if seated:
        seats.check_mode(seated, yes_no_mode)
    if mode is Way.WRITTEN and (car or (seated and len(seated) < 2)):
        raise typer.BadParameter("one player, or a car, can only vote aloud.", param_hint="--mode")
    if resume and (players or yes_no_mode or bell or to or board or deck or mode is Way.WRITTEN):
        notify("A resumed game keeps its own players, mode, length and cards.")
    if (host or port is not None) and not phones:
        raise typer.BadParameter("it needs --phones.", param_hint="--host or --port")
    if speed != speed:
        raise typer.BadParameter("it must be a number.", param_hint="--speed")
    # Ctrl-C is the usual way to leave a game, and so no failure.
    with suppress(KeyboardInterrupt):
        from voicegame.cli.evening import Equipment, hold
        from voicegame.host.plan import Plan, Wishes
        from voicegame.storage.settings import Preferences

        flags = {
            "by_the_book": by_the_book,
            "strict_words": strict_words,
            "pile": pile,
            "everyone_plays": everyone_plays,
            "jokers": jokers,
            "screen_reader": screen_reader,
            "speed": speed,
            "voice_volume": voice_volume,
            "sound_volume": sound_volume,
            "engine": engine,
        }
        preferences = Preferences(folders.settings(), flags, notify)
        driving = any(player.driver for player in seated or ())
        car = (preferences.settings.car or driving or None) if car is None else car
        wishes = Wishes(
            Plan(seated, game, yes_no_mode, _ALOUD.get(mode), board, car),
            seed=random.getrandbits(32) if seed is None else seed,
            repeatable=seed is not None,
            bell=bell,
            target=to,
            decks=tuple(str(path.absolute()) for path in deck or ()),
            cards=cards,
        )
        sound = source is Input.MIC, output is Output.SPEAKER
        hold(wishes, preferences, lang, resume, Equipment(*sound, events, phones, host, port))


def _game(
    named: GameName | None,
    mode: Way | None,
    bell: Bell | None,
    everyone_plays: bool | None,
    decks: list[Path] | None,
) -> GameName | None:
    """A flag that only one game has chooses that game."""
    implied = {GameName.BLUFF} if mode in _ALOUD else {GameName.YES_NO} if mode else set()
    implied |= {GameName.YES_NO} if bell else set()
    if len(implied | {named} - {None}) > 1:
        raise typer.BadParameter(
            "bluff has the modes written and aloud. The other modes, and --bell, are yes-no's."
        )
    if game := named or next(iter(implied), GameName.BLUFF if everyone_plays else None):
        return game
    return selection.game_of(decks[0]) if decks else None
