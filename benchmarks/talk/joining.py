"""Three players join while others chat, and then the first menus hear nothing but chat.

python -m benchmarks.talk.joining ../shared/speech en --engine parakeet
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import typer

from voicegame import engines
from voicegame.audio import files
from voicegame.audio.samples import Samples
from voicegame.bench.corpus import Part, read_manifest
from voicegame.bench.figures import Share
from voicegame.locales import language
from voicegame.rules.players import Level
from workshop.chatty_table import ChattyRoom, Guest, Joining, join
from workshop.voices import ESPEAK, KOKORO, espeak, kokoro_says

_CHAT = {
    "en": [("en-talk", "ami"), ("en-dialogue", "queen"), ("en-dialogue", "sdap")],
    "de": [("de", "")],
}
_GAPS_S = (0.3, 0.8, 2)
"""Means: a lively table, a meeting, and talk with long lulls."""
_PLAYERS = 3
_LONGEST_S = 150


def _half(things: Sequence, part: Part) -> Sequence:
    return things[part is Part.HELD_OUT :: 2]


def _chats(speech: Path, lang: str, part: Part) -> list[list[Samples]]:
    """One of each source, and then all of them mixed."""
    chats = []
    for folder, source in _CHAT[lang]:
        clips = [clip for clip in read_manifest(speech / folder) if source in clip.source]
        half = _half(clips, part)
        chats.append([files.read(clip.path) for clip in half[:: 1 + len(half) // 200]])
    return [*chats, [sentence for chat in chats for sentence in chat]]


def _voices(lang: str, part: Part, kokoro: Path | None) -> list[Callable[[str], Samples]]:
    if kokoro:
        return [partial(kokoro_says, lang=lang, voice=v, folder=kokoro) for v in KOKORO[part]]
    accent = "en-us" if lang == "en" else lang
    return [partial(espeak, voice=f"{accent}+{variant}") for variant in ESPEAK[part]]


def _show(joining: Joining) -> None:
    print(*(f"{at:7.1f} {line}" for at, line in joining.transcript), sep="\n")


def main(
    speech: Path,
    lang: str,
    engine: str = "whisper",
    part: Part = Part.HELD_OUT,
    joinings: int = 20,
    minutes: float = 10,
    below_db: float = 8,
    kokoro: Path | None = None,
    transcripts: bool = False,
) -> None:
    """`minutes` of chat at the players' level are heard at each of the two first menus."""
    spoken = language.load(lang)
    chats, voices = _chats(speech, lang, part), _voices(lang, part, kokoro)
    rooms = [speech / "rooms" / f"{name}.flac" for name in ("kitchen", "dining-room")]
    rooms = _half(rooms + [clip.path for clip in read_manifest(speech / "home-rooms")], part)
    recogniser, done = engines.recogniser(engine, spoken), []
    with engines.voice(spoken, fetch=False) as voice:
        for number in range(joinings):
            rng = np.random.default_rng(number)
            room = ChattyRoom(files.read(rooms[number % len(rooms)]), _LONGEST_S)
            room.chat(chats[number % len(chats)], -below_db, _GAPS_S[number % len(_GAPS_S)], rng)
            animals, whose = rng.permutation(len(spoken.animals)), rng.permutation(len(voices))
            levels = rng.permutation([Level.ADULT, Level.CHILD] * _PLAYERS)
            guests = [
                Guest(spoken.animals[animals[seat]], Level(levels[seat]), voices[whose[seat]])
                for seat in range(_PLAYERS)
            ]
            joining = join(guests, room, spoken, recogniser, voice, rng)
            right = joining.closed and joining.seated == [(g.animal, g.level) for g in guests]
            done.append((right, joining))
            print(f"{number}: {'right' if right else 'WRONG'}, {joining.seconds:.0f} s", flush=True)
            if transcripts:
                _show(joining)
        if done:
            print(f"The right table: {Share(sum(right for right, _ in done), joinings)}")
            print(f"Quit: {sum(joining.quit for _, joining in done)}")
            print(f"Median time: {np.median([joining.seconds for _, joining in done]):.0f} s")
        for ask_language in (True, False) if minutes else ():
            room = ChattyRoom(files.read(rooms[ask_language]), 60 * minutes)
            rng = np.random.default_rng(ask_language)
            room.chat(chats[-1], 0, _GAPS_S[1], rng)
            idle = join((), room, spoken, recogniser, voice, rng, ask_language=ask_language)
            print(
                f"{idle.seconds:.0f} s of chat at {idle.menus[0]}: asked {len(idle.menus)} times,",
                f"menus {sorted(set(idle.menus))}, seated {len(idle.seated)}, took {idle.heard}",
                flush=True,
            )
            if transcripts:
                _show(idle)


if __name__ == "__main__":
    typer.run(main)
