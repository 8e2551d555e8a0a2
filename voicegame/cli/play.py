"""voicegame play"""

import random
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Option

from voicegame import folders
from voicegame.audio.portaudio import Side
from voicegame.cli import games, upkeep
from voicegame.cli import players as seats
from voicegame.cli.equipment import Equipment
from voicegame.cli.evening import hold
from voicegame.cli.games import GameName, ModeName
from voicegame.cli.options import HostOption, KeepOption, PhonesOption, PortOption, TableLangOption
from voicegame.decks.selection import Cards
from voicegame.games.registry import GAMES
from voicegame.host.names import cannot_be_called
from voicegame.host.plan import ModeSpec, Plan, PlayOptions
from voicegame.models.catalogue import RecogniserChoice
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.storage import in_use
from voicegame.storage.database import Database
from voicegame.storage.settings import Length

_WITH_A_BOARD = "board"
"""The mode that --board chooses, in a game that has it."""


@games.with_flags(games.OPTIONS)
def play(
    game: Annotated[GameName | None, typer.Argument(help="By default, the host asks.")] = None,
    lang: TableLangOption = None,
    players: Annotated[
        str | None, Option(help='In seating order, as in "Ann,Ben:child". Skips the joining.')
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the latest unfinished game.")
    ] = False,
    mode: Annotated[ModeName | None, Option(help=games.MODES_HELP)] = None,
    to: Annotated[int | None, Option(min=1, max=1000, help="Spaces or cards to win.")] = None,
    board: Annotated[Length | None, Option(help="The board's length.")] = None,
    car: Annotated[bool | None, Option(help="A short game, with a voice for a car.")] = None,
    by_the_book: Annotated[bool | None, Option(help="The printed rules alone.")] = None,
    strict_words: Annotated[
        bool | None, Option(help="Only the rulebook's words are fouls.")
    ] = None,
    phones: PhonesOption = False,
    host: HostOption = None,
    port: PortOption = None,
    deck: Annotated[list[Path] | None, Option(help="Play with a deck of your own.")] = None,
    cards: Annotated[Cards | None, Option(help="Our cards, your own, or both.")] = None,
    seed: Annotated[int | None, Option(help="The same seed deals the same game.")] = None,
    source: Annotated[
        Literal["mic", "keyboard", "phone"],
        Option(
            "--input", help="How you answer. A phone is the table's microphone and loudspeaker."
        ),
    ] = "mic",
    output: Annotated[
        Literal["speaker", "text"] | None, Option(help="How the host speaks. By default, aloud.")
    ] = None,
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
    trace: Annotated[
        Path | None, Option(help="Append what was heard, and why it rang or not, as JSON lines.")
    ] = None,
    keep_objections: KeepOption = None,
    **flags: Any,
) -> None:
    """Play. With no options, the host asks who is playing."""
    seated = None if players is None else seats.parse(players)
    if cause := cannot_be_called(player.name for player in seated or ()):
        raise typer.BadParameter(cause, param_hint="--players")
    game = games.implied(game, mode, flags, lambda spec: spec.options)
    game = game or (games.decks().game_of(deck[0]) if deck else None)
    modes = GAMES[game or games.USUAL.name].modes
    mode = mode or (_WITH_A_BOARD if board and _WITH_A_BOARD in modes else None)
    needs = modes[mode] if mode else ModeSpec(on_resuming=True)
    if seated and mode:
        seats.check_number(seated, mode, needs.seats)
    if needs.typed and (car or (seated and len(seated) < 2)):
        raise typer.BadParameter(f"one player, or a car, cannot play {mode}.", param_hint="--mode")
    if needs.whispered and (car or source == "keyboard" or output == "text" or screen_reader):
        raise typer.BadParameter(
            f"{mode} needs a microphone and the host's voice, and is not for a car.",
            param_hint="--mode",
        )
    fixed = [flags[option.name] for option in games.OPTIONS if option.exclusive]
    if resume and any([players, to, board, deck, not needs.on_resuming, *fixed]):
        notify("A resumed game keeps its own players, mode, length and cards.")
    if (host or port is not None) and not (phones or source == "phone"):
        raise typer.BadParameter("it needs --phones.", param_hint="--host or --port")
    if (keep_objections or trace) and source == "keyboard":
        flag = "--trace" if trace else "--keep-objections"
        raise typer.BadParameter("it needs the microphone.", param_hint=flag)
    if speed != speed:
        raise typer.BadParameter("it must be a number.", param_hint="--speed")
    # Ctrl-C is the usual way to leave a game, and so no failure.
    with suppress(KeyboardInterrupt), in_use.by_a_game(folders.home()):
        upkeep.tidy()
        preferences = games.preferences(
            by_the_book=by_the_book,
            strict_words=strict_words,
            screen_reader=screen_reader,
            speed=speed,
            voice_volume=voice_volume,
            sound_volume=sound_volume,
            engine=engine,
            **flags,
        )
        driving = any(player.driver for player in seated or ())
        car = (preferences.settings.car or driving or None) if car is None else car
        saved = resume and games.saves_in(Database(folders.database(), None)).unfinished(game)
        if saved is None:
            raise Problem("There is no unfinished game. Start one without --resume.")
        options = PlayOptions(
            Plan(seated, game, mode, board, car),
            seed=random.getrandbits(32) if seed is None else seed,
            repeatable=seed is not None,
            target=to,
            decks=tuple(str(path.absolute()) for path in deck or ()),
            cards=cards,
            resuming=saved or None,
        )
        by_phone: tuple[Side, ...] = ("input",) if output else ("input", "output")
        equipment = Equipment(
            source != "keyboard",
            output != "text",
            events,
            phones,
            host,
            port,
            objections=keep_objections,
            trace=trace,
            by_phone=by_phone if source == "phone" else (),
            dictation=saved.state.is_whispered if saved else needs.whispered,
        )
        hold(options, preferences, equipment, lang)
