"""Checks that each dictionary entry that our bluff cards name exists.

    python -m benchmarks.cards.sources                 checks all cards
    python -m benchmarks.cards.sources gcide:Bezoar    prints entries

Needs Debian's dict-gcide, wordnet and trans-de-en.
"""

import gzip
import re
import string
import sys
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

CARDS = Path(__file__).parents[2] / "decks" / "bluff"
_BASE_64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def _number(digits):
    return sum(_BASE_64.index(digit) * 64**place for place, digit in enumerate(digits[::-1]))


@cache
def gcide():
    text = gzip.decompress(Path("/usr/share/dictd/gcide.dict.dz").read_bytes())
    entries = defaultdict(list)
    for line in Path("/usr/share/dictd/gcide.index").read_text("utf-8").splitlines():
        word, start, length = line.split("\t")
        entry = text[_number(start) : _number(start) + _number(length)]
        entries[word.casefold()].append(entry.decode("utf-8", "replace"))
    return entries


@cache
def wordnet():
    entries = defaultdict(list)
    for path in Path("/usr/share/wordnet").glob("data.*"):
        for line in path.read_text("utf-8").splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition(" | ")
                fields = head.split()
                for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                    entries[word.split("(")[0].replace("_", " ").casefold()].append(gloss)
    return entries


@cache
def trans_de_en():
    entries = defaultdict(list)
    for line in Path("/usr/share/trans/de-en").read_text("utf-8").splitlines():
        german = re.sub(r"\{.*?\}|\[.*?\]|\(.*?\)|<.*?>", "", line.partition(" :: ")[0])
        for word in {word.strip().casefold() for word in re.split(r"[;|]", german)}:
            entries[word].append(line)
    return entries


DICTIONARIES = {"gcide": gcide, "wordnet": wordnet, "trans-de-en": trans_de_en}


def look_up(source):
    name, _, word = source.partition(":")
    return DICTIONARIES[name]().get(word.strip().casefold(), []) if name in DICTIONARIES else []


def check():
    named = [
        (path.name, question.get("source", ""))
        for path in sorted(CARDS.glob("*.toml"))
        for card in tomllib.loads(path.read_text("utf-8"))["cards"]
        if card["kind"] != "picture"
        for question in card["questions"]
    ]
    missing = [(file, source) for file, source in named if not look_up(source)]
    for file, source in missing:
        print(f"{file}: there is no entry {source!r}")
    print(f"{len(named) - len(missing)} of {len(named)} questions name an entry that exists.")
    return 1 if missing or not named else 0


if __name__ == "__main__":
    for source in sys.argv[1:]:
        print(f"== {source}", *(look_up(source) or ["There is no such entry."]), sep="\n")
    sys.exit(0 if sys.argv[1:] else check())
