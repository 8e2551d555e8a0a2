"""Which devices an evening is to use."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from voicegame.audio import device, portaudio
from voicegame.notices import notify
from voicegame.storage.settings import Settings

if TYPE_CHECKING:
    from voicegame.tables.assistant.turn_taking import Hearings


@dataclass(frozen=True)
class Equipment:
    microphone: bool
    loudspeaker: bool
    events: Path | None = None
    phones: bool = False
    """They were asked for. A phone as the microphone lets others in too."""
    host: str | None = None
    port: int | None = None
    keyboard: bool = True
    objections: Path | None = None
    trace: Path | None = None
    logged: bool = False
    """Whether the output goes to a log, which gets no transcript and no number for the phones."""
    by_phone: tuple[portaudio.Side, ...] = ()
    """The sides of the sound that are a phone's."""
    dictation: bool = False
    """Players may speak into their own phones."""
    assistant: "Callable[[], Hearings] | None" = None
    """Opens the room of a voice speaker, which has both sides."""

    @property
    def serves_pages(self) -> bool:
        return self.phones or bool(self.by_phone)

    def sound(self, settings: Settings) -> device.Wanted:
        """This computer's own devices."""
        sides: device.Wanted = {"input": settings.microphone} if self.microphone else {}
        sides |= {"output": settings.loudspeaker} if self.loudspeaker else {}
        return {s: name for s, name in sides.items() if not (self.assistant or s in self.by_phone)}

    def check(self, settings: Settings) -> None:
        """Fails at once if a device is missing, before any model is fetched or loaded."""
        for side, name in self.sound(settings).items():
            found = portaudio.chosen(side, name)["name"]
            if name and not portaudio.named(side, name):
                notify(f'"{name}" is not plugged in, so "{found}" is used. See: voicegame doctor')
