"""Checks that no install needs a compiler, by resolving for each platform and Python. Needs uv.

python -m benchmarks.installing.wheels

An installer takes the newest version even if that has no wheel. So we first resolve as it would,
and then ask for exactly those versions as wheels.
"""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import typer

_ROOT = Path(__file__).parents[2]
_PLATFORMS = (
    "x86_64-manylinux_2_36",  # Debian 12
    "aarch64-manylinux_2_36",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
_PYTHONS = ("3.11", "3.12", "3.13")
_WANTED = {
    "plain": ["pyproject.toml"],
    "piper": ["pyproject.toml", "--extra", "piper"],
    "pinned plain": ["pyproject.toml", "--constraint", "setup/play.txt"],
    "pinned piper": ["setup/play.txt"],
}
_WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "srt"]  # srt is pure Python.


def resolve(target: list[str], *arguments: str, versions: str = "") -> str:
    return subprocess.run(
        ["uv", "pip", "compile", "--no-python-downloads", *target, *arguments],
        input=versions,
        cwd=_ROOT,
        capture_output=True,
        text=True,
        check=True,
    ).stdout


def as_wheels(target: list[str], wanted: list[str]) -> None:
    resolve(target, "-", "--offline", *_WHEELS_ONLY, versions=resolve(target, *wanted))


def frameworks_as_wheels(target: list[str]) -> None:
    """uv knows no release for another platform, so it leaves out the pins that ask for one."""
    pins = (_ROOT / "setup/play.txt").read_text().splitlines()
    hidden = [pin.partition(";")[0] for pin in pins if "platform_release >=" in pin]
    resolve(target, "-", "--no-deps", *_WHEELS_ONLY, versions="\n".join(hidden))


def main(macos: str = "13.0") -> None:
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = macos
    failed = False
    for platform, python in product(_PLATFORMS, _PYTHONS):
        target = ["--python-platform", platform, "--python-version", python]
        with ThreadPoolExecutor() as pool:
            jobs = {name: pool.submit(as_wheels, target, _WANTED[name]) for name in _WANTED}
            if "darwin" in platform:
                jobs["frameworks"] = pool.submit(frameworks_as_wheels, target)
        errors = {name: job.exception() for name, job in jobs.items()}
        verdicts = (f"{name}: {'FAILS' if error else 'ok'}" for name, error in errors.items())
        print(f"{platform:<24} {python}  {', '.join(verdicts)}", flush=True)
        for error in filter(None, errors.values()):
            print(getattr(error, "stderr", error), flush=True)
            failed = True
    raise typer.Exit(failed)


if __name__ == "__main__":
    typer.run(main)
