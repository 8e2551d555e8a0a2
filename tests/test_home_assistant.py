"""The real program behind `serve --wyoming`, played by the wyoming client."""

import asyncio
import os
import re
import subprocess
import time
from dataclasses import replace

import numpy as np
import pytest
from parts import json_lines, program_with, spoken

from voicegame.audio.samples import VOICE_RATE
from voicegame.speaking import sounds
from workshop.wyoming_speaker import Speaker

PATIENT = {
    "tables.assistant.conversation._STALLED_S": 100,
    "tables.assistant.protocol._FOR_AN_EVENT_S": 100,
    "tables.assistant.stages._TO_BEGIN_S": 100,
}


class Kitchen:
    def __init__(self, port, log):
        self.speaker, self._log, self.runs = Speaker(port), log, []

    def say(self, *texts, speaker=None, voice="en-us+m5"):
        """An empty text is a silence. Gives the last run."""
        speaker = speaker or self.speaker
        for text in texts:
            said = spoken(text, voice) if text else None
            self.runs.append(asyncio.run(asyncio.wait_for(speaker.run(said), 200)))
        return self.runs[-1]

    def events(self, kind):
        return [event for event in json_lines(self._log.read_text()) if event["event"] == kind]

    @property
    def verdicts(self):
        return [event["verdict"] for event in self.events("ruling")]


@pytest.fixture
def kitchen(whisper_base, play, tmp_path):
    """Ann and Ben have played before. The host has the system's voice, which is quick to render."""
    play("quit", flags=("--no-cunning",))
    (models := tmp_path / "models").mkdir()
    (models / whisper_base.name).symlink_to(whisper_base)
    (log := tmp_path / "served").touch()
    flags = ["serve", "--wyoming", "tcp://127.0.0.1:0", "--engine", "whisper", "--events", log]
    environment = os.environ | {"VOICEGAME_MODELS": str(models)}
    with subprocess.Popen(
        [*program_with(PATIENT), *flags], stdout=subprocess.PIPE, text=True, env=environment
    ) as service:
        try:
            yield Kitchen(int(re.search(r"port (\d+)", service.stdout.readline())[1]), log)
        finally:
            service.terminate()
        assert "Ann" not in service.stdout.read()
    assert service.returncode == 0


def test_an_evening_with_all_that_may_come_between(kitchen):
    assert kitchen.say("Let's play.", "Same.").goes_on
    (first,) = kitchen.events("question")

    # The first silence may have been an answer that came before the microphone opened.
    kitchen.say("")
    assert kitchen.events("question") == [first] * 2 and kitchen.verdicts == []

    # A second table is told, and neither its foul nor its silence counts.
    for text, stops in [("Yes.", False), ("", False), ("", True)]:
        told = kitchen.say(text, speaker=replace(kitchen.speaker, device="hall", stops=stops))
        assert told.reply.startswith("Another table is playing") and not told.goes_on
        assert len(told.sound) > 2 * VOICE_RATE
    assert len(kitchen.events("question")) == 2 and kitchen.verdicts == []

    # A microphone that is closed early makes nobody too slow, and its last word still counts.
    kitchen.say("", speaker=(hasty := replace(kitchen.speaker, stops=True)))
    assert kitchen.verdicts == [] and len(kitchen.events("cleared")) == 1
    rung = kitchen.say("Yes.", speaker=hasty)
    assert kitchen.verdicts == ["word"]
    assert np.allclose(rung.sound[: len(sounds.bell())], sounds.bell(), atol=1e-3)
    assert not rung.sound[-VOICE_RATE // 2 :].any()

    # They have cut the host off with the wake word, and so never heard the question.
    kitchen.speaker.conversation = "second"
    kitchen.say("")
    assert kitchen.verdicts == ["word"] and len(kitchen.events("cleared")) == 2

    while not kitchen.events("game_over"):
        assert len(kitchen.runs) < 30
        kitchen.say("" if kitchen.events("award") else "Yes.")
    assert set(kitchen.verdicts) == {"word"}
    kitchen.say("Quit.", "Yes.")
    assert not kitchen.say("").goes_on

    texts = [text for run in kitchen.runs for text in (run.transcript, run.reply)]
    tokens = [text for text in texts if text and not text.startswith("Another table")]
    assert all(re.fullmatch(r"voicegame \w{16}", text) for text in tokens)
    assert len(set(tokens)) == len(tokens)

    # The table is free, and the next has its own pipeline's language.
    assert kitchen.say("", speaker=replace(kitchen.speaker, device="hall", lang="de")).goes_on
    assert "wie vorher" in kitchen.events("menu")[-1]["choices"]


def test_a_conversation_that_breaks_off_is_resumed_at_another_speaker(kitchen):
    kitchen.say("Let's play.", "Same.", "Yes.")
    while len(kitchen.events("waiting")) < 2:
        time.sleep(0.1)
    hall = replace(kitchen.speaker, device="hall")
    kitchen.say("Let's play.", "Continue.", speaker=hall)
    assert kitchen.events("menu")[-1]["menu"] == "resume"
    *_, before, after = kitchen.events("score")
    assert before == after and sum(after["scores"].values()) == 1 and kitchen.verdicts == ["word"]


def test_new_players_may_change_the_language(kitchen):
    kitchen.say("Let's play.", "", "New players.", "German.")
    kitchen.say("Krokodil.", voice="de+m5")
    assert kitchen.events("menu")[-1]["choices"] == ["Kind", "erwachsen"]
    assert not kitchen.events("fault")


def test_a_table_is_told_if_no_game_can_begin(kitchen, tmp_path):
    while not kitchen.events("waiting"):
        time.sleep(0.1)
    (tmp_path / "home" / "settings.toml").write_text("speed = very")
    assert kitchen.say("Let's play.").sound.any() and not kitchen.say("").goes_on
