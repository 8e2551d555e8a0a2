"""A phone's microphone and loudspeaker, in a real browser."""

from contextlib import suppress

import numpy as np
import pytest
from browser import button, press
from playwright.sync_api import expect
from speakers import ben_is_to_lie, open_server

from voicegame.audio.samples import VOICE_RATE
from voicegame.host.views import Waiting
from voicegame.locales import language
from voicegame.problem import PhoneLost
from workshop import speaker_page

WORDS = language.load("en").phone
LOUDEST = """(() => {
  const connect = AudioWorkletNode.prototype.connect;
  AudioWorkletNode.prototype.connect = function (to) {
    const analyser = connect.call(this, this.context.createAnalyser());
    window.loudest = () => {
      const sound = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(sound);
      return Math.max(...sound);
    };
    return connect.call(this, to);
  };
  navigator.wakeLock.request = async () => { window.awake = true; return { release() {} }; };
})()"""


@pytest.mark.parametrize(("rate", "sockets"), [(48_000, True), (44_100, False)])
def test_the_page_hears_and_plays_also_without_a_websocket(phones, pages, rate, sockets):
    scripts = [LOUDEST, speaker_page.AT_THE_RATE.format(rate=rate)]
    scripts += [] if sockets else [speaker_page.NO_WEBSOCKET]
    page = pages.open(
        phones.invitation.speaker_link, before=lambda p: [*map(p.add_init_script, scripts)]
    )
    expect(button(page, "Start")).to_be_visible()
    assert phones.room.mixer.now == 0 and "#" not in page.url
    press(page, "Start")
    page.wait_for_function("() => document.getElementById('level')?.value > -20 && window.awake")
    for _ in range(1500):
        with suppress(PhoneLost):
            if np.abs(phones.room.read().heard).max(initial=0) > 0.1:
                break
    else:
        pytest.fail("The microphone's beep has not arrived.")
    for _ in range(100):  # On a busy machine, the page may begin anew and lose what was playing.
        phones.room.mixer.play(np.full(VOICE_RATE // 2, 0.1, "f"))
        page.wait_for_timeout(200)
        if page.evaluate("loudest()") > 0.05:
            break
    else:
        pytest.fail("The host's sound has not been played.")
    assert (
        any(r.request.method == "POST" and r.url.endswith("/sound") for r in page.responses)
        or sockets
    )


def test_the_page_says_what_is_wrong(pages):
    with open_server() as phones:
        link, _, number = phones.invitation.speaker_link.partition("#")
        page = pages.open(f"{link}#1")
        status = page.get_by_role("status")
        press(page, "Start")
        expect(status).to_have_text(WORDS["wrong_code"])
        page.get_by_role("textbox").fill(number)
        press(page, "Go in", "Start")
        phones.show(Waiting())
        expect(status).to_have_text("Say “let's play”.")
        pages.audit(page, "speaker")
        other = pages.open(f"{link}#{number}")
        press(other, "Start")
        expect(status).to_have_text(WORDS["speaker_replaced"])
        expect(other.get_by_role("status")).to_have_text("Say “let's play”.")
    expect(other.get_by_role("status")).to_have_text(WORDS["speaker_lost"])


def test_a_player_says_their_lie_into_their_own_phone(phones, pages):
    def scribe(sound):
        recordings.append(sound)
        return "A purple walrus", np.zeros(100, "f")

    recordings = []
    ben_is_to_lie(phones)
    phones.dictate_to(scribe)
    page = pages.open(phones.invitation.link)
    press(page, "Ben")
    page.get_by_role("link", name="Say your lies instead").press("Enter")
    press(page, "Say it instead")
    expect(button(page, "Done")).to_be_visible()
    page.wait_for_timeout(1200)
    press(page, "Done")
    expect(page.get_by_role("textbox")).to_have_value("A purple walrus")
    assert page.url.startswith("https") and "#" not in page.url and len(recordings[0])
    pages.audit(page, "dictation")
    press(page, "Hand it in")
    while not (moves := phones.take_moves()):
        page.wait_for_timeout(20)
    assert [move.text for move in moves] == ["A purple walrus"]
