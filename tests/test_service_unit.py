"""The unit that `serve --install` writes, as the real systemd reads it."""

import json
import os
import re
import subprocess
import sys

import pytest
from parts import needs

from voicegame.problem import Problem
from voicegame.service import systemd

NAMES = [
    "O'Brien",
    'the "big" room',
    "back\\slash\\n\\",
    "100%h %%",
    "$HOME ${HOME} $$ `id`",
    "Jürgens Spaß 🎲",
    "a=b ; -c #*",
    "tab\tand\r\nline",
]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs from a folder of that name, whose Python only tells how it was called."""
    for name in ("systemctl", "loginctl"):
        (tmp_path / name).write_text("#!/bin/sh\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))

    def install(name):
        (python := tmp_path / name / "python").parent.mkdir()
        python.write_text('#!/bin/sh\nprintf \'%s\\0\' "$0" "$@"\n')
        python.chmod(0o755)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "executable", str(python))
            systemd.install([flag := f"--events={python.parent}/log"])
        return [str(python), "-P", "-m", "voicegame", "serve", flag]

    return install


def as_systemd_reads_it(folder):
    unit = folder / "systemd" / "user" / "voicegame.service"
    verify = [needs("systemd-analyze"), "verify", unit]
    quiet = subprocess.run(verify, capture_output=True)
    assert (quiet.returncode, b"voicegame.service" in quiet.stderr) == (0, False), quiet.stderr
    debug = os.environ | {"SYSTEMD_LOG_LEVEL": "debug"}
    return subprocess.run(verify, capture_output=True, env=debug).stdout


def started(dump):
    """Runs the command line that systemd shows, which is quoted for a shell, with C's escapes."""
    line = re.search(rb"Command Line: (.*)", dump)[1]
    words = [quoted or bare for quoted, bare in re.findall(rb'"((?:\\.|[^"\\])*)"|(\S+)', line)]
    words = [re.sub(rb"\\(.)", lambda m: m[1] if m[1] in b"$`" else m[0], word) for word in words]
    words = [word.decode("unicode_escape").encode("latin-1") for word in words]
    # When it starts the service, systemd halves each $$ and would take any other $ for a variable.
    assert not any(b"$" in word.replace(b"$$", b"") for word in words)
    told = subprocess.check_output([word.replace(b"$$", b"$") for word in words])
    return os.fsdecode(told).split("\0")[:-1]


@pytest.mark.parametrize("name", NAMES, ids=json.dumps)
def test_the_service_starts_from_a_folder_of_any_name(install, tmp_path, monkeypatch, name):
    monkeypatch.setenv("VOICEGAME_HOME", f"/srv/{name}")
    command = install(name)
    dump = as_systemd_reads_it(tmp_path)
    assert started(dump) == command
    assert f"Environment: VOICEGAME_HOME=/srv/{name}\n".encode() in dump


def test_a_name_that_is_not_utf_8_works_in_the_command(install, tmp_path):
    command = install(os.fsdecode(b"J\xfcrgen"))
    assert started(as_systemd_reads_it(tmp_path)) == command


def test_a_variable_that_systemd_would_drop_is_refused(install, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGAME_HOME", os.fsdecode(b"/srv/J\xfcrgen"))
    with pytest.raises(Problem, match="VOICEGAME_HOME, which is not UTF-8"):
        install("plain")
    assert not (tmp_path / "systemd").exists()
