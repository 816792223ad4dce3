"""What the Prolog reader gives for a clause that it passes over."""

from pips_logic.errors import PuzzleError


class UnreadClause(PuzzleError):
    """A Prolog clause about a puzzle that is passed over. It is reported, and stops nothing."""
