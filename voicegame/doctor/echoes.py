"""What the microphone hears of the loudspeaker: how late, how loud, and whether it cancels."""

from collections.abc import Iterator

import numpy as np

from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, Samples, ticks
from voicegame.doctor import levels
from voicegame.doctor.findings import Finding, Grade
from voicegame.listening import echo_delay
from voicegame.listening.echo import Echo
from voicegame.listening.levels import clips, frames, powers_db
from voicegame.listening.parameters import ECHOES
from voicegame.listening.voice_detector import FRAME, centred

LONGEST_SOUGHT = 2 * ECHOES.longest_delay
_SHIFTS = (0, ECHOES.longest_delay // 2, ECHOES.longest_delay)
_NOTICEABLE = ticks(0.35)
_JUDGED = ticks(1.5)
"""The best such stretch counts: the canceller learns at first, and again after a dropout."""
_WORKING_DB = 10
_AS_GOOD_AS_GONE_DB = 6
"""Above the room's noise."""
_BY_CABLE = "Bluetooth or a television is the usual cause. Use a loudspeaker with a cable."


def delay_of(recording: Block) -> int | None:
    """Looks further than the game does, to be able to say that it is too late."""
    heard, played = recording.heard, recording.played
    for shift in _SHIFTS:
        length = (len(heard) - shift) // FRAME * FRAME
        if (found := echo_delay.find(heard[shift:][:length], played[:length])) is not None:
            return shift + found
    return None


def check(recording: Block, delay: int | None, round_trip: int, floor: float) -> Iterator[Finding]:
    """The `recording` is of the host speaking alone, and of the quiet after it."""
    if delay is None:
        yield Finding(
            Grade.NOTE,
            "Echo",
            "The microphone did not pick up the host's voice.",
            "Nothing, if you heard the host: headphones and speakerphones keep the echo out. "
            "If you did not, turn the loudspeaker up, or see: voicegame doctor --list",
        )
        text = f"It cannot be measured without an echo. The system says {_seconds(round_trip)}."
        yield Finding(Grade.UNCHECKED, "Delay", text)
        return
    yield _delay(delay).timed(echo_delay=delay / RATE)
    yield _echo(recording, delay, round_trip, floor)


def _delay(delay: int) -> Finding:
    text = f"Sound takes {_seconds(delay)} through the loudspeaker to the microphone."
    limit = _seconds(ECHOES.longest_delay)
    if delay > ECHOES.longest_delay:
        text += f" The game copes with {limit}, so it may take its own voice for an answer."
        return Finding(Grade.WARNING, "Delay", text, _BY_CABLE)
    text += f" The game copes with up to {limit}."
    if delay > _NOTICEABLE:
        return Finding(Grade.NOTE, "Delay", f"{text} But the bell will feel late.", _BY_CABLE)
    return Finding(Grade.GOOD, "Delay", text)


def _echo(recording: Block, delay: int, round_trip: int, floor: float) -> Finding:
    sounding, heard = np.flatnonzero(recording.played) + delay, recording.heard
    start, end, left = int(sounding[0]), int(sounding[-1]), _left(recording, round_trip)
    starts = range(start, max(start + 1, end - _JUDGED), _JUDGED // 4)
    stretches = [(_mean_db(heard[at:][:_JUDGED]), _mean_db(left[at:][:_JUDGED])) for at in starts]
    before, after = max(stretches, key=lambda pair: pair[0] - pair[1])
    left_db = float(np.median([rest for _, rest in stretches]))
    finding = _graded(heard[start:end], before, after, left_db < floor + _AS_GOOD_AS_GONE_DB)
    return finding.stating(echo_db=round(before), cancelled_db=round(before - after))


def _graded(echo: Samples, before: float, after: float, lost_in_the_noise: bool) -> Finding:
    text = f"The microphone hears the host at {levels.below_the_limit(before)}."
    apart = "Turn the loudspeaker down, or move it away from the microphone."
    if clips(echo):
        text = "The host is too loud for the microphone, which clips. That spoils the cancelling."
        return Finding(Grade.WARNING, "Echo", text, f"{apart} Or lower {levels.INPUT_LEVEL}.")
    if before - after >= _WORKING_DB:
        text += f" The game cancels {before - after:.0f} decibels of that, which is enough."
        return Finding(Grade.GOOD, "Echo", text)
    if lost_in_the_noise:
        return Finding(Grade.GOOD, "Echo", f"{text} What is left is lost in the room's noise.")
    text += (
        f" The game cancels only {max(0, before - after):.0f} decibels of that, "
        "so it may miss an answer that is given while the host speaks."
    )
    advice = f"Wait for the tone before you answer. {apart} Talk and dropouts spoil this test."
    return Finding(Grade.WARNING, "Echo", text, advice)


def _left(recording: Block, round_trip: int) -> Samples:
    """By the game's own canceller, fed as the listener feeds it."""
    echo, heard = Echo(round_trip), frames(recording.heard)
    sides = zip(heard, heard[1:], frames(recording.played)[1:], strict=False)
    left = [echo.remove(centred(last, new), played, True).sound for last, new, played in sides]
    return np.concatenate([heard[0], *left])


def _mean_db(sound: Samples) -> float:
    return float(10 * np.log10(np.mean(10 ** (powers_db(sound) / 10))))


def _seconds(samples: int) -> str:
    return f"{round(samples / RATE, 2):g} seconds"
