"""Results go to standard output, and all else to standard error."""

import json
import sys

from voicegame.text_files import printable


def notify(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def print_json(**fields: object) -> None:
    line = json.dumps(fields, ensure_ascii=False)
    # Where the terminal or the pipe cannot take it, JSON's own escapes keep it right.
    fits = line.isprintable() and sys.stdout.encoding.lower() == "utf-8"
    print(line if fits else json.dumps(fields), flush=True)
