import numpy as np
import pytest
import soundfile
from parts import TYPED, json_lines, spoken, voicegame

from voicegame.audio import files
from voicegame.audio.samples import RATE, resample
from voicegame.problem import Problem


def judge(*paths, lang="en"):
    return voicegame("judge", "--lang", lang, "--engine", "whisper", "--json", *paths)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_typed_lines_get_the_same_verdicts_however_they_were_saved(encoding):
    typed = "nö\r\n\r\nvielleicht\r\nvielleicht\nvielleicht\nWiederholen\nähm".encode(encoding)
    lines = json_lines(voicegame("judge", "--lang", "de", "--json", "--text", typed=typed).stdout)
    assert lines[0] == {"verdict": "word", "heard": "nö"}
    assert [line["verdict"] for line in lines[1:]] == ["hesitation", *["clean"] * 4, "hesitation"]


def test_colour_codes_do_not_hide_a_word():
    done = voicegame("judge", "--lang", "en", "--text", typed="\x1b[32myes\x1b[0m\n")
    assert done.stdout == "word\tyes\n"


def test_an_endless_line_is_refused():
    done = voicegame("judge", "--text", typed="a" * 200_000)
    assert done.returncode == 1
    assert "longer than" in done.stderr


def test_every_format_rate_and_channel_count_is_judged_alike(whisper_base, tmp_path):
    shapes = [
        ("wav", 8000, 1),
        ("wav", 96000, 6),
        ("flac", 44100, 2),
        ("ogg", 22050, 2),
        ("mp3", 48000, 2),
    ]
    paths = []
    for ending, rate, channels in shapes:
        paths.append(tmp_path / f"süß {rate}.{ending}")
        sound = resample(spoken("Yes, I do."), RATE, rate)
        soundfile.write(paths[-1], np.column_stack([sound] * channels), rate)
    lines = json_lines(judge(*paths).stdout)
    assert [(line["file"], line["verdict"]) for line in lines] == [(str(p), "word") for p in paths]


def test_bad_files_are_named_and_the_others_still_judged(whisper_base, tmp_path):
    (tmp_path / "empty.wav").touch()
    (tmp_path / "broken.mp3").write_bytes(b"no sound here" * 50)
    soundfile.write(tmp_path / "header.wav", np.zeros(0), RATE)
    soundfile.write(tmp_path / "long.flac", np.zeros(601 * 8000), 8000)
    soundfile.write(tmp_path / "silent.wav", np.zeros(RATE), RATE)
    soundfile.write(tmp_path / "fine.wav", spoken("Maybe tomorrow."), RATE)
    bad = {
        "empty.wav": "is empty",
        "broken.mp3": "damaged",
        "header.wav": "is empty",
        "long.flac": "under 10 minutes",
        "missing.wav": "No such file",
        ".": "directory",
    }
    done = judge(*(tmp_path / name for name in [*bad, "silent.wav", "fine.wav"]))
    assert done.returncode == 1
    silent, fine = json_lines(done.stdout)
    assert (silent["verdict"], fine["verdict"]) == ("hesitation", "clean")
    assert silent["decided_s"] >= 3
    for message, (name, cause) in zip(done.stderr.splitlines(), bad.items(), strict=True):
        assert str(tmp_path / name) in message
        assert cause in message


def test_the_content_tells_the_format_and_not_the_name(tmp_path):
    soundfile.write(tmp_path / "answer.raw", spoken("Sure."), RATE, format="FLAC")
    assert np.allclose(files.read(tmp_path / "answer.raw"), spoken("Sure."), atol=1e-4)


def test_a_voice_on_one_channel_is_not_lost_to_its_mirror_image(tmp_path):
    sound = spoken("Sure.")
    soundfile.write(tmp_path / "wired wrong.wav", np.column_stack([sound, -sound]), RATE)
    assert np.allclose(abs(files.read(tmp_path / "wired wrong.wav")), abs(sound), atol=1e-3)


def test_an_unknown_ending_is_refused_before_the_work(tmp_path):
    with pytest.raises(Problem, match=r"End it in \.wav"):
        files.check_writable(tmp_path / "demo.doc")


def test_the_trace_says_why_it_rang_and_why_not(whisper_base, tmp_path):
    for name in ("Yes", "Maybe"):
        files.write(tmp_path / f"{name}.wav", spoken(f"{name}."), RATE)
    lines = json_lines(judge("--trace", tmp_path / "Yes.wav", tmp_path / "Maybe.wav").stdout)
    (foul,), (clean,) = (line["trace"] for line in lines)
    assert (foul["decision"]["word"], clean["decision"]["word"]) == ("yes", None)
    assert foul["evidence"]["spotter"]["foul"] > 0.5 > clean["evidence"]["spotter"]["foul"]
    assert sum(foul["decision"]["terms"]["foul"].values()) > 0
    assert (clean["evidence"]["stage"], clean["evidence"]["recogniser"]["text"]) == (
        "pause",
        "Maybe",
    )


def test_there_is_no_trace_of_typed_lines(tmp_path):
    assert voicegame("judge", "--text", "--trace").returncode == 2
    assert voicegame(*TYPED, "--trace", tmp_path / "trace").returncode == 2
    assert not (tmp_path / "trace").exists()
