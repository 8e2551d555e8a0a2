"""A whole evening through the real listening code, in a room that runs faster than the clock."""

import re

import numpy as np
import pytest
from parts import voicegame

from voicegame.bench.objections import Objections
from voicegame.host.plan import Plan
from voicegame.host.table import Signal
from voicegame.host.views import Said
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice
from workshop import pretend_evening
from workshop.family import Family
from workshop.talkers import Talkers


@pytest.fixture(scope="module")
def evening_of(whisper, steady_piper, tmp_path_factory):
    spoken_lines, english = Cache(tmp_path_factory.mktemp("spoken")), language.load("en")

    def evening_of(kind, target, plan=None):
        family = kind(english)
        with Voice([Renderer("piper", str(steady_piper))], spoken_lines, pytest.fail) as voice:
            seen = pretend_evening.play(family, english, whisper["en"], voice, target, plan)
        return family, [view for _, view in seen]

    return evening_of


@pytest.fixture(scope="module")
def evening(evening_of):
    return evening_of(Family, 2)


def events(seen, kind):
    return [event for event in seen if isinstance(event, dict) and event["event"] == kind]


def test_they_join_object_pause_and_find_a_winner(evening):
    family, seen = evening
    assert {"language", "game", "mode", "board", "objection", "pause", "encore"} <= set(
        family.menus
    )
    scores = [event["scores"] for event in events(seen, "score")]
    assert scores[0] == scores[2] == {"Tiger": 0, "Penguin": 0, "Elephant": 0} != scores[1]
    (over,) = events(seen, "game_over")
    assert scores[-1][over["winners"][0]] == 2


def test_an_objection_plays_back_what_was_judged(evening, whisper):
    (replayed,) = [view for view in evening[1] if isinstance(view, np.ndarray)]
    assert whisper["en"].read(replayed, ended=True)[0].text == "Yes"


def test_the_answer_that_was_objected_to_is_kept_for_bench(evening, tmp_path):
    keep = Objections(tmp_path / "ours", print)
    for view in evening[1]:
        keep(view)
    manifest = (tmp_path / "ours" / "manifest.tsv").read_text()
    assert len(list((tmp_path / "ours").glob("*.flac"))) == 1
    # This table overrules a true yes.
    assert re.search(r"\ten\tyes[ \w]*\tclean\tword\tumpire\t", manifest)
    assert not {"Tiger", "Penguin", "Elephant"} & set(manifest.split())
    report = voicegame("bench", tmp_path / "ours", "--scene", "quiet", "--engine", "whisper")
    assert report.stdout.splitlines()[1].split()[:3] == ["false", "bells", "1/1"]


def test_the_question_player_rings_the_bell_and_the_round_begins(evening):
    seen = [view for view in evening[1] if isinstance(view, dict | Signal)]
    first = seen.index(events(seen, "question")[0])
    assert seen[first - 1] is Signal.OPENING


def test_four_who_know_no_keyword_protest_pause_come_and_go(evening_of):
    family, seen = evening_of(Talkers, 2)
    assert (family.todo, len(events(seen, "game_over"))) == ([], 1)
    joined, left = (event["players"] for event in events(seen, "players"))
    assert (len(joined), left) == (5, ["Tiger", "Elephant", "Monkey", joined[-1]])
    assert family.menus[-2:] == ["encore", "confirm"]


def saying(*lines):
    """A line at each beep. With a bar before it, it comes after a ruling."""

    class Script:
        def __init__(self, _):
            self.lines = list(lines)

        def react(self, event):
            unasked = self.lines[:1] and self.lines[0].startswith("|")
            if self.lines and event["event"] == ("ruling" if unasked else "listening"):
                yield self.lines.pop(0).lstrip("|"), "en-us+m5"

    return Script


def test_a_bell_for_words_about_the_road_is_taken_back_in_silence(evening_of):
    plan = Plan((Player("Ann"), Player("Ben", driver=True)), car=True)
    _, seen = evening_of(saying("No, watch that bus!", "Continue.", "Yes."), 1, plan)
    rulings, (pause,) = events(seen, "ruling"), events(seen, "menu")
    before = seen[seen.index(rulings[0]) : seen.index(pause)]
    assert [sum(event["scores"].values()) for event in events(before, "score")] == [1, 0]
    waiting = seen[seen.index(pause) :]
    assert [view.text for view in waiting if isinstance(view, Said)][1] == "That bell didn't count."
    assert len(rulings) == 2 and len(events(seen, "game_over")) == 1


def test_alone_a_spoken_answer_gets_a_second_try_once_a_game(evening_of):
    script = saying("Yes.", "|Objection.", "Yes.", "|Objection.")
    _, seen = evening_of(script, 1, Plan((Player("Ann"),)))
    said = " ".join(view.text for view in seen if isinstance(view, Said))
    assert len(events(seen, "ruling")) == 2
    assert said.index("You get that once a game") < said.index("Alone, you get one second try")
