"""Wires a table together from the devices that are to be used."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Console

from voicegame import engines, folders
from voicegame.audio.room import Room
from voicegame.cli import rooms
from voicegame.cli.equipment import Equipment
from voicegame.games.registry import GAMES
from voicegame.host.table import Capabilities, Secrecy, Table
from voicegame.host.views import Display, Invitation, Waiting
from voicegame.listening import trace
from voicegame.listening.ears import Trace
from voicegame.listening.listener import Listener
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.storage.settings import Preferences, Settings
from voicegame.tables import drawings, scribe
from voicegame.tables.event_log import event_log, json_lines
from voicegame.tables.fault_log import FaultLog
from voicegame.tables.inbox import Inbox
from voicegame.tables.keyboard import Keyboard
from voicegame.tables.keys import Keys, at_a_terminal
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.panel import status_panel
from voicegame.tables.secret_prompt import SecretPrompt
from voicegame.tables.table import LocalTable, on_all
from voicegame.tables.terminal import Transcript
from voicegame.tables.turns import Input, Turns

if TYPE_CHECKING:
    from voicegame.tables.phones.phones import Phones

_TO_READ_S = 6


class Devices:
    """Keys, phones and the log last all evening. The sound is opened for each language."""

    def __init__(self, equipment: Equipment, settings: Settings) -> None:
        self._has, self._plain = equipment, settings.screen_reader
        drawn = not (self._plain or equipment.logged)
        self._console = Console(highlight=False, force_terminal=None if drawn else False)
        self._inbox = Inbox(equipment.keyboard and at_a_terminal(), equipment.serves_pages)
        self._logs: list[Display] = []
        self._trace: Trace | None = None
        self._keys: Keys | None = None
        self._phones: Phones | None = None

    def open(
        self, stack: ExitStack, language: Language, anyone_types: bool, standing_by: bool = False
    ) -> None:
        has, inbox = self._has, self._inbox
        self._logs = [stack.enter_context(event_log(has.events, notify))] if has.events else []
        if has.trace:
            self._trace = trace.to(stack.enter_context(json_lines(has.trace, "trace", notify)))
        if has.objections:
            from voicegame.bench.objections import Objections

            self._logs.append(Objections(has.objections, notify))
        if has.serves_pages:
            from voicegame.tables.phones.phones import Microphones, serving

            microphones = Microphones(bool(has.by_phone), has.dictation)
            self._phones = stack.enter_context(
                serving(inbox, language, GAMES, has.host, has.port, notify, microphones)
            )
            if not standing_by:
                self._phones.let_guests_in(folders.guest_book())
            self._invite(self._phones.invitation, language)
            on_all(self._logs)(self._phones.invitation)
        # Piped input is left alone unless somebody plays by it: it may be another program's.
        if has.keyboard and (inbox.by_hand or anyone_types or not has.microphone):
            self._keys = Keys(inbox)
            stack.enter_context(self._keys.reading())

    @contextmanager
    def standby(self, settings: Settings) -> Iterator[Room]:
        """Only the speaker's page is let in, so that `forget` has the guest book to itself."""
        assert self._phones
        with rooms.opened(self._has, settings, self._phones, wait_s=0) as room:
            self._phones.show(Waiting())
            yield room

    def wake(self) -> None:
        assert self._phones
        self._phones.let_guests_in(folders.guest_book())

    @contextmanager
    def table(
        self,
        language: Language,
        preferences: Preferences,
        mishaps: deque[str],
        gone_after_s: float | None,
    ) -> Iterator[Table]:
        has, keys, phones, console = self._has, self._keys, self._phones, self._console
        with_panel = has.microphone and console.is_terminal and not console.is_dumb_terminal
        prompt = SecretPrompt(keys, draws=not with_panel) if keys else None
        shown_as_typed = not has.microphone and keys and keys.by_hand and console.is_terminal
        aside = prompt.aside if prompt else nullcontext
        transcript = Transcript(console, language, not self._plain, not shown_as_typed, aside)
        displays: list[Display] = [*self._logs, FaultLog(language) if has.logged else transcript]
        show = on_all(displays)
        with ExitStack() as stack:
            if prompt:
                displays.append(prompt)
                stack.callback(prompt.close)
            if phones:
                displays.insert(0, phones.show)
                phones.speak(language)
            loudspeaker, source = self._sound(stack, language, preferences, show, gone_after_s)
            if with_panel:
                panel = status_panel(console, language, lambda: prompt.line if prompt else "")
                displays.append(stack.enter_context(panel))
                if keys:
                    keys.stop_echoing()
            capabilities = Capabilities(
                Secrecy.AT_ONCE if phones else Secrecy.IN_TURN if keys else Secrecy.NONE,
                mostly_typed=not has.microphone,
                pictures=not self._plain and (transcript.shows_pictures or bool(phones)),
                reading_s=_TO_READ_S if phones and not loudspeaker else 0,
                invitation=phones.invitation if phones else None,
                expects_phones=has.phones,
                whispers=has.microphone and loudspeaker is not None and loudspeaker.has_a_voice,
                hears_while_speaking=not has.assistant,
            )
            turns = Turns(loudspeaker, source, language, show, mishaps, gone_after_s)
            to_the_typist = prompt.confide if prompt else None
            yield LocalTable(loudspeaker, turns, show, capabilities, to_the_typist, phones)

    def _invite(self, where: Invitation, language: Language) -> None:
        has, console, screen = self._has, self._console, language.screen
        if console.is_terminal and console.encoding.startswith("utf"):
            first = where.speaker_link if has.by_phone else where.link
            console.print(drawings.qr_code(first), soft_wrap=True)
        links = {"link": where.link, "screen": where.screen_link, "speaker": where.speaker_link}
        fields = {
            key: link.partition("#")[0] if has.logged else link for key, link in links.items()
        }
        fields["code"] = "*" * len(where.code) if has.logged else where.code
        if has.by_phone:
            print(screen["speaker"].format_map(fields), language.phone["certificate"], sep="\n")
        print(screen["invitation"].format_map(fields), flush=True)
        if where.others:
            print(screen["others"].format(others=", ".join(where.others)), flush=True)

    def _sound(
        self,
        stack: ExitStack,
        language: Language,
        preferences: Preferences,
        show: Display,
        wait_s: float | None,
    ) -> tuple[Loudspeaker | None, Input]:
        has, settings, inbox, phones = self._has, preferences.settings, self._inbox, self._phones
        if not (has.microphone or has.loudspeaker):
            return None, Keyboard(inbox, None)
        # The voice first: its process loads while this one loads the recogniser.
        is_far = has.assistant or "output" in has.by_phone
        speaks = has.loudspeaker and (is_far or not settings.screen_reader)
        voice = stack.enter_context(engines.voice(language)) if speaks else None
        recogniser = engines.loaded(settings.engine, language.code) if has.microphone else None
        hearings = has.assistant() if has.assistant else None
        room = hearings or stack.enter_context(rooms.opened(has, settings, phones, wait_s))
        loudspeaker = Loudspeaker(hearings.replies if hearings else room.mixer, voice, preferences)
        if not recogniser:
            return loudspeaker, Keyboard(inbox, room, loudspeaker.ring)
        if phones:
            phones.dictate_to(partial(scribe.take_down, recogniser, language.vocabulary, voice))
            stack.callback(phones.dictate_to, None)
        reload = partial(engines.reloaded, settings.engine, language.code)
        listener = Listener(recogniser, language, room.round_trip, trace=self._trace)
        if not hearings:
            return loudspeaker, Microphone(room, listener, show, inbox, reload, loudspeaker.ring)
        from voicegame.tables.assistant.turn_taking import TurnTaking

        return loudspeaker, TurnTaking(hearings, Microphone(room, listener, show, inbox, reload))
