"""The microphones and loudspeakers: which there are, and which a game would use."""

from collections.abc import Iterator
from contextlib import suppress

from voicegame.audio import portaudio
from voicegame.audio.portaudio import Side
from voicegame.doctor.findings import Finding, Grade
from voicegame.problem import Problem

SIDES: dict[str, Side] = {"microphone": "input", "loudspeaker": "output"}
"""By the name of the setting, which is also that of the flag."""
_FORGET = "default"


def listing(kind: str, remembered: str) -> Iterator[str]:
    side, in_use = SIDES[kind], None
    with suppress(Problem):
        in_use = portaudio.chosen(side, remembered)["index"]
    found = portaudio.devices(side)
    for name, about in found.items():
        yield f'{kind.capitalize()}: "{name}"{", in use" * (about["index"] == in_use)}.'
    if not found:
        yield f"No {kind} was found. Plug one in."
    if remembered and not portaudio.named(side, remembered):
        yield f'The chosen {kind}, "{remembered}", is not plugged in.'


def setting_for(kind: str, name: str) -> str:
    """What to remember for a part of a name. Raises LookupError with what there is."""
    if name.strip().casefold() in (_FORGET, ""):
        return ""
    if full := portaudio.named(SIDES[kind], name.strip()):
        return full
    names = ", ".join(f'"{known}"' for known in portaudio.devices(SIDES[kind]))
    way_out = f"Choose from: {names}." if names else "None was found: plug one in."
    raise LookupError(f'no {kind} has "{name}" in its name. {way_out}')


def check(kind: str, remembered: str) -> Finding:
    side, topic = SIDES[kind], kind.capitalize()
    try:
        names = portaudio.devices(side)
    except Problem as problem:
        cause = str(problem).removesuffix(portaudio.WITHOUT_SOUND)
        return Finding(Grade.PROBLEM, topic, cause, f"Mend that. {portaudio.WITHOUT_SOUND}")
    choose = f"See voicegame doctor --list, and choose with: voicegame doctor --{kind} NAME"
    try:
        name = portaudio.chosen(side, remembered)["name"]
    except Problem:
        if names:
            return Finding(Grade.PROBLEM, topic, "The system has no default one.", choose)
        advice = f"Plug one in, and close other programs that use it. {portaudio.WITHOUT_SOUND}"
        return Finding(Grade.PROBLEM, topic, "None was found.", advice)
    if not remembered:
        return Finding(Grade.GOOD, topic, f'Using the system\'s choice, "{name}".')
    if portaudio.named(side, remembered):
        return Finding(Grade.GOOD, topic, f'Using your choice, "{name}".')
    return Finding(
        Grade.WARNING,
        topic,
        f'"{remembered}" is not plugged in, or is busy, so "{name}" is used.',
        f"Plug it in, or forget it with: voicegame doctor --{kind} {_FORGET}",
    )
