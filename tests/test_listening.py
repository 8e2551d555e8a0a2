"""Real voice detection and the real Whisper, with sound where the microphone would be."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from parts import spoken, timeline

from voicegame.audio import files
from voicegame.audio.room import Block
from voicegame.audio.samples import RATE, loud_span, rms, silence, ticks
from voicegame.bench import scenes, trials
from voicegame.bench.corpus import Part, read_manifest
from voicegame.bench.figures import bells
from voicegame.listening.answer import AnswerWatch
from voicegame.listening.decision import Decision
from voicegame.listening.events import (
    Called,
    Listening,
    Questioned,
    Spotted,
    TimeUp,
    TooLoud,
    Utterance,
)
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.levels import InputLevel, declipped
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import NoRecogniser
from voicegame.listening.recording import listen_to
from voicegame.listening.whisper import Whisper
from voicegame.locales import language
from voicegame.models.whisper_conversion import convert
from voicegame.rules.fouls import Answer, Verdict, judge
from voicegame.rules.words import split

ENGLISH = language.load("en")


@pytest.fixture
def hear(whisper):
    return lambda sound, lead=0: listen_to(sound, whisper["en"], ENGLISH, ticks(lead)).ending


@pytest.fixture
def turn(whisper):
    def turn(sound, expected, lang="en", question=range(0)):
        listener = Listener(whisper[lang], language.load(lang))
        listener.expect(question, expected)
        return listener.feed(Block(sound, silence(len(sound))))

    return turn


def test_a_forbidden_word_is_spotted_before_the_answer_ends(hear):
    answer = spoken("Yes, I would very much like to come to the seaside with you.")
    ending = hear(answer)
    assert isinstance(ending, Spotted)
    assert ending.at < len(answer) / 2


@pytest.mark.parametrize("text", ["Yesterday.", "Nobody.", "In November.", "I don't know."])
def test_a_word_that_only_begins_like_one_is_not(hear, text):
    assert isinstance(hear(spoken(text, "en-us+f4")), Utterance)


def test_an_answer_ends_after_its_pause_and_not_at_a_short_one(hear):
    answer = timeline(spoken("I think"), 0.5, spoken("on Saturday."))
    ending = hear(answer)
    assert "saturday" in ending.text.lower()
    assert ticks(0.7) < ending.at - len(answer) < ticks(1.1)


def test_an_answer_ends_after_fifteen_seconds(hear):
    ending = hear(timeline(*[spoken("and then we went to the park")] * 11))
    assert isinstance(ending, Utterance)
    assert ending.at == pytest.approx(ticks(15), abs=ticks(0.3))


def test_silence_runs_out_the_clock_from_the_questions_end(hear):
    assert hear(silence(1), lead=1) == TimeUp(pytest.approx(ticks(4), abs=512))


def test_an_answer_that_begins_just_in_time_counts(hear):
    assert isinstance(hear(timeline(2.9, spoken("Probably on Saturday."))), Utterance)


def test_um_does_not_stop_the_clock(hear):
    assert isinstance(hear(timeline(0.5, spoken("Um."), 2.6, spoken("Maybe."))), TimeUp)
    assert isinstance(hear(timeline(0.3, spoken("Um."), 1.3, spoken("Yes."))), Spotted)


def test_a_quiet_microphone_or_one_with_an_offset_is_no_hesitation(hear):
    assert isinstance(hear(0.06 + timeline(0.5, 0.1 * spoken("Yes."), 1)), Spotted)
    assert isinstance(hear(timeline(0.5, 0.05 * spoken("Yes."))), Spotted)


@pytest.mark.parametrize("scene", ["soft", "clipped", "television"])
def test_a_bad_level_or_a_television_changes_no_ruling(whisper, shared, scene):
    words = [c for c in read_manifest(shared / "speech" / "en-voices") if c.part is Part.TUNE]
    clips = [clip for clip in words if clip.text in ("yes", "no", "start", "thirty")]

    def listen(sound, _, lead):
        return listen_to(sound, whisper["en"], ENGLISH, lead)

    done = trials.run(clips, scenes.load(scene, shared / "speech", part=Part.TUNE), listen)
    assert [trial.verdict for trial in done] == [trial.truth for trial in done]
    assert {trial.truth for trial in done} == {Verdict.WORD, Verdict.CLEAN}


@pytest.mark.parametrize(
    "text",
    ["Um, no, that's my sister's.", "Yeah, go for it.", "We went there last summer, I think, yes."],
)
def test_a_slip_rings_wherever_it_comes(hear, text):
    assert isinstance(hear(spoken(text, "en-us+m5")), Spotted)


def test_the_spotter_alone_rings_for_a_lone_word_and_hears_that_others_were_answers():
    def ending(text):
        return listen_to(spoken(text, "en-us+m5"), NoRecogniser(), ENGLISH).ending

    assert [ending(text).text for text in ("Yes.", "No.")] == ["Yes", "No"]
    assert {type(ending(text)) for text in ("Maybe.", "Yesterday.", "Nobody.")} == {Utterance}


def test_only_the_words_that_are_forbidden_at_this_table_ring(whisper):
    house = replace(ENGLISH, vocabulary=ENGLISH.vocabulary.adjusted(strict=True, extra=["maybe"]))
    endings = [
        listen_to(spoken(t), whisper["en"], house).ending for t in ("Nope.", "Maybe.", "Yes.")
    ]
    assert [type(ending) for ending in endings] == [Utterance, Spotted, Spotted]


def test_an_answer_that_detection_dropped_is_heard_again(hear, monkeypatch):
    monkeypatch.setattr("voicegame.listening.listener.is_voice", lambda *_: False)
    assert hear(timeline(1, spoken("Maybe."))).text == "Maybe"
    assert hear(timeline(1, spoken("Yes."))).text == "Yes"
    assert isinstance(hear(timeline(1, spoken("Um."))), TimeUp)


def test_a_doubtful_sound_passes_as_the_answer_only_if_no_other_comes(hear, monkeypatch):
    monkeypatch.setattr(Decision, "is_plainly_speech", False)
    monkeypatch.setattr(AnswerWatch, "_is_clear", lambda _, reading: "Sat" in reading.text)
    first = spoken("Maybe.")
    assert hear(timeline(first, 1.5, spoken("On Saturday."))).text == "On Saturday"
    assert (hear(first).text, hear(first).at) == ("Maybe", pytest.approx(ticks(3), abs=512))


def test_household_sounds_are_no_answers(hear, shared):
    noises = [c for c in read_manifest(shared / "speech" / "home-noise") if c.part is Part.TUNE]
    one_of_a_kind = {clip.text: clip for clip in noises}.values()
    sounds = {clip.text: files.read(clip.path)[: ticks(4)] for clip in one_of_a_kind}
    endings = {kind: hear(0.03 * sound / sound.std()) for kind, sound in sounds.items()}
    # A crying baby is too like a sung answer, which must not be called too slow.
    baby = endings.pop("baby-cry")
    assert not (isinstance(baby, Spotted) or baby.text)
    assert {type(ending) for ending in endings.values()} == {TimeUp}


@pytest.mark.parametrize(("gain", "trouble"), [(0.003, "too_soft"), (30, "clipping"), (0.3, None)])
def test_the_table_is_told_once_of_a_bad_level_that_lasts(gain, trouble):
    level, usual = InputLevel(), 0.3 * spoken("Maybe.")
    bad = np.clip(gain * spoken("Maybe."), -1, 1)
    told = [level.trouble(sound) for sound in (bad, usual, bad, bad, bad, bad)]
    assert told == [None, None, None, trouble, None, None]


def test_declipping_restores_the_peaks_of_a_tone_and_leaves_whole_sound_alone():
    wave = 2 * np.sin(2 * np.pi * 150 * np.arange(RATE, dtype=np.float32) / RATE)
    clipped = wave.clip(-1, 1)
    assert rms(declipped(clipped) - wave) < rms(clipped - wave) / 2
    assert np.array_equal(declipped(wave / 4), wave / 4)
    assert np.isfinite(declipped(np.ones(ticks(1), np.float32))).all()


def test_laughter_restarts_the_clock_once(hear):
    laugh = spoken("ha ha ha ha")
    ending = hear(timeline(1, laugh, 1, laugh))
    assert isinstance(ending, TimeUp)
    assert ending.at == pytest.approx(ticks(4) + len(laugh), abs=ticks(0.3))


def test_nobody_hesitates_in_noise_too_loud_to_hear_them(hear):
    roar = np.random.default_rng(0).normal(0, 0.3, ticks(8)).astype("f")
    assert isinstance(hear(roar, lead=2), TooLoud)


@pytest.mark.parametrize("noise", ["dishes", "tap"])
def test_noise_is_never_an_answer(hear, shared, noise):
    sound = files.read(shared / "speech" / "noise" / f"{noise}.flac")
    sound *= 0.03 / sound.std()
    endings = [hear(sound[ticks(start) :], lead=2) for start in range(0, 24, 3)]
    assert {type(ending) for ending in endings} == {TimeUp}
    # A clatter that begins just in time has to be heard out, as an answer would be.
    assert sum(ending.at > ticks(5.3) for ending in endings) <= 1


def test_the_size_of_the_blocks_makes_no_difference(whisper):
    sound = timeline(0.4, spoken("Well, no."), 2)

    def events(size):
        listener = Listener(whisper["en"], ENGLISH)
        listener.expect(range(0), Expectation(3))
        parts = [sound[at : at + size] for at in range(0, len(sound), size)]
        return [e for part in parts for e in listener.feed(Block(part, silence(len(part))))]

    whole = events(len(sound))
    assert (type(whole[0]), type(whole[-1])) == (Listening, Spotted)
    assert events(171) == whole


@pytest.mark.parametrize(
    ("lang", "text", "choice"),
    [
        ("en", "Continue.", "continue"),
        ("en", "Quit the game.", "quit the game"),
        ("en", "Who wants more pizza?", None),
        ("en", "I will never quit playing this.", None),
        ("de", "Weiterspielen.", "weiterspielen"),
        ("de", "Möchte jemand Kuchen?", None),
        ("de", "Warte mal.", None),
    ],
)
def test_a_menu_takes_its_phrases_and_ignores_other_talk(turn, lang, text, choice):
    spoken_in = language.load(lang)
    phrases = (*spoken_in.choices["continue"], *spoken_in.choices["quit"])
    sound = timeline(0.3, spoken(text, "de" if lang == "de" else "en-us"), 5)
    events = turn(sound, Expectation(3, TurnType.MENU, phrases), lang)
    assert [e.phrase for e in events if isinstance(e, Called)] == ([choice] if choice else [])
    assert isinstance(events[-1], TimeUp)


RINGS = ("ding Tiger", "ding Rabbit")
RACE = Expectation(3, TurnType.RACE, RINGS, RINGS)


def test_a_race_takes_as_long_after_a_foul_as_after_a_clean_answer(turn):
    answers = [spoken("Yes."), spoken("Maybe.")]
    waits = [turn(timeline(answer, 3), RACE)[-1].at - len(answer) for answer in answers]
    assert waits == pytest.approx([ticks(1.5)] * 2, abs=ticks(0.15))


def test_rings_are_timed_by_when_they_began_and_are_no_part_of_the_answer(turn):
    answer, first = spoken("No."), spoken("Ding Rabbit!", "en-us+f3")
    events = turn(timeline(answer, 0.45, first, 0.4, spoken("Ding Tiger!", "en-us+m3"), 3), RACE)
    rings = [event for event in events if isinstance(event, Called)]
    assert rings[0] == Called(pytest.approx(len(answer) + ticks(0.45), abs=ticks(0.1)), RINGS[1])
    assert events[-1].text == "No"


def test_a_longer_pause_lets_a_player_finish(turn):
    halting = timeline(spoken("We went there"), 1.5, spoken("on Saturday."), 3)
    assert "Saturday" not in turn(halting, Expectation(3))[-1].text
    assert "Saturday" in turn(halting, Expectation(3, pause_s=2))[-1].text


def test_talk_early_in_a_question_gives_way_to_an_answer_but_a_pause_acts_at_once(turn):
    expected, question = Expectation(3, calls=("pause",)), range(ticks(3))
    both = timeline(0.3, spoken("Yes."), 3.5, spoken("Maybe."), 4)
    assert turn(both, expected, "en", question)[-1].text == "Maybe"
    first = turn(timeline(0.3, spoken("Pause."), 7), expected, "en", question)[0]
    assert (type(first), first.phrase) == (Called, "pause")


def test_nothing_that_is_said_answers_for_a_player_who_types(turn):
    assert isinstance(turn(timeline(spoken("Yes."), 4), Expectation(3, typed=True))[-1], TimeUp)


def test_a_whisper_without_our_adapter_judges_at_the_pause(whisper_base, shared, tmp_path):
    convert(whisper_base, tmp_path)
    plain = Whisper(whisper_base, tmp_path, "en", adapted=False)
    foul = files.read(shared / "speech" / "en" / "an4" / "an100-mskh-b.flac")
    ending = listen_to(foul, plain, ENGLISH).ending
    assert isinstance(ending, Spotted)
    assert split(ending.text) == ("yes",)
    assert ending.at > loud_span(foul)[1]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_real_speakers_who_were_not_trained_on(whisper, shared, lang):
    """A small sample. `voicegame bench` gives the figures."""
    fouls, clean, vocabulary = [], [], language.load(lang).vocabulary
    listed = read_manifest(shared / "speech" / lang)
    trained_on = {clip.speaker for clip in listed if clip.part is Part.TRAIN}
    for clip in (clip for clip in listed if clip.speaker not in trained_on):
        if clip.part is Part.HELD_OUT and len(split(clip.text)) <= 5:
            verdict = judge(Answer(clip.text), [], vocabulary).verdict
            (fouls if verdict is Verdict.WORD else clean).append(clip)
    clips = [*Random(0).sample(fouls, min(10, len(fouls))), *Random(0).sample(clean, 40)]

    def listen(sound, lang, lead):
        return listen_to(sound, whisper[lang], language.load(lang), lead)

    done = trials.run(clips, scenes.Scene("quiet"), listen)
    found, false = bells(done, "fouls found"), bells(done, "false bells")
    assert found.hits >= 0.8 * found.of > 0
    assert false.hits <= 0.05 * false.of
    assert all(trial.listened_s > scenes.LEAD / RATE for trial in done)


@pytest.mark.parametrize(
    ("parts", "asked", "ending"),
    [
        (["Do you never say no to a cake?", 0.7, "Maybe."], True, Utterance),
        (["Would you like some tea?", 0.7, "Yes."], True, Spotted),
        (["Is the answer yes or is it no?"], True, TimeUp),
        ([], False, TimeUp),
    ],
)
def test_the_askers_own_question_is_not_judged_but_its_answer_is(turn, parts, asked, ending):
    said = (0.3 * spoken(part) if isinstance(part, str) else part for part in parts)
    events = turn(timeline(3.5, *said, 6), Expectation(3, speaker="Ben", asker="Ann"))
    assert any(isinstance(event, Questioned) for event in events) == asked
    assert type(events[-1]) is ending
