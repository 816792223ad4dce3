"""Which column each symbol of a typed grid is in, however its rows are spaced or separated."""

import re
from collections.abc import Sequence
from itertools import pairwise

GAP_MARKS = "._-"
DELIMITERS = "\t|;,"

Row = dict[int, str]  # The symbol in each column that has one, gap marks included.


def readings(texts: Sequence[str], long_symbols: bool = False) -> list[list[Row]]:
    """The ways in which the rows can be meant, the likeliest first. There may be none.

    A symbol is one character or, with `long_symbols`, any run of letters and digits.
    """
    symbol = r"[^\W_]+|\S" if long_symbols else r"\S"
    texts = [text.replace("[", " ").replace("]", " ") for text in texts]
    for delimiter in DELIMITERS:
        if table := _table(texts, delimiter, symbol):
            return [table]
    spaced = [re.sub(r"[|;,]", " ", text).expandtabs() for text in texts]
    return _spaced([{s.start(): s[0] for s in re.finditer(symbol, text)} for text in spaced])


def _table(texts: Sequence[str], delimiter: str, symbol: str) -> list[Row] | None:
    """Rows from a spreadsheet or a Markdown table, in which an empty field is a gap."""
    if not any(delimiter in text for text in texts):
        return None
    table = [
        {column: field.strip() for column, field in enumerate(text.split(delimiter))}
        for text in texts
    ]
    table = [{column: field for column, field in row.items() if field} for row in table]
    if not all(re.fullmatch(symbol, field) for row in table for field in row.values()):
        return None
    return _from_left_edge(table, pitch=1)


def _spaced(rows: list[Row]) -> list[list[Row]]:
    """Read symbols, given by their offsets in the line, in their order or where they stand."""
    in_order = [dict(enumerate(row.values())) for row in rows]
    pitch = min((b - a for row in rows for a, b in pairwise(row)), default=1)
    longest = max((len(symbol) for row in rows for symbol in row.values()), default=1)
    as_aligned = _from_left_edge(rows, pitch) if longest == 1 or pitch > longest else None
    if as_aligned == in_order:
        return [in_order]

    marks_gaps = any(symbol in GAP_MARKS for row in rows for symbol in row.values())
    same_lengths = len({len(row) for row in rows if row}) == 1
    if as_aligned is None:
        evenly_spaced = len({min(row) for row in rows if row}) == 1 and all(
            b - a <= len(row[a]) + 1 for row in rows for a, b in pairwise(row)
        )
        return [in_order] if same_lengths or evenly_spaced else []
    if same_lengths:
        return [in_order] if marks_gaps else [as_aligned, in_order]
    # Someone who marks gaps may have typed a space for one, or may have let a row slip sideways.
    is_rectangle = len({max(row) for row in as_aligned if row}) == 1
    return [as_aligned] if is_rectangle or not marks_gaps else []


def _from_left_edge(rows: list[Row], pitch: int) -> list[Row] | None:
    """The rows without their common margin, if every symbol stands on a multiple of `pitch`."""
    margin = min((offset for row in rows for offset in row), default=0)
    if any((offset - margin) % pitch for row in rows for offset in row):
        return None
    return [{(offset - margin) // pitch: symbol for offset, symbol in row.items()} for row in rows]
