"""The real download library, against a server on loopback that breaks off."""

import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from types import SimpleNamespace

import pytest
from huggingface_hub import file_download

from voicegame.models import download
from voicegame.models.catalogue import Engine, Entry
from voicegame.models.store import Store
from voicegame.problem import Problem

BLOCK = 1 << 16
FILES = {"voice.onnx.json": b"{}", "voice.onnx": Random(0).randbytes(20 * BLOCK)}
CHECKSUMS = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
VOICE = Entry("voice", Engine.PIPER, 2, "MIT", "voices", CHECKSUMS)


@pytest.fixture
def server(monkeypatch):
    """It sends as many bytes of the large file as the next of its `cuts` says, and hangs up."""
    state = SimpleNamespace(cuts=[], resumes=True, starts=[], asked=[])

    class Cutting(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(name := self.path.rpartition("/")[2])
            wanted = self.headers["Range"] if state.resumes else None
            data, start = FILES[name], int(wanted[6:-1]) if wanted else 0
            if start >= len(data):
                return self.send_error(416)
            self.send_response(206 if wanted else 200)
            if wanted:
                self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
            self.send_header("Content-Length", str(len(data) - start))
            self.end_headers()
            large = name == "voice.onnx"
            state.starts += [start] * large
            return self.wfile.write(
                data[start:][: state.cuts.pop(0) if large and state.cuts else None]
            )

        def log_message(self, *_):
            pass

    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda _: None))
    with ThreadingHTTPServer(("127.0.0.1", 0), Cutting) as listening:
        listening.handle_error = lambda *_: None
        threading.Thread(target=listening.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{listening.server_port}")
        yield state
        listening.shutdown()


@pytest.fixture
def store(no_models):
    return Store(no_models)


def assert_it_arrives(store):
    folder = store.download(VOICE)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == FILES
    assert {path.name for path in store.root.iterdir()} - {".lock"} == {"voice"}


def test_a_download_that_is_cut_three_times_finishes_without_starting_again(server, store):
    server.cuts = [3 * BLOCK, 5 * BLOCK + 100, 4 * BLOCK]
    assert_it_arrives(store)
    assert server.starts == [0, 3 * BLOCK, 8 * BLOCK, 12 * BLOCK]


def test_it_goes_on_for_as_long_as_something_arrives(server, store):
    server.cuts = [BLOCK, 0, 0] * 19
    assert_it_arrives(store)
    assert server.starts.count(0) == 1


def test_after_ctrl_c_the_next_run_goes_on(server, store, monkeypatch):
    write = download._Part.write

    def interrupted(part, block):
        if part.tell() == 7 * BLOCK:
            raise KeyboardInterrupt
        return write(part, block)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(download._Part, "write", interrupted)
        store.download(VOICE)
    assert store.names() == []
    assert_it_arrives(Store(store.root))
    assert server.starts == [0, 7 * BLOCK]
    assert server.asked.count("voice.onnx.json") == 1


def test_when_the_connection_stays_down_the_next_run_goes_on(server, store):
    server.cuts = [16 * BLOCK] + [0] * 99
    with pytest.raises(Problem, match=r"connection failed.*goes on from 1 MB"):
        store.download(VOICE)
    server.cuts, server.starts = [], []
    assert_it_arrives(store)
    assert server.starts == [16 * BLOCK]


def test_a_server_that_ignores_range_sends_it_all_again(server, store):
    server.resumes, server.cuts = False, [3 * BLOCK, 19 * BLOCK, BLOCK]
    assert_it_arrives(store)
    assert server.starts == [0, 0, 0, 0]


def test_one_that_ignores_range_and_always_breaks_off_is_given_up(server, store):
    server.resumes, server.cuts = False, [3 * BLOCK] * 99
    with pytest.raises(Problem, match="server cannot resume"):
        store.download(VOICE)
    assert len(server.starts) == 7


@pytest.mark.parametrize(("blocks", "starts"), [(2, [2 * BLOCK, 0]), (20, [0]), (25, [0])])
def test_a_part_that_a_power_cut_damaged_is_fetched_again(server, store, blocks, starts):
    (store.root / ".voice.parts").mkdir(parents=True)
    (store.root / ".voice.parts" / "voice.onnx").write_bytes(bytes(blocks * BLOCK))
    assert_it_arrives(store)
    assert server.starts == starts


@pytest.mark.parametrize("mirror", ["127.0.0.1", "http://127.0.0.1:port"])
def test_a_mistyped_mirror_is_named(store, monkeypatch, mirror):
    monkeypatch.setenv("HF_ENDPOINT", mirror)
    with pytest.raises(Problem, match="HF_ENDPOINT"):
        store.download(VOICE)


@pytest.mark.parametrize("way", ["download", "add", "convert"])
def test_a_model_is_on_the_disk_before_it_gets_its_name(server, store, tmp_path, monkeypatch, way):
    def write(_source, target, _adapter=None):
        for name, data in FILES.items():
            (target / name).write_bytes(data)

    def sync(descriptor):
        synced.append((os.fstat(descriptor).st_ino, folder.exists()))

    synced, places = [], {"download": "voice", "add": "own-piper-en"}
    folder = store.root / places[way] if way in places else tmp_path / "converted-plain"
    monkeypatch.setattr(os, "fsync", sync)
    if way == "download":
        store.download(VOICE)
    elif way == "add":
        (tmp_path / "mine").mkdir()
        write(None, tmp_path / "mine")
        store.add(tmp_path / "mine", "en")
    else:
        monkeypatch.setattr("voicegame.models.whisper_conversion.convert_in_a_child", write)
        store.converted(tmp_path, None)
    before = {(path.stat().st_ino, False) for path in (folder, *(folder / name for name in FILES))}
    assert set(synced) == before | {(folder.parent.stat().st_ino, True)}
