"""What a game must bring. Nothing outside its package knows more of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voicegame.decks.card_format import CardFormat
from voicegame.host.context import Context
from voicegame.host.game_host import GameHost
from voicegame.host.menus import Menu
from voicegame.host.page import Page
from voicegame.host.plan import ModeSpec, PlayOptions
from voicegame.host.records import Figure, Played
from voicegame.host.simulation import Simulator
from voicegame.storage.games import SaveFormat
from voicegame.storage.settings import Option


@dataclass(frozen=True)
class GameSpec:
    name: str
    """On the command line, in decks and in saves."""
    words: Path
    """A folder with one TOML file a language."""
    saves: SaveFormat
    cards: CardFormat[Any]
    host: Callable[[Context, PlayOptions], GameHost[Any, Any]]
    page: type[Page]
    modes: Mapping[str, ModeSpec] = field(default_factory=dict)
    options: tuple[Option[Any], ...] = ()
    records: Callable[[Played[Any]], Iterable[Figure]] = lambda _: ()
    """Of one player, beyond their games and wins."""
    simulator: Simulator | None = None
    menus: tuple[Menu, ...] = ()
    """Those whose wordings the understanding learns."""
    phrases: Callable[[str], Iterable[tuple[str, ...]]] = lambda _: ()
    """For a language's code: the ways to say each thing that it listens for, beyond its choices."""
