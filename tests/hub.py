"""A model hub on loopback that has every fault. Pauses are counted, not made."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from types import SimpleNamespace

import pytest

from voicegame.models import download
from voicegame.models.catalogue import Engine, Entry
from voicegame.models.store import Store

BLOCK = 1 << 16
COMMIT = "0" * 40
FILES = {"voice.onnx.json": b"{}", "voice.onnx": Random(0).randbytes(20 * BLOCK)}
CHANGED = FILES | {"voice.onnx": b"another voice"}
CHECKSUMS = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
VOICE = Entry("voice", Engine.PIPER, 2, "MIT", f"voices/resolve/{COMMIT}/en", CHECKSUMS)


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(download, "sleep", (made := []).append)
    return made


@pytest.fixture
def server(monkeypatch, pauses):
    """Asked for a model's weights, it gives the next of its `answers`. When they are used up, it
    sends as many bytes as the next of its `cuts` says, and hangs up."""
    state = SimpleNamespace(cuts=[], answers=[], resumes=True, starts=[], asked=[])
    state.revisions = {COMMIT: FILES, "main": FILES}

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            *_, revision, _, name = self.path.split("/")
            state.asked.append(name)
            large = name != "voice.onnx.json"
            if large and state.answers and (instead := state.answers.pop(0)):
                return instead(self)
            if revision not in state.revisions:
                return self.send_error(404)
            wanted = self.headers["Range"] if state.resumes else None
            data, start = state.revisions[revision][name], int(wanted[6:-1]) if wanted else 0
            if start >= len(data):
                return self.send_error(416)
            self.send_response(206 if wanted else 200)
            if wanted:
                self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
            self.send_header("Content-Length", str(len(data) - start))
            self.end_headers()
            state.starts += [start] * large
            return self.wfile.write(
                data[start:][: state.cuts.pop(0) if large and state.cuts else None]
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as listening:
        listening.handle_error = lambda *_: None
        threading.Thread(target=listening.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{listening.server_port}"
        monkeypatch.setenv("HF_ENDPOINT", state.url)
        yield state
        listening.shutdown()


def answer(status, body=b"", **headers):
    def give(request):
        request.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(body)

    return give


@pytest.fixture
def store(no_models):
    return Store(no_models)


def assert_it_arrives(store):
    folder = store.download(VOICE)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == FILES
    assert {path.name for path in store.root.iterdir()} - {".lock"} == {"voice"}
