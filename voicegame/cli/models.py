"""voicegame models"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer

from voicegame import engines, folders
from voicegame.cli import games, offer
from voicegame.cli.options import lang_option, language_for
from voicegame.engines import store
from voicegame.locales import language
from voicegame.models import stick
from voicegame.models.catalogue import AUTO, PARAKEET, Engine, entries
from voicegame.models.store import SELF_TEST, Store
from voicegame.notices import notify
from voicegame.problem import Problem

app = typer.Typer(help="List, download, export, add and remove speech models.")


def _installed() -> list[str]:
    return Store(folders.models()).names()


@app.callback(invoke_without_command=True)
def models(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_models()


@app.command("list")
def list_models() -> None:
    """Show what is installed, and what can be downloaded."""
    installed = _installed()
    for name in [*entries(), *(name for name in installed if name not in entries())]:
        state = "installed" if name in installed else "not installed"
        if test := store().noted(name, SELF_TEST):
            state += f", self-test: {test}"
        entry = entries().get(name)
        about = (
            f"{entry.engine:<8} {entry.megabytes:>4} MB  {entry.licence}" if entry else "your own"
        )
        print(f"{name:<28} {about:<36} {state}")
    print(f"Folder: {store().root}")


@app.command()
def download(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help="By default, all that is needed to play offline.",
            autocompletion=lambda: list(entries()),
        ),
    ] = None,
    lang: Annotated[str | None, lang_option("By default, every language.")] = None,
) -> None:
    """Download models, also those that failed before."""
    if unknown := [name for name in names or [] if name not in entries()]:
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {', '.join(entries())}.")
    for name in names or []:
        if not engines.store().find(name):
            engines.download(name)
        if (engine := entries()[name].engine) in (Engine.WHISPER, Engine.PARAKEET):
            engines.recogniser(engine, language_for(lang))  # It is converted now.
    if names:
        return
    settings = games.preferences().settings
    if settings.engine == AUTO:  # A game would make do with an installed Vosk.
        try:
            engines.whisper(spoken := language_for(lang))
            if engines.would_gain_by_parakeet(spoken):
                engines.download(PARAKEET)
        except Problem as problem:
            notify(str(problem))
    for code in [lang] if lang else language.codes():
        spoken = language.load(code)
        for name in (spoken.speech.piper, spoken.speech.vosk):
            engines.store().note(name, "download", None)
        with engines.voice(spoken) as voice:
            engines.recogniser(settings.engine, spoken)
            for greeting in spoken.lines["welcome"]:
                voice.render(greeting).result()


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(help="Any folder. It is made if need be.")],
) -> None:
    """Copy the models to a stick, for a computer with no internet."""
    installed = [folders.models() / name for name in _installed() if stick.can_carry(name)]
    if not installed:
        raise Problem("No model is installed. First run: voicegame models download")
    _for_each(installed, lambda model: f"Wrote {stick.write(model, folder)}.")
    notify("On the other computer, run: voicegame models add FOLDER")


@app.command()
def add(
    source: Annotated[
        Path,
        typer.Argument(
            help="What export wrote, or a folder or zip with a Vosk model, Piper voice, Whisper "
            "or Parakeet."
        ),
    ],
    lang: Annotated[
        str | None, lang_option("The language of a Vosk model or a voice of your own.")
    ] = None,
) -> None:
    """Take exported models, or one of your own. That is then used in place of ours."""
    if exported := stick.zips_in(source):
        _for_each(exported, lambda archive: f"Added {store().take(archive)}.")
    else:
        print(f"Added as {store().add(source, lang)}.")


@app.command()
def remove(
    name: Annotated[str, typer.Argument(help="As the list shows it.", autocompletion=_installed)],
) -> None:
    """Delete an installed model."""
    store().remove(name)
    if name == PARAKEET:
        offer.decline()
    print(f"Removed {name}.")


def _for_each(models: Iterable[Path], carry: Callable[[Path], str]) -> None:
    """One that fails does not hold up the others."""
    failed = False
    for model in models:
        try:
            print(carry(model), flush=True)
        except Problem as problem:
            notify(str(problem))
            failed = True
    if failed:
        raise typer.Exit(1)
