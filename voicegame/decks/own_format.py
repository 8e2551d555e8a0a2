"""Our own format, which is TOML. Unlike the others it is strict: a wrong key is a slip."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import tomli  # The compiled tomllib, and four times as fast.

from voicegame.decks import headings, limits
from voicegame.decks.drafts import Deck, Place, Riddle, quoted, stated_level, tidy, too_many_cards
from voicegame.decks.headings import Column
from voicegame.problem import Problem
from voicegame.rules.games import GameName

FORMAT = 1
_QUESTION = r"\[\[ *cards\.questions *\]\]"
_KEY = re.compile(r"[ \t]*(?:(\w+)[ \t]*=|\[\[ *([\w.]+) *\]\])")
_BLUFF_SIGN = re.compile(
    rf"""^[ \t]*(?:{_QUESTION}|(?:truth|lies)\s*=|game\s*=\W*bluff)""", re.MULTILINE
)
_OF_A_BLUFF_CARD = ("kind", "level", "picture", "description")
_OF_A_QUESTION = ("question", "truth", "lies", "also", "reveal", "source")
_SIGN = re.compile(r"^[ \t]*(?:\[\[ *cards *\]\]|(?:format|questions|cards)\s*=)", re.MULTILINE)
_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def recognises(text: str) -> bool:
    return bool(_SIGN.search(text))


def read(deck: Deck, text: str) -> None:
    # Known before any slip is, so that the other game can leave a broken deck alone.
    deck.game = GameName.BLUFF if _BLUFF_SIGN.search(text) else None
    found = _places(deck, text)
    places = found["[[cards]]"]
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
    deck.game = deck.game or (GameName.BLUFF if any(map(_is_for_bluff, cards)) else GameName.YES_NO)
    if deck.game is GameName.BLUFF:
        _read_bluff_cards(deck, found, places, cards)
        return
    for place, card in zip(places, cards, strict=True):
        _read_card(deck, place, card)


def _parse(deck: Deck, text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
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
    if game := tidy(str(data.get("game", ""))).casefold():
        if game not in list(GameName):
            raise Problem(
                f"{_key_place(deck, text, 'game')}: this deck is for the game {quoted(game)}, "
                f"which is not known. Write {' or '.join(GameName)}."
            )
        if deck.game is GameName.BLUFF and game != GameName.BLUFF:
            raise Problem(
                f"{_key_place(deck, text, 'game')}: this deck has truths or lies, which "
                f'{game} does not use. Write: game = "{GameName.BLUFF}"'
            )
        deck.game = GameName(game)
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


def _is_for_bluff(card: dict[str, Any]) -> bool:
    return any("truth" in asked for asked in _asked(card))


def _asked(card: dict[str, Any]) -> list[dict[str, Any]]:
    """A bluff card's questions. A lone one may be written on the card itself."""
    asked = card.get("questions", [{key: card[key] for key in _OF_A_QUESTION if key in card}])
    return asked if isinstance(asked, list) and all(isinstance(a, dict) for a in asked) else []


def _read_bluff_cards(
    deck: Deck, found: dict[str, list[Place]], places: list[Place], cards: list[dict[str, Any]]
) -> None:
    def where(key: str, count: int) -> Iterator[Place]:
        return iter(found[key] if len(found[key]) == count else [])

    questions = [asked for card in cards for asked in _asked(card)]
    starts = where("[[cards.questions]]", len(questions))
    lines = {
        key: where(key, sum(key in table for table in tables))
        for keys, tables in ((_OF_A_BLUFF_CARD, cards), (_OF_A_QUESTION, questions))
        for key in keys
    }
    for place, card in zip(places, cards, strict=True):
        beside = ("questions",) if "questions" in card else _OF_A_QUESTION
        for key in card:
            _insist_on(place, key, (*_OF_A_BLUFF_CARD, "title", *beside))
        if not _asked(card):
            raise Problem(f"{place}: begin each question with a line [[cards.questions]].")
        for index, asked in enumerate(_asked(card)):
            riddle = deck.add(Riddle(next(starts, place)), on_the_last_card=index > 0)
            for key in asked:
                _insist_on(riddle.place, key, _OF_A_QUESTION)
            about = {key: card[key] for key in _OF_A_BLUFF_CARD if key in card and not index}
            for key, value in (about | asked).items():
                _note(riddle, next(lines[key], riddle.place), key, value)


def _note(riddle: Riddle, place: Place, key: str, value: object) -> None:
    several = key in ("lies", "also")
    for item in value if several and isinstance(value, list) else [value]:
        if type(item) not in (str, int):
            example = '["One", "Two"]' if several else '"A text"'
            raise Problem(f"{place}: this is not text. Write it like this: {key} = {example}")
        riddle.note(place, Column.LIE if key == "lies" else Column(key), tidy(str(item)))


def _insist_on(place: Place, key: str, known: tuple[str, ...]) -> None:
    if key not in known:
        raise Problem(f"{place}: the key {quoted(key)} is not known here. Use {', '.join(known)}.")


def _places(deck: Deck, text: str) -> dict[str, list[Place]]:
    """The lines that begin with each key or [[table]], because tomli keeps no line numbers."""
    places, name = defaultdict(list), str(deck.path)
    for number, line in enumerate(text.split("\n"), 1):
        if found := _KEY.match(line):
            places[found[1] or f"[[{found[2]}]]"].append(f"{name}, line {number}")
    return places


def _key_place(deck: Deck, text: str, key: str) -> Place:
    found = re.search(rf"^[ \t\[\"]*{re.escape(key)}\b", text, re.MULTILINE)
    line = text.count("\n", 0, found.start()) + 1 if found else 1
    return f"{deck.path}, line {line}"
