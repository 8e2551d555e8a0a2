"""What Linux must bring. Elsewhere the wheels have PortAudio, and the system has voices."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys

from commands import ask, run, say

_TO_PLAY = ("libportaudio2", "espeak-ng", "ca-certificates", "libatomic1")
_TO_CHECK = (
    *("pulseaudio", "pulseaudio-utils", "libasound2-plugins", "chromium-headless-shell", "tmux"),
    *("gcc", "libc6-dev", "libasound2-dev"),  # For the simulated speakerphone.
)


def install_what_is_missing(checking: bool) -> None:
    if not shutil.which("apt-get"):
        say("For sound, install PortAudio and espeak-ng with your package manager.")
        return
    wanted = [*_TO_PLAY, *_TO_CHECK * checking]
    if checking and not shutil.which("npm"):  # Node from elsewhere conflicts with Debian's.
        wanted.append("npm")
    if shutil.which("python3") and ask("python3", "-c", "import ensurepip").returncode:
        wanted.append("python3-venv")
    missing = " ".join(name for name in wanted if not _is_installed(name))
    if missing and not _install(missing):
        say(f"Going on without them. To get them, run: sudo apt-get install {missing}")


def _is_installed(name: str) -> bool:
    return "ok installed" in ask("dpkg-query", "-W", "-f", "${Status}", name).stdout


def _install(names: str) -> bool:
    apt = "apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq -y"
    command = ["/bin/sh", "-c", f"{apt} --no-install-recommends {names} >/dev/null"]
    if os.geteuid() == 0:
        say(f"Installing {names}.")
        return not run(*command)
    if not (os.isatty(0) and shutil.which("sudo") and _agreed(f"Install {names} with sudo?")):
        return False
    return not subprocess.run(["sudo", *command], stdout=sys.stderr).returncode


def _agreed(question: str) -> bool:
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline()[:1] in ("\n", *"yYjJ")
