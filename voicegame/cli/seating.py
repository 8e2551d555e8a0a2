"""Wires a table together from the devices that are to be used."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from voicegame import engines, folders
from voicegame.audio import device, portaudio
from voicegame.games.registry import GAMES
from voicegame.host.table import Capabilities, Secrecy, Table
from voicegame.host.views import Display, Invitation
from voicegame.listening import trace
from voicegame.listening.ears import Trace
from voicegame.listening.listener import Listener
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.storage.settings import Preferences, Settings
from voicegame.tables import drawings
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


@dataclass(frozen=True)
class Equipment:
    microphone: bool
    loudspeaker: bool
    events: Path | None = None
    phones: bool = False
    host: str | None = None
    port: int | None = None
    keyboard: bool = True
    objections: Path | None = None
    trace: Path | None = None
    logged: bool = False
    """Whether the output goes to a log, which gets no transcript and no number for the phones."""

    def sound(self, settings: Settings) -> device.Wanted:
        sides: device.Wanted = {"input": settings.microphone} if self.microphone else {}
        return sides | {"output": settings.loudspeaker} if self.loudspeaker else sides


def check(equipment: Equipment, settings: Settings) -> None:
    """Fails at once if a device is missing, before any model is fetched or loaded."""
    for side, name in equipment.sound(settings).items():
        found = portaudio.chosen(side, name)["name"]
        if name and not portaudio.named(side, name):
            notify(f'"{name}" is not plugged in, so "{found}" is used. See: voicegame doctor')


class Devices:
    """Keys, phones and the log last all evening. The sound is opened for each language."""

    def __init__(self, equipment: Equipment, preferences: Preferences, mishaps: deque[str]) -> None:
        self._has, self._preferences, self._mishaps = equipment, preferences, mishaps
        self._plain = preferences.settings.screen_reader
        drawn = not (self._plain or equipment.logged)
        self._console = Console(highlight=False, force_terminal=None if drawn else False)
        self._inbox = Inbox(equipment.keyboard and at_a_terminal(), equipment.phones)
        self._logs: list[Display] = []
        self._trace: Trace | None = None
        self._keys: Keys | None = None
        self._phones: Phones | None = None

    def open(self, stack: ExitStack, language: Language, anyone_types: bool) -> None:
        has, inbox = self._has, self._inbox
        self._logs = [stack.enter_context(event_log(has.events, notify))] if has.events else []
        if has.trace:
            self._trace = trace.to(stack.enter_context(json_lines(has.trace, "trace", notify)))
        if has.objections:
            from voicegame.bench.objections import Objections

            self._logs.append(Objections(has.objections, notify))
        if has.phones:
            from voicegame.tables.phones.phones import serving

            self._phones = stack.enter_context(
                serving(inbox, language, GAMES, has.host, has.port, notify, folders.guest_book())
            )
            self._invite(self._phones.invitation, language)
            on_all(self._logs)(self._phones.invitation)
        # Piped input is left alone unless somebody plays by it: it may be another program's.
        if has.keyboard and (inbox.by_hand or anyone_types or not has.microphone):
            self._keys = Keys(inbox)
            stack.enter_context(self._keys.reading())

    @contextmanager
    def table(self, language: Language) -> Iterator[Table]:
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
            loudspeaker, source = self._sound(stack, language, show)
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
            )
            turns = Turns(loudspeaker, source, language, show, self._mishaps)
            to_the_typist = prompt.confide if prompt else None
            yield LocalTable(loudspeaker, turns, show, capabilities, to_the_typist, phones)

    def _invite(self, where: Invitation, language: Language) -> None:
        console = self._console
        if console.is_terminal and console.encoding.startswith("utf"):
            console.print(drawings.qr_code(where.link), soft_wrap=True)
        fields = {"link": where.link, "screen": where.screen_link, "code": where.code}
        if self._has.logged:
            fields = {key: text.removesuffix(f"#{where.code}") for key, text in fields.items()}
            fields["code"] = "*" * len(where.code)
        print(language.screen["invitation"].format_map(fields), flush=True)
        if where.others:
            print(language.screen["others"].format(others=", ".join(where.others)), flush=True)

    def _sound(
        self, stack: ExitStack, language: Language, show: Display
    ) -> tuple[Loudspeaker | None, Input]:
        has, settings, inbox = self._has, self._preferences.settings, self._inbox
        if not has.sound(settings):
            return None, Keyboard(inbox, None)
        # The voice first: its process loads while this one loads the recogniser.
        speaks = has.loudspeaker and not settings.screen_reader
        voice = stack.enter_context(engines.voice(language)) if speaks else None
        recogniser = engines.loaded(settings.engine, language.code) if has.microphone else None
        room = stack.enter_context(device.opened(has.sound(settings), quick=has.microphone))
        stack.callback(_tell_dropouts, room)
        loudspeaker = Loudspeaker(room.mixer, voice, self._preferences)
        if not recogniser:
            return loudspeaker, Keyboard(inbox, room, loudspeaker.ring)
        reload = partial(engines.reloaded, settings.engine, language.code)
        listener = Listener(recogniser, language, room.round_trip, trace=self._trace)
        return loudspeaker, Microphone(room, listener, show, inbox, reload, loudspeaker.ring)


def _tell_dropouts(room: device.Device) -> None:
    if room.dropouts:
        notify(f"Dropouts in the sound: {room.dropouts}. Closing other programs may help.")
