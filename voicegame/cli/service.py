"""One evening of `serve`: how it is asked for at each kind of table, and then hosted."""

import random
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from voicegame import engines, folders
from voicegame.audio import device
from voicegame.audio.samples import Samples
from voicegame.cli import games, offer, upkeep
from voicegame.cli.equipment import Equipment
from voicegame.cli.evening import hold, language_of
from voicegame.cli.seating import Devices
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.views import Waiting
from voicegame.locales import language
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.problem import Problem
from voicegame.service import standby
from voicegame.speaking import sounds
from voicegame.storage import in_use
from voicegame.storage.database import Database
from voicegame.storage.settings import Preferences, Settings
from voicegame.storage.settings_file import WrongLine
from voicegame.tables.event_log import event_log

if TYPE_CHECKING:
    from voicegame.tables.assistant.server import Door, Server

_TO_GIVE_BACK_S = 120
"""Of a silent pause. A voice speaker is the family's assistant too."""


class Service:
    def __init__(self, lang: str | None, engine: str | None, equipment: Equipment) -> None:
        self._lang, self._engine, self._has = lang, engine, equipment

    def by_microphone(self) -> None:
        settings, spoken = self._get_ready()
        with device.opened({"input": settings.microphone}, idle=True) as room:
            recogniser = engines.loaded(settings.engine, spoken.code)
            self._say_that_it_waits(spoken)
            standby.wait_to_be_woken(room, recogniser, spoken)
        with in_use.by_a_game(folders.home()):
            self._host(self._has, spoken.code)

    def by_phone(self) -> None:
        settings, spoken = self._get_ready()
        recogniser, devices = (
            engines.loaded(settings.engine, spoken.code),
            Devices(self._has, settings),
        )
        with ExitStack() as stack:
            devices.open(stack, spoken, anyone_types=False, standing_by=True)
            with devices.standby(settings) as room:
                self._say_that_it_waits(spoken)
                standby.wait_to_be_woken(room, recogniser, spoken)
            stack.enter_context(in_use.by_a_game(folders.home()))
            devices.wake()
            self._host(self._has, spoken.code, devices)

    def for_home_assistant(self, door: "Door") -> NoReturn:
        from voicegame.tables.assistant.server import serving

        settings, spoken = self._get_ready()
        with serving(door, _spoken, spoken.code) as server:
            print(f"Serving Home Assistant at {door.host}, port {server.port}.", flush=True)
            engines.loaded(settings.engine, spoken.code)
            standby.repeat(lambda: self._by_voice_speaker(server, spoken))

    def _by_voice_speaker(self, server: "Server", usual: Language) -> None:
        from voicegame.tables.assistant.turn_taking import Hearings

        self._say_that_it_waits(usual)
        conversation = server.next_table()
        try:
            upkeep.tidy()
            with in_use.by_a_game(folders.home()):
                equipment = replace(self._has, assistant=partial(Hearings, server, conversation))
                self._host(equipment, conversation.caller.lang, gone_after_s=_TO_GIVE_BACK_S)
        except Problem:
            code = conversation.caller.lang
            apology = _spoken(code, language.load(code).lines["cannot_play"][0])
            server.loop.call_soon_threadsafe(conversation.say, apology)
            raise
        finally:
            server.run(server.board.part()).result()

    def _get_ready(self) -> tuple[Settings, Language]:
        upkeep.tidy()
        settings = self._preferences().settings
        saves = games.saves_in(Database(folders.database(), notify))
        spoken = language.load(self._lang or settings.lang or language_of(saves))
        offer.parakeet(settings.engine, spoken)
        return settings, spoken

    def _say_that_it_waits(self, spoken: Language) -> None:
        print(spoken.screen["waiting"].format(phrase=spoken.choices["wake"][0]), flush=True)
        if self._has.events:
            with event_log(self._has.events, notify) as log:
                log(Waiting())

    def _host(
        self,
        equipment: Equipment,
        code: str,
        devices: Devices | None = None,
        gone_after_s: float | None = None,
    ) -> None:
        preferences = self._preferences()  # A player may have been forgotten during the wait.
        plan, gone_after_s = (
            Plan(car=preferences.settings.car or None),
            gone_after_s or standby.GONE_AFTER_S,
        )
        options = PlayOptions(plan, random.getrandbits(32), gone_after_s=gone_after_s)
        hold(options, preferences, equipment, code, devices)

    def _preferences(self) -> Preferences:
        try:
            return games.preferences(engine=self._engine)
        except WrongLine as wrong:
            raise Problem(
                f"{wrong.without_names} To see how to mend it: voicegame doctor."
            ) from None


def _spoken(code: str, line: str) -> Samples:
    with suppress(Problem), engines.voice(language.load(code), fetch=False) as voice:
        return voice.render(line).result()
    return sounds.running_out()
