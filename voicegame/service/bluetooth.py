"""As it comes, WirePlumber offers Bluetooth only to a user who is logged in at the screen."""

import re
import subprocess
from pathlib import Path

import platformdirs

_SETTINGS = {
    "wireplumber.conf.d/80-voicegame.conf": (
        "wireplumber.profiles = { main = { monitor.bluez.seat-monitoring = disabled } }\n"
    ),
    "bluetooth.lua.d/80-voicegame.lua": 'bluez_monitor.properties["with-logind"] = false\n',
}
"""From version 0.5 on, and before."""


def files() -> list[Path]:
    """All that may have been written."""
    return [_folder() / name for name in _SETTINGS]


def settings() -> dict[Path, str]:
    """For the WirePlumber that is installed, if one is."""
    try:
        told = subprocess.run(["wireplumber", "--version"], capture_output=True, timeout=60).stdout
    except (OSError, subprocess.TimeoutExpired):
        return {}
    name = list(_SETTINGS)[bool(re.search(rb"libwireplumber 0\.[0-4]\.", told))]
    return {_folder() / name: _SETTINGS[name]}


def _folder() -> Path:
    return platformdirs.user_config_path() / "wireplumber"
