"""Puzzles on one line: puzz.link links, which are read and never fetched, and Tatham's game IDs."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from pips_logic.errors import PuzzleError
from pips_logic.fillomino.model import BLANK, Grid, as_grid
from pips_logic.grid import cell_name
from pips_logic.limits import MAX_SIDE
from pips_logic.wording import counted, quoted

_ADDRESS = re.compile(r"[a-z]+://|(www\.)?[a-z0-9.-]+\.(link|jp|io|uk|com|net|org)/", re.I)
_BARE_PUZZLINK = re.compile(r"fillomino(_edit)?/", re.I)
_TATHAM = re.compile(r"(\d+)(?:[x×](\d+))?([:#])(\S*)", re.I)
_PUZZLINK_CELL = re.compile(r"([g-z])|([0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})")
_LONGEST = 100_000  # Ample for any grid within the limits.


def is_link(text: str) -> bool:
    """Whether `text` is meant as a link or a game ID, readable or not."""
    text = _unwrapped(text[:_LONGEST])
    return bool(_ADDRESS.match(text) or _BARE_PUZZLINK.match(text) or _is_game_id(text))


def parse_link(text: str) -> Grid:
    if len(text) > _LONGEST:
        raise PuzzleError(f"the link is too long: a grid must fit within {MAX_SIDE} by {MAX_SIDE}")
    text = unquote(_unwrapped(text))
    if _is_game_id(text):
        return _parse_tatham(text)
    if _BARE_PUZZLINK.match(text):
        return _parse_puzzlink(text)
    if page := re.search(r"/(\w+)\.html#(\d.*)", text):
        if page[1] != "filling":
            raise PuzzleError(f"the link is to the game {quoted(page[1])}; Fillomino is 'filling'")
        return _parse_tatham(page[2])
    if query := re.search(r"\?(?:url=)?(\w+/[^#&]*)", text):
        return _parse_puzzlink(query[1])
    raise PuzzleError(
        f"the link {quoted(text)} does not spell out a puzzle, and links are never fetched; "
        "give one like https://puzz.link/p?fillomino/3/2/1j2, or type the rows"
    )


def _unwrapped(text: str) -> str:
    """The link without what mail, chat and spreadsheets put round it."""
    return text.strip().strip("<>\"'“”‘’`,; \t")


def _is_game_id(text: str) -> bool:
    found = _TATHAM.fullmatch(text)
    return bool(found and (found[2] or found[4]))


def _parse_puzzlink(query: str) -> Grid:
    kind, *parts = query.split("/")
    if kind.lower().removesuffix("_edit") != "fillomino":
        raise PuzzleError(f"the link is to a {quoted(kind)} puzzle, not to a Fillomino")
    if parts and parts[0] and not parts[0].isdecimal():
        raise PuzzleError(
            f"the link is to the variant {quoted(f'/{parts[0]}/')}, which is not supported"
        )
    if len(parts) < 3 or not (parts[0] and parts[1].isdecimal()):
        raise PuzzleError("the link is cut short: it needs fillomino/COLUMNS/ROWS/CELLS")
    columns, rows = _size(*parts[:2])
    cells, borders = _puzzlink_cells(parts[2], rows, columns)
    if borders.strip("0"):
        raise PuzzleError(
            f"the link goes on after its last cell, with {quoted(borders)}: "
            "given borders are not supported"
        )
    if any(parts[3:]):
        raise PuzzleError(f"the link has an extra part, {quoted('/'.join(parts[3:]))}")
    return _as_rows(cells, rows, columns, "link")


def _puzzlink_cells(code: str, rows: int, columns: int) -> tuple[list[int], str]:
    """The cells, and what is left of the code after them."""
    cells: list[int] = []
    at = 0
    while at < len(code) and len(cells) < rows * columns:
        place = cell_name(divmod(len(cells), columns))
        if code[at] == ".":
            raise PuzzleError(f"the link has a '?' clue at {place}; those are not supported")
        found = _PUZZLINK_CELL.match(code, at)
        if not found:
            raise PuzzleError(f"the link has {quoted(code[at : at + 4])} where {place} should be")
        if found[1]:
            cells += [BLANK] * (ord(found[1]) - ord("f"))
        elif number := int(found[2].lstrip("+-"), 16):
            cells.append(number)
        else:
            raise PuzzleError(f"the link has a clue of 0 at {place}; no group has 0 cells")
        at = found.end()
    return cells, code[at:]


def _parse_tatham(text: str) -> Grid:
    found = _TATHAM.fullmatch(text)
    if not found:
        raise PuzzleError(f"{quoted(text)} is not a game ID; one looks like 3x2:1d2")
    width, height, mark, code = found.groups()
    if mark == "#":
        raise PuzzleError("a random seed is not supported; copy the game ID, which has a colon")
    columns, rows = _size(width, height or width)
    return _as_rows(list(_tatham_cells(code)), rows, columns, "game ID")


def _tatham_cells(code: str) -> Iterator[int]:
    for char in code:
        if "a" <= char <= "z":
            yield from [BLANK] * (ord(char) - ord("a") + 1)
        elif "0" <= char <= "9":
            yield int(char)
        else:
            raise PuzzleError(
                f"the game ID has {quoted(char)}, which is neither a digit nor a to z"
            )


def _size(columns: str, rows: str) -> tuple[int, int]:
    if not all(len(side) < 10 and 1 <= int(side) <= MAX_SIDE for side in (columns, rows)):
        raise PuzzleError(
            f"the size is {quoted(f'{columns}x{rows}')}, but each side must be from 1 to {MAX_SIDE}"
        )
    return int(columns), int(rows)


def _as_rows(cells: list[int], rows: int, columns: int, source: str) -> Grid:
    if len(cells) != rows * columns:
        advice = "; was it cut short?" if len(cells) < rows * columns else ""
        raise PuzzleError(
            f"the {source} has {counted(len(cells), 'cell')}, but {counted(rows, 'row')} of "
            f"{columns} need {rows * columns:,}{advice}"
        )
    return as_grid(cells[r * columns : (r + 1) * columns] for r in range(rows))
