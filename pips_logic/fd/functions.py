"""Functions on small numbers, applied to a whole domain at once."""

from collections.abc import Callable, Sequence

from pips_logic.fd.domains import remembered


class Function:
    """A function on 0, 1, 2 and so on, given by its values."""

    def __init__(self, values: Sequence[int]) -> None:
        self.values = values
        self.image = following(list(enumerate(values)))
        self.preimage = following([(value, argument) for argument, value in enumerate(values)])


def following(arrows: list[tuple[int, int]]) -> Callable[[int], int]:
    """From a mask to the mask of where its arrows lead, by a table for each of its bytes."""
    tables = [[0] for _ in range(max(arrows)[0] // 8 + 1)]
    for bit in range(8 * len(tables)):
        ends = sum(1 << end for start, end in arrows if start == bit)
        tables[bit // 8] += [others | ends for others in tables[bit // 8]]

    @remembered
    def follow(mask: int) -> int:
        ends = 0
        for table in tables:
            ends |= table[mask & 255]
            mask >>= 8
        return ends

    return follow
