"""How many menu words, commands and rings are understood at the first try.

python -m benchmarks.menus en --piper en_GB-cori-high.onnx
"""

from collections import Counter
from pathlib import Path

import numpy as np
import typer

from benchmarks.box import with_all_words
from benchmarks.voices import renditions
from voicegame import engines
from voicegame.audio.room import Block
from voicegame.audio.samples import Samples, silence, ticks
from voicegame.listening.events import Called, Ending
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.listener import Listener

_MENUS = (
    "en de",
    "child adult",
    "cards board car",
    "long short",
    "same other_game new_players",
    "again other_game new_players quit",
    "continue slower faster louder quieter more_time new_game quit",
    "stands cancel",
    "yes-no bluff",
    "written aloud car",
    "at_home car",
    "blue yellow",
)
_VARIANTS = ("m8", "Alex", "Alicia", "Andrea", "Gene", "Lee", "adam", "belinda", "david", "paul")
"""Of eSpeak. Nothing was trained or tuned on these."""
_CHATTER = {
    "en": [
        "Who wants pizza?",
        "Wait a moment.",
        "That's not fair.",
        "Mum!",
        "Okay.",
        "Look at that.",
    ],
    "de": ["Wer will Pizza?", "Warte mal.", "Das ist gemein.", "Mama!", "Okay.", "Guck mal."],
}


def main(lang: str, piper: Path | None = None, engine: str = "whisper") -> None:
    spoken = with_all_words(lang)
    recogniser = engines.recogniser(engine, spoken)
    menus = [{name: spoken.choices[name] for name in menu.split()} for menu in _MENUS]
    menus.append({a: (a,) for a in spoken.animals} | {"start": spoken.choices["start"]})
    rings = {a: (f"{spoken.choices['ding'][0]} {a}",) for a in spoken.animals}

    def heard(sound: Samples, menu: dict | None) -> str | None:
        """Without a menu, it is said in place of an answer."""
        meanings = {way: name for name, ways in (menu or {}).items() for way in ways}
        listener = Listener(recogniser, spoken)
        kind = TurnType.ASIDE if menu is rings else TurnType.MENU if menu else TurnType.ANSWER
        listener.expect(range(0), Expectation(1, kind, tuple(meanings)))
        sound = np.concatenate([silence(ticks(0.4)), sound, silence(ticks(1.2))])
        for event in listener.feed(Block(sound, silence(len(sound)))):
            if isinstance(event, Called):
                return meanings[event.phrase]
            if isinstance(event, Ending):
                return spoken.vocabulary.command(event.text)
        return None

    cases = [("menus", menu, name, ways[0]) for menu in menus for name, ways in menu.items()]
    cases += [("rings", rings, name, ways[0]) for name, ways in rings.items()]
    cases += [
        ("commands", None, name, ways[0]) for name, ways in spoken.vocabulary.commands.items()
    ]
    cases += [("other talk ignored", menus[6], None, text) for text in _CHATTER[lang]]
    tries, hits, misses = Counter(), Counter(), Counter()
    for kind, menu, meant, text in cases:
        for source, sound in renditions(text, lang, piper, speeds=(1.0,), variants=_VARIANTS):
            right = heard(sound, menu) == meant
            for key in (kind, f"{kind}, {source}"):
                tries[key] += 1
                hits[key] += right
            misses[text] += not right
    for key in sorted(tries):
        print(f"{key}: {hits[key]}/{tries[key]} {hits[key] / tries[key]:.1%}")
    print("missed:", dict(+misses))


if __name__ == "__main__":
    typer.run(main)
