"""How the host sounds: its questions, its beep and knocks, and the score."""

import numpy as np
import pytest
from parts import spoken, timeline

from voicegame.audio.samples import VOICE_RATE, level_db, silence
from voicegame.listening.events import Spotted, TimeUp
from voicegame.locales import language
from voicegame.locales.impersonal import Impersonal
from voicegame.speaking import questions, sounds
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.rise import with_a_rise
from voicegame.speaking.voice import Voice
from workshop import signals
from workshop.echo import EchoPath
from workshop.surroundings import in_a_room

ENGLISH = language.load("en")


def vowel(first_hz, last_hz, seconds=0.6):
    hertz = np.geomspace(first_hz, last_hz, round(seconds * VOICE_RATE))
    phase = 2 * np.pi * np.cumsum(hertz) / VOICE_RATE
    return (0.2 * sum(np.cos(n * phase) / n for n in range(1, 9))).astype("f")


def last_hertz(sound):
    """The lowest strong harmonic, just before the sound fades."""
    end = np.flatnonzero(np.abs(sound) > 0.2 * np.abs(sound).max())[-1]
    spectrum = np.abs(np.fft.rfft(sound[end - 1500 : end] * np.hanning(1500), VOICE_RATE))
    strong = 60 + np.argmax(spectrum[60:400] > 0.4 * spectrum[60:400].max())
    return strong + spectrum[strong : strong + 30].argmax()


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "With your grandmother?^ Are you sure?^"),
        ("en", "In the garage, you said?^"),
        ("en", "Well done. Tiger, ready?^"),
        ("en", "You know what today is, don't you?^"),
        ("en", "When you sleep, do you snore?^"),
        ("en", "Or did I mishear?^"),
        ("en", "“A sandwich?”^ Why?"),
        ("en", "Will, what's your name?"),
        ("en", "And in which town?"),
        ("en", "Who was Dr. Jekyll?"),
        ("en", "Are you at home, or in the car?"),
        ("en", "That is all."),
        ("de", "Du hilfst gern, oder?^"),
        ("de", "Weißt du, wo früher die Post war?^"),
        ("de", "Wie bitte, im Garten?^"),
        ("de", "Guten Tag, mit wem spreche ich?"),
        ("de", "Was geschah am 3. Mai?"),
        ("de", "Lang oder kurz?"),
    ],
)
def test_only_yes_or_no_questions_and_echoes_rise(lang, line):
    parts = questions.parts(line.replace("^", ""), language.load(lang).speech.asking)
    assert " ".join(part + "^" * rises for part, rises in parts) == line


def test_nothing_rises_in_a_language_that_lists_no_question_words():
    assert not questions.rises("Kim jesteś?", language.Asking())


@pytest.mark.parametrize("hertz", [90, 220])
def test_a_falling_voice_is_lifted_at_its_end_without_a_click(hertz):
    flat = vowel(1.1 * hertz, 0.9 * hertz)
    lifted = with_a_rise(flat)
    assert 1.25 * hertz < last_hertz(lifted) < 1.6 * hertz
    assert len(lifted) == len(flat)
    assert np.array_equal(lifted[: len(flat) // 2], flat[: len(flat) // 2])
    assert np.abs(np.diff(lifted, 2)).max() < 1.2 * np.abs(np.diff(flat, 2)).max()


def test_a_voice_that_rises_by_itself_goes_no_higher():
    rising = np.concatenate([vowel(150, 150), vowel(150, 320, 0.25)])
    assert last_hertz(with_a_rise(rising)) == pytest.approx(last_hertz(rising), rel=0.02)


def test_a_sound_without_pitch_stays_as_it_is():
    hiss = np.random.default_rng(0).normal(0, 0.1, 9000).astype("f")
    for sound in (silence(0), silence(500), np.ones(7, "f"), hiss):
        assert np.array_equal(with_a_rise(sound), sound)


@pytest.mark.parametrize(("lang", "text"), [("en", "Are you there?"), ("de", "Bist du noch da?")])
def test_a_question_rises_though_it_was_cached_flat(tmp_path, lang, text):
    speech, ends = language.load(lang).speech, []
    for asking in (None, speech.asking):
        system = Renderer("system", *speech.system_voices)
        with Voice([system], Cache(tmp_path), pytest.fail, asking=asking) as voice:
            ends.append(last_hertz(voice.render(Impersonal(text)).result()))
    assert ends[1] > 1.15 * ends[0]


@pytest.mark.parametrize("signal", [sounds.your_turn, sounds.running_out])
def test_the_beep_and_the_knocks_are_as_loud_as_speech_and_above_chatter(signal):
    moment = np.pad(signal(), (0, VOICE_RATE))[: VOICE_RATE // 10]
    assert -21 < level_db(moment) < -15
    assert np.abs(np.fft.rfft(moment, VOICE_RATE)).argmax() > 1500


def test_their_echo_is_no_answer_and_hides_none(whisper):
    room = in_a_room(timeline(np.ones(1, "f"), 0.6), np.random.default_rng(1))
    welcome = spoken(
        "Welcome to the game, everyone. Answer my questions quickly. Over to you, Ann."
    )
    question, no = spoken("Have you been to Rome?"), spoken("No.", "en-us+f3")
    tries = [
        (question, None, 0),
        (question, no, signals.AFTER_THE_BEEP_S),
        (question, no, signals.OVER_THE_KNOCKS_S),
    ]
    heard = signals.endings(whisper["en"], ENGLISH, EchoPath(room), welcome, tries)
    assert [type(ending) for ending in heard] == [TimeUp, Spotted, Spotted]


@pytest.mark.parametrize(
    ("lang", "typed", "said"),
    [
        ("en", ("yes", "score"), "Ann has one card.\nBen and Cem have none yet.\n"),
        ("de", ("ja", "Spielstand"), "Ann hat eine Karte.\nBen und Cem haben noch keine Karte.\n"),
    ],
)
def test_the_score_is_a_line_for_the_leader_and_one_for_those_level(play, lang, typed, said):
    assert said in play(*typed, players="Ann,Ben,Cem", lang=lang).stdout
