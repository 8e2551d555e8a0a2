"""Ctrl-C and SIGTERM, for the real program in a real terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios

import psutil
import pytest
from parts import TYPED, program_with

PROGRAM = program_with({"stopping._FOR_THE_STEP_S": 60, "stopping._FOR_CLEARING_UP_S": 60})
HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"
SIGNALLED_UNDER_A_LOCK = """
import signal, sys
from voicegame import stopping
from voicegame.__main__ import main

stopping._FOR_THE_STEP_S = 30

def watch(frame, event, _):
    if event == "return" and frame.f_code.co_qualname == "Condition.__enter__":
        if frame.f_back.f_back.f_code.co_qualname == "Voice.prepare":
            sys.setprofile(None)
            print("signalled", flush=True)
            signal.raise_signal(signal.SIGTERM)

sys.setprofile(watch)
main()
"""
STUCK_IN_A_STEP = """
import asyncio, signal
from voicegame import stopping

stopping._FOR_CLEARING_UP_S = 30

async def step():
    signal.raise_signal(signal.SIGTERM)
    print("went on", flush=True)
    while True:
        pass

stopping.Stopping().on_signals()
try:
    asyncio.new_event_loop().run_until_complete(step())
except KeyboardInterrupt:
    signal.raise_signal(signal.SIGINT)
    print("cleared up")
"""


def interrupted(command, when, how):
    """Runs it in a terminal until it has shown `when`, and gives what it showed after that."""
    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(theirs)
    environment = os.environ | {"TERM": "xterm"}
    started = psutil.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    shown = b""
    while when not in shown:
        assert select.select([ours], [], [], 60)[0], shown
        shown += os.read(ours, 65536)
    family = [started, *started.children(recursive=True)]
    next(p for p in family if p.cmdline()[:3] == PROGRAM).send_signal(how)
    while started.poll() is None or select.select([ours], [], [], 0)[0]:
        if select.select([ours], [], [], 0.05)[0]:
            shown += os.read(ours, 65536)
    assert termios.tcgetattr(theirs) == modes
    os.close(ours)
    os.close(theirs)
    assert started.returncode == 0, shown
    assert not [process for process in family if process.is_running()]
    assert b"Traceback" not in shown
    return shown


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_game_by_voice_cleanly(room, whisper_base, how):
    command = [*room, *PROGRAM, "--lang", "en", "--engine", "whisper", "--players", "Ann,Ben"]
    shown = interrupted(command, b"never say", how)
    assert b"Microphone" in shown
    assert shown.rfind(SHOW_CURSOR) > shown.rfind(HIDE_CURSOR) >= 0


def test_ctrl_c_does_not_wait_for_a_typed_line():
    assert b"(1/" in interrupted([*PROGRAM, *TYPED, "--players", "Ann"], b"(1/", signal.SIGINT)


def test_a_signal_that_comes_while_the_voice_is_locked_ends_the_game_cleanly(room):
    flags = ["--input", "keyboard", "--lang", "de", "--players", "Ann,Ben"]
    command = [*room, sys.executable, "-c", SIGNALLED_UNDER_A_LOCK, *flags]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=60)
    assert b"signalled" in done.stdout
    assert done.returncode == 0
    assert b"Traceback" not in done.stderr


def test_a_step_that_never_ends_is_interrupted_but_the_clearing_up_is_not():
    done = subprocess.run([sys.executable, "-c", STUCK_IN_A_STEP], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.splitlines()) == (0, [b"went on", b"cleared up"])
