"""Text that is known to hold nothing from a player, so that its sound may be kept on disk."""

from collections.abc import Sequence


class Impersonal(str):
    """Words from a language's file or from a deck.

    Whatever is made of one by formatting, joining or slicing is a plain `str` again. So a line is
    personal unless it is marked, and a mark that was left out only costs a rendering.
    """

    __slots__ = ()


def filled(template: str, count: int | None, **blanks: str) -> str:
    return _as_impersonal_as([template, *blanks.values()], template.format(count=count, **blanks))


def joined(separator: str, parts: Sequence[str]) -> str:
    return _as_impersonal_as(parts, separator.join(parts))


def _as_impersonal_as(parts: Sequence[str], whole: str) -> str:
    return Impersonal(whole) if all(isinstance(part, Impersonal) for part in parts) else whole
