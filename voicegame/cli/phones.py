"""Starts the phones' server, and shows how to reach it."""

from contextlib import ExitStack

from voicegame.cli.seating import console_for
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.storage.settings import Preferences
from voicegame.tables import drawings
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones.phones import Phones, serving


def open_the_door(
    stack: ExitStack,
    inbox: Inbox,
    language: Language,
    host: str | None,
    port: int | None,
    preferences: Preferences,
) -> Phones:
    phones = stack.enter_context(serving(inbox, language, host, port, notify))
    door, console = phones.door, console_for(preferences)
    if console.is_terminal and console.encoding.startswith("utf"):
        console.print(drawings.qr_code(door.link), soft_wrap=True)
    lines = language.screen["door"].format(link=door.link, screen=door.screen_link, code=door.code)
    print(lines, flush=True)
    return phones
