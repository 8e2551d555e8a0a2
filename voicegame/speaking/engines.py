"""The child process that renders speech: a JSON request a line in, a line out for each.

The engines hang, print and crash in ways that the game must outlive.
"""

import json
import os
import re
import signal
import sys
import textwrap
import wave
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

Render = Callable[[str, Path], None]

_LONGEST_BREATH = 72
_MOST_PHONEMES = 200
_RUN = re.compile(r"(\D)\1{3,}")
"""Three unicorns will do for eighty, which would outlast the time limit."""
_A_MOMENT_OF_QUIET = bytes(64)
"""A file with no sound at all would count as a failure."""


def piper(model: str) -> Render:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores belong to the bell.
    options.enable_cpu_mem_arena = False  # It would keep the memory of the longest sentence.
    # Optimising takes half of the loading, and makes no sentence faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(model, options), config)

    def short(breath: str) -> list[str]:
        """An emoji or a foreign letter is said by its name, which takes many times as long."""
        if len(breath) == 1 or sum(map(len, voice.phonemize(breath))) <= _MOST_PHONEMES:
            return [breath]
        return [piece for part in textwrap.wrap(breath, len(breath) // 2) for piece in short(part)]

    def render(text: str, path: Path) -> None:
        with wave.open(str(path), "wb") as file:
            # Piper would set the format with its first sound, but "..." has none.
            file.setparams((1, 2, config.sample_rate, 0, "NONE", ""))
            for breath in _breaths(_RUN.sub(r"\1\1\1", text)):
                for piece in short(breath):
                    voice.synthesize_wav(piece, file, set_wav_format=False)
            file.writeframes(_A_MOMENT_OF_QUIET)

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
    from voicegame.speaking.system_voice import SystemVoice

    return SystemVoice(tags).render


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, Ctrl-C reaches children too.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    engine, *arguments = sys.argv[1:]
    path = None
    try:
        render = piper(*arguments) if engine == "piper" else system(*arguments)
        for line in sys.stdin:
            text, path = json.loads(line)
            render(text.encode(errors="ignore").decode(), Path(path))  # Half an emoji, say.
            print(json.dumps(None), file=replies, flush=True)
    except Exception as error:  # Whatever it is, the parent names it to the user.
        print(json.dumps(str(error) or type(error).__name__), file=replies, flush=True)
    finally:
        if path:  # It is still there only if the parent was killed.
            with suppress(OSError):
                Path(path).unlink()


if __name__ == "__main__":
    main()
