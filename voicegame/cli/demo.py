"""voicegame demo"""

from pathlib import Path
from typing import Annotated

import typer

from voicegame.cli.notices import notify
from voicegame.cli.options import Engine, EngineOption, LangOption, language_for
from voicegame.decks.built_in import yes_no_cards
from voicegame.rules import yes_no
from voicegame.storage.records import Records

_CARDS_TO_WIN = 2


def demo(
    lang: LangOption = None,
    out: Annotated[Path | None, typer.Option(help="Write the game's sound to this file.")] = None,
    engine: EngineOption = Engine.AUTO,
    seed: Annotated[int, typer.Option(help="Another seed plays another game.")] = 1,
) -> None:
    """Let synthetic players play a short game. Needs no sound hardware."""
    from rich.console import Console

    from voicegame.audio import files
    from voicegame.audio.pretend import PretendRoom
    from voicegame.audio.samples import VOICE_RATE
    from voicegame.cli import engines, seating
    from voicegame.host.yes_no import Host
    from voicegame.listening.listener import Listener
    from voicegame.tables.cast import Cast
    from voicegame.tables.table import LocalTable, on_all
    from voicegame.tables.terminal import Transcript
    from voicegame.tables.voice import Loudspeaker, Microphone

    if out:
        files.check_writable(out)
    language, room = language_for(lang), PretendRoom()
    setup = yes_no.Setup(tuple(map(yes_no.Player, language.animals[:2])), target=_CARDS_TO_WIN)
    game = yes_no.start(setup, yes_no_cards(language.code), seed)
    with engines.voice(language) as voice:
        transcript = Transcript(Console(highlight=False), language, echo_answers=True)
        show = on_all([transcript, Cast(room.people, voice, language, seed)])
        listener = Listener(engines.recogniser(engine, language), language, room.round_trip)
        ear = Microphone(room, listener, show)
        table = LocalTable(Loudspeaker(room.mixer, voice, ear.step), ear, show)
        seating.run(Host(table, language, game, Records(None, notify), seed).play())
    if out:
        files.write(out, room.recording(), VOICE_RATE)
        notify(f"Wrote {out}.")
