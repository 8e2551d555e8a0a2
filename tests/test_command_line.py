"""The version, the help, and completion in real shells."""

import os
import shlex
import shutil
import subprocess
import tomllib

import pytest
import typer
from parts import PROGRAM, ROOT, needs, voicegame

from voicegame.cli.app import app


def commands(command):
    yield command
    for below in getattr(command, "commands", {}).values():
        yield from commands(below)


def test_the_version_is_the_projects():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert voicegame("--version").stdout == f"voicegame {version}\n"


def test_every_command_option_and_argument_has_help():
    for command in commands(typer.main.get_command(app)):
        assert command.help, command.name
        assert not [param.name for param in command.params if not param.help], command.name


def test_the_examples_in_the_help_can_be_parsed():
    lines = voicegame("-h").stdout.partition("Examples:\n")[2].splitlines()
    assert len(lines) > 3
    for line in lines:
        _, *words = shlex.split(line.strip().partition("  ")[0])
        with pytest.raises(SystemExit) as done:
            app([*words, "--help"])
        assert done.value.code == 0, line


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a script in a shell that has our command, and an empty home."""
    (tmp_path / "voicegame").write_text(f'#!/bin/sh\nexec {shlex.join(PROGRAM)} "$@"\n')
    (tmp_path / "voicegame").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("HOME", str(tmp_path))
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(variable, raising=False)
    return lambda *command: subprocess.run(command, capture_output=True, text=True)


def test_bash_completes_commands_games_options_and_values(shell):
    offers = {
        "b": "bench bluff",
        "--pla": "--players",
        "bluff --jo": "--jokers",
        "--lang de --input k": "keyboard",
        "models download wh": "whisper-base",
    }
    script = """voicegame --install-completion >&2; source ~/.bashrc
    for line; do
        COMP_WORDS=(voicegame $line); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _voicegame_completion voicegame; echo "${COMPREPLY[*]}"
    done"""
    done = shell(needs("bash"), "-c", script, "bash", *offers)
    assert done.stdout.splitlines() == list(offers.values()), done.stderr


@pytest.mark.skipif(not shutil.which("fish"), reason="needs fish")
def test_fish_completes_a_game(shell):
    done = shell("fish", "-c", "voicegame --show-completion | source; complete -C 'voicegame bl'")
    assert done.stdout.split() == ["bluff"], done.stderr


def test_a_home_that_cannot_take_the_completion_is_named(shell, tmp_path):
    (tmp_path / ".bashrc").mkdir()
    done = shell(needs("bash"), "-c", "voicegame --install-completion; exit $?")
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot install the completion")
