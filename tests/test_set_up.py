"""The real ./play, venv and pip, with a tiny project and a package index on loopback."""

import importlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import venv
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from parts import ROOT, needs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for Linux's programs")

HERE = f"py3-none-linux_{os.uname().machine}"
PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[tool.ruff]
"""
BACKEND = """
import os, shutil
def build_editable(folder, config_settings=None, metadata_directory=None):
    return os.path.basename(shutil.copy("voicegame-1-py3-none-any.whl", folder))
"""
GAME = """
import sys, speech
def main():
    print("speech", speech.VERSION, *sys.argv[1:])
if __name__ == "__main__":
    main()
"""


def wheel(folder, name, version, tag, files):
    info = f"{name}-{version}.dist-info"
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        "RECORD": "",
    }
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as archive:
        for path, text in (files | {f"{info}/{n}": text for n, text in about.items()}).items():
            archive.writestr(path, text)


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Of `speech`, 1 and 2 fit this machine, 3 would need a compiler, and 4 does not load."""
    folder = tmp_path / "index"
    state = SimpleNamespace(fault=lambda request: False)
    folder.mkdir()
    for version, tag in ((1, HERE), (2, HERE), (3, "cp27-cp27m-win32"), (4, HERE)):
        text = "raise ImportError('no such processor')" if version == 4 else f"VERSION = {version}"
        wheel(folder / "speech", "speech", version, tag, {"speech.py": text})
    (folder / "speech" / "speech-3.tar.gz").touch()

    class Index(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            return state.fault(self) is False and super().do_GET()

        def log_message(self, *_):
            pass

    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    with ThreadingHTTPServer(("127.0.0.1", 0), Index) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.server_port}")
        for name, value in {"CONFIG_FILE": os.devnull, "RETRIES": "0", "NO_CACHE_DIR": "1"}.items():
            monkeypatch.setenv(f"PIP_{name}", value)
        yield state
        server.shutdown()


class Clone:
    """On a machine with no apt-get, and with the Pythons that are named for each start."""

    def __init__(self, top):
        self.top, self.root = top, top / "Jürgen's games"
        shutil.copytree(ROOT / "setup", self.root / "setup")
        shutil.copy(ROOT / "play", self.root)
        (self.root / "voicegame").mkdir()
        files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "voicegame/__main__.py": GAME}
        for name, text in files.items():
            (self.root / name).write_text(text)
        scripts = "[console_scripts]\nvoicegame = voicegame.__main__:main\n"
        link = {"_voicegame.pth": "/nowhere", "voicegame-1.dist-info/entry_points.txt": scripts}
        wheel(self.root, "voicegame", 1, "py3-none-any", link)
        self.pin(1)
        (top / "tools").mkdir()
        for name in ("bash", "dirname", "readlink", "uname"):
            (top / "tools" / name).symlink_to(needs(name))
        real = Path(sys.executable).resolve()
        script(top / "good" / "python3.13", f'exec "{real}" "$@"')
        script(top / "stub" / "python3", "echo 'pyenv: no such version' >&2; exit 127")
        # This one, and each environment that it makes, takes the machine for a 32-bit Pi.
        pi = "import os; os.environ['_PYTHON_HOST_PLATFORM'] = 'linux-armv7l'"
        script(
            top / "32-bit" / "python3",
            f'''case "$*" in *prepare.py*) exec "{real}" "$@" ;; esac
            _PYTHON_HOST_PLATFORM=linux-armv7l "{real}" "$@" || exit
            [ "$3" != venv ] || for p in "$4"/lib/*/site-packages; do echo "{pi}" >"$p/pi.pth"; done
            ''',
        )

    def pin(self, version):
        (self.root / "setup" / "play.txt").write_text(f"speech=={version}\n")

    def start(self, *pythons):
        path = os.pathsep.join(str(self.top / name) for name in (*pythons, "tools"))
        elsewhere = dict.fromkeys(("HOME", "PYENV_ROOT", "XDG_DATA_HOME"), str(self.top))
        return subprocess.Popen(
            [self.root / "play", "two words"],
            env=os.environ | elsewhere | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def play(self, *pythons):
        played, told = (game := self.start(*pythons)).communicate()
        assert "Traceback" not in told, told
        return game.returncode, played, told

    def leftovers(self):
        return {path.name for path in (self.root / ".setup").iterdir()} - {".gitignore", "lock"}


@pytest.fixture
def clone(tmp_path, index):
    return Clone(tmp_path)


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "setup")
    yield importlib.import_module
    for path in (ROOT / "setup").glob("*.py"):
        sys.modules.pop(path.stem, None)


def test_a_python_that_fits_is_found_behind_those_that_do_not(clone):
    venv.create(clone.root / ".venv", symlinks=True)  # As a set-up that failed used to leave it.
    status, played, told = clone.play("stub", "32-bit", "good")
    assert (status, played) == (0, "speech 1 two words\n"), told
    assert "speech 1 has no wheel" in told and "speech 1 models download" in told
    assert subprocess.check_output([clone.root / ".venv/bin/voicegame"]) == b"speech 1\n"
    assert ".setup" not in (clone.root / ".venv/bin/activate").read_text()
    assert clone.leftovers() == set()

    with (clone.root / "pyproject.toml").open("a") as project:
        project.write("line-length = 100\n")
    assert clone.play() == (0, "speech 1 two words\n", "")


def test_a_failure_names_its_cause_and_spoils_nothing(clone):
    status, _, told = clone.play("stub")
    assert status == 1 and "needs Python 3.11" in told
    clone.pin(3)
    status, _, told = clone.play("good")
    assert status == 1 and "speech 3 has no wheel" in told and "connection" not in told
    assert not (clone.root / ".venv").exists() and clone.leftovers() == set()


def test_an_update_that_fails_or_is_stopped_leaves_the_game_playable(clone, index):
    assert clone.play("good")[:2] == (0, "speech 1 two words\n")

    clone.pin(4)
    status, played, told = clone.play()
    assert (status, played) == (0, "speech 1 two words\n")
    assert "no such processor" in told and "packages from before" in told

    clone.pin(2)
    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
        started = []
        index.fault = lambda _, stop=stop, started=started: os.killpg(started[0].pid, stop)
        started.append(game := clone.start())
        assert "Traceback" not in game.communicate()[1]
        assert game.returncode == status
        assert subprocess.check_output([clone.root / ".venv/bin/voicegame"]) == b"speech 1\n"

    index.fault = lambda _: False
    both = [clone.start(), clone.start()]
    played, told = zip(*(game.communicate() for game in both), strict=True)
    assert played == ("speech 2 two words\n",) * 2
    assert "".join(told).count("Installing") == 1 and clone.leftovers() == set()


def test_an_environment_that_a_kill_left_moved_aside_comes_back(module, tmp_path):
    (tmp_path / ".setup" / "replaced" / "bin").mkdir(parents=True)
    with module("environment").Environment(tmp_path).locked():
        assert (tmp_path / ".venv" / "bin").is_dir()


def test_a_stamp_does_not_vouch_for_an_environment_that_lost_its_packages(module, tmp_path):
    venv.create(tmp_path / ".venv", symlinks=True)
    (environment := module("environment").Environment(tmp_path)).stamp("ready", "now")
    assert not environment.stamped("ready", "now")


def hang_up_on_files(request):
    return request.path.endswith(".whl") and None


def fail_once():
    faults = [None]
    return lambda request: faults.pop() if faults else False


def cut_files_short(request):
    if not request.path.endswith(".whl"):
        return False
    request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 999\r\n\r\nPK")
    return None


@pytest.mark.parametrize(
    ("pin", "fault", "cause", "blames_python"),
    [
        ("speech==3", None, "speech 3 has no wheel", True),
        ("speech==9", None, "index has no speech==9", True),
        ("other==1", None, "index has no other==1", True),
        ("speech==1", lambda request: request.send_error(503), "answered 503", False),
        ("speech==1", lambda request: request.send_error(429), "answered 429", False),
        ("speech==1", hang_up_on_files, "Check the connection", False),
        ("speech==1", cut_files_short, "Check the connection", False),
        ("speech==1", fail_once(), "Check the connection", False),
        ("speech==1", "offline", "Check the connection", False),
    ],
)
def test_what_pip_says_is_traced_to_its_cause(
    module, index, tmp_path, monkeypatch, pin, fault, cause, blames_python
):
    (tmp_path / "wanted.txt").write_text(pin)
    monkeypatch.setenv("PIP_DRY_RUN", "1")
    monkeypatch.setenv("PIP_RESUME_RETRIES", "0")
    with socket.socket() as deaf, pytest.raises(module("commands").Failure, match=cause) as caught:
        deaf.bind(("127.0.0.1", 0))
        if fault == "offline":
            monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        elif fault:
            index.fault = fault
        module("packages").install(sys.executable, tmp_path / "wanted.txt", tmp_path, tmp_path)
    assert isinstance(caught.value, module("commands").WrongPython) == blames_python


LINUX = {"platform": "linux-x86_64", "libc": "glibc 2.36", "bits": 64, "build": "", "lacks": ()}
WINDOWS = {"platform": "win-amd64", "libc": ""}


@pytest.mark.parametrize(
    ("minors", "unlike_linux", "way_out"),
    [
        ([15], {}, "Install Python 3.13 beside"),
        ([9, 15], {}, "Install Python 3.13 beside"),
        ([13], {"build": "free-threaded"}, "Install Python 3.13 beside"),
        ([12], {"lacks": ("ssl",)}, "Install Python 3.13 beside"),
        ([12], {"lacks": ("ensurepip",)}, "apt-get install python3.12-venv"),
        ([9, 14], {"platform": "macOS 13.6 arm64"}, "Install Python 3.13 beside"),
        ([14], {"platform": "macOS 15.1 x86_64"}, "Install Python 3.13 beside"),
        ([14], {"platform": "macOS 12.7 x86_64"}, "The cause is this system"),
        ([11], {"platform": "linux-armv7l", "bits": 32}, "64-bit Raspberry Pi OS"),
        ([9], {"platform": "linux-aarch64", "bits": 32}, "64-bit Raspberry Pi OS"),
        ([15], {"libc": "musl 1.2"}, "The cause is this system"),
        ([15], {"platform": "linux-riscv64"}, "The cause is this system"),
        ([15, 13], {"libc": "glibc 2.17"}, "The cause is this system"),
        ([15], WINDOWS, 'Python 3.13 from python.org in its "64-bit" build'),
        ([13], WINDOWS | {"platform": "win-arm64"}, "also on an Arm machine"),
        ([13], WINDOWS | {"platform": "win32", "bits": 32}, '"64-bit" build'),
    ],
)
def test_the_way_out_fits_the_machine(module, minors, unlike_linux, way_out):
    pythons = module("pythons")
    failed = [pythons.Python(Path(), "", (3, minor), **LINUX | unlike_linux) for minor in minors]
    assert way_out in pythons.advice(failed)


def test_the_oldest_python_is_the_one_that_the_project_names(module):
    oldest = ".".join(map(str, module("pythons").OLDEST))
    assert f'requires-python = ">={oldest}"' in (ROOT / "pyproject.toml").read_text()
