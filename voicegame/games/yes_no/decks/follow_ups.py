"""A card's own follow-ups, and the questions that may give way to them."""

import re

from voicegame.decks.rows import Cell
from voicegame.games.yes_no.cunning import templates
from voicegame.games.yes_no.cunning.nouns import KINDS
from voicegame.games.yes_no.rules.cards import FollowUp

_FOLLOW_UP = re.compile(r"([0-9]{1,3})([^:{]*): *(.+)")


def spare(cell: Cell, questions: int) -> int:
    if cell.text not in map(str, range(2, questions + 1)):
        raise cell.wrong(f"cannot be spare. Write numbers of questions, from 2 to {questions}.")
    return int(cell.text)


def read(cell: Cell, questions: int) -> FollowUp:
    if not (found := _FOLLOW_UP.fullmatch(cell.text)):
        raise cell.wrong('needs the number of its question. Write: "2 animal: Does {the} bite?"')
    after, kinds = int(found[1]), tuple(re.findall(r"\w+", found[2].lower()))
    if not 0 < after < questions:
        raise cell.wrong(f"must follow one of the questions 1 to {questions - 1}.")
    for kind in (kind for kind in kinds if kind not in KINDS):
        raise cell.wrong(f"names the kind {kind}. Choose from: {', '.join(KINDS)}.")
    if (slot := templates.unknown_slot(found[3])) is not None:
        raise cell.wrong(f"has {{{slot}}}. Use {{echo}}, {{misheard}}, {{the}} or {{any}}.")
    return FollowUp(after, kinds or KINDS, found[3])
