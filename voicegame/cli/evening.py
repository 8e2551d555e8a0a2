"""Wires an evening together from the flags, the settings and what was saved."""

from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from voicegame import folders
from voicegame.cli import games, seating
from voicegame.decks.selection import Decks
from voicegame.games.registry import GAMES
from voicegame.host.context import Context
from voicegame.host.dialogue import Dialogue
from voicegame.host.evening import Evening, OtherLanguage
from voicegame.host.plan import PlayOptions
from voicegame.host.table import Table
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.storage.database import Database
from voicegame.storage.games import SavedGames
from voicegame.storage.settings import Preferences, Settings
from voicegame.tables.event_log import event_log
from voicegame.tables.inbox import Inbox
from voicegame.tables.keys import Keys, at_a_terminal


@dataclass(frozen=True)
class Equipment:
    microphone: bool
    loudspeaker: bool
    events: Path | None = None
    phones: bool = False
    host: str | None = None
    port: int | None = None
    keyboard: bool = True


def hold(
    options: PlayOptions,
    preferences: Preferences,
    lang: str | None,
    resume: bool,
    equipment: Equipment,
) -> None:
    settings = preferences.settings
    mishaps: deque[str] = deque()
    saves = games.saves_in(Database(folders.database(), notify, mishaps.append))
    if resume:
        unfinished = games.saves_in(Database(folders.database(), None)).unfinished(
            options.plan.game
        )
        if not unfinished:
            raise Problem("There is no unfinished game. Start one without --resume.")
        options, lang = replace(options, resuming=unfinished), lang or unfinished.lang
    options, decks = replace(options, ask_language=not (lang or settings.lang)), games.decks()
    code = lang or settings.lang or language_of(None if options.plan.players else saves)
    if not resume:  # A bad deck is named before anyone joins.
        decks.cards(options.plan.game or games.USUAL.name, code, options.decks, options.cards)
    seating.check(equipment.microphone, equipment.loudspeaker, settings)
    preferences.ensure_file()
    with ExitStack() as stack:
        devices = _devices(stack, equipment, options, preferences, language.load(code), mishaps)
        while True:
            spoken = with_house_rules(language.load(code), preferences.settings)
            try:
                with seating.table_for(devices, spoken, preferences) as table:
                    return host_at(table, spoken, preferences, options, saves, decks)
            except OtherLanguage as other:
                code, options = other.code, replace(options, ask_language=False, joining=True)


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
    seating.run(Evening(context, GAMES, saves, decks or games.decks(), options).host())


def language_of(saves: SavedGames | None) -> str:
    last = next(saves.latest_first(), None) if saves else None
    return last.lang if last else language.of_the_system()


def _devices(
    stack: ExitStack,
    equipment: Equipment,
    options: PlayOptions,
    preferences: Preferences,
    spoken: Language,
    mishaps: deque[str],
) -> seating.Devices:
    inbox, keys, phones = (
        Inbox(equipment.keyboard and at_a_terminal(), equipment.phones),
        None,
        None,
    )
    log = [stack.enter_context(event_log(equipment.events, notify))] if equipment.events else []
    if equipment.phones:
        from voicegame.cli.phones import invite

        phones = invite(stack, inbox, spoken, equipment.host, equipment.port, preferences)
        for display in log:
            display(phones.invitation)
    # Piped input is left alone unless somebody plays by it: it may be another program's.
    piped = not equipment.microphone or _anyone_types(options, preferences.settings)
    if equipment.keyboard and (inbox.by_hand or piped):
        keys = Keys(inbox)
        stack.enter_context(keys.reading())
    return seating.Devices(
        equipment.microphone, equipment.loudspeaker, inbox, keys, phones, log, mishaps
    )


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
