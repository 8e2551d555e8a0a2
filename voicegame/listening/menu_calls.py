"""Listens at a menu, for only what is said to it.

In a quiet room, that is every phrase. Amid chat, a phrase is read only if it is louder than the
chat, or short with silence around it. It must then be plain, unless it stands clear of the chat.
"""

from dataclasses import replace

from voicegame.listening.calls import CallWatch, PhraseCutter, is_too_long
from voicegame.listening.chat import Thresholds, core_of, peak_db
from voicegame.listening.ears import Ears
from voicegame.listening.events import Called
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import CERTAINTY, CHAT, CLOCK, PHRASES
from voicegame.listening.segment import Frame, SpeechSegment
from voicegame.listening.transcript import confidence, likeness, text_of
from voicegame.listening.voice_detector import speech_power
from voicegame.listening.voices import Voices
from voicegame.listening.whispering import WhisperWatch

_MUMBLE = "…"


def watch_for_calls(
    ears: Ears,
    question: range,
    expected: Expectation,
    voices: Voices,
    rung_for: SpeechSegment | None,
) -> CallWatch:
    if expected.type is TurnType.WHISPER:
        return WhisperWatch(ears.recogniser, ears.language.vocabulary, expected, voices)
    if expected.type is TurnType.MENU and not rung_for:
        return MenuWatch(ears, question, expected, voices)
    return CallWatch(ears.recogniser, expected, voices, rung_for)


class MenuWatch(CallWatch):
    def __init__(self, ears: Ears, question: range, expected: Expectation, voices: Voices) -> None:
        super().__init__(ears.recogniser, expected, voices)
        self._chat, self._question = ears.chat, question
        self._louder = PhraseCutter(PHRASES.full_stop)
        """To it, only what is louder than the chat is a voice."""
        self._thresholds: Thresholds | None = None
        """From before the phrase that is under way."""
        self._miss: tuple[SpeechSegment, str] | None = None
        """The last reply that was not understood, and its words."""
        self._now = 0

    @property
    def last_words(self) -> str:
        """Empty if what followed has shown them to be a piece of the chat."""
        if not self._miss:
            return ""
        speech, words = self._miss
        since = self._chat.thresholds(self._now, self._has_asked(speech))
        return words if _is_clear(speech, since) else ""

    @property
    def amid_chat(self) -> bool:
        return self._chat.thresholds(self._now, asked=False) is not None

    def began_before(self, moment: float) -> bool:
        """Chat does not keep a player waiting who is to be told that they were not understood."""
        is_due = self._thresholds and self._miss
        return self._louder.began_before(moment) or (not is_due and super().began_before(moment))

    def hear(self, frame: Frame) -> Called | None:
        self._now, chat, before = frame.at, self._thresholds, self._phrases.speech
        self._chat.hear(frame, self._is_over_the_host(frame.at))
        is_louder = chat is not None and speech_power(frame.sound) > 10 ** (chat.cut_db / 10)
        louder = self._louder.hear(replace(frame, voice=frame.voice and is_louder))
        whole = self._phrases.hear(frame)
        if (begun := self._phrases.speech) and not (before or self._louder.speech):
            self._thresholds = self._chat.thresholds(begun.start, self._has_asked(begun))
        if whole and not self.last_words:
            self.last_talk = frame.at  # They may be debating what to choose.
        core = core_of(louder) if chat and louder and peak_db(louder) > chat.cut_db else None
        if core and not is_too_long(core) and (called := self._reply_in(core)):
            return called
        if not whole or is_too_long(
            whole, CHAT.longest_in_a_lull if chat else PHRASES.longest_call
        ):
            return None
        is_read = self._miss and self._miss[0].last_voice > whole.start
        return None if is_read else self._reply_in(whole)

    def _reply_in(self, speech: SpeechSegment) -> Called | None:
        chat, early = self._thresholds, self._is_over_the_host(speech.last_voice)
        clear, asked = _is_clear(speech, chat), self._has_asked(speech)
        # Of chat, only scraps get past the host's echo, and some short call would fit each.
        if chat or (early and speech.voiced < CHAT.scrap):
            call = self._careful_call_in(speech, clear)
        else:
            _, call = self._call_in(speech) or (0, None)
        plain = call and self._expected.is_plain(call)
        if call and not plain and self._chat.may_have_begun(speech.start):
            harmless = self._chat.has_had_a_reply and not self._expected.is_final(call)
            call = call if harmless else None
        if plain:
            self._chat.note_reply(speech)
        elif not (chat or early):
            self._chat.note_try(speech, asked)
        if chat and peak_db(speech) > chat.likely_db:
            self._chat.note_loud(speech)
        if call:
            self._phrases.speech = self._louder.speech = None
            return self._called(speech, speech.start, call)
        if clear and not early:
            mumbled = asked and speech.voiced >= PHRASES.short_word
            self._miss = speech, super().last_words or _MUMBLE * mumbled
            self.last_talk = self._now
        return None

    def _careful_call_in(self, speech: SpeechSegment, clear: bool) -> str | None:
        """Another voice garbles the words, and garbled words can be understood as anything."""
        expected, chat, sound = self._expected, self._thresholds, speech.sound
        words = self._recogniser.read_whole(sound)
        text, certainty = text_of(words), confidence(words)
        self._before, call = (speech, text), expected.call_for(text)
        may_be_echo = self._is_over_the_host(speech.last_voice)
        made_out = certainty >= CERTAINTY.understood or (clear and not may_be_echo)
        if call and made_out and expected.is_plain(call):
            return call
        if call and clear and certainty >= CERTAINTY.sure and expected.is_sure(call):
            return call
        among = [*expected.offered] if chat and peak_db(speech) > chat.likely_db else []
        if not chat:  # A scrap over the host's voice.
            alike = (c for c in expected.calls if likeness(text, c) >= CERTAINTY.loosely_alike)
            among = [*filter(expected.is_plain, alike)]
        choice = among and self._recogniser.choose(sound, among, asked=True, lead=CHAT.lead)
        return choice if choice and (clear or self._chat.is_said_again(choice, speech)) else None

    def _has_asked(self, speech: SpeechSegment) -> bool:
        return bool(self._question) and speech.start < self._question.stop + CHAT.reply_time

    def _is_over_the_host(self, moment: int) -> bool:
        return moment < self._question.stop - CLOCK.blurting


def _is_clear(speech: SpeechSegment, chat: Thresholds | None) -> bool:
    return not chat or peak_db(speech) > chat.clear_db
