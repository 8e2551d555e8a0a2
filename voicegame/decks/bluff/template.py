"""Lays bluff cards out in each format, for a family to start from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from voicegame.decks import built_in, headings, templates
from voicegame.decks.templates import Layouts, in_toml, word
from voicegame.rules.bluff.cards import LIES_A_QUESTION, Card
from voicegame.rules.games import GameName


def examples(lang: str) -> list[Card]:
    written = headings.languages()[lang]["bluff-template"]["cards"]
    return [built_in.bluff_card(card, Path()) for card in written]


def write(path: Path, cards: Sequence[Card], lang: str) -> None:
    """Of cards without pictures."""
    layouts = Layouts(list(_text(cards, lang)), list(_toml(cards)), list(_rows(cards, lang)))
    templates.save(path, layouts, lang, GameName.BLUFF)


def _text(cards: Sequence[Card], lang: str) -> Iterator[str]:
    def labelled(column: str, *texts: str) -> list[str]:
        return [f"{word(lang, 'bluff-columns', column)}: {text}" for text in texts if text]

    for number, card in enumerate(cards, 1):
        yield f"# {word(lang, 'columns', 'card')} {number}"
        yield f"{word(lang, 'columns', 'level')}: {word(lang, 'levels', card.level)}"
        yield from labelled("kind", word(lang, "kinds", card.kind))
        for asked in card.questions:
            yield from ("", asked.text)
            yield from labelled("truth", asked.truth) + labelled("lie", *asked.lies)
            yield from labelled("also", _listed(asked.also))
            yield from labelled("reveal", asked.reveal) + labelled("source", asked.source)
        yield ""


def _toml(cards: Sequence[Card]) -> Iterator[str]:
    for card in cards:
        yield from ("[[cards]]", f"kind = {in_toml(card.kind)}", f"level = {in_toml(card.level)}")
        for asked in card.questions:
            yield from ("", "[[cards.questions]]", f"question = {in_toml(asked.text)}")
            for key in ("truth", "lies", "also", "reveal", "source"):
                if value := getattr(asked, key):
                    yield f"{key} = {in_toml(value)}"
        yield ""


def _rows(cards: Sequence[Card], lang: str) -> Iterator[list[object]]:
    def named(*columns: str) -> list[str]:
        return [word(lang, "bluff-columns", column) for column in columns]

    yield [
        *(word(lang, "columns", column) for column in ("card", "level")),
        *named("kind", "question", "truth"),
        *(f"{named('lie')[0]} {number + 1}" for number in range(LIES_A_QUESTION)),
        *named("also", "reveal", "source", "picture", "description"),
    ]
    for number, card in enumerate(cards, 1):
        about = [number, word(lang, "levels", card.level), word(lang, "kinds", card.kind)]
        for asked in card.questions:
            lies = [*asked.lies, *[""] * (LIES_A_QUESTION - len(asked.lies))]
            texts = [asked.text, asked.truth, *lies, _listed(asked.also), asked.reveal]
            yield [*about, *(text or None for text in (*texts, asked.source, "", ""))]


def _listed(texts: Sequence[str]) -> str:
    return f"{texts[0]};" if len(texts) == 1 and "," in texts[0] else "; ".join(texts)
