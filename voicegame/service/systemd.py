"""`voicegame serve` as a systemd user service."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import platformdirs

from voicegame.problem import Problem
from voicegame.service import bluetooth

_NAME = "voicegame.service"
_PASSED_ON = ("VOICEGAME_HOME", "VOICEGAME_MODELS")
_LOCALE = ("LANG", "LANGUAGE")
_THROUGH_A_SHELL = ("/bin/sh", "-c", 'exec "$0" "$@"')
"""systemd refuses a program with a quote or a backslash in its path, but takes any argument."""
_UNIT = """\
[Unit]
Description=voicegame, waiting to be asked for a game
After=pipewire-pulse.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
ExecStart={command}
SyslogIdentifier=voicegame
{environment}Restart=always
RestartSec=3

[Install]
WantedBy=default.target
"""


def install(flags: Sequence[str]) -> str:
    _systemctl("show-environment")
    variables = {n: str(Path(v).expanduser().absolute()) for n in _PASSED_ON if (v := os.getenv(n))}
    variables |= {name: value for name in _LOCALE if (value := os.getenv(name))}
    unit = _unit([sys.executable, "-P", "-m", "voicegame", "serve", *flags], variables)
    without_a_login = bluetooth.settings()
    for path, text in ({_path(): unit} | without_a_login).items():
        _write(path, text)
    for words in (["daemon-reload"], ["enable", _NAME], ["restart", _NAME]):
        _systemctl(*words)
    done = f"Installed and started {_path()}. Its log: journalctl --user -u voicegame"
    for path in without_a_login:
        done += f"\nFrom the next boot, Bluetooth works with nobody logged in, by {path}."
    if _run("loginctl", "--no-ask-password", "enable-linger"):
        return (
            f"{done}\nTo start it at boot with nobody logged in: sudo loginctl enable-linger $USER"
        )
    return done


def remove() -> str:
    if not _path().exists():
        return "The service is not installed."
    _systemctl("disable", "--now", _NAME)
    for path in (*bluetooth.files(), _path()):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Problem(f"Cannot remove {path}: {error.strerror}. Remove it by hand.") from error
    _systemctl("daemon-reload")
    return "The service is removed. Games, settings and models are kept."


def _path() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user" / _NAME


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Make room, or allow it.") from error


def _unit(command: Sequence[str], variables: Mapping[str, str]) -> str:
    for name, value in variables.items():
        if re.search("[\ud800-\udfff]", os.fsencode(value).decode("utf-8", "surrogateescape")):
            raise Problem(f"systemd cannot pass on {name}, which is not UTF-8. Choose another.")
    return _UNIT.format(
        command=" ".join(_quoted(w.replace("$", "$$")) for w in (*_THROUGH_A_SHELL, *command)),
        environment="".join(f"Environment={_quoted(f'{n}={v}')}\n" for n, v in variables.items()),
    )


def _quoted(word: str) -> str:
    """A unit is UTF-8. Other bytes, and control characters, are written as escapes."""
    escaped = word.translate(str.maketrans({"\\": "\\\\", '"': '\\"', "%": "%%"}))
    escaped = re.sub("[\x00-\x1f\x7f]", lambda found: f"\\x{ord(found[0]):02x}", escaped)
    return f'"{os.fsencode(escaped).decode("utf-8", "backslashreplace")}"'


def _systemctl(*words: str) -> None:
    if failure := _run("systemctl", "--user", *words):
        raise Problem(
            f"systemd does not answer for this user ({failure}). "
            "Log in as that user, without sudo, or start `voicegame serve` in another way."
        )


def _run(*command: str) -> str:
    """Gives what went wrong."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return f"{command[0]} cannot be run"
    return (done.stderr.strip() or f"{command[0]} failed") if done.returncode else ""
