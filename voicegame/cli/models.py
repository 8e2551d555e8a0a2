"""voicegame models"""

from pathlib import Path
from typing import Annotated

import typer

from voicegame.cli.options import Engine, LangOption, language_for
from voicegame.locales import language
from voicegame.models.catalogue import Kind, entries

app = typer.Typer(help="List, download, add and remove speech models.")


@app.callback(invoke_without_command=True)
def models(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_models()


@app.command("list")
def list_models() -> None:
    """Show what is installed, and what can be downloaded."""
    from voicegame.cli.engines import store

    installed = store().names()
    for name in [*entries(), *(name for name in installed if name not in entries())]:
        state = "installed" if name in installed else "not installed"
        if test := store().noted(name, "self-test"):
            state += f", self-test: {test}"
        entry = entries().get(name)
        about = f"{entry.kind:<8} {entry.megabytes:>3} MB  {entry.licence}" if entry else "your own"
        print(f"{name:<28} {about:<36} {state}")
    print(f"Folder: {store().root}")


@app.command()
def download(
    names: Annotated[
        list[str] | None, typer.Argument(help="By default, all that is needed to play offline.")
    ] = None,
    lang: LangOption = None,
) -> None:
    """Download models, also those that failed before. Without --lang, for every language."""
    from voicegame.cli import engines

    if unknown := [name for name in names or [] if name not in entries()]:
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {', '.join(entries())}.")
    for name in names or []:
        if not engines.store().find(name):
            engines.download(name)
        if entries()[name].kind is Kind.WHISPER:
            engines.whisper(language_for(lang))
    for code in [] if names else [lang] if lang else language.codes():
        spoken = language.load(code)
        for name in (spoken.speech.piper, spoken.speech.vosk):
            engines.store().note(name, "download", None)
        with engines.voice(spoken) as voice:
            engines.recogniser(Engine.AUTO, spoken)
            for greeting in spoken.lines["welcome"]:
                voice.render(greeting).result()


@app.command()
def add(
    source: Annotated[Path, typer.Argument(help="A Vosk model, a Piper voice or Whisper.")],
    lang: LangOption = None,
) -> None:
    """Copy a folder or zip of your own. It is then used in place of ours."""
    from voicegame.cli.engines import store

    print(f"Added as {store().add(source, lang)}.")


@app.command()
def remove(name: str) -> None:
    """Delete an installed model."""
    from voicegame.cli.engines import store

    store().remove(name)
    print(f"Removed {name}.")
