"""voicegame deck"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from voicegame.cli.options import LangOption, language_for
from voicegame.decks import built_in
from voicegame.locales import language
from voicegame.notices import notify, print_json
from voicegame.problem import Problem
from voicegame.rules.bluff import cards as bluff
from voicegame.rules.cards import Card, Level
from voicegame.rules.games import GameName
from voicegame.text_files import printable

if TYPE_CHECKING:
    from voicegame.decks.drafts import Deck

app = typer.Typer(help="Show, check and write decks of cards.")


GameOption = Annotated[
    GameName | None, typer.Option(help="The game that the cards are for. A file mostly tells.")
]
AnyCards = Sequence[Card | bluff.Card]


@app.callback(invoke_without_command=True)
def deck(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_decks()


@app.command("list")
def list_decks(lang: LangOption = None) -> None:
    """Show our decks and those in your deck folder. Without --lang, of every language."""
    from voicegame.decks import folder

    for game in GameName:
        for code in [lang] if lang else language.codes():
            print(f"{'built in':<32} {code:<4} {_count(_ours(game, code))}")
    for path in folder.decks():
        name = printable(str(path.relative_to(folder.path())))
        try:
            found, cards = _read(path, None)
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
    game: GameOption = None,
    lang: LangOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a card.")] = False,
) -> None:
    """Show the cards of a deck, as the game reads them."""
    cards = _read(file, game)[1] if file else _ours(game, language_for(lang).code)
    for number, card in enumerate(cards, 1):
        if isinstance(card, bluff.Card):
            _show_bluff_card(number, card, as_json)
        elif as_json:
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
    game: Annotated[
        GameName, typer.Option(help="The game that the cards are for.")
    ] = GameName.YES_NO,
    lang: LangOption = None,
) -> None:
    """Write a deck of two example cards, for you to change. It never overwrites a file."""
    from voicegame.decks import templates
    from voicegame.decks.bluff import template

    code = language_for(lang).code
    path = file or templates.default_path(code, game)
    if game is GameName.BLUFF:
        template.write(path, template.examples(code), code)
    else:
        templates.write(path, templates.examples(code), code)
    print(path, flush=True)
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
    from voicegame.decks import folder
    from voicegame.decks.bluff.review import BluffReview
    from voicegame.decks.review import Review

    codes = [lang] if lang else language.codes()
    review, bluff_review, failed = Review(), BluffReview(), False
    for path in paths or _our_files(game, codes):
        try:
            found, cards = _read(path, game)
            if found.game is GameName.BLUFF:
                warnings = list(bluff_review.warnings(found))
            else:
                spoken = folder.language_of(path) or found.lang
                words = [language.load(code).vocabulary for code in ([spoken] if spoken else codes)]
                warnings = list(review.warnings(found, words))
        except Problem as problem:
            notify(str(problem))
            failed = True
            continue
        for warning in warnings:
            print(printable(f"Warning: {warning}"))
        verdict = _several(len(warnings), "warning")
        print(printable(f"{path if paths else path.name}: {_count(cards)}, {verdict}"), flush=True)
    if failed:
        raise typer.Exit(1)


def _read(path: Path, game: GameName | None) -> tuple["Deck", AnyCards]:
    from voicegame.decks import files, yes_no
    from voicegame.decks.bluff import cards

    found = files.read(path, game)
    if found.ignored_answers and not game:
        notify(
            f"{found.ignored_answers}: these are read as yes-no cards, without their answers. "
            'For bluff, head that column "Truth" or "Wahrheit".'
        )
    return found, cards.of(found) if (game or found.game) is GameName.BLUFF else yes_no.cards(found)


def _ours(game: GameName | None, lang: str) -> AnyCards:
    return built_in.bluff_cards(lang) if game is GameName.BLUFF else built_in.yes_no_cards(lang)


def _our_files(game: GameName | None, codes: Sequence[str]) -> list[Path]:
    files = {GameName.YES_NO: built_in.yes_no_files, GameName.BLUFF: built_in.bluff_files}
    games = [game] if game else list(GameName)
    return [path for each in games for code in codes for path in files[each](code)]


def _show_bluff_card(number: int, card: bluff.Card, as_json: bool) -> None:
    if as_json:
        questions = [{"question": q.text, "truth": q.truth, "lies": q.lies} for q in card.questions]
        described = {"description": card.description} if card.description else {}
        print_json(kind=card.kind, level=card.level, questions=questions, **described)
        return
    lines = _labelled(Picture=[printable(card.picture)], Description=[card.description])
    for asked in card.questions:
        answers = _labelled(Truth=[asked.truth], Also=asked.also, Lie=asked.lies)
        answers += _labelled(Reveal=[asked.reveal], Source=[asked.source])
        lines += filter(None, [asked.text, *(f"   {line}" for line in answers)])
    print(f"{number}. {card.kind} ({card.level})", *lines, sep="\n   ", end="\n\n")


def _labelled(**texts: Sequence[str]) -> list[str]:
    return [f"{label}: {text}" for label in texts for text in texts[label] if text]


def _count(cards: AnyCards) -> str:
    kinds = Counter[str](card.kind for card in cards if isinstance(card, bluff.Card))
    counts = kinds or Counter[str](card.level for card in cards)
    parts = ", ".join(f"{counts[name]} {name}" for name in (*Level, *bluff.Kind) if counts[name])
    return f"{_several(len(cards), 'bluff card' if kinds else 'card')} ({parts})"


def _several(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
