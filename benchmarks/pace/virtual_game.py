"""Plays the real program against recordings, and measures it from a recording of the room.

    ECHO=1 ../shared/tools/virtual-room python -m benchmarks.pace.virtual_game ../shared/speech/en

Both sides are recorded, so the delays include the sound server's buffers in both directions. The
bell is timed at the loudspeaker, and again where its echo reaches the microphone.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from voicegame.audio import files
from voicegame.audio.samples import RATE, VOICE_RATE, convolve, loud_span, resample, ticks
from voicegame.rules.fouls import Verdict
from voicegame.speaking import sounds
from workshop import speaker_page
from workshop.clips import truth
from workshop.recorded_players import answers
from workshop.virtual_room import RAW, Recording, Usage, events_of, slow_down


def find(sound: np.ndarray, room: np.ndarray, after: int) -> int:
    stretch = room[after : after + len(sound) + ticks(4)]
    return after + int(np.argmax(convolve(stretch, sound[::-1])[len(sound) - 1 :]))


def first_sound(room: np.ndarray, after: int) -> int:
    return after + int(np.argmax(np.abs(room[after:]) > 0.01))


def main(
    speech: Path,
    to: int = 2,
    engine: str = "parakeet",
    slower: int = 1,
    players: str = "Ann,Ben",
    clean_cards: int = 1,
    phone: Annotated[int, typer.Option(help="Through the speaker's page, at this rate.")] = 0,
    jitter_ms: int = 0,
    sockets: bool = True,
    mishaps: Annotated[bool, typer.Option(help="Stalls and reloads, as answers are due.")] = False,
) -> None:
    """Card 1 ends in a word at its second question, card 2 in silence, and the next is clean, or
    the next few. All others end in a word at once."""
    voices, lang = answers(speech, players.split(","))
    said, log, traps, card, question = [], [], [], 0, 0
    recording, loudspeaker = Recording("microphone"), Recording("speaker.monitor")
    with (
        tempfile.NamedTemporaryFile() as events,
        tempfile.TemporaryDirectory() as home,
        ExitStack() as stack,
    ):
        command = [sys.executable, "-m", "voicegame", "play", "--lang", lang, "--engine", engine]
        command += ["--players", players, "--to", str(to), "--seed", "1", "--events", events.name]
        command += speaker_page.FLAGS * bool(phone)
        started, listened = recording.now, 0
        game = subprocess.Popen(
            command, stdout=sys.stderr, env=os.environ | {"VOICEGAME_HOME": home}
        )
        usage = Usage(game.pid)
        rivals = slow_down(game.pid, slower)
        try:
            for event in events_of(game, Path(events.name), usage):
                log.append(event)
                listened += event["event"] == "listening"
                if event["event"] == "phones":
                    network = speaker_page.PoorNetwork(event["speaker"], jitter_ms / 1000)
                    link = network.link if jitter_ms or mishaps else event["speaker"]
                    page = stack.enter_context(speaker_page.in_the_room(link, phone, sockets))
                elif event["event"] == "listening" and mishaps and listened % 6 == 2:
                    network.stall(2)  # And nobody answers.
                elif event["event"] == "listening" and mishaps and listened % 6 == 5:
                    page.reload()
                    time.sleep(4)
                    speaker_page.start(page)
                elif event["event"] == "score":
                    card, question = card + 1, 0
                elif event["event"] == "question":
                    fouls, clean = voices[event["player"]]
                    said = [one for one in said if len(one) == 4]  # Or it has come again.
                    traps += [said[-1][2]] if "trap" in event else []
                elif event["event"] == "ruling" and said and len(said[-1]) == 3:
                    said[-1].append(event["verdict"])
                elif event["event"] == "menu":
                    raise RuntimeError(f"Something was misheard as a command: {log[-5:]}")
                elif event["event"] == "fault" and said and len(said[-1]) == 3:
                    said.pop()  # The question comes again.
                    question -= 1
                elif event["event"] == "listening":
                    question += 1
                    if card != 2:
                        clip = next(
                            fouls
                            if card > 2 + clean_cards or (card == 1 and question > 1)
                            else clean
                        )
                        sound = files.read(clip.path)
                        said.append([clip, sound, recording.now])
                        subprocess.run(["paplay", "-d", "people", *RAW], input=sound.tobytes())
        finally:
            for process in (game, *rivals):
                process.terminate()
                process.wait()
            room, played = recording.stop(), loudspeaker.stop()
    bell = resample(sounds.bell(), VOICE_RATE, RATE)
    bells, echoes, gaps, follow_ups = [], [], [], []
    for clip, sound, at, verdict in (one for one in said if len(one) == 4):
        start = find(sound, room, at)
        end = start + loud_span(sound)[1]
        if verdict == "word" and truth(clip) is Verdict.WORD:
            later = round(loudspeaker.began(start) - recording.began(start))
            bells.append(find(bell, played, start - later) + later - end)
            echoes.append(find(bell, room, start) - end)
        elif verdict == "clean":
            gaps.append(first_sound(room, start + len(sound) + 1) - end)
            follow_ups += gaps[-1:] if at in traps else []
    print(
        json.dumps(
            {
                "status": game.returncode,
                "first_word_s": round((first_sound(room, started) - started) / RATE, 2),
                "bell_median_ms": round(1000 * np.median(bells) / RATE) if bells else None,
                "bell_ms": sorted(round(1000 * delay / RATE) for delay in bells),
                "bell_echo_ms": sorted(round(1000 * delay / RATE) for delay in echoes),
                "next_question_ms": sorted(round(1000 * gap / RATE) for gap in gaps),
                "follow_up_ms": sorted(round(1000 * gap / RATE) for gap in follow_ups),
                "peak_mb": round(usage.peak_mb),
                "cores": round(sum(usage.cpu_s.values()) * RATE / (len(room) - started), 3),
                "faults": sum(event["event"] == "fault" for event in log),
                "verdicts": [event["verdict"] for event in log if event["event"] == "ruling"],
                "heard": [event["heard"] for event in log if event["event"] == "ruling"],
                "last_events": log[-2:],
            }
        )
    )


if __name__ == "__main__":
    typer.run(main)
