"""The one error that reaches a player."""


class Problem(Exception):
    """Something that the user can mend. Its text names the cause and the way out."""
