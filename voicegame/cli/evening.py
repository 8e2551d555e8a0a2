"""Wires an evening together from the flags, the settings and what was saved."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from voicegame import folders
from voicegame.cli import seating
from voicegame.decks import selection
from voicegame.decks.selection import Cards
from voicegame.host.dialogue import Dialogue
from voicegame.host.evening import Decks, Evening, OtherLanguage
from voicegame.host.plan import Wishes
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.rules.bluff.game import Game as BluffGame
from voicegame.rules.games import GameName
from voicegame.storage.database import Database
from voicegame.storage.games import Games, Saved
from voicegame.storage.settings import Preferences, Settings
from voicegame.tables.event_log import event_log
from voicegame.tables.inbox import Inbox
from voicegame.tables.keys import Keys, at_a_terminal

Card = TypeVar("Card")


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
    wishes: Wishes, preferences: Preferences, lang: str | None, resume: bool, equipment: Equipment
) -> None:
    settings = preferences.settings
    mishaps: deque[str] = deque()
    database = Database(folders.database(), None if resume else notify, mishaps.append)
    games = Games(database, notify)
    if resume:
        wishes = replace(wishes, resuming=games.unfinished(wishes.plan.game))
        if not wishes.resuming:
            raise Problem("There is no unfinished game. Start one without --resume.")
        lang, database.notify = lang or wishes.resuming.saved.lang, notify
    wishes = replace(wishes, ask_language=not (lang or settings.lang))
    code = lang or settings.lang or language_of(None if wishes.plan.players else games)
    yes_no, bluff = _Deck(selection.cards_for), _Deck(selection.bluff_cards_for)
    if not resume:  # A bad deck is named before anyone joins.
        (bluff if wishes.plan.game is GameName.BLUFF else yes_no).read(
            code, wishes.decks, wishes.cards
        )
    seating.check(equipment.microphone, equipment.loudspeaker, settings)
    preferences.ensure_file()
    with ExitStack() as stack:
        devices = _devices(stack, equipment, wishes, preferences, language.load(code), mishaps)
        while True:
            spoken = with_house_rules(language.load(code), preferences.settings)
            try:
                with seating.table_for(devices, spoken, preferences) as table:
                    talk = Dialogue(table, spoken, preferences, wishes.seed)
                    evening = Evening(talk, games, wishes, Decks(yes_no.of, bluff.of))
                    return seating.run(evening.host())
            except OtherLanguage as other:
                code, wishes = other.code, replace(wishes, ask_language=False, joining=True)


def language_of(games: Games | None) -> str:
    last = next(games.latest_first(), None) if games else None
    return last.saved.lang if last else language.of_the_system()


def _devices(
    stack: ExitStack,
    equipment: Equipment,
    wishes: Wishes,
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
        from voicegame.cli.phones import open_the_door

        phones = open_the_door(stack, inbox, spoken, equipment.host, equipment.port, preferences)
        for display in log:
            display(phones.door)
    # Piped input is left alone unless somebody plays by it: it may be another program's.
    piped = not equipment.microphone or _anyone_types(wishes, preferences.settings)
    if equipment.keyboard and (inbox.by_hand or piped):
        keys = Keys(inbox)
        stack.enter_context(keys.reading())
    return seating.Devices(
        equipment.microphone, equipment.loudspeaker, inbox, keys, phones, log, mishaps
    )


class _Deck(Generic[Card]):
    """Reads each set of cards once, so that a notice about it is given once."""

    def __init__(
        self,
        select: Callable[[str, Sequence[Path], Cards | None, Callable[[str], None]], list[Card]],
    ) -> None:
        self._select = select
        self._read: dict[object, Sequence[Card]] = {}

    def read(self, lang: str, files: tuple[str, ...], choice: str | None) -> Sequence[Card]:
        if (key := (lang, files, choice)) not in self._read:
            paths = [Path(name) for name in files]
            self._read[key] = self._select(lang, paths, Cards(choice) if choice else None, notify)
        return self._read[key]

    def of(self, saved: Saved) -> Sequence[Card]:
        try:
            return self.read(saved.lang, saved.decks, saved.cards)
        except Problem as problem:  # A saved game must not depend on a file that has gone.
            notify(f"{problem} The game goes on with our cards.")
            return self.read(saved.lang, (), Cards.OURS)


def _anyone_types(wishes: Wishes, settings: Settings) -> bool:
    game = wishes.resuming.saved.game if wishes.resuming else None
    seated = game.setup.players if game else wishes.plan.players or ()
    written = not game.setup.aloud if isinstance(game, BluffGame) else wishes.plan.aloud is False
    needs = settings.players.values()
    return written or any(p.types for p in seated) or any(need.types for need in needs)


def with_house_rules(spoken: Language, settings: Settings) -> Language:
    vocabulary = spoken.vocabulary.adjusted(settings.strict_words, settings.extra_words)
    return replace(spoken, vocabulary=vocabulary)
