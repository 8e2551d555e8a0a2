"""What a host works with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voicegame.host.dialogue import Dialogue
from voicegame.host.table import Table
from voicegame.locales.language import Language
from voicegame.rules.players import Player
from voicegame.storage.settings import Preferences


@dataclass
class Context:
    table: Table
    talk: Dialogue
    language: Language
    preferences: Preferences
    records: Callable[[Dialogue], list[str]] = lambda _: []
    """Of the players that the dialogue knows, or else of the last table."""
    games: Callable[[str], Sequence[Any]] = lambda _: ()
    """The states of all that were saved of one game, the latest first."""

    def with_words(self, folder: Path) -> "Context":
        language = self.language.with_words(folder)
        talk = self.talk.in_other_words(language)
        return Context(self.table, talk, language, self.preferences, self.records, self.games)

    def among(self, players: Callable[[], Sequence[Player]]) -> "Context":
        return replace(self, talk=self.talk.among(players))

    @property
    def farewell(self) -> str:
        """The name of the line that ends the evening."""
        return "goodbye"

    def is_blind(self, player: Player) -> bool:
        return player.blind or self.preferences.needs(player.name).blind

    def types(self, player: Player) -> bool:
        return player.types or self.preferences.needs(player.name).types

    def writes(self, player: Player) -> bool:
        """Whether they type their answers, by their own need or because everyone here does."""
        return self.types(player) or self.table.capabilities.mostly_typed

    def is_out_of_reach(self, player: Player) -> bool:
        """Whether their phone has gone, and they cannot speak up instead."""
        return self.writes(player) and self.talk.attendance.has_gone(player.name)
