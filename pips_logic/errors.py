"""The one error for bad input."""


class PuzzleError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""
