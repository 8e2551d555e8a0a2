"""Installs the last commit in every way, and plays it in an empty folder. Linux only.

python -m benchmarks.installing.installs [pip] [pipx] [uv] [play]

It needs git, uv, pipx and unshare, and Whisper and the English voice among the installed models.
Every path has a space and an umlaut. Each installer's second install reuses the first's packages.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Annotated
from urllib.request import urlopen

import typer

_ROOT = Path(__file__).parents[2]
_TYPED = ["--input", "keyboard", "--output", "text", "--players", "A,B,C", "--seed", "1"]
_PLACES = {"voicegame": "", "decks": "shipped/decks", "models": "shipped/models"}
_NO_NETWORK = ["unshare", "--map-root-user", "--net"]
_GAMES = {
    ("yes-no", "en"): ["yes"] * 20,
    ("yes-no", "de"): ["ja"] * 20,
    ("bluff", "en"): ["a", "b", "c", "d"] * 40,
    ("bluff", "de"): ["a", "b", "c", "d"] * 40,
}


class Way(StrEnum):
    PIP = "pip"
    PIPX = "pipx"
    UV = "uv"
    PLAY = "play"


def run(*command: object, typed: str = "", **variables: object) -> str:
    """Runs in an empty folder, which must stay so. Gives all that was printed."""
    with tempfile.TemporaryDirectory() as empty:
        done = subprocess.run(
            list(map(str, command)),
            cwd=empty,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            input=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert not done.returncode, f"{command}\n{done.stdout}"
        assert not any(Path(empty).iterdir()), f"{command} left files behind"
    return done.stdout


def install(way: Way, source: object, place: Path) -> Path:
    """Gives the environment. An earlier install is taken out first, so that it cannot help."""
    environment = place / "venvs" / "voicegame"
    python = environment / "bin" / "python"
    if environment.exists():
        run("uv", "pip", "uninstall", "--python", python, "voicegame")
    if way is Way.PIP:
        run(sys.executable, "-m", "venv", environment)
        run(python, "-m", "pip", "install", source)
    elif way is Way.PIPX:
        folders = {f"PIPX_{name}": place / name.lower() for name in ("BIN_DIR", "MAN_DIR")}
        pipx = ["pipx", "install", "--force", source]
        run(*pipx, PIPX_HOME=place, PIPX_DEFAULT_BACKEND="pip", **folders)
    else:
        uv = ["uv", "tool", "install", "--force", "--python", sys.executable, source]
        run(*uv, UV_TOOL_DIR=environment.parent, UV_TOOL_BIN_DIR=place / "bin_dir")
    return environment


def check_files(clone: Path, environment: Path) -> int:
    package = next(environment.glob("lib/*/site-packages/voicegame"))
    names = run("git", "-C", clone, "ls-files", "-z", *_PLACES).split("\0")[:-1]
    for name in names:
        top, _, rest = name.partition("/")
        assert (package / _PLACES[top] / rest).read_bytes() == (clone / name).read_bytes(), name
    return len(names)


def play_both_games(program: Path) -> None:
    for (game, lang), lines in _GAMES.items():
        with tempfile.NamedTemporaryFile("r") as log:
            flags = ["--lang", lang, "--to", 2, "--events", log.name]
            flags += ["--mode", "aloud"] if game == "bluff" else []
            said = run(program, game, *_TYPED, *flags, typed="\n".join(lines))
            assert "game_over" in [json.loads(line)["event"] for line in log], said


def fetch_the_pages(program: Path, clone: Path) -> None:
    pages = clone / "voicegame/tables/phones/pages"
    paths = {page.name: page for page in pages.iterdir()}
    paths |= dict.fromkeys(("", "screen"), pages / "index.html")
    command = [program, "bluff", *_TYPED, "--phones", "--host", "127.0.0.1", "--port", "0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=clone.parent, text=True, **pipes) as game:
        try:
            links = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in game.stdout)
            link = next(filter(None, links))[0]
            for path, page in paths.items():
                with urlopen(link + path, timeout=30) as response:
                    assert response.read() == page.read_bytes(), path
        finally:
            game.terminate()


def play_with_no_network(program: Path, top: Path) -> None:
    """Synthetic players speak, and the default engine listens."""
    said = run(*_NO_NETWORK, program, "demo", "--lang", "en", XDG_CACHE_HOME=top / "cache")
    assert "Listening with" in said, said
    assert "Downloading" not in said and "system's voice" not in said, said


@contextmanager
def hub_with_no_models() -> Iterator[str]:
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    with (
        tempfile.TemporaryDirectory() as empty,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=empty)) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def main(ways: Annotated[list[Way] | None, typer.Argument()] = None) -> None:
    with tempfile.TemporaryDirectory(prefix="Jörg spielt ") as name, hub_with_no_models() as hub:
        top = Path(name)
        clone, stick = top / "Klon für uns", top / "Bärbels Stick"
        run("git", "clone", "--quiet", _ROOT, clone)
        run("uv", "build", "--wheel", "--out-dir", top, clone)
        run(sys.executable, "-m", "voicegame", "models", "export", stick)
        os.environ.pop("PYTHONPATH", None)
        os.environ.update(
            VOICEGAME_HOME=str(top / "Spielstände hier"),
            VOICEGAME_MODELS=str(top / "Modelle drüben"),
            HF_ENDPOINT=hub,
            PIP_COMPILE="false",
        )
        run(sys.executable, "-m", "voicegame", "models", "add", stick)
        sources = {"wheel": next(top.glob("*.whl")), "git URL": f"git+{clone.as_uri()}"}
        for way in ways or Way:
            if way is Way.PLAY:
                play_both_games(clone / "play")
                fetch_the_pages(clone / "play", clone)
                play_with_no_network(clone / "play", top)
                print("./play: both games, the pages, and by voice with no network", flush=True)
                continue
            for kind, source in sources.items():
                environment = install(way, source, top / way)
                folder = environment / "bin" if way is Way.PIP else top / way / "bin_dir"
                count = check_files(clone, environment)
                play_both_games(folder / "voicegame")
                fetch_the_pages(folder / "voicegame", clone)
                print(f"{way}, {kind}: all {count} files, both games, the pages", flush=True)


if __name__ == "__main__":
    typer.run(main)
