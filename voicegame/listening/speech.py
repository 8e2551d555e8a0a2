"""One utterance while it is spoken: it gathers the evidence, and has it judged."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from voicegame.audio.samples import Samples, silence
from voicegame.listening.decision import Decision
from voicegame.listening.ears import Ears
from voicegame.listening.evidence import Evidence, Heard, Stage
from voicegame.listening.parameters import CERTAINTY, LOUDNESS, PHRASES
from voicegame.listening.recogniser import Rereading, as_a_fault
from voicegame.listening.segment import Frame, SpeechSegment, sound_of
from voicegame.listening.transcript import Transcript, confidence, text_of
from voicegame.listening.voice_detector import FRAME, speech_power
from voicegame.rules.words import split


class Content(Enum):
    WORDS = auto()
    MUMBLE = auto()
    """Speech that was not made out."""
    FILLER = auto()
    NOISE = auto()
    """Laughter too."""


@dataclass(frozen=True)
class Reading:
    """Of all the words so far."""

    words: Transcript
    last_voice: int
    evidence: Evidence
    decision: Decision
    content: Content

    @property
    def text(self) -> str:
        return text_of(self.words)


class Speech:
    def __init__(self, segment: SpeechSegment, ears: Ears) -> None:
        self.segment = segment
        self.readings: list[Reading] = []
        """Those that were made at a pause, and count as the answer."""
        self._ears = ears
        self._transcription = ears.recogniser.transcribe()
        self._rereading: Rereading | None = None
        self._spotted = Heard()
        self._suspicious = False
        self._powers: list[float] = []
        self._fed = 0
        for frame in segment.frames:
            if frame.at > segment.start:
                self._note(frame)

    def add(self, frame: Frame) -> None:
        """After a pause, the answer does not go on in a much fainter voice."""
        self._note(frame)
        faint = self.settled and LOUDNESS.nearer * self._powers[-1] < max(self._powers)
        self.segment.add(replace(frame, voice=False) if faint else frame)
        if self.segment.last_voice == frame.at:
            self._rereading = None

    @property
    def settled(self) -> bool:
        return bool(self.readings) and self.readings[-1].last_voice == self.segment.last_voice

    def is_closed(self, now: int) -> bool:
        """After a long pause or a long stretch, what follows is read by itself."""
        segment = self.segment
        long = segment.last_voice - segment.start >= PHRASES.read_at_once
        return self.settled and (long or now - segment.last_voice > PHRASES.long_word)

    @property
    def newest_phrase(self) -> list[Frame]:
        """What has been said since the last pause that was read."""
        return self.segment.spoken(self.readings[-1].last_voice if self.readings else 0)

    def unread(self) -> Reading:
        """A word has ended. If the phrase ends with it, the reader will have begun."""
        self._reread()
        return self._judged(self._evidence(Stage.UNREAD), ())

    def glance(self, urgent: bool) -> Reading | None:
        words = self._transcription.feed(self._news(), urgent or self._suspicious)
        return None if words is None else self._judged(self._evidence(Stage.GLANCE, words), words)

    def settle(self) -> Reading:
        """The last word, when the sound so far ends in a pause."""
        rereading, witness = self._reread(), self._ears.witness
        first = self._transcription.settle(self._news())
        evidence = self._evidence(Stage.PAUSE, first)
        if not rereading:
            return self._judged(evidence, first)
        with as_a_fault():
            words, spotting = rereading.result()
        evidence = replace(evidence, head=witness.heard(spotting), reader=witness.read(words))
        return self._judged(evidence, words, first)

    def look_back(self) -> Reading:
        """In a ringing room the spotter may make up its mind after the pause has been read."""
        if (last := self.readings[-1]).evidence.spotter.foul < self._spotted.foul:
            spotter = replace(self._spotted, speech=last.evidence.spotter.speech)
            self.readings[-1] = self._judged(replace(last.evidence, spotter=spotter), last.words)
        return self.readings[-1]

    def drowned_out(self) -> SpeechSegment | None:
        """The speech of a much nearer voice, if one has just begun over a television, say."""
        swell = (PHRASES.syllable + PHRASES.onset) // FRAME + 1
        earlier, frames = self._powers[:-swell], self.segment.frames[-swell:]
        if len(earlier) * FRAME < PHRASES.short_word + PHRASES.syllable or not frames[-1].voice:
            return None
        nearer = self._powers[-1] >= LOUDNESS.nearer * max(earlier)
        return SpeechSegment(frames, frames[-1].at - PHRASES.onset - FRAME) if nearer else None

    def _reread(self) -> Rereading | None:
        if (reader := self._ears.recogniser.reader) and not self._rereading:
            self._rereading = reader.begin(self.segment.sound, self._ears.witness.sought)
        return self._rereading

    def _evidence(self, stage: Stage, words: Transcript = ()) -> Evidence:
        frames = self.segment.frames
        voiced = [frame for frame in frames if frame.voice] or frames
        clearest = sorted(frame.spotting.speech for frame in frames)[-PHRASES.syllable // FRAME :]
        return Evidence(
            stage,
            brief=self.segment.voiced < PHRASES.long_word,
            detected=sum(frame.detected for frame in voiced) / len(voiced),
            spotter=replace(self._spotted, speech=sum(clearest) / len(clearest)),
            recogniser=self._ears.witness.read(words),
        )

    def _judged(self, evidence: Evidence, *transcripts: Transcript) -> Reading:
        decision, vocabulary = (
            self._ears.decide(self.segment, evidence),
            self._ears.language.vocabulary,
        )

        def worth(words: Transcript) -> tuple[bool, bool, bool]:
            """For the host. Of equals it gets the first, which is the strong reader's."""
            text = text_of(words)
            borne_out = bool(vocabulary.slip(text)) == decision.is_foul
            sure = confidence(words) >= CERTAINTY.sure
            return bool(text), borne_out, sure or bool(vocabulary.meaning(text))

        words = max(map(self._ears.witness.as_meant, transcripts), key=worth)
        content = self._content(words) if decision.is_speech else Content.NOISE
        return Reading(words, self.segment.last_voice, evidence, decision, content)

    def _content(self, words: Transcript) -> Content:
        language, text = self._ears.language, text_of(words)
        written, sure = split(text), confidence(words) >= CERTAINTY.sure
        laughs = sum(word in language.speech.laughter for word in written)
        # A recogniser that is unsure misspells a syllable of a laugh here and there.
        if 2 * laughs > len(written) and (laughs == len(written) or not sure):
            return Content.NOISE
        read = bool(set(written) - set(language.speech.phantoms))
        if read and (language.vocabulary.meaning(text) or language.vocabulary.is_hum(text)):
            return Content.WORDS
        return Content.FILLER if read and sure else Content.MUMBLE

    def _note(self, frame: Frame) -> None:
        """The recogniser should look once a suspicious spotter has made up its mind, and its odds
        have stopped doubling. A reading that began sooner would keep the bell waiting."""
        heard, before = self._ears.witness.heard(frame.spotting), self._spotted
        rising = heard.foul * (1 - before.foul) > 2 * before.foul * (1 - heard.foul)
        self._suspicious = heard.foul > CERTAINTY.hint and not rising
        self._spotted = max(before, heard, key=lambda each: each.foul)
        self._powers.append(speech_power(frame.sound))

    def _news(self) -> Samples:
        news, self._fed = self.segment.frames[self._fed :], len(self.segment.frames)
        return sound_of(news) if news else silence(0)
