"""Where the program finds its own data, and where it keeps things."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """The project's `decks` or `models` folder: inside a wheel, or at the top of a checkout."""
    in_wheel = _PACKAGE / "shipped" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name


def home() -> Path:
    return _chosen("VOICEGAME_HOME") or usual_home()


def usual_home() -> Path:
    return platformdirs.user_data_path("voicegame", False)


def settings() -> Path:
    return home() / "settings.toml"


def database() -> Path:
    return home() / "voicegame.sqlite"


def guest_book() -> Path:
    return home() / "phones.json"


def certificate() -> Path:
    return home() / "certificate.pem"


def speakers_number() -> Path:
    return home() / "speaker.txt"


def faults() -> Path:
    return home() / "faults.json"


def objections() -> Path:
    """Whose the recordings of --keep-objections are, and where."""
    return home() / "objections.json"


def models() -> Path:
    return _chosen("VOICEGAME_MODELS") or usual_home() / "models"


def spoken_lines() -> Path:
    """The host's rendered sentences that hold nothing from a player. Safe to delete."""
    return platformdirs.user_cache_path("voicegame", False) / "lines"


def former_spoken_lines() -> Path:
    """Where earlier releases kept all sentences, with names and answers among them."""
    return platformdirs.user_cache_path("voicegame", False) / "speech"


def crash_dumps() -> Path:
    """Safe to delete."""
    return platformdirs.user_cache_path("voicegame", False) / "crashes"


def _chosen(variable: str) -> Path | None:
    return Path(name).expanduser() if (name := os.environ.get(variable)) else None
