"""Three synthetic players who play a whole evening by voice, guided by the game's events."""

from collections.abc import Iterator
from itertools import cycle

from voicegame.locales.language import Language

_VARIANTS = ("m5", "f4", "Andy")


class Family:
    """They join, play the short board with a bell race, overturn a ruling, pause, and quit."""

    def __init__(self, spoken: Language) -> None:
        self._spoken = spoken
        self._names = spoken.animals[:3]
        self._to_join = list(self._names)
        self._clean = cycle(spoken.demo["clean"])
        self._last: dict = {}
        self._todo = ["objection", "pause"]
        self._cards = 0
        self.menus: list[str] = []

    def react(self, event: dict) -> Iterator[tuple[str, str]]:
        """What is said next, one thing after another, each with its eSpeak voice."""
        kind = event["event"]
        if kind in ("menu", "question"):
            self._last = event
        if kind == "menu":
            self.menus.append(event["menu"])
            self._todo = [wish for wish in self._todo if wish != event["menu"]]
            if event["menu"] == "level":
                self._to_join = list(self._names[self.menus.count("level") :])
        elif kind == "ruling" and event["rung"]:
            self._cards += 1
            if "objection" in self._todo:  # Over the host's voice.
                yield self._by(event["player"], self._command("objection"))
        elif kind == "listening":
            asked, self._last = self._last, {}
            if "menu" in asked:
                yield self._choice(asked)
            elif asked:
                yield from self._answer(asked)
            else:  # The practice question.
                yield self._by(self._names[0], next(self._clean))

    def _choice(self, menu: dict) -> tuple[str, str]:
        wanted = {
            "language": self._spoken.code,
            "level": "adult",
            "game": "yes-no",
            "mode": "board",
            "board": "short",
            "objection": "cancel",
            "pause": "continue",
            "encore": "quit",
            "next_player": "start",
        }.get(menu["menu"])
        if menu["menu"].endswith("_player") and self._to_join:
            return self._by(self._to_join[0], self._to_join[0])
        text = self._spoken.choices[wanted][0] if wanted else menu["choices"][0]
        return self._by(self._names[len(self.menus) % 3], text)

    def _answer(self, question: dict) -> Iterator[tuple[str, str]]:
        name = question["player"]
        if self._cards and self._todo:
            yield self._by(name, self._command(self._todo[0]))
        elif not question["may_ring"]:
            yield self._by(name, next(self._clean))
        else:
            ringer = min(question["may_ring"], key=self._names.index)
            yield self._by(name, self._spoken.demo["slips"][self._cards % 2])
            yield self._by(ringer, f"{self._spoken.choices['ding'][0]} {ringer}")

    def _command(self, name: str) -> str:
        return self._spoken.vocabulary.commands[name][0]

    def _by(self, name: str, text: str) -> tuple[str, str]:
        accent = "en-us" if self._spoken.code == "en" else self._spoken.code
        return text, f"{accent}+{_VARIANTS[self._names.index(name)]}"
