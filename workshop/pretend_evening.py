"""An evening through the real listening code, in a room that runs faster than the clock."""

from voicegame.audio.pretend import PretendRoom
from voicegame.audio.samples import RATE, VOICE_RATE, resample, ticks
from voicegame.cli.evening import host_at
from voicegame.host.plan import Plan, PlayOptions
from voicegame.host.table import Capabilities
from voicegame.host.views import Meters
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.speaking.voice import Voice
from voicegame.storage.settings import Preferences
from voicegame.tables.event_log import event_of
from voicegame.tables.loudspeaker import Loudspeaker
from voicegame.tables.microphone import Microphone
from voicegame.tables.table import LocalTable
from voicegame.tables.turns import Turns
from workshop.virtual_room import IDLE_S
from workshop.voices import sound_of

_LONGEST = ticks(3600)


class _WatchedLoudspeaker(Loudspeaker):
    def signal(self, signal):
        self.watch(signal)
        super().signal(signal)

    async def begin(self, lines, pace, asking, softly=False):
        if softly:
            self.whisper(lines)
        return await super().begin(lines, pace, asking, softly)

    def replay(self, sound):
        self.watch(sound)
        super().replay(sound)


def play(
    family,
    spoken: Language,
    recogniser: Recogniser,
    voice: Voice,
    target: int,
    plan: Plan | None = None,
) -> list:
    """Each view, event, signal and replayed sound, with its time in seconds."""
    room, seen, preferences = PretendRoom(), [], Preferences(None, {}, print)
    last_event = 0

    def watch(view):
        nonlocal last_event
        event = event_of(view)
        if event or room.mixer.now > last_event + ticks(IDLE_S):
            event, last_event = event or {"event": "idle"}, room.mixer.now
        seen.extend(
            (room.mixer.now / RATE, each)
            for each in (view, event)
            if not isinstance(each, Meters | None)
        )
        if room.mixer.now > _LONGEST:
            raise TimeoutError("The evening does not end.")
        start = room.people.now
        for said in family.react(event) if event else ():
            sound = resample(sound_of(said), RATE, VOICE_RATE)
            wait = ticks(1.2 if event["event"] == "ruling" else 0.5)
            start = room.people.play(sound, start + wait).stop

    ear = Microphone(room, Listener(recogniser, spoken, room.round_trip), watch)
    loudspeaker = _WatchedLoudspeaker(room.mixer, voice, preferences)
    loudspeaker.watch = watch
    loudspeaker.whisper = lambda lines: family.overhear(lines)
    table = LocalTable(
        loudspeaker, Turns(loudspeaker, ear, spoken, watch), watch, Capabilities(whispers=True)
    )
    options = PlayOptions(plan or Plan(), seed=1, target=target, cards="ours", ask_language=True)
    host_at(table, spoken, preferences, options)
    return seen
