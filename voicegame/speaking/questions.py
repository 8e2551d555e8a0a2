"""Which sentences of a line end on a rise: yes-or-no questions, echoes and tags."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile

from voicegame.locales.language import Asking
from voicegame.rules.words import split

_CLOSING = "\"'”“’«»)"
# A full stop ends no sentence after a number, an initial or a title: "am 3. Mai", "Dr. Fox".
_SENTENCE = re.compile(
    rf".*?(?:(?:[?!]|(?<!\d)(?<!\b\w)(?<!\b[A-Z][rt])(?<!Mrs)\.)[{_CLOSING}]*\s+(?=\W*\w)|$)", re.S
)
_CLAUSE_END = re.compile(r"[,;:.…–—]| - ")


def parts(line: str, asking: Asking) -> Iterator[tuple[str, bool]]:
    """The line, cut after each sentence that rises, and whether each part ends in one."""
    part = ""
    for sentence in _SENTENCE.findall(line):
        part += sentence
        if rises(sentence, asking):
            yield part.strip(), True
            part = ""
    if part:
        yield part.strip(), False


def rises(sentence: str, asking: Asking) -> bool:
    """Not "Where to?", nor "Tea or coffee?", nor anything in a language that names no such word."""
    if not (asking.open and sentence.rstrip(f"! \n{_CLOSING}").endswith("?")):
        return False
    clauses = list(filter(None, map(split, _CLAUSE_END.split(sentence))))
    if clauses and " ".join(clauses[-1]) in asking.tags:
        return True
    asked = [words for words in clauses if " ".join(words) not in asking.tags]
    if any(word in asking.alternatives for word in [*chain(*asked)][1:]):  # Not "Or did you?".
        return False
    bare = [list(dropwhile(asking.lead_ins.__contains__, words)) for words in asked]
    if any(len(words) > 1 and words[0] in asking.verbs for words in bare):
        return True
    return bool(bare) and not any(w[0].partition("'")[0] in asking.open for w in bare if w)
