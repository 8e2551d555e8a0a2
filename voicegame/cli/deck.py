"""voicegame deck"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from voicegame.cli.games import CARD_FORMATS, USUAL, GameName, decks
from voicegame.cli.options import LangOption, language_for
from voicegame.decks import folder, templates
from voicegame.decks.deck import Deck
from voicegame.locales import language
from voicegame.notices import notify, print_json
from voicegame.problem import Problem
from voicegame.text_files import printable

app = typer.Typer(help="Show, check and write decks of cards.")

GameOption = Annotated[
    GameName | None, typer.Option(help="The game that the cards are for. A file mostly tells.")
]


@app.callback(invoke_without_command=True)
def deck(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_decks()


@app.command("list")
def list_decks(lang: LangOption = None) -> None:
    """Show our decks and those in your deck folder. Without --lang, of every language."""
    for game in CARD_FORMATS:
        for code in [lang] if lang else language.codes():
            if cards := decks().ours(game, code):
                print(f"{'built in':<32} {code:<4} {_count(game, cards)}")
    for path in folder.decks():
        name = printable(str(path.relative_to(folder.path())))
        try:
            found, cards = _read(path, None)
        except Problem as problem:
            print(f"{name:<32} {'':<4} cannot be read", flush=True)
            notify(str(problem))
            continue
        if not lang or found.lang in (None, lang):
            print(f"{name:<32} {found.lang or 'all':<4} {_count(found.game, cards)}")
    print(f"Folder: {folder.path()}")


@app.command()
def show(
    file: Annotated[Path | None, typer.Argument(help="By default, the built-in deck.")] = None,
    game: GameOption = None,
    lang: LangOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a card.")] = False,
) -> None:
    """Show the cards of a deck, as the game reads them."""
    if file:
        found, cards = _read(file, game)
        game = found.game
    else:
        cards = decks().ours(game := game or USUAL.name, language_for(lang).code)
    for number, card in enumerate(cards, 1):
        if as_json:
            print_json(**CARD_FORMATS[game].as_json(card))
        else:
            print(f"{number}.", "\n   ".join(CARD_FORMATS[game].as_lines(card)), end="\n\n")


@app.command()
def new(
    file: Annotated[
        Path | None,
        typer.Argument(help="Ends in .txt, .csv, .xlsx or .toml. By default, in the deck folder."),
    ] = None,
    game: Annotated[GameName, typer.Option(help="The game that the cards are for.")] = USUAL.name,
    lang: LangOption = None,
) -> None:
    """Write a deck of two example cards, for you to change. It never overwrites a file."""
    print(templates.write(file, CARD_FORMATS[game], language_for(lang).code), flush=True)
    notify("Put your own cards in this file. To test it, run: voicegame deck check FILE")


@app.command()
def check(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="By default, our own decks.")
    ] = None,
    game: GameOption = None,
    lang: LangOption = None,
) -> None:
    """Find errors, duplicates, and what would spoil a round. Only errors fail."""
    codes, failed = [lang] if lang else language.codes(), False
    formats = [CARD_FORMATS[game]] if game else CARD_FORMATS.values()
    seen: dict[object, str] = {}
    for path in paths or [file for f in formats for code in codes for file in f.our_files(code)]:
        try:
            found, cards = _read(path, game)
            spoken = [language.load(code) for code in ([found.lang] if found.lang else codes)]
            warnings = list(found.warnings(spoken, seen))
        except Problem as problem:
            notify(str(problem))
            failed = True
            continue
        for warning in warnings:
            print(printable(f"Warning: {warning}"))
        verdict = f"{_count(found.game, cards)}, {_several(len(warnings), 'warning')}"
        print(printable(f"{path if paths else path.name}: {verdict}"), flush=True)
    if failed:
        raise typer.Exit(1)


def _read(path: Path, game: str | None) -> tuple[Deck, list[Any]]:
    found = Deck(path, CARD_FORMATS, game)
    cards = found.cards(game)
    for advice in () if game else found.passed_over:
        notify(f"{path}: these are read as {found.game} cards, {advice}")
    return found, cards


def _count(game: str, cards: Sequence[Any]) -> str:
    """By the first of a card's fields that is one of a few: its kind, or else its level."""
    fields = (CARD_FORMATS[game].as_json(card).values() for card in cards)
    counts = Counter(next((v for v in values if isinstance(v, Enum)), None) for values in fields)
    groups = [group for kind in {type(v) for v in counts if v} for group in kind if counts[group]]
    parts = ", ".join(f"{counts[group]} {group}" for group in groups)
    noun = "card" if game == USUAL.name else f"{game} card"
    return _several(len(cards), noun) + f" ({parts})" * bool(parts)


def _several(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
