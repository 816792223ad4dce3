"""The errors for bad input. Each is a `PuzzleError`."""


class PuzzleError(ValueError):
    """Input that cannot be used. The message names the cause and the place."""


class TooLittleKnown(PuzzleError):
    """A goal ran before another had bound what it needs: Prolog's instantiation error."""


class WrongType(PuzzleError, TypeError):
    """A goal was given the wrong kind of term: Prolog's type error."""
