"""What the port for Home Assistant refuses. The host here is one turn, which must be unharmed."""

import asyncio
import json
import socket
from contextlib import ExitStack, contextmanager, suppress

import pytest
from parts import voicegame
from wyoming.audio import AudioStop
from wyoming.info import Describe, Info

from voicegame.audio.samples import RATE, silence
from voicegame.host.table import PlayersLeft
from voicegame.listening.listener import Listener
from voicegame.listening.recogniser import NoRecogniser
from voicegame.locales import language
from voicegame.problem import ConversationLost, FellBehind
from voicegame.speaking import sounds
from voicegame.tables.assistant import conversation, protocol
from voicegame.tables.assistant.server import Door, serving
from voicegame.tables.assistant.turn_taking import Hearings, TurnTaking
from voicegame.tables.microphone import Microphone
from workshop.wyoming_speaker import Speaker


def line(**header):
    return json.dumps(header).encode() + b"\n"


def chunk(rate=RATE, size=320):
    form = {"rate": rate, "width": 2, "channels": 1}
    return line(type="audio-chunk", data=form, payload_length=size) + bytes(size)


HEAR = line(type="transcribe")
BAD = {
    "not JSON": b"GET / HTTP/1.1\r\n\r\n",
    "not UTF-8": b"\xff\xfe\xfd\n",
    "a list": b"[1]\n",
    "deeply nested": b"[" * 10_000 + b"\n",
    "no type": line(data={}),
    "a type that is no text": line(type=1),
    "data that is no object": line(type="transcript", data=[1]),
    "a length that is no number": line(type="describe", data_length="9"),
    "a length that is no integer": line(type="describe", payload_length=1.5) + b"123",
    "no text": line(type="synthesize", data={"text": None}),
    "a context that is no object": line(type="transcript", data={"text": "a", "context": 1}),
    "huge data": line(type="describe", data_length=10**12),
    "a huge payload": HEAR + line(type="audio-chunk", payload_length=10**9),
    "an endless line": b"a" * 100_000,
    "endless events": line(type="unknown") * 1000,
    "endless text": line(type="synthesize-start")
    + line(type="synthesize-chunk", data={"text": "a"}) * 1000,
    "endless empty sound": HEAR + chunk(size=0) * 1000,
    "another rate": HEAR + chunk(rate=1),
    "half a sample": HEAR + chunk(size=3),
}


@contextmanager
def served(*allow):
    with serving(Door.of("tcp://127.0.0.1:0", allow), lambda *_: sounds.point(), "en") as server:
        yield server


@pytest.fixture
def server():
    with served() as opened:
        yield opened


def answer_to(server, data, source="127.0.0.1"):
    with socket.create_connection(("127.0.0.1", server.port), 30, (source, 0)) as connection:
        connection.sendall(data)
        return json.loads(connection.makefile("rb").readline())["type"]


def a_table_that_has_been_asked(server):
    """Gives its speaker, its conversation, and the host's wait for the microphone."""
    speaker = Speaker(server.port)
    asyncio.run(speaker.handle("let's play"))
    talk = server.board.arrivals.get(timeout=30)
    waiting = server.run(talk.listen())
    server.run(asyncio.sleep(0)).result()
    return speaker, talk, waiting


def open_microphone(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), 30)
    connection.sendall(HEAR + data)
    return connection


def test_it_describes_all_three_stages_in_both_languages(server):
    async def describe():
        async with Speaker(server.port).client() as client:
            await client.write_event(Describe().event())
            return Info.from_event(await client.read_event())

    info = asyncio.run(describe())
    (asr,), (handle,), (tts,) = info.asr, info.handle, info.tts
    assert [each[0].languages for each in (asr.models, handle.models, tts.voices)] == [
        ["de", "en"]
    ] * 3
    assert tts.supports_synthesize_streaming and not asr.requires_external_vad


def test_a_bad_event_is_refused_and_the_table_is_heard_as_before(server, monkeypatch, caplog):
    monkeypatch.setattr(protocol, "_FOR_AN_EVENT_S", 100)  # No refusal here waits for it.
    monkeypatch.setattr(conversation, "TO_COME_BACK_S", 100)
    _, talk, waiting = a_table_that_has_been_asked(server)
    assert {name: answer_to(server, data) for name, data in BAD.items()} == dict.fromkeys(
        BAD, "error"
    )
    assert not waiting.done()
    with open_microphone(server, chunk(size=1024)):
        waiting.result(30)
        assert len(server.run(talk.read(512)).result(30)) == 512
    assert not caplog.records


@pytest.mark.parametrize("data", [b"", b'{"type":', line(type="describe", payload_length=9)])
def test_an_event_that_never_ends_is_refused(server, monkeypatch, data):
    monkeypatch.setattr(protocol, "_FOR_AN_EVENT_S", 0.05)
    assert answer_to(server, data) == "error"


def test_a_microphone_that_never_ends_is_refused(server, monkeypatch):
    monkeypatch.setattr(protocol, "_LONGEST_HEARING_S", 0.05)
    a_table_that_has_been_asked(server)
    assert answer_to(server, HEAR + chunk()) == "error"


def test_only_allowed_addresses_are_served():
    with served("127.0.0.2", "127.0.1.0/24") as server:
        answers = [
            answer_to(server, line(type="describe"), f"127.0.{ip}")
            for ip in ("0.2", "1.7", "0.1", "0.3")
        ]
    assert answers == ["info", "info", "error", "error"]


def test_idle_connections_crowd_out_only_each_other(server, monkeypatch):
    monkeypatch.setattr(protocol, "_FOR_AN_EVENT_S", 100)
    _, talk, waiting = a_table_that_has_been_asked(server)
    with open_microphone(server, chunk()) as microphone, ExitStack() as stack:
        waiting.result(30)
        idle = [stack.enter_context(open_microphone(server, b"")) for _ in range(70)]
        assert answer_to(server, line(type="describe")) == "info"
        with suppress(ConnectionResetError):
            assert idle[0].recv(1) == b""
        microphone.sendall(chunk(size=1024))
        assert len(server.run(talk.read(512)).result(30)) == 512


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--wyoming", "tcp://0.0.0.0:10500"], "--allow"),
        (["--wyoming", "10500"], "tcp://127.0.0.1:10500"),
        (["--wyoming", "tcp://127.0.0.1:99999"], "tcp://127.0.0.1:10500"),
        (["--wyoming", "tcp://127.0.0.1:0", "--allow", "homeassistant.local"], "192.168.1.20"),
        (["--allow", "127.0.0.1"], "--wyoming"),
    ],
)
def test_wrong_flags_name_the_way_out(flags, advice):
    done = voicegame("serve", *flags)
    assert done.returncode == 2 and advice in done.stderr


def test_a_microphone_that_breaks_off_voids_the_turn_until_the_table_is_back(server):
    speaker, talk, waiting = a_table_that_has_been_asked(server)
    with open_microphone(server, chunk()):
        waiting.result(30)
    with pytest.raises(ConversationLost):
        server.run(talk.read(512)).result(30)

    async def comes_back():
        return await speaker.handle(await speaker.hear(silence(0)))

    assert asyncio.run(comes_back()).continue_conversation
    assert server.run(talk.regain()).result(30)


def test_a_microphone_that_is_stopped_is_no_break(server):
    _, talk, waiting = a_table_that_has_been_asked(server)
    with open_microphone(server, chunk() + line(type=AudioStop().event().type)):
        waiting.result(30)
        assert server.run(talk.read(512)).result(30) is None


def test_a_table_that_does_not_come_back_has_left(server, monkeypatch):
    monkeypatch.setattr(conversation, "TO_COME_BACK_S", 0)
    _, talk, waiting = a_table_that_has_been_asked(server)
    with pytest.raises(ConversationLost):
        waiting.result(30)
    with pytest.raises(PlayersLeft):
        server.run(talk.regain()).result(30)
    room, listener = Hearings(server, talk), Listener(NoRecogniser(), language.load("en"))
    with pytest.raises(PlayersLeft):  # Also while another part is being mended.
        TurnTaking(room, Microphone(room, listener, print)).mend(FellBehind())
