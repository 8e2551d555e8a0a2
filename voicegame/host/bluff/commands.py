"""The commands that work throughout a round of bluff."""

from collections.abc import Sequence

from voicegame.host.bluff.commentary import Commentary
from voicegame.host.bluff.progress import Progress
from voicegame.host.dialogue import Dialogue
from voicegame.host.pause import pause

_COMMANDS = ("repeat", "score", "help", "pause", "objection")


class Objection(Exception):
    """Somebody disputes the last round."""


class Commands:
    def __init__(self, talk: Dialogue, progress: Progress, commentary: Commentary) -> None:
        self._talk = talk
        self._progress = progress
        self._commentary = commentary
        self.calls = tuple(way for ways in talk.commands(*_COMMANDS).values() for way in ways)
        self.may_object = False

    def named_in(self, text: str) -> str | None:
        command = self._talk.language.vocabulary.command(text)
        return command if command in _COMMANDS else None

    async def serve(self, command: str, name: str, reading: Sequence[str]) -> list[str]:
        """Gives what is to be said next. `name` is whose turn it is."""
        match command:
            case "repeat":
                return list(reading)
            case "score":
                return [self._commentary.standings(self._progress.game)]
            case "help":
                return self._commentary.help(self._progress.game)
            case "pause":
                await pause(self._talk, name)
                return list(reading)
        if self.may_object:
            raise Objection
        return [self._talk.line("nothing_to_object")]
