import numpy as np
import pytest
from parts import spoken, voicegame

from voicegame.audio import files
from voicegame.audio.samples import RATE, rms
from voicegame.bench import scenes
from voicegame.bench.corpus import Part, read_manifest
from voicegame.bench.figures import Share
from voicegame.bench.objections import Objections
from voicegame.host.views import Disputed
from voicegame.problem import Problem
from voicegame.rules.fouls import Verdict
from voicegame.rules.players import Player


def test_a_folder_of_recordings_is_measured(whisper_base, tmp_path):
    # The last clip is listed wrongly, so that it counts as a miss.
    rows = [("Yes.", "yes", "child"), ("Maybe.", "maybe", "adult"), ("Of course.", "oh no", "")]
    manifest = "path\tlang\ttext\tage\n"
    for number, (said, listed, age) in enumerate(rows):
        files.write(tmp_path / f"{number}.wav", spoken(said), RATE)
        manifest += f"{number}.wav\ten\t{listed}\t{age}\n"
    (tmp_path / "manifest.tsv").write_text(manifest)
    done = voicegame("bench", tmp_path, "--engine", "whisper")
    quiet, car, _ = done.stdout.split("\n\n")
    assert quiet.splitlines()[1].split()[2::3] == ["1/2", "1/1"]
    assert "false bells             0/1" in quiet
    assert 'missed: 2.wav: said "oh no", heard "Of course"' in quiet
    assert "delay to the bell" in quiet
    assert car.startswith("car")
    assert "kitchen scene needs" in done.stderr


def test_a_manifest_from_a_spreadsheet_reads_the_same(tmp_path):
    (tmp_path / "manifest.tsv").write_text("path\tlang\ttext\nsüß.wav\tde\tnö\n", "utf-8")
    clean = read_manifest(tmp_path)
    saved = 'Aufnahmen;;\r\n;;\r\nText ;Lang;Path\r\n"nö";DE;süß.wav\r\n;;\r\n'
    (tmp_path / "manifest.tsv").write_bytes(saved.encode("cp1252"))
    assert read_manifest(tmp_path) == clean


def test_a_row_with_a_gap_is_named(tmp_path):
    (tmp_path / "manifest.tsv").write_text("path\tlang\ttext\na.wav\ten\tyes\nb.wav\ten\n")
    with pytest.raises(Problem, match="line 3"):
        read_manifest(tmp_path)


def test_no_english_speaker_is_in_two_parts(shared):
    clips = read_manifest(shared / "speech" / "en")
    assert len({(c.speaker, c.part) for c in clips}) == len({c.speaker for c in clips})
    assert {clip.part for clip in clips} == set(Part)


def test_noise_lies_as_far_below_the_clip_as_the_scene_says():
    clip, rng = 0.1 * spoken("Of course."), np.random.default_rng(0)
    sound = scenes.Scene("car", noises=[scenes.rumble(10, rng)], snr_db=10).around(clip, rng)
    noise = sound[scenes.LEAD :][: len(clip)] - clip
    assert 20 * np.log10(rms(clip) / rms(noise)) == pytest.approx(10, abs=0.01)


def test_intervals_are_wilsons():
    assert Share(0, 10).interval() == pytest.approx((0, 0.2775), abs=1e-4)
    assert Share(81, 263).interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_objections_are_added_to_a_manifest_that_the_family_has_corrected(tmp_path):
    manifest = tmp_path / "manifest.tsv"
    manifest.write_text("Path;Lang;Text;Note\nold.flac;de;Jägerzaun;Oma\n", "utf-16")
    keep = Objections(tmp_path, print)
    sound = np.full(8000, 0.1, np.float32)
    for heard in ("=SUM(A1)", ""):
        keep(Disputed(sound, "de", Player("Ann"), heard, Verdict.CLEAN, Verdict.WORD, False))
    clips = read_manifest(tmp_path)
    assert [(clip.text, clip.verdict) for clip in clips] == [
        *(("Jägerzaun", None), ("sum a1", Verdict.WORD), ("", Verdict.WORD))
    ]
    assert "Oma" in manifest.read_text("utf-8") and all(c.path.is_file() for c in clips[1:])
