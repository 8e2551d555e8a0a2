import hashlib
import io
import subprocess
import zipfile

import pytest
from parts import needs, spoken, voicegame

from voicegame.audio import files
from voicegame.models import stick
from voicegame.models.catalogue import Engine, Entry
from voicegame.models.store import Store, adapter_for
from voicegame.problem import Problem


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


ARCHIVE = zipped({"small/am/final.mdl": "weights", "small/conf/model.conf": "settings"})


@pytest.fixture
def store(no_models):
    return Store(no_models)


@pytest.fixture
def entry(web_server, tmp_path):
    def served(data):
        (web_server.root / tmp_path.name).mkdir(exist_ok=True)
        (web_server.root / tmp_path.name / "small.zip").write_bytes(data)
        checksums = {"small.zip": hashlib.sha256(ARCHIVE).hexdigest()}
        return Entry("small", Engine.VOSK, 1, "MIT", tmp_path.name, checksums)

    return served


def leftovers(store):
    return [path.name for path in store.root.iterdir() if path.name != ".lock"]


def test_a_download_is_checked_and_unpacked(store, entry, capsys):
    folder = store.download(entry(ARCHIVE))
    assert (folder / "am" / "final.mdl").read_text() == "weights"
    assert leftovers(store) == ["small"]
    assert "small.zip" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("served", "cause"),
    [(ARCHIVE[:-9], "checksum is wrong"), (bytes(3_000_000), "far too large")],
    ids=["cut short", "endless"],
)
def test_a_wrong_download_leaves_nothing_behind(store, entry, served, cause):
    with pytest.raises(Problem, match=cause):
        store.download(entry(served))
    assert leftovers(store) == []


def test_what_a_crash_left_is_no_model_and_is_cleared_away(store, entry):
    (store.root / ".unfinished-x" / "model").mkdir(parents=True)
    assert store.names() == []
    store.download(entry(ARCHIVE))
    assert leftovers(store) == ["small"]


def test_with_no_model_and_no_download_the_way_out_is_named(no_models, tmp_path):
    files.write(tmp_path / "no.wav", spoken("No."), 16000)
    done = voicegame("judge", "--engine", "whisper", tmp_path / "no.wav")
    assert done.returncode == 1
    assert "voicegame models download whisper-base" in done.stderr


@pytest.mark.parametrize(
    "members",
    [
        {"am/final.mdl": "weights"},
        {"Downloads/small/am/final.mdl": "weights", "__MACOSX/._small": "junk"},
        {"small\\am\\final.mdl": "weights"},
    ],
)
def test_an_own_zip_is_added_listed_and_removed(no_models, tmp_path, members):
    (tmp_path / "mine.zip").write_bytes(zipped(members))
    assert voicegame("models", "add", tmp_path / "mine.zip", "--lang", "de").returncode == 0
    assert (no_models / "own-vosk-de" / "am" / "final.mdl").read_text() == "weights"
    assert "own-vosk-de" in voicegame("models", "list").stdout
    assert voicegame("models", "remove", "own-vosk-de").returncode == 0
    assert "own-vosk-de" not in voicegame("models").stdout


@pytest.mark.parametrize(
    ("content", "lang", "cause"),
    [
        (b"no zip", "en", "not a zip"),
        (zipped({"notes.txt": "hello"}), "en", "holds no model"),
        (ARCHIVE, None, "which language"),
    ],
    ids=["no zip", "no model", "no language"],
)
def test_a_wrong_file_is_refused_and_the_old_model_stays(store, tmp_path, content, lang, cause):
    (tmp_path / "good.zip").write_bytes(ARCHIVE)
    store.add(tmp_path / "good.zip", "en")
    (tmp_path / "bad.zip").write_bytes(content)
    with pytest.raises(Problem, match=cause):
        store.add(tmp_path / "bad.zip", lang)
    assert leftovers(store) == ["own-vosk-en"]


def test_a_zip_writes_nothing_outside_the_store(store, tmp_path):
    (tmp_path / "odd.zip").write_bytes(zipped({"am/final.mdl": "", "../../../../out.txt": "x"}))
    store.add(tmp_path / "odd.zip", "en")
    assert [p.parent.name for p in tmp_path.rglob("out.txt")] == ["own-vosk-en"]


def test_only_installed_models_can_be_removed(store):
    store.root.mkdir()
    with pytest.raises(Problem, match="No model named"):
        store.remove("..")
    assert store.root.is_dir()


def test_other_whisper_weights_get_no_adapter_and_a_broken_one_is_named(store, tmp_path):
    for name in ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / "other" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "other" / name).write_text("{}")
    folder = store.root / store.add(tmp_path / "other", None)
    assert adapter_for(folder) is None
    with pytest.raises(Problem, match="models remove own-whisper"):
        store.converted(Engine.WHISPER, folder)


VOSK = "vosk-model-small-de-0.15"
VOICE = "en_US-ljspeech-medium"


@pytest.fixture
def two_models(store):
    for name in (VOSK, "own-vosk-en"):
        (store.root / name / "am").mkdir(parents=True)
        (store.root / name / "am" / "final.mdl").write_text(name * 5000)
    return store


@pytest.fixture
def usb(tmp_path):
    (tmp_path / "Jürgens Stick").mkdir()
    return tmp_path / "Jürgens Stick"


def mounted(how, folder):
    """Runs a command with a real mount on the folder, which only that command sees."""
    private = [needs("unshare"), "--map-root-user", "--mount"]
    before = [*private, "sh", "-c", f'mount {how} "$0" && "$@"; s=$?; ls -A "$0"; exit $s', folder]
    if subprocess.run([*before, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount in a namespace")
    return before


def test_models_travel_on_a_stick_under_their_names(two_models, usb, tmp_path, monkeypatch):
    (two_models.root / "holiday photos").mkdir()
    assert voicegame("models", "export", usb / "models").stdout.count("Wrote") == 2
    (usb / "models" / f"._{VOSK}.voicegame.zip").write_text("what macOS leaves")
    there = Store(tmp_path / "dort drüben")
    there.root.mkdir()
    there.note(VOSK, "download", "failed")
    monkeypatch.setenv("VOICEGAME_MODELS", str(there.root))
    assert voicegame("models", "add", usb).returncode == 0
    assert sorted(leftovers(there)) == ["own-vosk-en", VOSK]
    assert (there.root / VOSK / "am" / "final.mdl").read_text() == VOSK * 5000


def test_the_real_whisper_travels_without_its_conversion_and_keeps_the_adapter(
    whisper_base, store, usb
):
    archive = stick.write(whisper_base, usb)
    folder = store.root / store.take(archive)
    assert folder.name == "whisper-base" and adapter_for(folder)
    assert not list(folder.glob("converted-*"))
    archive.unlink()
    store.remove(folder.name)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: data[:999] + b"?" + data[1000:]],
    ids=["half copied", "a wrong byte"],
)
def test_a_damaged_copy_is_named_and_the_others_are_added(two_models, usb, damage):
    first, _ = (stick.write(two_models.root / name, usb) for name in two_models.names())
    first.write_bytes(damage(first.read_bytes()))
    for name in two_models.names():
        two_models.remove(name)
    done = voicegame("models", "add", usb)
    assert done.returncode == 1
    assert f"{first} is not a zip, or is half copied" in done.stderr
    assert leftovers(two_models) == [VOSK]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(VOICE, "wrong checksum"), (VOSK, "another model"), ("..", "no model that this version")],
)
def test_what_is_not_the_named_model_is_refused(store, usb, name, cause):
    store.root.mkdir()
    files = {f"{VOICE}/{VOICE}.onnx": "other", f"{VOICE}/{VOICE}.onnx.json": "{}"}
    (usb / f"{name}.voicegame.zip").write_bytes(zipped(files))
    with pytest.raises(Problem, match=cause):
        store.take(usb / f"{name}.voicegame.zip")
    assert leftovers(store) == []


def test_a_damaged_model_is_not_exported(store, usb):
    assert "models download" in voicegame("models", "export", usb).stderr
    (store.root / VOICE).mkdir(parents=True)
    with pytest.raises(Problem, match=f"models remove {VOICE}"):
        stick.write(store.root / VOICE, usb)
    assert not list(usb.iterdir())


@pytest.mark.parametrize(
    ("options", "advice", "left"),
    [("size=100k", "It needs 1 MB", ["own-vosk-en.voicegame.zip"]), ("ro", "Unlock the stick", [])],
)
def test_a_full_or_locked_stick_gets_no_half_model(two_models, usb, options, advice, left):
    done = voicegame("models", "export", usb, before=mounted(f"-t tmpfs -o {options} none", usb))
    assert done.returncode == 1 and advice in done.stderr
    assert [line for line in done.stdout.splitlines() if "Wrote" not in line] == left


def test_a_locked_stick_can_be_read_and_a_full_disk_gets_no_half_model(two_models, usb):
    stick.write(two_models.root / VOSK, usb)
    locked = voicegame("models", "add", usb, before=mounted('--bind -o ro "$0"', usb))
    assert f"Added {VOSK}." in locked.stdout
    small = mounted("-t tmpfs -o size=100k none", two_models.root)
    full = voicegame("models", "add", usb, before=small)
    assert full.returncode == 1 and "Make room" in full.stderr
    assert set(full.stdout.split()) <= {".lock"}
