"""Wires an evening together from the flags, the settings and what was saved."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from voicegame import folders
from voicegame.audio import device
from voicegame.cli import seating
from voicegame.cli.notices import notify
from voicegame.decks.selection import Cards, cards_for
from voicegame.host.dialogue import Dialogue
from voicegame.host.evening import Evening, OtherLanguage, Wishes
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.problem import Problem
from voicegame.rules.cards import Card
from voicegame.storage.database import Database
from voicegame.storage.games import Games, Saved
from voicegame.storage.settings import Preferences, Settings
from voicegame.tables.event_log import event_log
from voicegame.tables.keys import Keys


def hold(
    wishes: Wishes,
    preferences: Preferences,
    lang: str | None,
    resume: bool,
    microphone: bool,
    loudspeaker: bool,
    events: Path | None,
) -> None:
    settings = preferences.settings
    games = Games(Database(folders.database(), None if resume else notify), notify)
    if resume:
        wishes = replace(wishes, resuming=games.unfinished())
        if not wishes.resuming:
            raise Problem("There is no unfinished game. Start one without --resume.")
        lang = lang or wishes.resuming.saved.lang
    wishes = replace(wishes, ask_language=not (lang or settings.lang))
    last = None if wishes.plan.players else next(games.latest_first(), None)
    code = lang or settings.lang or (last.saved.lang if last else language.of_the_system())
    deck = _Deck()
    if not resume:
        deck.read(code, wishes.decks, wishes.cards)  # A bad deck is named before anyone joins.
    device.check(microphone, loudspeaker)
    preferences.ensure_file()
    with ExitStack() as stack:
        keys = Keys()
        # Piped input is left alone unless somebody plays by it: it may be another program's.
        reading = keys.by_hand or not microphone or _anyone_types(wishes, settings)
        if reading:
            stack.enter_context(keys.reading())
        log = [stack.enter_context(event_log(events))] if events else []
        devices = seating.Devices(microphone, loudspeaker, keys if reading else None, log)
        while True:
            spoken = _with_house_rules(language.load(code), preferences)
            try:
                with seating.table_for(devices, spoken, preferences) as table:
                    talk = Dialogue(table, spoken, preferences, wishes.seed)
                    return seating.run(Evening(talk, games, wishes, deck.of).host())
            except OtherLanguage as other:
                code, wishes = other.code, replace(wishes, ask_language=False, joining=True)


class _Deck:
    """Reads each set of cards once, so that a notice about it is given once."""

    def __init__(self) -> None:
        self._read: dict[object, Sequence[Card]] = {}

    def read(self, lang: str, files: tuple[str, ...], choice: str | None) -> Sequence[Card]:
        if (key := (lang, files, choice)) not in self._read:
            paths = [Path(name) for name in files]
            self._read[key] = cards_for(lang, paths, Cards(choice) if choice else None, notify)
        return self._read[key]

    def of(self, saved: Saved) -> Sequence[Card]:
        try:
            return self.read(saved.lang, saved.decks, saved.cards)
        except Problem as problem:  # A saved game must not depend on a file that has gone.
            notify(f"{problem} The game goes on with our cards.")
            return self.read(saved.lang, (), Cards.OURS)


def _anyone_types(wishes: Wishes, settings: Settings) -> bool:
    seated = wishes.resuming.saved.game.setup.players if wishes.resuming else wishes.plan.players
    return any(p.types for p in seated or ()) or any(n.types for n in settings.players.values())


def _with_house_rules(spoken: Language, preferences: Preferences) -> Language:
    settings = preferences.settings
    vocabulary = spoken.vocabulary.adjusted(settings.strict_words, settings.extra_words)
    return replace(spoken, vocabulary=vocabulary)
