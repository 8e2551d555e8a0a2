"""For commands that take recordings or typed lines, and print a line for each."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from voicegame.audio import files
from voicegame.audio.samples import Samples
from voicegame.notices import notify, print_json
from voicegame.problem import Problem
from voicegame.text_files import printable

Recordings = Annotated[
    list[str] | None, typer.Argument(metavar="FILE...", help="WAV, FLAC, OGG or MP3.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="One JSON line each.")]
TextOption = Annotated[bool, typer.Option("--text", help="Take lines of standard input.")]


def check(recordings: list[str] | None, text: bool) -> None:
    if text == bool(recordings):
        raise typer.BadParameter("name either recordings or --text.")


def sounds_in(names: Iterable[str]) -> Iterator[tuple[str, Samples]]:
    """After a bad file it gives the rest, and then exits with 1."""
    failed = False
    for name in names:
        try:
            sound = files.read(Path(name))
        except Problem as problem:
            notify(str(problem))
            failed = True
        else:
            yield name, sound
    if failed:
        raise typer.Exit(1)


def reporter(as_json: bool) -> Callable[..., None]:
    return print_json if as_json else _print_plain


def _print_plain(**fields: object) -> None:
    print(
        "\t".join(printable("" if value is None else str(value)) for value in fields.values()),
        flush=True,
    )
