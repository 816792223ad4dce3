"""The table of techniques, and the driver that applies them until none has anything to add.

To add a technique, write a function in `growing.py` or `spaces.py`, and list it here. Both the
solver and the explanations then use it.
"""

from collections.abc import Callable, Iterator, Mapping

from pips_logic.fillomino import growing, spaces
from pips_logic.fillomino.state import DEAD_END, FILL, Finding, GridState

Technique = Callable[[GridState], Iterator[Finding]]

# Cheapest first, for a person.
TECHNIQUES: dict[str, Technique] = {
    "finished group": growing.finished_group,
    "one way out": growing.one_way_out,
    "no room": spaces.no_room,
    "too big": growing.too_big,
    "needed cell": growing.needed_cell,
    "out of reach": spaces.out_of_reach,
    "one number left": spaces.one_number_left,
    "closed pocket": spaces.closed_pocket,
    "overcrowded": growing.overcrowded,  # It only ever finds a dead end.
    "must join": growing.must_join,
}

# "Out of reach" finds all that "no room" does, and is only harder to see.
_FOR_SEARCH = {name: find for name, find in TECHNIQUES.items() if name != "no room"}


def deductions(
    state: GridState, techniques: Mapping[str, Technique] = TECHNIQUES, *, in_order: bool = True
) -> Iterator[tuple[str, Finding]]:
    """Apply each finding and then yield it with its technique's name. A dead end is the last.

    After any progress the cheapest technique goes next: at once if a cell was filled and the work
    is to be `in_order`, and otherwise when the current one has been all over the board.
    """
    progress = True
    while progress:
        state.deadline.check()
        progress = False
        for name, find in techniques.items():
            for finding in find(state):
                finding.apply(state)
                yield name, finding
                if finding.effect is DEAD_END:
                    return
                progress = True
                if in_order and finding.effect is FILL:
                    break
            if progress:
                break
    state.changed = 0


def settle(state: GridState) -> Finding | None:
    """Deduce all that can be deduced. The result is the dead end, if there is one."""
    for _, finding in deductions(state, _FOR_SEARCH, in_order=False):
        if finding.effect is DEAD_END:
            return finding
    return None
