"""Waits for the waking phrase, has an evening hosted, and waits again."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from voicegame import footprint
from voicegame.audio import portaudio
from voicegame.audio.room import Room
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.waking import Waking
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.problem import Fault, Problem
from voicegame.storage import faults

GONE_AFTER_S = 600
"""Of a pause in which nobody speaks."""
_RETRY_S = 5


def repeat(wait_and_host: Callable[[], None]) -> NoReturn:
    """At boot the sound may not be there yet, so a problem is told once and then outwaited."""
    told = ""
    while True:
        try:
            wait_and_host()
            told = ""
            footprint.give_back()
        except Problem as problem:
            if str(problem) != told:
                notify(f"{problem} Trying again every {_RETRY_S} seconds.")
            told = str(problem)
            time.sleep(_RETRY_S)
            with suppress(Problem):
                portaudio.look_again()


def wait_to_be_woken(room: Room, recogniser: Recogniser, language: Language) -> None:
    waking = Waking(recogniser, language)
    while True:
        try:
            if room.mend() and waking.hear(room.read().heard):
                return
        except Fault as fault:
            faults.note(fault.name, fault)
            notify(language.lines[f"fault_{fault.name}"][0])
