"""What may be said at one moment, and what was meant."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

Phrases = Mapping[str, Sequence[str]]
"""Each meaning, and the listed ways to say it. The first is the one that the host offers."""


@dataclass(frozen=True)
class Topic:
    context: str
    """As the network knows it. In any other, it knows how people pick one of the choices."""
    choices: Phrases = field(default_factory=dict)
    """In the order in which they are offered, so that one can be "the second"."""
    others: Phrases = field(default_factory=dict)
    """Understood, but not offered."""
    hints: Phrases = field(default_factory=dict)
    """Words that stand for a meaning within a sentence, as an age does for a level."""
    players: Phrases = field(default_factory=dict)
    stands_for: Mapping[str, str] = field(default_factory=dict)
    """Meanings that come to another here, as a yes does to "play again"."""
    sure: float = 0.5
    """The least chance at which a wording that is not listed counts."""
    offered: tuple[str, ...] = ()
    """Those of the others that the host asks for, beside the choices."""
    openers: Phrases = field(default_factory=dict)
    """Words that settle the meaning of whatever they begin."""
    question: str = ""
    """The speaker has just been asked this, and what could answer it is no wish."""
    protest_first: bool = False
    """But a protest is, since it follows a bell or a point."""
    by_name: bool = True
    """Whether the host answers to its name."""
    explains: bool = True
    """Whether a question that names a choice asks what it is. "Can I be the tiger?" does not."""
    takes_asides: bool = False
    """Whether a reply counts that chooses nothing, and only tells something about the players."""

    @property
    def phrases(self) -> Phrases:
        return {**self.others, **self.choices}

    def only(self, intents: Container[str]) -> "Topic":
        """With no `others` but these."""
        return replace(self, others={k: v for k, v in self.others.items() if k in intents})


@dataclass(frozen=True)
class Meaning:
    intent: str = ""
    """Empty for an answer, or for talk that is not meant for the host."""
    player: str = ""
    """Who is spoken of."""
    name: str = ""
    """A new one, on joining or being renamed."""
    listed: bool = False
    """It was said in one of the listed phrases."""
    addressed: bool = False
    """It began with the host's name."""
    fit: float = 1
    """The chance that it answers the topic's question."""
    asides: frozenset[str] = frozenset()
    """What else a reply at a menu tells: some of `network.ASIDES`."""

    @property
    def is_a_guess(self) -> bool:
        return not (self.listed or self.addressed)
