"""voicegame demo"""

from pathlib import Path
from typing import Annotated

import typer

from voicegame.cli.options import EngineOption, LangOption, language_for
from voicegame.decks.built_in import bluff_cards, yes_no_cards
from voicegame.models.catalogue import AUTO
from voicegame.notices import notify

_CARDS_TO_WIN = 2


def demo(
    lang: LangOption = None,
    out: Annotated[Path | None, typer.Option(help="Write the game's sound to this file.")] = None,
    engine: EngineOption = AUTO,
    seed: Annotated[int, typer.Option(help="Another seed plays another game.")] = 1,
) -> None:
    """Let synthetic players play a short game. Needs no sound hardware."""
    from rich.console import Console

    from voicegame import engines
    from voicegame.audio import files
    from voicegame.audio.pretend import PretendRoom
    from voicegame.audio.samples import VOICE_RATE
    from voicegame.cli import seating
    from voicegame.host.dialogue import Dialogue
    from voicegame.host.evening import Decks, Evening
    from voicegame.host.plan import Plan, Wishes
    from voicegame.listening.listener import Listener
    from voicegame.rules.setup import Player
    from voicegame.storage.database import Database
    from voicegame.storage.games import Games
    from voicegame.storage.settings import Preferences
    from voicegame.tables.demo_players import DemoPlayers
    from voicegame.tables.loudspeaker import Loudspeaker
    from voicegame.tables.microphone import Microphone
    from voicegame.tables.table import LocalTable, Turns, on_all
    from voicegame.tables.terminal import Transcript

    if out:
        files.check_writable(out)
    language, room, preferences = (
        language_for(lang),
        PretendRoom(recorded=bool(out)),
        Preferences(None, {}, notify),
    )
    wishes = Wishes(Plan(tuple(map(Player, language.animals[:2]))), seed, target=_CARDS_TO_WIN)
    with engines.voice(language) as voice:
        transcript = Transcript(Console(highlight=False), language, draw=False)
        show = on_all([transcript, DemoPlayers(room.people, voice, language, seed)])
        listener = Listener(engines.recogniser(engine, language), language, room.round_trip)
        loudspeaker = Loudspeaker(room.mixer, voice, preferences)
        table = LocalTable(loudspeaker, Turns(loudspeaker, Microphone(room, listener, show)), show)
        talk, games = (
            Dialogue(table, language, preferences, seed),
            Games(Database(None, None), notify),
        )
        decks = Decks(lambda saved: yes_no_cards(saved.lang), lambda saved: bluff_cards(saved.lang))
        seating.run(Evening(talk, games, wishes, decks).host())
    if out:
        files.write(out, room.recording(), VOICE_RATE)
        notify(f"Wrote {out}.")
