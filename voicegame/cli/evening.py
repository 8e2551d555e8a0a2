"""Wires an evening together from the flags, the settings and what was saved."""

import asyncio
from collections import deque
from contextlib import ExitStack, suppress
from dataclasses import replace

from voicegame import folders
from voicegame.cli import games, offer
from voicegame.cli.equipment import Equipment
from voicegame.cli.seating import Devices
from voicegame.decks.selection import Decks
from voicegame.games.registry import GAMES
from voicegame.host.context import Context
from voicegame.host.dialogue import Dialogue
from voicegame.host.evening import Evening
from voicegame.host.lobby import OtherLanguage
from voicegame.host.plan import PlayOptions
from voicegame.host.table import PlayersLeft, Table
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.storage import faults
from voicegame.storage.database import Database
from voicegame.storage.games import SavedGames
from voicegame.storage.settings import Preferences, Settings


@faults.watching()
def hold(
    options: PlayOptions,
    preferences: Preferences,
    equipment: Equipment,
    lang: str | None,
    devices: Devices | None = None,
) -> None:
    """`devices` are the equipment's, if they are open already."""
    settings = preferences.settings
    mishaps: deque[str] = deque()
    saves = games.saves_in(Database(folders.database(), notify, mishaps.append))
    lang = lang or (options.resuming.lang if options.resuming else None)
    options, decks = replace(options, ask_language=not (lang or settings.lang)), games.decks()
    code = lang or settings.lang or language_of(None if options.plan.players else saves)
    if not options.resuming:  # A bad deck is named before anyone joins.
        decks.cards(options.plan.game or games.USUAL.name, code, options.decks, options.cards)
    equipment.check(settings)
    if equipment.microphone:
        offer.parakeet(settings.engine, language.load(code))
    preferences.ensure_file()
    with ExitStack() as stack:
        if not devices:
            devices = Devices(equipment, settings)
            devices.open(stack, language.load(code), _anyone_types(options, settings))
        while True:
            spoken = with_house_rules(language.load(code), preferences.settings)
            try:
                with devices.table(spoken, preferences, mishaps, options.gone_after_s) as table:
                    return host_at(table, spoken, preferences, options, saves, decks)
            except OtherLanguage as other:
                code = other.code
                options = replace(options, ask_language=False, joining=True, asides=other.asides)


def host_at(
    table: Table,
    spoken: Language,
    preferences: Preferences,
    options: PlayOptions,
    saves: SavedGames | None = None,
    decks: Decks | None = None,
) -> None:
    talk = Dialogue(table, spoken, options.seed, options.gone_after_s)
    context = Context(table, talk, spoken, preferences)
    saves = saves or games.saves_in(Database(None, None))
    # Not asyncio.run, which would wait for the workers before anything is cleared up.
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda *_: None)  # Ctrl-C leaves the task where it stands.
    try:
        with suppress(PlayersLeft):
            loop.run_until_complete(
                Evening(context, GAMES, saves, decks or games.decks(), options).host()
            )
    except OtherLanguage:
        loop.close()
        raise
    loop.close()


def language_of(saves: SavedGames | None) -> str:
    last = next(saves.latest_first(), None) if saves else None
    return last.lang if last else language.of_the_system()


def _anyone_types(options: PlayOptions, settings: Settings) -> bool:
    plan = options.plan
    if options.resuming:
        seated, written = options.resuming.state.roster.playing, options.resuming.state.is_typed
    else:
        mode = GAMES[plan.game or games.USUAL.name].modes.get(plan.mode or "")
        seated, written = plan.players or (), bool(mode and mode.typed)
    needs = settings.players.values()
    return written or any(p.types for p in seated) or any(need.types for need in needs)


def with_house_rules(spoken: Language, settings: Settings) -> Language:
    vocabulary = spoken.vocabulary.adjusted(settings.strict_words, settings.extra_words)
    return replace(spoken, vocabulary=vocabulary)
