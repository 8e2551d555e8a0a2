"""The set-up behind play.cmd. It does nothing if it was done for these pins in this place."""

import hashlib
import subprocess
import sys
from pathlib import Path

INTERRUPTED = 130


def set_up(root: Path) -> None:
    venv, pins = root / ".venv", root / "setup" / "play.txt"
    python, stamp = venv / "Scripts" / "python.exe", venv / "ready-to-play"
    sources = (pins, root / "pyproject.toml", Path(__file__))
    state = hashlib.sha256(b"".join([bytes(root), *map(Path.read_bytes, sources)])).hexdigest()
    if stamp.exists() and stamp.read_text() == state and works(python, "-c", ""):
        return
    say(f"Installing voicegame into {venv}. This takes a minute or two, once.")
    # An environment whose Python is gone starts again.
    usable = works(python, "-m", "pip", "--version")
    if not usable and run(sys.executable, "-m", "venv", "--clear", venv):
        sys.exit(f"Python cannot make {venv}. Move this folder to where you may write.")
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    if run(*pip, "-r", pins) or run(*pip, "-e", root):
        sys.exit("The packages could not be installed. Check the connection, then run this again.")
    # pip leaves the folder's name here in UTF-8, and Python 3.11 reads it in the code page.
    for link in (venv / "Lib" / "site-packages").glob("*voicegame*.pth"):
        link.write_text("../../..\n")
    stamp.write_text(state)
    if status := run(python, "-P", "-m", "voicegame", "models", "download"):
        if status == INTERRUPTED:
            raise KeyboardInterrupt
        say("Going on without that. A game will try again.")


def works(*command: str | Path) -> bool:
    try:
        return not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode
    except OSError:
        return False


def run(*command: str | Path) -> int:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        set_up(Path(__file__).absolute().parent.parent)
    except KeyboardInterrupt:
        say("Set-up was stopped. It goes on the next time.")
        sys.exit(INTERRUPTED)
