"""The child process that draws: an SVG in, a PNG out. It imports little, to start quickly."""

import sys
import threading

import resvg_py

DAMAGED = 65

_CSS_DPI = 96
_STACK = 64 << 20
"""resvg takes some 35 kB for each group within a group."""


def main() -> None:
    drawing, side, status = sys.stdin.buffer.read().decode(), int(sys.argv[1]), 1

    def draw() -> None:
        nonlocal status
        try:
            png = resvg_py.svg_to_bytes(
                svg_string=drawing, skip_system_fonts=True, width=side, height=side, dpi=_CSS_DPI
            )
        except ValueError:
            status = DAMAGED
        else:
            sys.stdout.buffer.write(png)
            status = 0

    threading.stack_size(_STACK)
    (thread := threading.Thread(target=draw)).start()
    thread.join()
    sys.exit(status)


if __name__ == "__main__":
    main()
