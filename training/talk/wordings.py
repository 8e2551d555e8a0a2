"""The written wordings, sorted by the contexts in which they are said."""

import tomllib
from collections import defaultdict
from pathlib import Path

from training.synthesis import WORD_LISTS
from voicegame.bench.corpus import Part, read_manifest
from voicegame.host import topics
from voicegame.understanding.network import ANY_MENU, NONE
from workshop.box import bluff_cards, with_all_words

FOLDER = Path(__file__).parent
_IN_EVERY_MENU = ("repeat", "help", "back", "quit", "record", "how_long", *topics.VOICE)
PAIRS = ("asked", "answered")
"""Sections whose lines are a question and its replies, parted by bars."""
_NO_MENUS = {"answer", "anywhere", "pause", "any_question", "aside", "in_a_car", *PAIRS}
_BORROWED = {
    "resume": {"continue": "pause", "new_game": "anywhere"},
    "same_table": {"other_game": "encore", "new_players": "encore"},
    "place": {"car": "mode"},
    "animal": {"rename": "anywhere"},
    ANY_MENU: {"me": "driver"},
}
"""Meanings whose wordings are also taken from another section."""
_IN_A_ROW = ("language", "game", "mode", "place", "length", "umpire", "resume", "same_table")
_LONGEST = 12

Wordings = dict[str, list[str]]


def written(lang: str, files: str = "*") -> dict[str, Wordings]:
    sections = defaultdict(lambda: defaultdict(list))
    for path in sorted(set((FOLDER / lang).glob(f"{files}.toml")) - {FOLDER / lang / "parts.toml"}):
        for section, meanings in tomllib.loads(path.read_text("utf-8")).items():
            for meaning, lines in meanings.items():
                sections[section][meaning] += filter(None, lines.splitlines())
    return sections


def pairs(sections: dict[str, Wordings], name: str) -> dict[str, list[tuple[str, str]]]:
    """Each meaning's questions and replies."""
    return {
        meaning: [
            (question, reply.lower())
            for question, *replies in (line.split(" | ") for line in lines)
            for reply in replies
        ]
        for meaning, lines in sections[name].items()
    }


def parts(lang: str) -> dict:
    return tomllib.loads((FOLDER / lang / "parts.toml").read_text("utf-8"))


def dictionary(lang: str) -> list[str]:
    return Path(WORD_LISTS[lang]).read_text("utf-8").split()


def unrelated(lang: str, speech: Path) -> list[str]:
    """Bluffs and read sentences, so that unknown talk is left alone."""
    asked = [question for card in bluff_cards(lang) for question in card.questions]
    read = {clip.text for clip in read_manifest(speech / lang) if clip.part is Part.TRAIN}
    spoken = (" ".join(text.split()[:_LONGEST]) for text in sorted(read) if text.count(" ") > 1)
    return [*(text for question in asked for text in (question.truth, *question.lies)), *spoken]


def by_context(lang: str) -> dict[str, Wordings]:
    """Where one wording has two meanings, that of the context's own section holds."""
    sections, spoken = written(lang), with_all_words(lang)
    anywhere, menu = sections["anywhere"], sections[ANY_MENU]
    in_a_pause = {k: v for k, v in anywhere.items() if k not in ("pause", "nodded", "nonsense")}
    waiting = [line for line in anywhere["pause"] if "{" not in line]
    in_a_menu = {name: anywhere[name] for name in (*_IN_EVERY_MENU, NONE)}
    layers = {
        "answer": [{NONE: sections["answer"]["answer"]}, anywhere],
        "pause": [sections["pause"], in_a_pause, {NONE: waiting}],
    }
    for context in sorted(set(sections) - _NO_MENUS):
        borrowed = {name: sections[s][name] for name, s in _BORROWED.get(context, {}).items()}
        layers[context] = [sections[context], borrowed, menu, in_a_menu, {NONE: waiting[::3]}]
    ordinals = [way.lower() for ways in (*spoken.talk.ordinals, spoken.talk.last) for way in ways]

    def is_by_place(line: str, meaning: str, context: str) -> bool:
        """That depends on the order in which they are offered, and is learnt as a pick."""
        short = line.count(" ") < 4 and any(way in line.lower() for way in ordinals)
        return short and context in _IN_A_ROW and meaning not in (NONE, *_IN_EVERY_MENU)

    found = {}
    for context, sources in layers.items():
        meaning_of = {}
        for source in sources:
            for meaning, lines in source.items():
                for line in (line for line in lines if not is_by_place(line, meaning, context)):
                    meaning_of.setdefault(line.lower(), meaning)
        for meaning in set(meaning_of.values()) - {NONE, "pick"}:
            listed = spoken.vocabulary.commands.get(meaning) or spoken.choices.get(meaning, ())
            meaning_of = {way.lower(): meaning for way in listed} | meaning_of
        found[context] = defaultdict(list)
        for line, meaning in sorted(meaning_of.items()):
            found[context][meaning].append(line)
    return found
