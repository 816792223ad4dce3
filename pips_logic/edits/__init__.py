"""Changed copies of a puzzle, and searches of bounded work to judge them by."""
