"""Runs one speech engine in a child process, with a time limit."""

import json
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from voicegame import native
from voicegame.audio import files
from voicegame.audio.samples import VOICE_RATE, Samples, loud_span
from voicegame.problem import Problem
from voicegame.speaking import scratch

_LIMIT_S = 12
_FIRST_LIMIT_S = 30
"""It includes loading the voice."""
_TRIES = 3
_PEAK = 0.8
_RETURN_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "2000000"}
"""Otherwise glibc keeps about 100 MB of Piper's."""
_OFFLINE = {"ORT_DISABLE_TELEMETRY": "1"}
"""Otherwise onnxruntime reports to Microsoft."""
# Both engines read [[...]] as commands, and Windows reads <...> as markup.
_MARKUP = re.compile(r"[\[\]<>\x00-\x1f]")


class Renderer:
    def __init__(self, engine: str, *arguments: str, version: str = "") -> None:
        self.name = " ".join([engine, *arguments, version])
        """Differs between any two voices."""
        self._command = [
            sys.executable,
            "-P",
            "-m",
            "voicegame.speaking.engines",
            engine,
            *arguments,
        ]
        self._child: subprocess.Popen[str] | None = None
        self._scratch: scratch.Folder | None = None
        self._closed = self._has_spoken = False
        self._lock = threading.Lock()

    def start(self) -> "subprocess.Popen[str]":
        with self._lock:
            if self._closed:
                raise Problem("the voice is closed")
            if not self._child:
                self._child = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                    env=os.environ | _RETURN_FREED_MEMORY | _OFFLINE,
                    start_new_session=True,  # Ctrl-C is for the game, which then ends this.
                )
            return self._child

    def render(self, text: str) -> Samples:
        """The text at VOICE_RATE, with no silence around it."""
        for _ in range(_TRIES - 1):
            with suppress(Problem):
                return self._try(text)
        return self._try(text)

    def failure(self) -> Problem | None:
        """With a plain line. It tells a broken engine from a line that it chokes on."""
        try:
            return None if self._try("1, 2.").any() else Problem("it gives no sound")
        except Problem as problem:
            return problem

    def close(self) -> None:
        self._closed = True
        self._stop()
        if self._scratch:  # The program may end before the thread that renders gets to it.
            self._scratch.cleanup()

    def _try(self, text: str) -> Samples:
        child = self.start()
        assert child.stdin and child.stdout
        self._scratch = scratch.folder()
        with self._scratch as folder:
            path = Path(folder) / scratch.LINE
            limit = threading.Timer(_LIMIT_S if self._has_spoken else _FIRST_LIMIT_S, child.kill)
            limit.daemon = True
            limit.start()
            try:
                with suppress(OSError):  # A child that failed to start has left its reason.
                    request = json.dumps([_MARKUP.sub(" ", text), str(path)])
                    print(request, file=child.stdin, flush=True)
                failure = json.loads(child.stdout.readline() or '"it hung or crashed"')
            finally:
                limit.cancel()
            if failure:
                self._stop()
                remedy = native.remedy(failure)
                raise Problem(f"{failure.rstrip('.')}. {remedy}" if remedy else failure)
            sound, self._has_spoken = files.read(path, VOICE_RATE), True
        start, end = loud_span(sound, 45)
        return sound[start:end] * (_PEAK / max(float(np.abs(sound).max()), 0.01))

    def _stop(self) -> None:
        with self._lock:
            child, self._child, self._has_spoken = self._child, None, False
        if child:
            child.kill()
            with suppress(OSError), child:  # Closes its pipes and waits for it.
                pass
