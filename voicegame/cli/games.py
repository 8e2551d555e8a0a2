"""The games' own names, modes and flags, as the commands take them."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from voicegame import folders
from voicegame.decks.selection import Decks
from voicegame.games.registry import GAMES
from voicegame.host.game_spec import GameSpec
from voicegame.notices import notify
from voicegame.storage.database import Database
from voicegame.storage.games import SavedGames
from voicegame.storage.settings import Option, Preferences

Command = TypeVar("Command", bound=Callable[..., None])

USUAL = next(iter(GAMES.values()))
OPTIONS = [option for game in GAMES.values() for option in game.options]
CARD_FORMATS = {name: game.cards for name, game in GAMES.items()}
MODES_HELP = " ".join(f"Of {n}: {', '.join(g.modes)}." for n, g in GAMES.items() if g.modes)
if TYPE_CHECKING:
    GameName = str
    ModeName = str
else:
    GameName = Literal[*GAMES]
    ModeName = Literal[*(str(mode) for game in GAMES.values() for mode in game.modes)]


def with_flags(options: Iterable[Option[Any]]) -> Callable[[Command], Command]:
    """They arrive in the command's keyword arguments, as None unless they are given."""

    def add(command: Command) -> Command:
        *parameters, _ = inspect.signature(command).parameters.values()
        for name, option in {option.name: option for option in options}.items():
            annotation: Any = Annotated[option.type | None, typer.Option(help=option.help)]
            keyword = inspect.Parameter.KEYWORD_ONLY
            parameters.append(inspect.Parameter(name, keyword, default=None, annotation=annotation))
        vars(command)["__signature__"] = inspect.Signature(parameters)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return add


def implied(
    named: str | None,
    mode: str | None,
    flags: Mapping[str, Any],
    options_of: Callable[[GameSpec], Iterable[Option[Any]]],
) -> str | None:
    """A mode or a flag that only one game has chooses that game."""
    given = {n: [o for o in options_of(game) if flags.get(o.name)] for n, game in GAMES.items()}
    needs = {named: [named]} if named else {}
    needs |= {f"--mode {mode}": [n for n in GAMES if mode in GAMES[n].modes]} if mode else {}
    needs |= {f"--{o.name}": [name] for name in GAMES for o in given[name] if o.exclusive}
    if not needs:
        return next((name for name in GAMES if any(o.suggestive for o in given[name])), None)
    if fitting := [name for name in GAMES if all(name in games for games in needs.values())]:
        return fitting[0]
    whose = (
        f"{flag} is for {' or '.join(games)}" for flag, games in needs.items() if flag != named
    )
    raise typer.BadParameter(f"these are not of one game: {', and '.join(whose)}.")


def preferences(**flags: Any) -> Preferences:
    return Preferences(folders.settings(), flags, notify, OPTIONS)


def saves_in(database: Database, tell: Callable[[str], None] = notify) -> SavedGames:
    return SavedGames(database, {name: game.saves for name, game in GAMES.items()}, tell)


def decks() -> Decks:
    return Decks(CARD_FORMATS, notify)
