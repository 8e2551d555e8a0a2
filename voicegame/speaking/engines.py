"""The child process that renders speech: a JSON request a line in, a line out for each.

The engines hang, print and crash in ways that the game must outlive.
"""

import json
import os
import re
import sys
import textwrap
import time
import wave
from collections.abc import Callable
from pathlib import Path
from typing import Any

Render = Callable[[str, Path], None]

_WORDS_A_MINUTE = 165
_LONGEST_BREATH = 72


def piper(model: str) -> Render:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores belong to the bell.
    options.enable_cpu_mem_arena = False  # It would keep the memory of the longest sentence.
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(model, options), config)

    def render(text: str, path: Path) -> None:
        with wave.open(str(path), "wb") as file:
            for number, breath in enumerate(_breaths(text)):
                voice.synthesize_wav(breath, file, set_wav_format=not number)

    return render


def _breaths(text: str) -> list[str]:
    """Cuts a long sentence at its commas, because Piper takes 30 MB for each second of one."""
    breaths = [""]
    for clause in re.split(r"(?<=[,:;.!?])\s+", text):
        for part in textwrap.wrap(clause, _LONGEST_BREATH):
            if len(breaths[-1]) + len(part) >= _LONGEST_BREATH:
                breaths.append("")
            breaths[-1] += f" {part}"
    return list(filter(None, breaths))


def system(*tags: str) -> Render:
    import pyttsx3

    probe = pyttsx3.Engine()
    voice = _voice_for(probe.getProperty("voices"), probe.getProperty("voice"), tags)
    del probe

    def render(text: str, path: Path) -> None:
        # An engine that is used twice stays silent on Windows.
        engine = pyttsx3.Engine()
        engine.setProperty("voice", voice)
        engine.setProperty("rate", _WORDS_A_MINUTE)
        finished: list[object] = []
        engine.connect("finished-utterance", lambda **event: finished.append(event))
        engine.save_to_file(text, str(path))
        engine.runAndWait()
        # runAndWait can return before the file is whole. The parent's time limit ends this wait.
        while not finished:
            time.sleep(0.005)

    return render


def _voice_for(voices: list[Any], default: str | None, tags: tuple[str, ...]) -> str:
    def names(voice: Any) -> list[str]:
        return [str(name).lower().replace("_", "-") for name in (*voice.languages, voice.id)]

    # The user's own choice goes first, and macOS's joke voices last.
    ranked = sorted(
        voices, key=lambda voice: (voice.id != default, "compact" not in voice.id.lower())
    )
    for tag in tags:
        for voice in ranked:
            if any(
                re.search(rf"(^|[^a-z-]|tts-ms-){tag}($|[^a-z])", name) for name in names(voice)
            ):
                return str(voice.id)
    raise LookupError(f"the system has no voice for {tags[-1]!r}")


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    engine, *arguments = sys.argv[1:]
    try:
        render = piper(*arguments) if engine == "piper" else system(*arguments)
        for line in sys.stdin:
            text, path = json.loads(line)
            render(text, Path(path))
            print(json.dumps(None), file=replies, flush=True)
    except Exception as error:  # Whatever it is, the parent names it to the user.
        print(json.dumps(str(error) or type(error).__name__), file=replies, flush=True)


if __name__ == "__main__":
    main()
