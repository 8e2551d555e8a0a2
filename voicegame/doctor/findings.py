"""What the checks find, as plain lines that a screen reader can read."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum

from voicegame.native import WontLoad
from voicegame.problem import Problem
from voicegame.storage.faults import described
from voicegame.text_files import printable


class Grade(StrEnum):
    GOOD = "Good"
    NOTE = "Note"
    UNCHECKED = "Not checked"
    WARNING = "Warning"
    """A game would be worse for it."""
    PROBLEM = "Problem"
    """It would stop a game."""


@dataclass(frozen=True)
class Finding:
    grade: Grade
    topic: str
    text: str
    advice: str = ""
    facts: Mapping[str, object] = field(default_factory=dict)
    """For the report that is passed on, so nothing that anyone said, typed or named."""
    seconds: Mapping[str, float] = field(default_factory=dict)
    """Its timings, likewise."""

    def stating(self, **facts: object) -> "Finding":
        return replace(self, facts={**self.facts, **facts})

    def timed(self, **seconds: float) -> "Finding":
        return replace(self, seconds={**self.seconds, **seconds})


class Report:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self.findings: list[Finding] = []

    @property
    def stops_a_game(self) -> bool:
        return bool(self._topics(Grade.PROBLEM))

    def tell(self, line: str) -> None:
        self._write(printable(line))

    def add(self, *findings: Finding) -> None:
        for finding in findings:
            self.findings.append(finding)
            self.tell(f"{finding.grade}. {finding.topic}: {finding.text}")
            if finding.advice:
                self.tell(f"What to do: {finding.advice}")

    @contextmanager
    def checking(self, topic: str, advice: str, grade: Grade = Grade.PROBLEM) -> Iterator[None]:
        """A check that breaks down becomes a finding, and the others go on."""
        try:
            yield
        except Problem as problem:
            advice = "" if isinstance(problem, WontLoad) else advice  # It brings its own.
            self.add(Finding(grade, topic, str(problem), advice).stating(errors=described(problem)))
        except BrokenPipeError:
            raise
        except Exception as error:  # The engines raise anything, down to a plain Exception.
            finding = Finding(grade, topic, f"It failed with {error!r}.", advice)
            self.add(finding.stating(errors=described(error)))

    def sum_up(self) -> None:
        self.tell("")
        if self.stops_a_game:
            self.tell("Summary: not ready to play.")
        elif self._topics(Grade.WARNING):
            self.tell("Summary: you can play, but it could be better.")
        else:
            self.tell("Summary: ready to play.")
        for grade, heading in (
            (Grade.PROBLEM, "Mend first"),
            (Grade.WARNING, "Worth improving"),
            (Grade.UNCHECKED, "Not checked"),
        ):
            if topics := self._topics(grade):
                self.tell(f"{heading}: {', '.join(topics)}.")

    def _topics(self, grade: Grade) -> list[str]:
        return list(dict.fromkeys(f.topic.lower() for f in self.findings if f.grade is grade))
