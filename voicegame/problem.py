"""What can go wrong, other than a bug."""

from typing import ClassVar


class Problem(Exception):
    """Something that the user can mend. Its text names the cause and the way out."""


class Fault(Exception):
    """A part has failed in mid-game, and may come back. The turn is void. The part that raised it
    mends it."""

    name: ClassVar[str]
    """In the event log, and in the host's lines `fault_NAME` and `cleared_NAME`."""
    silences_the_host = False
    pauses_the_game = False
    may_be_meant = False
    """If it lasts, the players have probably gone."""

    def __init__(self, advice: str = "") -> None:
        self.advice = advice


class SoundLost(Fault):
    name, silences_the_host = "sound", True


class PhoneLost(Fault):
    name, silences_the_host, may_be_meant = "phone", True, True


class ConversationLost(Fault):
    name, silences_the_host = "conversation", True


class MachineSlept(Fault):
    """The players may have gone meanwhile."""

    name, silences_the_host, pauses_the_game = "sleep", True, True


class MicrophoneMuted(Fault):
    name = "muted"


class FellBehind(Fault):
    name = "behind"


class RecogniserFailed(Fault):
    name = "recogniser"


class VoiceFailed(Fault):
    name, silences_the_host = "voice", True
