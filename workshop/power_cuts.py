"""Kills a typed game at a random moment, and resumes it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

_TYPED = [sys.executable, "-m", "voicegame", "--input", "keyboard", "--output", "text"]


def cut(home: Path, chance: Random) -> tuple[int, int, int]:
    """Points before this life, fouls that it ruled, and points when it is resumed."""
    log = home / "events"
    log.write_text("")
    environment = os.environ | {"VOICEGAME_HOME": str(home)}
    start = (
        ["--resume"]
        if (home / "voicegame.sqlite").exists()
        else ["--players", "A,B,C", "--to", "1000"]
    )
    command = [*_TYPED, "--lang", "en", "--events", log]
    quiet = {"stdout": subprocess.DEVNULL, "env": environment}
    with subprocess.Popen([*command, *start], stdin=subprocess.PIPE, **quiet) as game:
        game.stdin.write(b"yes\n" * 200)
        game.stdin.flush()
        while not log.stat().st_size and game.poll() is None:
            time.sleep(0.002)
        time.sleep(chance.uniform(0, 0.15))
        game.kill()
    lived = [json.loads(line) for line in log.read_text().splitlines()]
    log.write_text("")
    subprocess.run([*command, "--resume"], input=b"", check=True, **quiet)
    resumed = json.loads(log.read_text().splitlines()[0])
    rulings = sum(event["event"] == "ruling" for event in lived)
    return sum(lived[0]["scores"].values()), rulings, sum(resumed["scores"].values())
