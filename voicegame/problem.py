"""What can go wrong, other than a bug."""


class Problem(Exception):
    """Something that the user can mend. Its text names the cause and the way out."""


class Fault(Exception):
    """A part has failed in mid-game, and may come back. The turn is void."""

    def __init__(self, name: str, advice: str = "") -> None:
        """The host has the lines `fault_NAME` and `cleared_NAME`."""
        self.name = name
        self.advice = advice
