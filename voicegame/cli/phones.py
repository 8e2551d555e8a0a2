"""Starts the phones' server, and shows how to reach it."""

from contextlib import ExitStack

from voicegame.cli.seating import console_for
from voicegame.games.registry import GAMES
from voicegame.locales.language import Language
from voicegame.notices import notify
from voicegame.storage.settings import Preferences
from voicegame.tables import drawings
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones.phones import Phones, serving


def invite(
    stack: ExitStack,
    inbox: Inbox,
    language: Language,
    host: str | None,
    port: int | None,
    preferences: Preferences,
) -> Phones:
    phones = stack.enter_context(serving(inbox, language, GAMES, host, port, notify))
    invitation, console = phones.invitation, console_for(preferences)
    if console.is_terminal and console.encoding.startswith("utf"):
        console.print(drawings.qr_code(invitation.link), soft_wrap=True)
    fields = {"link": invitation.link, "screen": invitation.screen_link, "code": invitation.code}
    print(language.screen["invitation"].format_map(fields), flush=True)
    return phones
