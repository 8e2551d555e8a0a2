"""Where a model comes from, and that only the known files get into the store."""

import os
import re
from dataclasses import replace

import pytest
from hub import CHANGED, COMMIT, FILES, VOICE, answer, assert_it_arrives

from voicegame.models import catalogue
from voicegame.models.catalogue import Engine, entries
from voicegame.problem import Problem


def test_every_model_is_pinned_to_a_commit():
    for entry in entries().values():
        assert re.search(r"/resolve/[0-9a-f]{40}(/|$)", entry.address), entry.name


@pytest.mark.parametrize(
    "revisions",
    [{COMMIT: FILES, "main": CHANGED}, {COMMIT: FILES}, {"main": FILES}],
    ids=["changed upstream", "gone upstream", "a mirror with only the main branch"],
)
def test_the_known_files_come_wherever_they_still_are(server, store, revisions):
    server.revisions = revisions
    assert_it_arrives(store)


def test_a_changed_file_does_not_get_in(server, store):
    server.revisions = {"main": CHANGED}
    with pytest.raises(Problem, match="checksum is wrong"):
        store.download(VOICE)
    assert store.names() == [] and not list(store.root.rglob("voice.onnx"))


@pytest.mark.parametrize("instead", [answer(429, Retry_After=300), answer(200, b"changed")])
def test_the_second_source_steps_in_unless_a_mirror_is_named(server, store, monkeypatch, instead):
    voice = replace(VOICE, second_source=f"{server.url}/main/elsewhere")
    server.answers = [instead] * 2
    with pytest.raises(Problem):
        store.download(voice)
    monkeypatch.setattr(catalogue, "_HUB", server.url)
    monkeypatch.delenv("HF_ENDPOINT")
    assert (store.download(voice) / "voice.onnx").read_bytes() == FILES["voice.onnx"]
    assert server.answers == []


@pytest.mark.parametrize(
    ("variable", "value", "named"),
    [
        ("HF_ENDPOINT", "127.0.0.1", "HF_ENDPOINT"),
        ("HF_ENDPOINT", "http://127.0.0.1:port", "HF_ENDPOINT"),
        ("HF_HUB_OFFLINE", "1", "HF_HUB_OFFLINE"),
        ("HF_HUB_DOWNLOAD_TIMEOUT", "long", "HF_HUB_DOWNLOAD_TIMEOUT"),
        ("SSL_CERT_FILE", "/no/such/file", "SSL_CERT_FILE"),
        ("http_proxy", "gopher://127.0.0.1", "proxy"),
    ],
)
def test_a_variable_that_is_in_the_way_is_named(server, store, monkeypatch, variable, value, named):
    monkeypatch.setenv(variable, value)
    with pytest.raises(Problem, match=named):
        store.download(VOICE)
    assert server.asked == []


@pytest.mark.parametrize("way", ["download", "add", "convert"])
def test_a_model_is_on_the_disk_before_it_gets_its_name(server, store, tmp_path, monkeypatch, way):
    def write(_source, target, _adapter=None):
        for name, data in FILES.items():
            (target / name).write_bytes(data)

    def sync(descriptor):
        synced.append((os.fstat(descriptor).st_ino, folder.exists()))

    synced, places = [], {"download": "voice", "add": "own-piper-en"}
    folder = store.root / places[way] if way in places else tmp_path / "converted-1"
    monkeypatch.setattr(os, "fsync", sync)
    if way == "download":
        store.download(VOICE)
    elif way == "add":
        (tmp_path / "mine").mkdir()
        write(None, tmp_path / "mine")
        store.add(tmp_path / "mine", "en")
    else:
        monkeypatch.setattr(
            "voicegame.models.store._convert_in_a_child", lambda _, *paths: write(*paths)
        )
        store.converted(Engine.PARAKEET, tmp_path)
    before = {(path.stat().st_ino, False) for path in (folder, *(folder / name for name in FILES))}
    assert set(synced) == before | {(folder.parent.stat().st_ino, True)}
