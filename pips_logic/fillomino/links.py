"""Puzzles from puzz.link and Tatham's Filling: links, which are never fetched, IDs and files."""

import re
from urllib.parse import unquote

from pips_logic.core.grid import cell_name
from pips_logic.core.limits import MAX_SIDE
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError
from pips_logic.fillomino.model import BLANK, Grid, as_grid

# An address, a bare puzz.link query or a game ID, with or without words round it.
_LINK = re.compile(
    r"""(?ix) (?<![^\s<(\["'“‘`:,;])
    (?: [a-z]+:// | [a-z0-9.-]+\.(?:link|jp|io|uk|com|net|org)/ | [\w./-]*+\?(?=[\w=&]*[/%])
      | (?:fillomino(?:_edit|_play)?|pzprv3[.\d]*)/ | \d+[x×]\d+(?::(?=\w)|\#) )
    [^\s<>()\[\]"'”’`,;]*+"""
)
_TATHAM = re.compile(r"(\d+)(?:[x×](\d+))?([:#])(\S*)", re.I)
_PUZZLINK_CELL = re.compile(r"([g-z])|([0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})")
_LONGEST = 100_000  # Ample for any grid within the limits.


def is_link(text: str) -> bool:
    """Whether a line holds what is meant as a link or a game ID, readable or not."""
    return bool(_links_in(text[:_LONGEST]))


def parse_link(text: str) -> Grid:
    if len(text) > _LONGEST:
        raise PuzzleError(f"the link is too long: a grid must fit within {MAX_SIDE} by {MAX_SIDE}")
    if saved := re.search(r"\bpzprv3[.\d]*/[^#&<>)\"]*", unquote(text).replace("\n", "/")):
        # Each field ends in a separator, so one that does not may have lost digits, and is dropped.
        return _parse_pzprv3(re.sub(r"(?<=_)\d+$", "", saved[0]).replace("_", " ").split("/"))
    link, *others = dict.fromkeys(map(unquote, _links_in(text)))
    if others:
        raise PuzzleError("here are several links; give one puzzle")
    if _TATHAM.match(link):
        return _parse_tatham(link)
    if page := re.search(r"/(\w+)\.html#(\d.*)", link):
        if page[1] != "filling":
            raise PuzzleError(f"the link is to the game {quoted(page[1])}; Fillomino is 'filling'")
        return _parse_tatham(page[2])
    if query := re.search(r"(?i)(?:[?&](?:url=)?|^(?=fillomino\w*/))(\w+/[^#&]*)", link):
        return _parse_puzzlink(query[1])
    raise PuzzleError(
        f"the link {quoted(link)} is cut short or spells out no puzzle, and links are never "
        "fetched; give one like https://puzz.link/p?fillomino/3/2/1j2, or type the rows"
    )


def parse_saved_game(text: str) -> Grid | None:
    """Return the givens in a pzprv3 file or a Tatham save file, or None if `text` is neither."""
    text = text[: 10 * _LONGEST].strip()
    if re.match(r"pzprv3[.\d]* *\n", text):
        return _parse_pzprv3(text.splitlines())
    if not text.startswith("SAVEFILE:"):
        return None
    saved = dict(re.findall(r"(?m)^(GAME|CPARAMS|DESC) *:\d+:(\S*)", text))
    if saved.get("GAME", "Filling") != "Filling":
        raise PuzzleError(f"the saved game is {quoted(saved['GAME'])}; Fillomino is 'Filling'")
    if len(saved) < 3:
        raise PuzzleError("the saved game is cut short: it needs GAME, CPARAMS and DESC lines")
    return _parse_tatham(f"{saved['CPARAMS']}:{saved['DESC']}")


def _links_in(text: str) -> list[str]:
    alone = _TATHAM.fullmatch(text.strip(" \n\t<>\"'“”‘’`,;"))
    return [alone[0]] if alone and (alone[2] or alone[4]) else _LINK.findall(text)


def _parse_pzprv3(lines: list[str]) -> Grid:
    """Read the kind, the size and the givens. A player's numbers and lines follow them."""
    _, kind, height, width, *rest = [line.strip() for line in lines] + [""] * 4
    if not rest[0]:
        raise PuzzleError("this pzprv3 puzzle is cut short before its first row")
    if kind != "fillomino":
        raise PuzzleError(f"this pzprv3 puzzle is {quoted(kind)}, not a Fillomino")
    columns, rows = _size(width, height)
    if rest[0].isalpha():
        raise PuzzleError(f"the pzprv3 variant {quoted(rest[0])} is not supported")
    if any("X" in line for line in rest[2 * rows : 4 * rows - 1]):
        raise PuzzleError("this pzprv3 puzzle has given borders, which are not supported")
    cells = []
    for row, line in enumerate(rest[:rows]):
        if len(line.split()) != columns and any(rest[row + 1 :]):
            raise PuzzleError(f"row {row + 1} of this pzprv3 puzzle does not have {columns} cells")
        for column, field in enumerate(line.split()):
            if not re.fullmatch(r"\.|[1-9]\d{0,8}", field):
                clue = "a '?' clue" if field == "-" else quoted(field)
                raise PuzzleError(f"{clue} at {cell_name((row, column))} is not supported")
            cells.append(BLANK if field == "." else int(field))
    return _as_rows(cells, rows, columns, "pzprv3 puzzle")


def _parse_puzzlink(query: str) -> Grid:
    kind, *parts = query.split("/")
    if not re.fullmatch("(?i)fillomino(_edit|_play)?", kind):
        raise PuzzleError(f"the link is to a {quoted(kind)} puzzle, not to a Fillomino")
    if parts and parts[0] and not parts[0].isdecimal():
        raise PuzzleError(
            f"the link is to the variant {quoted(f'/{parts[0]}/')}, which is not supported"
        )
    if len(parts) < 3 or not (parts[0] and parts[1].isdecimal()):
        raise PuzzleError("the link is cut short: it needs fillomino/COLUMNS/ROWS/CELLS")
    columns, rows = _size(*parts[:2])
    cells, borders = _puzzlink_cells(parts[2], rows, columns)
    if borders.rstrip(".!?").strip("0"):  # A sentence may end after the link.
        raise PuzzleError(
            f"the link goes on after its last cell, with {quoted(borders)}: "
            "given borders are not supported"
        )
    if any(part.strip(".!?") for part in parts[3:]):
        raise PuzzleError(f"the link has an extra part, {quoted('/'.join(parts[3:]))}")
    return _as_rows(cells, rows, columns, "link")


def _puzzlink_cells(code: str, rows: int, columns: int) -> tuple[list[int], str]:
    """Return the cells, and what is left of the code after them."""
    cells: list[int] = []
    at = 0
    while at < len(code) and len(cells) < rows * columns:
        place = cell_name(divmod(len(cells), columns))
        if code[at] == ".":
            raise PuzzleError(f"the link has a '?' clue at {place}; those are not supported")
        found = _PUZZLINK_CELL.match(code, at)
        if not found and re.fullmatch("[-+][0-9a-f]{,2}", code[at:]):
            raise PuzzleError(f"the link is cut short, in the number for {place}")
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
        raise PuzzleError(f"{quoted(text)} is cut short, or is not a game ID such as 3x2:1d2")
    width, height, mark, code = found.groups()
    if mark == "#":
        raise PuzzleError("a random seed is not supported; copy the game ID, which has a colon")
    columns, rows = _size(width, height or width)
    code = code.rstrip(".!?")  # A sentence may end after the ID.
    if odd := re.search("[^0-9a-z]", code):
        raise PuzzleError(f"the game ID has {quoted(odd[0])}, which is neither a digit nor a to z")
    # A letter is a run of blanks: a is one, b is two, and so on.
    digits = re.sub("[a-z]", lambda run: str(BLANK) * (ord(run[0]) - ord("a") + 1), code)
    return _as_rows(list(map(int, digits)), rows, columns, "game ID")


def _size(columns: str, rows: str) -> tuple[int, int]:
    if not all(n.isdecimal() and len(n) < 10 and 0 < int(n) <= MAX_SIDE for n in (columns, rows)):
        raise PuzzleError(
            f"the size is {quoted(f'{columns}x{rows}')}, but each side must be from 1 to {MAX_SIDE}"
        )
    return int(columns), int(rows)


def _as_rows(cells: list[int], rows: int, columns: int, source: str) -> Grid:
    if len(cells) != rows * columns:
        fault = "cut short" if len(cells) < rows * columns else "too long"
        raise PuzzleError(
            f"the {source} is {fault}: it has {counted(len(cells), 'cell')}, "
            f"and a grid of {counted(rows, 'row')} by {columns} needs {rows * columns:,}"
        )
    return as_grid(cells[r * columns : (r + 1) * columns] for r in range(rows))
