"""Who may send sound to the game from a phone, and hear it."""

import asyncio
import os
import ssl
import time
from contextlib import asynccontextmanager, suppress
from functools import partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
import numpy as np
from parts import spoken, timeline, voicegame
from speakers import ben_is_to_lie, open_server

from voicegame import folders
from voicegame.audio.remote import HEADER
from voicegame.audio.samples import RATE, pcm16, resample
from voicegame.host.views import Invitation, Said
from voicegame.locales import language
from voicegame.tables import scribe
from voicegame.tables.phones import secure
from workshop.phone import hosted, phone

PACKET = HEADER.pack(0, 0) + bytes(1920)


@asynccontextmanager
async def visitor(phones, scheme="https", origin=None):
    where = phones.invitation
    base = (
        f"https://127.0.0.1:{where.secure_port}" if scheme == "https" else f"http://{where.address}"
    )
    connector = aiohttp.TCPConnector(ssl=False)
    async with aiohttp.ClientSession(
        base, connector=connector, headers={"Origin": origin or base}
    ) as session:
        yield session


async def start(session, code, token=""):
    reply = await session.post("/speaker/start", json={"code": code, "rate": 48000, "token": token})
    return reply.status, (await reply.json()).get("token") if reply.content_type.endswith(
        "json"
    ) else None


async def send(session, token, packet=PACKET, path="/speaker/sound"):
    return (
        await session.post(path, data=packet, headers={"Authorization": f"Bearer {token}"})
    ).status


async def is_answered_on_a_socket(session, token):
    async with session.ws_connect("/speaker/sound") as socket:
        await socket.send_str(token)
        with suppress(ConnectionError):
            await socket.send_bytes(PACKET)
        return (await socket.receive()).type is aiohttp.WSMsgType.BINARY


def test_only_the_admitted_speaker_may_send_or_hear(phones):
    where = phones.invitation
    phones.let_guests_in()
    phones.show(Said("For the table only."))

    async def tries():
        async with visitor(phones) as session:
            assert await start(session, where.code) == (403, None)
            _, token = await start(session, where.speakers_code)
            origin = f"http://{where.address}"
            async with (
                phone(origin, code=where.code) as seat,
                phone(origin, code=where.code, screen=True) as screen,
            ):
                for other in ("", "ü", seat.token, screen.token, token[:-1]):
                    assert await send(session, other) == 403
                    assert not await is_answered_on_a_socket(session, other)
            assert phones.room.mixer.now == 0
            assert where.code not in await (await session.get("/speaker/news")).text()
            assert "table only" not in await (await session.get("/speaker/news")).text()
            assert await send(session, token) == 200 and await is_answered_on_a_socket(
                session, token
            )
        async with (
            visitor(phones, "http") as plain,
            visitor(phones, origin="https://a.test") as foreign,
        ):
            for session in (plain, foreign):
                assert await start(session, where.speakers_code) == (403, None)
                assert await send(session, token) == 403
            led = await plain.get("/speaker", allow_redirects=False)
            assert f"{led.headers['Location']}#{where.speakers_code}" == where.speaker_link

    asyncio.run(tries())


def test_a_new_speaker_shuts_the_old_one_out_for_good(phones):
    async def tries():
        async with visitor(phones) as session:
            _, first = await start(session, code := phones.invitation.speakers_code)
            await start(session, code, first)  # Its reply is lost.
            _, again = await start(session, code, first)
            async with session.ws_connect("/speaker/sound") as socket:
                await socket.send_str(again)
                await socket.send_bytes(PACKET)
                await socket.receive_bytes()
                _, second = await start(session, code)
                await socket.send_bytes(PACKET)
                assert (await socket.receive()).type is aiohttp.WSMsgType.CLOSE
            assert await start(session, code, again) == (409, None)
            assert (await send(session, again), await send(session, second)) == (403, 200)

    asyncio.run(tries())


def test_what_is_no_packet_is_refused(phones):
    async def tries():
        async with visitor(phones) as session:
            _, token = await start(session, phones.invitation.speakers_code)
            no_numbers = (HEADER.pack(bad, 0) + bytes(2) for bad in (np.nan, np.inf))
            for packet in (b"", PACKET[:9], PACKET[:16], PACKET[:-1], *no_numbers):
                assert await send(session, token, packet) == 400
            assert await send(session, token, bytes(400_002)) == 413
            assert (
                await session.post("/speaker/start", json={"code": "1", "rate": 1})
            ).status == 400
            assert await send(session, token, path="/dictation/48000") == 403

    asyncio.run(tries())
    assert phones.room.mixer.now == 0


def test_the_certificate_and_the_number_are_kept_private_and_made_anew_when_unfit():
    def served():
        with open_server() as phones:
            where = phones.invitation
            return ssl.get_server_certificate(("127.0.0.1", where.secure_port)), where.speakers_code

    assert served() == (first := served())
    for path in (folders.certificate(), folders.speakers_number()):
        assert path.stat().st_mode & 0o777 == 0o600
        path.write_bytes(b"\xff damaged")
    assert not {*first} & {*served()}
    kept, long_ago = folders.certificate().read_bytes(), time.time() - 810 * 86400
    os.utime(folders.certificate(), (long_ago, long_ago))
    secure.context(folders.certificate(), ["127.0.0.1"])
    assert folders.certificate().read_bytes() != kept


def test_only_a_writer_may_dictate_and_nobody_else_is_sent_the_words(phones, whisper):
    ben_is_to_lie(phones)
    phones.dictate_to(
        partial(scribe.take_down, whisper["en"], language.load("en").vocabulary, None)
    )
    lie, where = (
        pcm16(resample(0.02 * timeline(0.3, spoken("A small house."), 0.3), RATE, 44100)),
        phones.invitation,
    )

    async def tries():
        joined = (phone(f"http://{where.address}", code=where.code) for _ in range(2))
        async with visitor(phones) as session, next(joined) as ann, next(joined) as ben:
            await asyncio.gather(ann.sit("Ann"), ben.sit("Ben"))
            assert await send(session, ann.token, lie, "/dictation/44100") == 403
            assert await send(session, ben.token, lie * 20, "/dictation/44100") == 413
            assert await send(session, ben.token, lie[1:], "/dictation/44100") == 400
            headers = {"Authorization": f"Bearer {ben.token}"}
            heard = await (await session.post("/dictation/44100", data=lie, headers=headers)).json()
            assert "small house" in heard["text"] and "small house" not in repr(ann.state)

    asyncio.run(tries())


def test_a_service_is_woken_through_the_phone_and_hinders_no_forgetting(
    whisper_base, play, tmp_path
):
    play("quit")
    flags = ["serve", "--input", "phone", "--lang", "en", "--engine", "whisper"]

    async def wakes(game, link):
        port, number = urlsplit(link).port, link.partition("#")[2]
        said, at = timeline(1, spoken("Let's play!"), 1.5), 0
        async with visitor(SimpleNamespace(invitation=Invitation("", "", (), port))) as session:
            _, token = await start(session, number)
            sound = pcm16(resample(said, RATE, 48000))
            while not game.events("menu"):
                piece = sound[2 * at % len(sound) :][:9600]
                assert await send(session, token, HEADER.pack(at, at) + piece) == 200
                at += len(piece) // 2
                await asyncio.sleep(0.1)

    with hosted(tmp_path, *flags) as game:
        link = game.wait_for("phones")["speaker"]
        game.wait_for("waiting")
        assert voicegame("forget", "Ann", "--yes").returncode == 0
        asyncio.run(asyncio.wait_for(wakes(game, link), 100))
    printed = (tmp_path / "printed").read_text()
    assert link.partition("#")[0] in printed and link not in printed
