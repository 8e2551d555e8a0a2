"""voicegame demo"""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.pretend import PretendRoom
from voicegame.audio.samples import VOICE_RATE
from voicegame.cli.evening import host_at
from voicegame.cli.options import EngineOption, LangOption, language_for
from voicegame.decks.selection import Cards
from voicegame.host.plan import Plan, PlayOptions
from voicegame.listening.listener import Listener
from voicegame.models.catalogue import AUTO
from voicegame.notices import notify
from voicegame.rules.players import Player
from voicegame.storage.settings import Preferences
from voicegame.tables.demo_players import DemoPlayers
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable, on_all
from voicegame.tables.terminal import Transcript
from voicegame.tables.turns import Turns

_CARDS_TO_WIN = 2


def demo(
    lang: LangOption = None,
    out: Annotated[Path | None, typer.Option(help="Write the game's sound to this file.")] = None,
    engine: EngineOption = AUTO,
    seed: Annotated[int, typer.Option(help="Another seed plays another game.")] = 1,
) -> None:
    """Let synthetic players play a short game. Needs no sound hardware."""

    if out:
        files.check_writable(out)
    language, room = language_for(lang), PretendRoom(recorded=bool(out))
    preferences = Preferences(None, {}, notify)
    plan = Plan(tuple(map(Player, language.animals[:2])))
    options = PlayOptions(plan, seed, target=_CARDS_TO_WIN, cards=Cards.OURS)
    with engines.voice(language) as voice:
        transcript = Transcript(Console(highlight=False), language, draw=False)
        show = on_all([transcript, DemoPlayers(room.people, voice, language, seed)])
        listener = Listener(engines.recogniser(engine, language), language, room.round_trip)
        loudspeaker = Loudspeaker(room.mixer, voice, preferences)
        turns = Turns(loudspeaker, Microphone(room, listener, show), language, show)
        host_at(LocalTable(loudspeaker, turns, show), language, preferences, options)
    if out:
        files.write(out, room.recording(), VOICE_RATE)
        notify(f"Wrote {out}.")
