"""Reads settings.toml, and shows a line that is wrong as it should be written."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from voicegame.problem import Problem
from voicegame.storage.loose_toml import Keys, Statement, parsed, statements
from voicegame.text_files import LONGEST_LINE, read_text

Model = TypeVar("Model", bound=BaseModel)

_MOST_LINES = 2_000
_EXAMPLE = re.compile(r"^(?:# )?((\w+) = .*)$", re.MULTILINE)
_A_SLIP = 0.7
_A_PLAYER = "[players.Tiger]"
_SPEAK_FOR_THEMSELVES = ("less_than_equal", "greater_than_equal", "literal_error", "enum")


class WrongLine(Problem):
    def __init__(self, text: str, without_names: str) -> None:
        """Its text quotes the line, which may hold a player's name."""
        super().__init__(text)
        self.without_names = without_names


class SettingsFile:
    def __init__(self, path: Path, template: str) -> None:
        """The `template` has a line for each setting, and those of a player last."""
        self._path = path
        self._general, self._personal = (
            {key: " ".join(line.split()) for line, key in _EXAMPLE.findall(part)}
            for part in template.split(_A_PLAYER)
        )
        # Lines that are pasted from a web page bring no-break spaces.
        text = re.sub(r"[^\S\n\t]", " ", read_text(path))
        if text.startswith(("{\\rtf", "PK\x03\x04")):
            raise Problem(
                f"{path} was saved as a document. Save it as plain text. "
                "In TextEdit, choose Format > Make Plain Text."
            )
        if text.count("\n") > _MOST_LINES or max(map(len, text.split("\n"))) > LONGEST_LINE:
            raise Problem(f"{path} is too long for settings. Delete it to start afresh.")
        self._statements = list(statements(text))

    @property
    def toml(self) -> str:
        return _toml(self._statements)

    def values(self) -> dict[str, Any]:
        if (values := parsed(self.toml)) is not None:
            return values
        counts = range(1, len(self._statements) + 1)
        wrong = self._statements[
            bisect(counts, False, key=lambda n: parsed(_toml(self._statements[:n])) is None)
        ]
        if parsed(wrong.toml) is None:
            raise self._wrong(wrong, wrong.keys, "this cannot be read")
        first = next(s for s in self._statements if s.keys == wrong.keys)
        where = f"in line {first.line}" if first is not wrong else "further up"
        raise self._wrong(wrong, wrong.keys, f"it also stands {where}", "Keep only one of the two.")

    def validated(self, model: type[Model], values: Mapping[str, Any]) -> Model:
        try:
            return model.model_validate(values)
        except ValidationError as errors:
            error = errors.errors()[0]
            keys = tuple(map(str, error["loc"][: 3 if error["loc"][0] == "players" else 1]))
            near = [s for s in self._statements if s.keys and s.keys == keys[: len(s.keys)]]
            statement = max(near or self._statements, key=lambda s: len(s.keys))
            if error["type"] == "extra_forbidden":
                cause = "there is no such setting here"
            elif error["type"] == "value_error":
                cause = str(error["ctx"]["error"])
            elif error["type"] in _SPEAK_FOR_THEMSELVES:
                cause = error["msg"].lower()
            else:
                cause = "this value does not fit"
            raise self._wrong(statement, keys, cause) from errors

    def _wrong(self, statement: Statement, keys: Keys, cause: str, advice: str = "") -> Problem:
        at = f", at {'.'.join(keys)[:80]}" if keys else ""
        advice = advice or self._advice(statement.written.strip(), keys)
        place = f"{self._path}, line {statement.line}"
        return WrongLine(f"{place}{at}: {cause}. {advice}", f"{place}: {cause}.")

    def _advice(self, written: str, keys: Keys) -> str:
        if written.startswith("["):
            name = re.sub(r"(?i)^\W*players?\b|[^\w -]", "", written.partition("]")[0]).strip()
            return (
                f'A part is for one player. Begin it like this: [players."{name[:40] or "Tiger"}"]'
            )
        key = keys[-1] if keys else re.split(r"\W", written.lower())[0]
        own, others = (self._personal, self._general)[:: 1 if len(keys) > 1 else -1]
        if key in others and keys:
            above = "Move it up, above the first line that begins with [players."
            return above if len(keys) > 1 else f"Put a line such as {_A_PLAYER} above it."
        for near in get_close_matches(key, own | others, 1, _A_SLIP):
            return f"Write it like this: {(own | others)[near]}"
        return f"Put a # before the line, or write NAME = VALUE with one of: {', '.join(own)}."


def _toml(some: Sequence[Statement]) -> str:
    return "\n".join(statement.toml for statement in some)
