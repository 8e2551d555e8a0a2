from contextlib import closing

import numpy as np
import psutil
import pytest

from voicegame.audio.mixer import Mixer
from voicegame.audio.samples import RATE, VOICE_RATE, resample
from voicegame.listening.transcript import text_of
from voicegame.locales import language
from voicegame.locales.impersonal import Impersonal
from voicegame.problem import Problem
from voicegame.speaking import effects, sounds
from voicegame.speaking.cache import Cache
from voicegame.speaking.renderer import Renderer
from voicegame.speaking.voice import Voice


def system(lang="en"):
    return Renderer("system", *language.load(lang).speech.system_voices)


@pytest.fixture
def voice(tmp_path):
    def voice(*renderers):
        return Voice(renderers, Cache(tmp_path / "cache"), pytest.fail)

    return voice


@pytest.mark.parametrize(
    ("lang", "text", "word"),
    [("en", "What is your name?", "name"), ("de", "Wie geht es dir heute?", "heute")],
)
def test_the_systems_voice_speaks_the_language(voice, whisper, lang, text, word):
    with voice(system(lang)) as speaker:
        sound = resample(speaker.render(text).result(), VOICE_RATE, RATE)
    assert word in text_of(whisper[lang].read(sound, ended=True)).lower()


def test_the_natural_voice_says_all_of_a_long_sentence(voice, whisper, steady_piper):
    text = "We walked down to the river in the morning, had our breakfast there, and went home."
    with voice(Renderer("piper", str(steady_piper))) as speaker:
        sound = resample(speaker.render(text).result(), VOICE_RATE, RATE)
    assert {"river", "breakfast", "home"} <= set(text_of(whisper["en"].read(sound, True)).split())


def test_the_natural_voice_says_odd_lines(whisper, steady_piper):
    text = "... and what did my brother find at the very bottom of his old garden shed last Sunday?"
    with closing(Renderer("piper", str(steady_piper))) as piper:
        sound = resample(piper.render(text), VOICE_RATE, RATE)
        assert len(piper.render("Hi \ud83e")) == len(piper.render("Hi"))
        assert len(piper.render("🦄" * 80)) == len(piper.render("🦄" * 3))
        assert not piper.render("...").any()
    assert {"brother", "garden"} <= set(text_of(whisper["en"].read(sound, True)).split())


def test_each_of_many_sentences_is_whole(voice):
    with voice(system()) as speaker:
        lengths = [len(speaker.render(f"This is it{'!' * n}").result()) for n in range(1, 40)]
    assert min(lengths) > 0.8 * max(lengths)


@pytest.mark.parametrize("speed", [0.5, 1.2, 3])
def test_speed_changes_the_length_and_not_the_pitch(speed):
    tone = np.sin(2 * np.pi * 200 * np.arange(VOICE_RATE) / VOICE_RATE).astype("f")
    changed = effects.at_speed(tone, speed)
    assert len(changed) == round(len(tone) / speed)
    assert np.abs(np.fft.rfft(changed, 4 * VOICE_RATE)).argmax() / 4 == pytest.approx(200, abs=2)
    assert changed.std() == pytest.approx(tone.std(), rel=0.05)


def test_the_voice_for_a_car_is_louder_and_does_not_clip(voice):
    with voice(system()) as speaker:
        usual = speaker.render("Have you ever been to the seaside?").result()
    for louder in (effects.over_engine_noise(usual), effects.at_volume(usual, 200)):
        assert louder.std() > 1.4 * usual.std()
        assert np.abs(louder).max() <= 1


def test_brackets_are_no_speech_commands(voice):
    with voice(system()) as speaker:
        marked, plain = (len(speaker.render(t).result()) for t in ("[[hello]] you", "hello you"))
    assert marked == pytest.approx(plain, rel=0.05)


def test_a_sentence_is_rendered_once(voice):
    with voice(system()) as speaker:
        first = speaker.render(Impersonal("Hello there.")).result()
    closed = system()
    closed.close()
    assert np.allclose(voice(closed).render("Hello there.").result(timeout=0), first, atol=1e-4)


def test_a_broken_natural_voice_gives_way_to_the_systems(tmp_path):
    notices = []
    with Voice(
        [Renderer("piper", "lost.onnx"), system()], Cache(tmp_path), notices.append
    ) as speaker:
        assert len(speaker.render("Hello.").result()) > VOICE_RATE / 5
    assert len(notices) == 1


class Choking(Renderer):
    def _try(self, text):
        if "odd" in text:
            raise Problem("it hung or crashed")
        return np.ones(7, "f")


def test_a_line_that_a_voice_chokes_on_does_not_switch_it_off(voice, tmp_path):
    with voice(Choking("system", "en"), system()) as speaker:
        assert len(speaker.render("An odd line.").result()) > VOICE_RATE / 5
        assert len(speaker.render("The next \ud83e").result()) == 7
    with Voice([Choking("system", "en")], Cache(tmp_path), (notices := []).append) as speaker:
        assert not speaker.render(Impersonal("An odd line.")).result().any()
        assert not speaker.render("An odd name.").result().any()
        assert len(speaker.render("Another.").result()) == 7
    assert notices == [
        "No voice can say this line: An odd line.",
        "No voice can say one of the lines.",
    ]


def test_a_voice_that_crashes_is_started_again_and_none_is_left_running(voice):
    renderer = system()
    with voice(renderer) as speaker:
        first = renderer.start()
        first.kill()
        assert len(speaker.render("Hello.").result()) > VOICE_RATE / 5
        second = renderer.start()
    assert first is not second
    assert not psutil.pid_exists(second.pid)


def test_no_voice_at_all_names_the_way_out(voice):
    with voice(Renderer("system", "xx")) as speaker, pytest.raises(Problem, match="--output text"):
        speaker.render("Hello.").result()


def test_the_mixer_plays_each_sound_at_its_place():
    mixer = Mixer(48_000)
    mixer.take(4800)
    span = mixer.play(sounds.bell(), not_before=RATE)
    played = np.concatenate([mixer.take(700) for _ in range(200)])
    sounding = (np.flatnonzero(played) + 4800) // 3
    assert span.start == RATE
    assert (sounding[0], sounding[-1]) == pytest.approx((span.start, span.stop), abs=2)


def test_a_hush_cuts_off_at_once_also_what_had_not_begun():
    mixer = Mixer(RATE)
    mixer.play(sounds.fanfare())
    mixer.play(sounds.bell(), not_before=RATE)
    assert mixer.take(1000).any()
    mixer.hush()
    assert not mixer.take(2 * RATE)[RATE // 100 :].any()
