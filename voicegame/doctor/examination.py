"""All the checks in their order. Each goes ahead with whatever the earlier ones found working."""

from contextlib import ExitStack

from voicegame import folders
from voicegame.audio import device
from voicegame.doctor import data_folder, devices, models, rehearsal, voices, words
from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.doctor.voices import Speak
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.models.catalogue import Kind
from voicegame.models.store import Store
from voicegame.problem import Fault
from voicegame.storage.settings import Settings

_RARE_DROPOUTS = 2
_AGAIN = "Close other programs, and run this again."
_SOUND_ADVICE = (
    "Check the cables, and close other programs that use sound. If the service runs, stop it with "
    "systemctl --user stop voicegame. For other devices, see: voicegame doctor --list"
)


def examine(
    settings: Settings, language: Language, store: Store, load: models.Load, report: Report
) -> None:
    wanted = _devices(settings, report)
    report.add(*data_folder.check(folders.home(), folders.database()))
    recogniser = None
    with report.checking("Models", f"Allow reading {store.root}, or set VOICEGAME_MODELS."):
        for kind in Kind:
            if folder := models.installed(store, kind, language):
                report.add(models.checksums(folder))
        recogniser = models.recogniser(store, settings.engine, language, load, report)
    with ExitStack() as stack:
        working: list[Speak] = []
        with report.checking("Voices", _AGAIN):
            working = voices.working(stack, store, language, not settings.screen_reader, report)
        if not settings.voice_volume:
            advice = f"Set voice_volume = 100 in {folders.settings()}."
            report.add(Finding(Grade.WARNING, "Volume", "The host's voice is turned off.", advice))
        if "input" in wanted:
            speak = working[0] if working and "output" in wanted else None
            with report.checking("Sound", _SOUND_ADVICE):
                _rehearse(wanted, recogniser, speak, language, settings, report)
        else:
            report.add(Finding(Grade.UNCHECKED, rehearsal.EVERYTHING, "That needs a microphone."))
        if recogniser:
            with report.checking("Words and commands", _AGAIN):
                report.add(*words.check(recogniser, language, working))
        else:
            report.add(Finding(Grade.UNCHECKED, "Words and commands", "That needs a recogniser."))


def _devices(settings: Settings, report: Report) -> device.Wanted:
    """Those that are there."""
    wanted: device.Wanted = {}
    for kind, side in devices.SIDES.items():
        with report.checking(kind.capitalize(), _SOUND_ADVICE):
            report.add(finding := devices.check(kind, name := getattr(settings, kind)))
            if finding.grade is not Grade.PROBLEM:
                wanted[side] = name
    return wanted


def _rehearse(
    wanted: device.Wanted,
    recogniser: Recogniser | None,
    speak: Speak | None,
    language: Language,
    settings: Settings,
    report: Report,
) -> None:
    if speak:
        for line in rehearsal.script(language):
            speak(line)
    with device.opened(wanted) as room:
        try:
            rehearsal.Rehearsal(room, recogniser, speak, language, settings, report).hold()
        except Fault:
            report.add(Finding(Grade.PROBLEM, "Sound", "It stopped in mid-test.", _SOUND_ADVICE))
        else:
            report.add(dropouts(room.dropouts))


def dropouts(count: int) -> Finding:
    if not count:
        return Finding(Grade.GOOD, "Dropouts", "The sound ran without a gap.")
    return Finding(
        Grade.WARNING if count > _RARE_DROPOUTS else Grade.NOTE,
        "Dropouts",
        f"The sound had {count} gap{'s' * (count > 1)}. A gap can swallow a word.",
        "Close other programs. On a Pi, use its own power supply and no USB hub.",
    )
