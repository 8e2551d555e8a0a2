"""The commands that work throughout a round of bluff."""

from collections.abc import Sequence

from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.progress import Progress
from voicegame.host.context import Context
from voicegame.host.pause import pause

_COMMANDS = ("repeat", "score", "help", "pause", "objection")


class Objection(Exception):
    """Somebody disputes the last round."""


class Commands:
    def __init__(self, context: Context, progress: Progress, commentary: Commentary) -> None:
        self._context, self._talk = context, context.talk
        self._progress = progress
        self._commentary = commentary
        self.calls = self._talk.phrases(*_COMMANDS)

    def named_in(self, text: str) -> str | None:
        command = self._context.language.vocabulary.command(text)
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
                await pause(self._context, name)
                return list(reading)
        if self._progress.may_object:
            raise Objection
        return [self._talk.line("nothing_to_object")]
