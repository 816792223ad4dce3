"""What `kb import` and `kb fetch` say about the puzzles that they add."""

from collections import Counter
from typing import NoReturn

from pips_logic.cli import output
from pips_logic.core.wording import printable
from pips_logic.facts import Outcome

_STATUSES = ("added", "unchanged", "replaced", "skipped")
# A null level and a superseded version are skipped with nothing wrong.
_EXIT_BY_REASON = {
    "undated": output.BAD_INPUT,
    "wrong": output.NO,
    "unsolvable": output.NO,
    "undecided": output.UNDECIDED,
}


class Report:
    """Names each puzzle that needs a word, counts them all, and knows the exit status."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._tally: Counter[str] = Counter()
        self._exits: set[int] = set()

    def note(self, outcome: Outcome, source: str | None = None) -> None:
        self._tally[outcome.status] += 1
        self._exits.add(_EXIT_BY_REASON.get(outcome.reason, output.YES))
        if self._as_json:
            output.print_json(outcome._asdict() | {"source": source})
        elif outcome.message:
            name = f"{outcome.title} in {printable(source)}" if source else outcome.title
            output.say_wrapped(f"{outcome.status.capitalize()} {name}: {outcome.message}.", "  ")

    def fail(self, source: str, message: str, exit_status: int) -> None:
        """Note a file or a day that gave no puzzles."""
        self._exits.add(exit_status)
        if self._as_json:
            output.print_json({"status": "failed", "message": message, "source": source})
        else:
            output.notice(message)

    def finish(self, failures: str) -> NoReturn:
        counts = ", ".join(f"{self._tally[status]:,} {status}" for status in _STATUSES)
        summary = f"{counts}; {failures}." if failures else f"{counts}."
        (output.notice if self._as_json else output.say)(summary)
        output.finish(self._exits)
