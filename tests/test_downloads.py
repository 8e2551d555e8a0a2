"""A download through cuts, refusals and waits."""

import gzip
import re
import signal
import socket

import pytest
from hub import BLOCK, FILES, VOICE, answer, assert_it_arrives
from parts import voicegame

from voicegame.models import download
from voicegame.models.store import Store
from voicegame.problem import Problem


def test_a_download_that_is_cut_three_times_finishes_without_starting_again(server, store):
    server.cuts = [3 * BLOCK, 5 * BLOCK + 100, 4 * BLOCK]
    assert_it_arrives(store)
    assert server.starts == [0, 3 * BLOCK, 8 * BLOCK, 12 * BLOCK]


def test_it_goes_on_for_as_long_as_something_arrives(server, store):
    server.cuts = [BLOCK, 0, 0] * 19
    assert_it_arrives(store)
    assert server.starts.count(0) == 1


def test_after_ctrl_c_the_next_run_goes_on(server, store, monkeypatch):
    server.cuts = [7 * BLOCK]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(download, "sleep", lambda _: signal.default_int_handler(signal.SIGINT, None))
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
    assert len(server.starts) == 6


@pytest.mark.parametrize(("blocks", "starts"), [(2, [2 * BLOCK, 0]), (20, [0]), (25, [0])])
def test_a_part_that_a_power_cut_damaged_is_fetched_again(server, store, blocks, starts):
    (store.root / ".voice.parts").mkdir(parents=True)
    (store.root / ".voice.parts" / "voice.onnx").write_bytes(bytes(blocks * BLOCK))
    assert_it_arrives(store)
    assert server.starts == starts


@pytest.mark.parametrize("status", [408, 429, 500, 502, 503, 504])
def test_a_passing_fault_is_named_and_tried_again(server, store, pauses, capsys, status):
    server.answers = [answer(status)] * 3
    assert_it_arrives(store)
    assert pauses == [1, 2, 4]
    told = re.findall(rf"answered {status}.*Trying again in (\d) s", capsys.readouterr().err)
    assert told == ["1", "2", "4"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_fault_that_stays_is_given_up_and_what_came_is_kept(server, store, pauses, status):
    server.cuts, server.answers = [16 * BLOCK], [None, *[answer(status)] * 5]
    with pytest.raises(Problem, match=rf"answered {status}.*goes on from 1 MB"):
        store.download(VOICE)
    assert sum(pauses) == 30
    assert_it_arrives(store)
    assert server.starts == [0, 16 * BLOCK]


@pytest.mark.parametrize(
    ("headers", "pause"),
    [
        ({"Retry_After": 20}, 20),
        ({"RateLimit": '"resolvers";r=0;t=45'}, 45),
        ({"RateLimit": '"resolvers";r=2999;t=299'}, 1),
        ({"Retry_After": "Sat, 01 Jan 2000 00:00:00 GMT"}, 1),
        ({"Retry_After": "-5"}, 1),
        ({"Retry_After": "soon"}, 1),
    ],
)
def test_a_short_wait_that_the_server_asks_for_is_kept(server, store, pauses, headers, pause):
    server.answers = [answer(429, **headers)]
    assert_it_arrives(store)
    assert pauses == [pause]


@pytest.mark.parametrize(
    ("headers", "minutes", "waited"),
    [
        ({"RateLimit": '"resolvers";r=0;t=290'}, "5", []),
        ({"Retry_After": 1500}, "25", []),
        ({"Retry_After": "Fri, 01 Jan 2500 00:00:00 GMT"}, r"\d{9}", []),
        ({"Retry_After": 25}, "1", [25, 25]),
    ],
)
def test_a_long_wait_is_named_and_not_sat_out(server, store, pauses, headers, minutes, waited):
    server.answers = [answer(429, **headers)] * 99
    with pytest.raises(Problem, match=f"too many requests; try again in {minutes} min"):
        store.download(VOICE)
    assert pauses == waited


def test_the_command_names_a_429_and_the_way_out(server, no_models):
    server.answers = [answer(429, Retry_After=300)]
    done = voicegame("models", "download", "whisper-base")
    assert done.returncode == 1
    assert re.search("429.*in 5 min.*voicegame models download whisper-base", done.stderr)


def test_a_server_that_hangs_up_without_an_answer_is_asked_again(server, store, pauses):
    server.answers = [lambda request: None]
    assert_it_arrives(store)
    assert pauses == [1]


def test_a_silent_server_is_given_up(store, pauses, monkeypatch):
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.05")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(Problem, match=r"fell silent|timed out"):
            store.download(VOICE)
    assert pauses


def test_with_no_connection_at_all_it_gives_up_soon(store, pauses, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(Problem, match="connection failed"):
            store.download(VOICE)
    assert pauses == [1, 2]


@pytest.mark.parametrize(
    ("instead", "cause"),
    [
        (answer(403), "answered 403"),
        (answer(404), "answered 404"),
        (answer(200, b"<h1>Hotel</h1>", Content_Type="text/html"), "may want a login"),
        (answer(302, Location="voice.onnx"), "redirects in a circle"),
    ],
)
def test_a_refusal_is_not_waited_for_and_spoils_nothing(server, store, pauses, instead, cause):
    server.cuts, server.answers = [16 * BLOCK], [None, *[instead] * 99]
    with pytest.raises(Problem, match=f"{cause}.*goes on from 1 MB"):
        store.download(VOICE)
    assert pauses == [1]


def sending(start, end):
    span = f"bytes {start * BLOCK}-{end * BLOCK - 1}/{20 * BLOCK}"
    return answer(206, FILES["voice.onnx"][start * BLOCK : end * BLOCK], Content_Range=span)


@pytest.mark.parametrize(
    ("instead", "goes_on_from"),
    [
        (answer(302, Location="/voices/resolve/main/en/voice.onnx"), [4 * BLOCK]),
        (sending(4, 9), [9 * BLOCK]),
        (sending(2, 20), []),
        (sending(6, 20), [0]),
        (answer(200, gzip.compress(FILES["voice.onnx"], 0), Content_Encoding="gzip"), []),
    ],
    ids=["redirected", "a part only", "from too early", "from too late", "compressed"],
)
def test_odd_answers_to_a_resumed_download_give_the_right_file(
    server, store, instead, goes_on_from
):
    (store.root / ".voice.parts").mkdir(parents=True)
    (store.root / ".voice.parts" / "voice.onnx").write_bytes(FILES["voice.onnx"][: 4 * BLOCK])
    server.answers = [instead]
    assert_it_arrives(store)
    assert server.starts == goes_on_from


def test_progress_is_shown(server, store, capsys):
    assert_it_arrives(store)
    assert re.search(r"voice\.onnx: 100%.*1\.31M/1\.31M", capsys.readouterr().err)
