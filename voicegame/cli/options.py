"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.models.catalogue import RecogniserChoice


def _known_language(code: str | None) -> str | None:
    if code is not None and code.lower() not in language.codes():
        raise typer.BadParameter(f"choose from {', '.join(language.codes())}.")
    return code and code.lower()


def lang_option(meaning: str) -> Any:
    return typer.Option(
        "--lang",
        metavar="|".join(language.codes()),
        callback=_known_language,
        autocompletion=lambda: list(language.codes()),
        help=meaning,
    )


LangOption = Annotated[str | None, lang_option("The language. By default, the system's.")]
TableLangOption = Annotated[
    str | None, lang_option("The language. By default the settings', last game's or system's.")
]
EngineOption = Annotated[
    RecogniserChoice,
    typer.Option(help="The recogniser. Auto takes the best that this machine keeps up with."),
]


PhonesOption = Annotated[
    bool, typer.Option("--phones", help="Let phones and a big screen join, on your own network.")
]
HostOption = Annotated[
    str | None, typer.Option(help="The address to serve the phones on. By default, all.")
]
PortOption = Annotated[
    int | None, typer.Option(min=0, max=65535, help="The phones' port. 0 takes any free one.")
]


def language_for(code: str | None) -> Language:
    return language.load(code or language.of_the_system())


KeepOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Keep the sound of answers that are objected to, for bench."),
]
