"""The numbers that listening is tuned by. Times are in samples, unless they end in _s.

The weights of the decision are fitted, and are in `models/weights.json`. What a trained network or
a published formula fixes stands beside it.
"""

from dataclasses import dataclass

from voicegame.audio.samples import ticks


@dataclass(frozen=True)
class Phrases:
    """How people speak. Tried with `benchmarks.listening.referee` and `benchmarks.talk`."""

    onset: int = ticks(0.064)
    """So much voice begins speech, and so much quiet ends a word. "Yesterday" has less inside."""
    pause: int = ticks(0.19)
    """Quiet after which the words so far are read with care. Detection itself lags a little."""
    noticed: int = ticks(0.25)
    """So long after it began, a voice under the host's has been detected."""
    between_rings: int = ticks(0.28)
    full_stop: int = ticks(0.45)
    """Longer than a comma. It ends a call, and a question that a player puts."""
    lead: int = ticks(0.4)
    """Of the sound before a voice, so much is read with it."""
    syllable: int = ticks(0.16)
    """Less voice is no call, tells no speaker, and does not silence the host."""
    short_word: int = ticks(0.4)
    """So much voice without words is laughter, and less cannot be the waking phrase."""
    long_word: int = ticks(0.8)
    read_at_once: int = ticks(3)
    """A longer answer is read in parts: from pause to pause, or at twice this from word to word."""
    longest_call: int = ticks(4)
    few_words: int = 3
    """A ring has no more, and a question no fewer."""


@dataclass(frozen=True)
class Clock:
    """How long the host waits."""

    end_of_answer_s: float = 0.8
    """One that sounds unfinished gets twice as long."""
    longest_answer_s: float = 15
    race_s: float = 1.5
    """After an answer, while the bell may still be rung."""
    blurting: int = ticks(1.2)
    """How long before a question's end an answer counts at once. An earlier one waits."""
    afterthought: int = ticks(0.7)
    """What begins so soon in a question belongs to the answer before it."""
    laughter: int = ticks(10)
    """It puts the time limit back by no more."""
    doubt: int = ticks(1.2)
    """After a foul in a voice that may be another's, for the answerer to speak up."""
    last_warning: int = ticks(1)
    thinking: int = ticks(4.5)
    """To begin a question of one's own."""
    second_try: int = ticks(3)
    """In a menu, for whoever was not understood."""
    interruption: int = ticks(6)
    debate: int = ticks(15)
    """Other talk puts back an answer's time limit, and a menu's, by no more. A television never
    stops."""


@dataclass(frozen=True)
class Certainty:
    """Chances, and likenesses of spelling, from 0 to 1."""

    negligible: float = 0.002
    hint: float = 0.1
    """What the spotter gives this chance is looked into."""
    understood: float = 0.35
    sure: float = 0.6
    clearly_read: float = 0.7
    """Geometric means of the words' confidences."""
    plain: float = 0.95
    """Of speech. Less may be a breath before the answer, which is still waited for."""
    loosely_alike: float = 0.55
    """Like a phrase that is expected just now."""
    alike: float = 0.7
    as_good_as_the_same: float = 0.85


@dataclass(frozen=True)
class Crowding:
    """The crowd network's chances. Tried with `benchmarks.listening.lively_evening`."""

    plain: float = 0.7
    """Of laughter."""
    rivals: float = 0.6
    together: int = ticks(0.25)
    """Two voices, for so long. A shout in a ringing room has such moments too."""
    ring: float = 0.6
    faint_ring: float = 0.2
    """From here on, the host asks whether someone rang."""
    animal: int = ticks(1.2)
    """After a "ding", it is waited for."""


@dataclass(frozen=True)
class Loudness:
    """Decibels are below full scale, in the band of speech. No real microphone has tuned them."""

    faint_db: float = -45
    too_loud_db: float = -20
    floor_percentile: int = 20
    floor_memory: int = ticks(6)
    """The room's noise is this percentile of the level over so long."""
    stands_out: float = 4
    """A voice has so many times the power of the noise, or of the echo that is left."""
    nearer: float = 9
    """With so many times the power of another, it is much nearer."""
    full_scale: float = 0.98
    clipped_share: float = 0.01
    answers_to_tell: int = 3
    """So many must be too soft or too loud, with one good one between them at most."""


@dataclass(frozen=True)
class Chatting:
    """Talk that goes on at a menu. Tried with `benchmarks.talk.joining --part tune`."""

    syllable: int = ticks(0.256)
    """Levels are means over so long."""
    least: int = ticks(1.2)
    memory: int = ticks(60)
    """So much voice that was not for the host, within so long, is chat."""
    follows: int = ticks(2.5)
    """A player who was not understood waits longer than this before trying again."""
    reply_time: int = ticks(10)
    """For so long after a question, the players count as asked."""
    lull: int = ticks(8)
    unasked_lull: int = ticks(30)
    """So long a silence ends the chat: just after a question, and at other times."""
    hidden: int = 4
    """Under the host's echo little of the chat is heard, so that little counts so many times."""
    scrap: int = ticks(0.5)
    """Less voice than this, over the host's, may be such a piece."""
    longest_in_a_lull: int = ticks(2.5)
    """A longer phrase that is no louder than the chat is not read."""
    first_percentile: int = 30
    trim_db: float = 8.5
    trimmings: int = 3
    """The chat's median is sought from below, each time without the phrases so far above it."""
    cut_db: float = 5
    """What is so far above the median is cut out as a phrase. The loudest of the chat is too."""
    likely_db: float = 7
    again: int = ticks(15)
    """A garbled choice with such a peak counts if it is made twice within so long."""
    clear_db: float = 10.5
    unasked_db: float = 16
    """A peak so far above the median is meant for the host: after a question, and at any time."""
    softer_db: float = 3.5
    loud_kept: int = 4
    """A player's phrase is at most so much softer than the last reply, and so many loud phrases."""
    lead: float = 1.5
    """By so much, a garbled choice's log chance must beat that of every other choice."""
    core_db: float = 6.5
    edge: int = ticks(0.25)
    """What is cut out is read from just before it first comes so near its peak, to just after."""


@dataclass(frozen=True)
class Whispers:
    """A secret amid humming. Tried with `benchmarks.talk.lies --part tune`."""

    pause: int = ticks(1.1)
    """Longer than after an answer, since a lie is invented as it is spoken."""
    longest: int = ticks(9)
    share_of_the_peak: float = 0.01
    """With less power above 2 kHz, a frame is the others' hum."""
    read_at: float = 0.05
    """The RMS to which it is turned up."""


@dataclass(frozen=True)
class Speakers:
    """Fits are cosines between embeddings. Tried with `benchmarks.listening.speakers`."""

    piece: int = ticks(1)
    """About as long as what the encoder was trained on."""
    pieces_kept: int = 60
    known_after: int = ticks(2)
    margin: float = 0.06
    sure_margin: float = 0.25
    """By how much another player's voice must fit better than that of the one who was asked."""
    fits: float = 0.35
    """A voice that fits no better is not surely theirs, nor theirs at all if it is much fainter."""
    stranger: float = 0.05
    too_alike: float = 0.82


@dataclass(frozen=True)
class Readings:
    """When a recogniser reads, and what it may choose. None of it depends on the machine."""

    step: int = ticks(0.8)
    urgent_step: int = ticks(0.096)
    share: float = 0.3
    urgent_share: float = 0.1
    """A longer sound takes longer to read, so this share of it must be new as well."""
    tokens_a_second: int = 7
    published_window_s: int = 6
    """The shortest that a Whisper without our adapter can read."""
    extra_letters: int = 3
    """By so many, what was said may be longer than the phrase that is chosen for it."""
    choice_margin: float = 5
    asked_margin: float = 7.5
    """By how much a phrase's log chance may fall short of the free reading's."""
    least_choice: float = -13
    """A long phrase's log chance. Each token less than four needs a seventh more."""


@dataclass(frozen=True)
class Machines:
    """Seconds to read a second of sound, at which `auto` still takes an engine."""

    whisper_s: float = 0.5
    """Any slower, and the readings of a long answer pile up."""
    parakeet_s: float = 0.45
    """Any slower, and a short answer is not yet read when the next question is due."""
    parakeet_memory: float = 3.5e9
    """In all. A machine sold with 4 GB has it."""


@dataclass(frozen=True)
class Echoes:
    """Tried with `benchmarks.listening.echo`. Fades are what one frame keeps of the last."""

    longest_delay: int = ticks(0.8)
    unseen_delay: int = ticks(0.3)
    """Until an echo has been found, it may come this much later than the device says."""
    tail: int = ticks(0.2)
    """After the host's last sound, a mumble is still more likely its echo."""
    memory: int = ticks(3.072)
    """The delay is sought in so much sound. A filter that fails for so long starts again."""
    frames_a_review: int = 12
    alike: float = 0.45
    """The least correlation between the two sides' rises and falls in loudness."""
    clear_peak: float = 10
    """How many times the typical match the waveforms' best one must be."""
    room_fade: float = 0.6
    """Of a slow room's ringing."""
    late_share: float = 1e-3
    late_fade: float = 0.8
    """Of the ringing that outlasts the filter."""
    energy_fade: float = 0.96
    harmful: float = 1.25
    working: float = 0.3
    working_well: float = 0.01
    """Shares of the microphone's energy that a filter leaves."""
    unknown_leak: float = 10
    """Until it is measured. With more, the beep would hide a quick answer."""
    leak_percentile: int = 90
    host_power: float = 1e-4
    """From here on, the host is clear enough to measure the leak by."""
    muffled: float = 0.05
    """What may be echo is turned down for the recogniser, unless the filter works well."""
    partitions: int = 14
    """Frames of ringing that the filter models: 450 ms."""
    wander: float = 1e-4
    """The share of the path that may change in a frame."""
    delay_gain: float = 0.4
    drift_gain: float = 0.01
    """It settles at a tenth. A drift that kept following each frame would be lost in a pause."""
    largest_lag: float = 0.3
    """Samples in a frame: two clocks 600 ppm apart."""
    little_evidence: float = 50


PHRASES, CLOCK, CERTAINTY, LOUDNESS = Phrases(), Clock(), Certainty(), Loudness()
SPEAKERS, READINGS, MACHINES, ECHOES = Speakers(), Readings(), Machines(), Echoes()
CROWD, CHAT, WHISPERS = Crowding(), Chatting(), Whispers()
