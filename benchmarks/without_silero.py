"""Runs another benchmark as on a machine where Silero cannot run.

python -m benchmarks.without_silero listening.referee ../shared/speech --row home
"""

import runpy
import sys

from voicegame.listening import detectors

if __name__ == "__main__":
    detectors.silero = lambda: None
    runpy.run_module(f"benchmarks.{sys.argv.pop(1)}", run_name="__main__")
