"""voicegame deck"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from voicegame.cli.notices import notify, print_json
from voicegame.cli.options import LangOption, language_for
from voicegame.decks import built_in
from voicegame.locales import language
from voicegame.problem import Problem
from voicegame.rules.cards import Card, Level
from voicegame.text_files import printable

app = typer.Typer(help="Show, check and write decks of cards.")


class Game(StrEnum):
    YES_NO = "yes-no"


@app.callback(invoke_without_command=True)
def deck(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_decks()


@app.command("list")
def list_decks(lang: LangOption = None) -> None:
    """Show our decks and those in your deck folder. Without --lang, of every language."""
    from voicegame.decks import files, folder, yes_no

    for code in [lang] if lang else language.codes():
        print(f"{'built in':<32} {code:<4} {_count(built_in.yes_no_cards(code))}")
    for path in folder.decks():
        name = printable(str(path.relative_to(folder.path())))
        try:
            found = files.read(path)
            cards = yes_no.cards(found)
        except Problem as problem:
            print(f"{name:<32} {'':<4} cannot be read", flush=True)
            notify(str(problem))
            continue
        spoken = folder.language_of(path) or found.lang
        if not lang or spoken in (None, lang):
            print(f"{name:<32} {spoken or 'all':<4} {_count(cards)}")
    print(f"Folder: {folder.path()}")


@app.command()
def show(
    file: Annotated[Path | None, typer.Argument(help="By default, the built-in deck.")] = None,
    game: Annotated[Game, typer.Option(help="The game that the cards are for.")] = Game.YES_NO,
    lang: LangOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a card.")] = False,
) -> None:
    """Show the cards of a deck, as the game reads them."""
    from voicegame.decks import files, yes_no

    if file:
        cards = yes_no.cards(files.read(file))
    else:
        cards = built_in.yes_no_cards(language_for(lang).code)
    for number, card in enumerate(cards, 1):
        if as_json:
            print_json(level=card.level, questions=card.questions)
        else:
            heading = " ".join(filter(None, [f"{number}.", card.title, f"({card.level})"]))
            print(heading, *card.questions, sep="\n   ", end="\n\n")


@app.command()
def new(
    file: Annotated[
        Path | None,
        typer.Argument(help="Ends in .txt, .csv, .xlsx or .toml. By default, in the deck folder."),
    ] = None,
    lang: LangOption = None,
) -> None:
    """Write a deck of two example cards, for you to change. It never overwrites a file."""
    from voicegame.decks import templates

    code = language_for(lang).code
    path = file or templates.default_path(code)
    templates.write(path, templates.examples(code), code)
    print(path, flush=True)
    notify("Put your own cards in this file. To test it, run: voicegame deck check FILE")


@app.command()
def check(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="By default, our own decks.")
    ] = None,
    lang: LangOption = None,
) -> None:
    """Find errors, duplicates, over-long questions and forbidden words. Only errors fail."""
    from voicegame.decks import files, folder, yes_no
    from voicegame.decks.review import Review

    codes = [lang] if lang else language.codes()
    review, failed = Review(), False
    for path in paths or [path for code in codes for path in built_in.yes_no_files(code)]:
        try:
            found = files.read(path)
            cards = yes_no.cards(found)
        except Problem as problem:
            notify(str(problem))
            failed = True
            continue
        spoken = folder.language_of(path) or found.lang
        vocabularies = [language.load(code).vocabulary for code in ([spoken] if spoken else codes)]
        warnings = list(review.warnings(found, vocabularies))
        for warning in warnings:
            print(printable(f"Warning: {warning}"))
        verdict = _several(len(warnings), "warning")
        print(printable(f"{path if paths else path.name}: {_count(cards)}, {verdict}"), flush=True)
    if failed:
        raise typer.Exit(1)


def _count(cards: Sequence[Card]) -> str:
    counts = Counter(card.level for card in cards)
    levels = ", ".join(f"{counts[level]} {level}" for level in Level if counts[level])
    return f"{_several(len(cards), 'card')} ({levels})"


def _several(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
