"""The table of techniques, and the driver that applies them until none has anything to add.

To add a technique, write a function in `growing.py` or `spaces.py`, and list it here. Both the
solver and the explanations then use it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from pips_logic.fillomino import growing, spaces
from pips_logic.fillomino.bits import Bits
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
    state: GridState, techniques: Mapping[str, Technique] = TECHNIQUES, *, in_order: bool = False
) -> Iterator[Finding]:
    """Apply each finding and then yield it. A dead end is the last.

    After any progress the cheapest technique goes next: at once if a cell was filled and the work
    is to be `in_order`, and otherwise when the current one has been all over the board.
    """
    progress = True
    while progress:
        state.deadline.check()
        progress = False
        for name, find in techniques.items():
            for finding in find(state):
                finding.technique, finding.blank = name, state.blank
                finding.apply(state)
                yield finding
                if finding.effect == DEAD_END:
                    return
                progress = True
                if in_order and finding.effect == FILL:
                    break
            if progress:
                break
    state.changed = 0


def settle(state: GridState) -> Finding | None:
    """Deduce all that can be deduced. The result is the dead end, if there is one."""
    return next((f for f in deductions(state, _FOR_SEARCH) if f.effect == DEAD_END), None)


def supporting(
    log: Sequence[Finding], is_goal: Callable[[Finding], object], state: GridState
) -> list[Finding]:
    """Return the goals in `log` and the findings that they rest on. The log ends at `state`."""
    crossings: defaultdict[int, Bits] = defaultdict(int)
    looked_at = 0
    kept = []
    for finding in reversed(log):
        needed = looked_at if finding.effect == FILL else crossings[finding.number]
        if is_goal(finding) or finding.cells & needed:
            kept.append(finding)
            for ground in _grounds(finding):
                crossings[ground.number] |= ground.evidence & (ground.blank | ground.cells)
                for rival in ground.rivals:
                    crossings[rival] |= ground.subject
                numbers = state.holding if ground.rivals else [ground.number]
                looked_at |= state.with_groups(ground.evidence, numbers)
    return kept[::-1]


def _grounds(finding: Finding) -> list[Finding]:
    """Return the finding itself or, for a trial, everything inside it."""
    return [ground for inner in finding.what_if for ground in _grounds(inner)] or [finding]
