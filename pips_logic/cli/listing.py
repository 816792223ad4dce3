"""Solutions printed as they are found, for `pips solve --all`."""

import json
from collections.abc import Iterator

from pips_logic.cli import output
from pips_logic.core.model import Placement, Puzzle
from pips_logic.core.wording import counted


class Listing:
    """Goes once through the solutions, up to a limit, and then knows what they showed."""

    def __init__(self, found: Iterator[Placement], limit: int | None) -> None:
        self._found, self._limit = found, limit
        self.listed = 0
        self.has_more = self.timed_out = False
        self.first = self._next()

    def __iter__(self) -> Iterator[Placement]:
        placement = self.first
        while placement is not None and self.listed != self._limit:
            self.listed += 1
            yield placement
            placement = self._next()
        self.has_more = placement is not None

    @property
    def status(self) -> str:
        if self.listed + self.has_more > 1:
            return "multiple"
        if self.first is None:
            return "undecided" if self.timed_out else "unsolvable"
        return "solved" if self.timed_out else "unique"

    @property
    def was_cut_short(self) -> bool:
        """Whether time ran out before all that was asked for was listed."""
        return self.timed_out and self.listed != self._limit

    def _next(self) -> Placement | None:
        try:
            return next(self._found, None)
        except TimeoutError:
            self.timed_out = True
            return None


def stream_boards(p: Puzzle, listing: Listing) -> None:
    for placement in listing:
        output.say(f"Solution {listing.listed:,}")
        output.print_board(p, placement)
        output.say()
    so_many = counted(listing.listed, "solution")
    if listing.timed_out:
        output.say_wrapped(f"Time ran out after {so_many}. Allow more with --timeout.")
    elif listing.has_more:
        output.say(f"Stopped at {so_many}; there are more.")
    else:
        output.say(f"{so_many} in all.")


def stream_json(p: Puzzle, listing: Listing) -> None:
    """One object on one line, written piece by piece so that no list of solutions is held."""
    opening = {**output.json_heading(p), "placement": listing.first, "placements": []}
    output.say(json.dumps(opening).removesuffix("]}"), end_line=False)
    for placement in listing:
        output.say(", " * (listing.listed > 1) + json.dumps(placement), end_line=False)
    complete = not (listing.has_more or listing.timed_out)
    closing = json.dumps({"status": listing.status, "complete": complete})
    output.say("], " + closing.removeprefix("{"))


def print_solutions(
    p: Puzzle, found: Iterator[Placement], limit: int | None, as_json: bool
) -> tuple[Placement | None, bool]:
    """Return the first solution, and whether time ran out before all that were wanted had come.

    Nothing is printed if there is none. JSON is written piece by piece, so that no list is held.
    """
    first, listed, has_more, timed_out = None, 0, False, False
    try:
        for placement in found:
            if has_more := listed == limit:
                break
            first, listed = first or placement, listed + 1
            if not as_json:
                output.say(f"Solution {listed:,}")
                output.print_board(p, placement)
                output.say()
            elif listed == 1:
                opening = {**output.json_heading(p), "placement": first, "placements": [first]}
                output.say(json.dumps(opening).removesuffix("]}"), end_line=False)
            else:
                output.say(f", {json.dumps(placement)}", end_line=False)
    except TimeoutError:
        timed_out = True
    if first is None:
        return None, timed_out
    so_many = counted(listed, "solution")
    if as_json:
        status = "multiple" if listed > 1 or has_more else "solved" if timed_out else "unique"
        closing = json.dumps({"status": status, "complete": not (has_more or timed_out)})
        output.say("], " + closing.removeprefix("{"))
    elif timed_out:
        output.say_wrapped(f"Time ran out after {so_many}. Allow more with --timeout.")
    else:
        output.say(f"Stopped at {so_many}; there are more." if has_more else f"{so_many} in all.")
    return first, timed_out and listed != limit
