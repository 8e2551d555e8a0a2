"""Judges three recordings on emulated processors, with the pinned wheels.

    python -m benchmarks.installing.processors ../shared/speech [--only ivy-bridge] [--keep FOLDER]

It needs uv, Debian's qemu-user and mmdebstrap, and the models whisper-base, Parakeet and
en_US-ljspeech-medium. Debian's Python for each processor is unpacked into a folder, and nothing is
installed. Child processes are emulated too, so models are converted there as on a first start.
An emulator is too slow for `auto` to take Parakeet, so that is named for one more run.
"""

import json
import os
import shlex
import subprocess
import tempfile
import time
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from voicegame import engines
from voicegame.models.catalogue import PARAKEET, WHISPER, entries

_ROOT = Path(__file__).parents[2]
_VOICE = "en_US-ljspeech-medium"
_RULINGS = {
    "en/speech-commands/no-e5e54cee-0.flac": "word",
    "en/speechocean762/012280276.flac": "word",  # Yes, we need to talk.
    "en/speechocean762/001030099.flac": "clean",  # Peter has a beautiful hat.
}
_LIBRARIES = {
    "soxr": "import numpy, soxr; assert len(soxr.resample(numpy.ones(480), 48000, 16000)) == 160",
    "resvg, Pillow": """
from voicegame import pictures
assert max(pictures.load("decks/bluff/pictures/01.svg", 200).size) == 200""",
    "RapidFuzz": """
from rapidfuzz import fuzz, process
assert process.extractOne("tigre", ["owl", "tiger"], scorer=fuzz.ratio)[0] == "tiger"
assert process.cdist(["owl"], ["owl", "tiger"])[0, 0] == 100""",
    "Piper, onnxruntime": f"""
from voicegame import engines
from voicegame.speaking.renderer import Renderer
from voicegame.speaking import renderer
renderer._FIRST_LIMIT_S = 600
voice = Renderer("piper", str(engines.store().find("{_VOICE}") / "{_VOICE}.onnx"))
assert len(voice.render("Welcome!")) > 4000
voice.close()""",
    "Vosk": """
import sys, pathlib
from voicegame.audio import files
from voicegame.listening.vosk import Vosk
recording, *models = map(pathlib.Path, sys.argv[1:])
assert all(Vosk(model).read_whole(files.read(recording)) for model in models)""",
}
_A72 = """\
Features : fp asimd evtstrm crc32 cpuid
CPU implementer : 0x41
CPU architecture: 8
CPU variant : 0x0
CPU part : 0xd08
CPU revision : 3
"""
_TYPED_GAME = ["--input", "keyboard", "--output", "text", "--lang", "en", "--players", "Ann,Ben"]


class Name(StrEnum):
    IVY_BRIDGE = "ivy-bridge"
    CORTEX_A72 = "cortex-a72"


class Processor(NamedTuple):
    cpu: str
    machine: str
    debian: str
    cpuinfo: str = ""
    """QEMU would show this machine's /proc/cpuinfo, on which onnxruntime for Arm crashes."""


_PROCESSORS = {
    Name.IVY_BRIDGE: Processor("IvyBridge,-x2apic,-tsc-deadline", "x86_64", "amd64"),
    Name.CORTEX_A72: Processor("cortex-a72", "aarch64", "arm64", _A72),
}


def python_for(processor: Processor, folder: Path) -> Path:
    """A script that stands for the emulated Python, also as its own `sys.executable`."""
    system, wheels, python = folder / "debian", folder / "wheels", folder / "python"
    if not system.exists():
        packages = "--include=python3,libstdc++6,libatomic1"
        unpack = ["mmdebstrap", "--quiet", "--variant=extract", f"--arch={processor.debian}"]
        subprocess.run([*unpack, packages, "bookworm", system], check=True)
        for link in (system / "lib64").glob("*"):  # It points at this machine's own loader.
            target = system / link.readlink().relative_to("/")
            link.unlink()
            link.symlink_to(target)
    if processor.cpuinfo:
        (system / "proc").mkdir(exist_ok=True)
        cores = (f"processor : {core}\n{processor.cpuinfo}\n" for core in range(os.cpu_count()))
        (system / "proc/cpuinfo").write_text("".join(cores))
    platform = ["--python-platform", f"{processor.machine}-manylinux_2_36"]
    install = ["uv", "pip", "install", "--quiet", "--no-deps", "--python-version", "3.11"]
    subprocess.run(
        [*install, *platform, "--target", wheels, "-r", _ROOT / "setup/play.txt"], check=True
    )
    qemu = [f"qemu-{processor.machine}", "-cpu", processor.cpu, "-L", system, "-0", python]
    paths = [f"PYTHONHOME={system}/usr", f"PYTHONPATH={_ROOT}:{wheels}"]
    command = ["env", *paths, f"PYTHONPYCACHEPREFIX={folder}/bytecode", *qemu]
    line = shlex.join(map(str, [*command, system / "usr/bin/python3.11"]))
    python.write_text(f'#!/bin/sh\nulimit -c 0\nunset PYTHONDONTWRITEBYTECODE\nexec {line} "$@"\n')
    python.chmod(0o755)
    return python


def link_models(folder: Path) -> None:
    """As downloaded. What an emulator converts and measures must not reach the real store."""
    for name in (WHISPER, PARAKEET, _VOICE):
        if not (installed := engines.store().find(name)):
            raise SystemExit(f"First run: voicegame models download {name}")
        (folder / name).mkdir()
        for file in entries()[name].sha256:
            (folder / name / file).symlink_to(installed / file)


def all_pass(python: Path, speech: Path, vosk: Path | None, home: Path) -> bool:
    link_models(home)
    env = os.environ | {"VOICEGAME_HOME": str(home), "VOICEGAME_MODELS": str(home)}
    env["HF_HUB_OFFLINE"] = "1"  # Or `auto` would fetch Vosk.
    passed = []

    def run(topic: str, *arguments: object, typed: str = "") -> str:
        began, command = time.monotonic(), [python, *map(str, arguments)]
        done = subprocess.run(
            command, input=typed, capture_output=True, text=True, env=env, cwd=_ROOT
        )
        verdict = f"FAILS with {done.returncode}\n{done.stderr}" if done.returncode else "runs"
        print(f"  {topic} ({time.monotonic() - began:.0f} s): {verdict}", flush=True)
        print(*(f"    {line}" for line in done.stderr.splitlines()[-1:]), flush=True)
        passed.append(not done.returncode)
        return done.stdout

    recordings = [speech.absolute() / name for name in _RULINGS]
    for engine in ("auto", "parakeet"):
        judge = ["-m", "voicegame", "judge", "--lang", "en", "--engine", engine, "--json"]
        rulings = [json.loads(line) for line in run(engine, *judge, *recordings).splitlines()]
        for ruling, wanted in zip(rulings, _RULINGS.values(), strict=False):
            mark = "right" if ruling["verdict"] == wanted else "WRONG"
            name = Path(ruling["file"]).name
            print(f"    {name}: {ruling['verdict']}, {ruling['heard']!r}: {mark}")
        passed.append([ruling["verdict"] for ruling in rulings] == list(_RULINGS.values()))
    for topic, code in _LIBRARIES.items():
        run(topic, "-c", code, recordings[1], *([vosk.absolute()] if vosk else []))
    run("a typed card", "-m", "voicegame", *_TYPED_GAME, typed="Perhaps\nYes\n")
    return all(passed)


def main(
    speech: Path,
    only: Name | None = None,
    keep: Annotated[Path | None, typer.Option(help="Keep the systems here for next time.")] = None,
    vosk: Annotated[Path | None, typer.Option(help="Any Vosk model, to decode with.")] = None,
) -> None:
    passed = []
    for name in [only] if only else Name:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as home:
            folder = (keep or Path(scratch)).absolute() / name
            folder.mkdir(parents=True, exist_ok=True)
            python = python_for(_PROCESSORS[name], folder)
            passed.append(all_pass(python, speech, vosk, Path(home)))
    raise typer.Exit(not all(passed))


if __name__ == "__main__":
    typer.run(main)
