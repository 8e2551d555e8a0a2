"""The command line. Each command imports its heavy parts itself, so that the others start fast."""

from importlib.metadata import version
from typing import Annotated

import typer

from voicegame.cli import deck, models
from voicegame.cli.bench import bench
from voicegame.cli.demo import demo
from voicegame.cli.judge import judge
from voicegame.cli.play import play
from voicegame.cli.serve import serve
from voicegame.cli.simulate import simulate
from voicegame.cli.stats import stats
from voicegame.rules.games import GameName

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (play, serve, demo, stats, judge, bench, simulate):
    app.command()(command)
app.add_typer(models.app, name="models")
app.add_typer(deck.app, name="deck")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"voicegame {version('voicegame')}")
        raise typer.Exit


@app.callback()
def voicegame(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """An offline party game host: never say yes or no, or bluff! With no command, it plays."""


def run(arguments: list[str]) -> None:
    first = arguments[0] if arguments else "-"
    if first in tuple(GameName) or (first.startswith("-") and first not in ("--help", "--version")):
        arguments = ["play", *arguments]
    app(arguments, prog_name="voicegame")
