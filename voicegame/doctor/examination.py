"""All the checks in their order. Each goes ahead with whatever the earlier ones found working."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial

from voicegame import engines, folders
from voicegame.audio import device
from voicegame.audio.samples import RATE
from voicegame.doctor import answers, data_folder, devices, models, rehearsal, voices, words
from voicegame.doctor.findings import Finding, Grade, Report
from voicegame.doctor.voices import Speak
from voicegame.host.game_spec import GameSpec
from voicegame.listening.recogniser import Recogniser
from voicegame.locales.language import Language
from voicegame.models.catalogue import Engine
from voicegame.problem import Fault, Problem
from voicegame.storage.settings import Settings

_RARE_DROPOUTS = 2
_UNDERSTANDING = "Answers, words and commands"
_AGAIN = "Close other programs, and run this again."
_SOUND_ADVICE = (
    "Check the cables, and close other programs that use sound. If the service runs, stop it with "
    "systemctl --user stop voicegame. For other devices, see: voicegame doctor --list"
)


def examine(
    settings: Settings, language: Language, report: Report, games: Mapping[str, GameSpec]
) -> None:
    store, load = engines.store(), partial(engines.recogniser, language=language)
    wanted = _devices(settings, report)
    report.add(*data_folder.check(folders.home(), folders.database()))
    recogniser = None
    with report.checking("Models", f"Allow reading {store.root}, or set VOICEGAME_MODELS."):
        for engine in Engine:
            if folder := store.installed(engine, language):
                report.add(models.checksums(folder))
        recogniser = models.recogniser(store, settings.engine, language, load, report)
    with ExitStack() as stack:
        working: list[Speak] = []
        with report.checking("Voices", _AGAIN):
            working = voices.working(stack, store, language, not settings.screen_reader, report)
        if not settings.voice_volume:
            advice = f"Set voice_volume = 100 in {folders.settings()}."
            report.add(Finding(Grade.WARNING, "Volume", "The host's voice is turned off.", advice))
        untried = answers.trials(language)
        if "input" in wanted:
            speak = working[0] if working and "output" in wanted else None
            with report.checking("Sound", _SOUND_ADVICE):
                untried = _rehearse(wanted, recogniser, speak, language, settings, report)
        else:
            report.add(rehearsal.NO_MICROPHONE)
        if not recogniser:
            report.add(Finding(Grade.UNCHECKED, _UNDERSTANDING, "That needs a recogniser."))
            return
        with report.checking(_UNDERSTANDING, _AGAIN):
            for trial in untried:
                report.add(
                    answers.without_a_room(trial, working[0], recogniser, language)
                    if working
                    else Finding(Grade.UNCHECKED, trial.topic, "That needs a player or a voice.")
                )
            for finding in words.check(recogniser, language, working, games):
                report.add(finding)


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
) -> list[answers.Trial]:
    """Gives the answers that did not come through the microphone."""
    if speak:
        for line in rehearsal.script(language):
            speak(line)
    with device.opened(wanted) as room:
        held = rehearsal.Rehearsal(room, recogniser, speak, language, settings, report.tell)
        try:
            held.hold()
        except Fault as fault:
            raise Problem("It stopped in the middle of the test.") from fault
    dropouts = _dropouts(room.dropouts).stating(count=room.dropouts, rate=room.rate)
    report.add(*held.findings(), dropouts.timed(round_trip_by_the_system=room.round_trip / RATE))
    return held.untried


def _dropouts(count: int) -> Finding:
    if not count:
        return Finding(Grade.GOOD, "Dropouts", "The sound ran without a gap.")
    return Finding(
        Grade.WARNING if count > _RARE_DROPOUTS else Grade.NOTE,
        "Dropouts",
        f"The sound had {count} gap{'s' * (count > 1)}. A gap can swallow a word.",
        "Close other programs. On a Pi, use its own power supply and no USB hub.",
    )
