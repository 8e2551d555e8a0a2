"""Our own format, which is TOML. Unlike the others it is strict: a wrong key is a slip."""

import re
import tomllib
from typing import Any

from voicegame.decks import headings, limits
from voicegame.decks.drafts import Deck, Place, quoted, stated_level, tidy, too_many_cards
from voicegame.problem import Problem

FORMAT = 1
_CARD = re.compile(r"^[ \t]*\[\[ *cards *\]\]", re.MULTILINE)
_SIGN = re.compile(r"^[ \t]*(?:\[\[ *cards *\]\]|(?:format|questions|cards)\s*=)", re.MULTILINE)
_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def recognises(text: str) -> bool:
    return bool(_SIGN.search(text))


def read(deck: Deck, text: str) -> None:
    places = _card_places(deck, text)
    if len(places) > limits.CARDS:
        raise too_many_cards(places[limits.CARDS])
    # Text copied from a web page has no-break spaces, which TOML allows only inside quotes.
    data = _parse(deck, text.replace("\xa0", " "))
    _read_head(deck, text, data)
    cards = data.get("cards", [])
    if not isinstance(cards, list) or not all(isinstance(card, dict) for card in cards):
        raise Problem(f"{_key_place(deck, text, 'cards')}: begin each card with a line [[cards]].")
    if len(places) != len(cards):
        places = [f"{deck.path}, card {number}" for number in range(1, len(cards) + 1)]
    for place, card in zip(places, cards, strict=True):
        _read_card(deck, place, card)


def _parse(deck: Deck, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        where = _WHERE.fullmatch(str(error))
        line = where[2] or text.rstrip().count("\n") + 1 if where else 1
        cause = where[1] if where else "a value is too large"
        raise Problem(
            f"{deck.path}, line {line}: this is not TOML ({cause}). Put each text in straight "
            'double quotes, with a comma after each question: questions = ["One?", "Two?"]'
        ) from error


def _read_head(deck: Deck, text: str, data: dict[str, Any]) -> None:
    written = str(data.get("format", FORMAT)).removesuffix(".0")
    if written != str(FORMAT):
        place = _key_place(deck, text, "format")
        if written.isdecimal() and written.strip("0"):
            raise Problem(
                f"{place}: this deck is in format {written}, and this voicegame reads format "
                f"{FORMAT}. Update voicegame."
            )
        raise Problem(f"{place}: {quoted(written)} is not a format. Write: format = {FORMAT}")
    for key in data:
        _insist_on(_key_place(deck, text, key), key, ("format", "game", "lang", "title", "cards"))
    deck.game = tidy(str(data.get("game", ""))).casefold() or None
    if lang := tidy(str(data.get("lang", ""))):
        deck.lang = headings.language(lang)
        if not deck.lang:
            raise Problem(
                f"{_key_place(deck, text, 'lang')}: the language {quoted(lang)} is not known. "
                f"Write {' or '.join(headings.languages())}, or remove the line."
            )


def _read_card(deck: Deck, place: Place, card: dict[str, Any]) -> None:
    for key in card:
        _insist_on(place, key, ("level", "title", "questions"))
    written = card.get("questions")
    if not isinstance(written, list) or not all(isinstance(text, str) for text in written):
        written = []
    if not (questions := [question for text in written if (question := tidy(text))]):
        raise Problem(f'{place}: this card needs a list of texts: questions = ["One?", "Two?"]')
    level = stated_level(place, tidy(str(card.get("level", ""))))
    draft = deck.begin(place, tidy(str(card.get("title", ""))), level)
    for question in questions:
        draft.ask(place, question)


def _insist_on(place: Place, key: str, known: tuple[str, ...]) -> None:
    if key not in known:
        raise Problem(f"{place}: the key {quoted(key)} is not known here. Use {', '.join(known)}.")


def _card_places(deck: Deck, text: str) -> list[Place]:
    """tomllib keeps no line numbers, so a card's place is where it begins."""
    places, line, counted = [], 1, 0
    for card in _CARD.finditer(text):
        line, counted = line + text.count("\n", counted, card.start()), card.start()
        places.append(f"{deck.path}, line {line}")
    return places


def _key_place(deck: Deck, text: str, key: str) -> Place:
    found = re.search(rf"^[ \t\[\"]*{re.escape(key)}\b", text, re.MULTILINE)
    line = text.count("\n", 0, found.start()) + 1 if found else 1
    return f"{deck.path}, line {line}"
