"""The command line."""

from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from voicegame.cli import deck, models
from voicegame.cli.bench import bench
from voicegame.cli.demo import demo
from voicegame.cli.doctor import doctor
from voicegame.cli.forget import forget
from voicegame.cli.judge import judge
from voicegame.cli.play import play
from voicegame.cli.serve import serve
from voicegame.cli.simulate import simulate
from voicegame.cli.stats import stats
from voicegame.cli.understand import understand
from voicegame.games.registry import GAMES
from voicegame.problem import Problem
from voicegame.storage import faults

_EXAMPLES = f"""\b
Examples:
  voicegame                                 ask who is playing, and play
  voicegame {[*GAMES][-1] + " --phones":<31} that game, with phones
  voicegame --lang de --players "Anna,Ben:child"
  voicegame --input keyboard --output text  with no sound hardware
  voicegame serve --install                 always wait for "let's play"
  voicegame play --help                     all options of a game
"""


class _PlayByDefault(TyperGroup):
    """A game or an option of play may come first, on the command line and in its completion."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ours = [name for option in self.get_params(ctx) for name in option.opts]
        first = args[0].partition("=")[0] if args else ""
        of_play = first in GAMES or (first.startswith("-") and first not in ours)
        if of_play or not (args or ctx.resilient_parsing):
            args = ["play", *args]
        try:
            return super().parse_args(ctx, args)
        except OSError as error:
            if first != "--install-completion":
                raise
            raise Problem(
                f"Cannot install the completion: {error}. "
                "To put it in place yourself, see: voicegame --show-completion"
            ) from error

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        command = self.commands["play"]
        game = next(param for param in command.params if param.name == "game")
        playing = command.make_context("play", [], resilient_parsing=True)
        found = [
            *super().shell_complete(ctx, incomplete),
            *game.shell_complete(playing, incomplete),
            *command.shell_complete(playing, incomplete),
        ]
        return list({item.value: item for item in found}.values())


app = typer.Typer(
    cls=_PlayByDefault,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (play, serve, doctor, demo, stats, forget, judge, understand, bench, simulate):
    app.command(short_help=(command.__doc__ or "").partition("\n")[0])(command)
app.add_typer(models.app, name="models")
app.add_typer(deck.app, name="deck")


def _print_version(context: typer.Context, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        print(f"voicegame {version('voicegame')}")
        raise typer.Exit


@app.callback()
def voicegame(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """An offline party game host. With no command, it plays."""


def run(arguments: list[str]) -> None:
    try:
        app(arguments, prog_name="voicegame")
    except Exception as error:
        if not isinstance(error, Problem | BrokenPipeError):
            faults.note("crash", error)
        raise
