"""Opens the room in which a table hears and speaks."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from voicegame.audio import device
from voicegame.audio.room import Room
from voicegame.cli.equipment import Equipment
from voicegame.notices import notify
from voicegame.storage.settings import Settings

if TYPE_CHECKING:
    from voicegame.tables.phones.phones import Phones


@contextmanager
def opened(
    has: Equipment, settings: Settings, phones: "Phones | None", wait_s: float | None
) -> Iterator[Room]:
    """A phone is waited for, for `wait_s` at most."""
    with ExitStack() as stack:
        own = None
        if wanted := has.sound(settings):
            own = stack.enter_context(device.opened(wanted, quick="input" in wanted))
            stack.callback(_tell_dropouts, own)
        if not (phones and has.by_phone):
            assert own
            yield own
            return
        from voicegame.audio.mirror import MirroredRoom
        from voicegame.audio.remote import RemoteRoom

        remote = MirroredRoom(own) if own else RemoteRoom(plays="output" in has.by_phone)
        phones.hear_in(remote)
        stack.callback(phones.hear_in, None)
        until = time.monotonic() + (math.inf if wait_s is None else wait_s)
        while time.monotonic() < until and not remote.mend():
            pass
        yield remote


def _tell_dropouts(room: device.Device) -> None:
    if room.dropouts:
        notify(f"Dropouts in the sound: {room.dropouts}. Closing other programs may help.")
