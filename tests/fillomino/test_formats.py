import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pips_logic import PuzzleError
from pips_logic.fillomino import parse
from tests.fillomino.support import TINY, read_records
from tests.formats.samples import INPUTS

FAULTS = INPUTS / "faults"

grids = st.integers(3, 6).flatmap(
    lambda width: st.lists(
        st.tuples(*[st.sampled_from([0, 0, 1, 2, 9, 10, 76])] * width), min_size=1
    )
)


@pytest.mark.parametrize(
    "text",
    [
        "1..\n..2",
        "1 - -\n_ 0 2\n",
        "1..\n. . 2",
        "2 3\n1..\n..2",
        "2 3\n1 . .\n. . 2",
        "3x2\n1..\n..2",
        "2\n3\n1 . .\n. . 2\n",
        "My puzzle\n3\n2\n\n1..\n..2",
        "2,,\n3,,\n1,.,.\n.,.,2",
        "2,3,\n1,,\n,,2",
        "Puzzle 12\n---------\n\n  1 . .  # top\n\n  . . 2\n",
        "1,,\r\n,,2\r\n",
        '"1";"";""\n"";"";"2"',
        ",,\nMy puzzle,,\n1,,\n  \n,,2",
        "#12\n1..\n..2",
        "sep=;\n1;;\n;;2",
        ",A,B,C\n1,1,,\n2,,,2",
        "  a b c\n1 1 . .\n2 . . 2",
        "  1 2 3\n1 1 . .\n2 . . 2",
        "A,B,C\n1.0,,\n,,2.0",
        ",,,,\n,1,.,.,\n,.,.,2,\n,,,,",
        "1\n\t\t2",
        "1\t\t\n\t\t2".encode("utf-16"),
        "| 1 |   |   |\n|---|---|---|\n|   |   | 2 |",
        "+---+\n|1..|\n|..2|\n+---+",
        "```\n１・・\n・・２\n```",
        "[[1, 0, 0], [0, 0, 2]]",
        '{"status": "unique", "grid": [[1, 0, 0], [0, 0, 2]]}',
        "https://puzz.link/p?fillomino/3/2/1j2",
        "<http://pzv.jp/p.html?fillomino_edit/3/2/1j2/>\n",
        "From a friend\npuzz.link/p?fillomino/3/2/1j2",
        "fillomino/3/2/1j2",
        "puzz.link/p?fillomino_play/3/2/1j2",
        "Try this: https://puzz.link/p?fillomino/3/2/1j2.",
        "https://puzz.link/p?type=editor&pzprv3/fillomino/2/3/1_._._/._._2_/._3_._/._._._/",
        (FAULTS / "pzprv3-file.txt").read_bytes(),
        (FAULTS / "tatham-save.sav").read_bytes(),
        "```json\n[[1.0, 0.0, 0.0], [0.0, 0.0, 2.0]]\n```",
        "My grid\n[[1, 0, 0], [0, 0, 2],]",
        "grid = [[1, 0, 0],\n        [0, 0, 2]]",
        "array([[1, 0, 0], [0, 0, 2]])",
        "[1][.][.]\n[.][.][2]",
        "3x2:1d2",
        "3x2:100002",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/filling.html#3x2%3A1d2",
    ],
)
def test_ways_to_write_one_puzzle(text):
    assert parse(text) == TINY


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("1", ((1,),)),
        ("1 2", ((1, 2),)),
        ("12\n.2", ((1, 2), (0, 2))),
        ("1 2\n. 2\n. .", ((1, 2), (0, 2), (0, 0))),
        ("2 2\n1.\n..", ((1, 0), (0, 0))),
        ("---\n-1-\n---", ((0, 0, 0), (0, 1, 0), (0, 0, 0))),
        (",,\n,1,\n,,", ((0, 0, 0), (0, 1, 0), (0, 0, 0))),
        ("10" + "\n." * 9, ((10,), *[(0,)] * 9)),
        ("fillomino/4/1/a-10+100g", ((10, 16, 256, 0),)),
        (". 1 2\n1 . .\n2 . .", ((0, 1, 2), (1, 0, 0), (2, 0, 0))),
        (",1,2\n1,,\n2,,", ((0, 1, 2), (1, 0, 0), (2, 0, 0))),
        ("A B\n1 .\n2 .", ((1, 0), (2, 0))),
        ("2\n1\n.\n.", ((2,), (1,), (0,), (0,))),
        ("12\n21\n..", ((1, 2), (2, 1), (0, 0))),
        ("2:1c", ((1, 0), (0, 0))),
    ],
)
def test_edge_cases(text, grid):
    assert parse(text) == grid


@given(grids, st.sampled_from([(" ", "."), ("  ", "-"), (",", ""), ("; ", "0"), ("\t", "")]))
def test_rows_come_back(rows, style):
    separator, blank = style
    text = "\n".join(separator.join(str(number or blank) for number in row) for row in rows)
    if text.strip():
        assert parse(text) == tuple(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Just words", "no grid"),
        ("1..\n..\n...", "line 2: this row has 2 cells, but other rows have 3"),
        ("-1-\n----\n--2", "line 2: this row has 4 cells"),
        ("10 .\n10\n. .", "line 2: this row has 1 cell"),
        ("1.x\n...", "line 1: 'x' in '1.x' is neither"),
        ("one . .\n. . 2", "line 1: 'one'"),
        ("1..\n..2\nby me", "line 3: 'by'"),
        (",0,1,2\n0,1,,\n1,,,2", "line 1: the first row and column count up"),
        ("1 -2\n. .\n. .", "'-2'"),
        ("1?.", "'?' clue"),
        ("3 3\n1..\n..2", "gives 3 rows, but 2 follow"),
        ("2 2\n1 .\n. .", "may be the size or the first row"),
        ("2\n3\n1\t\t\n\t\t2", "may be the size or two rows"),
        ("Title,,\n,,\n1,,\n,,2", "line 2: an empty row"),
        ("1..\n..2\n\n132\n332", "line 4: a second grid"),
        ("1,,\n#N/A,,\n,,2", "line 2: '#N/A'"),
        ("1..\n#..\n..2", "line 2: '#..'"),
        ("1 . .\n# . 2\n. . 2", "line 2: the # in '# . 2'"),
        ("1\t\t\n\n\t\t2\n\t\t", "line 3: an empty row"),
        ("1,,\n,,2\n\n1,3,2\n3,3,2", "line 4: a second grid"),
        ("max 9\n1..\n..2", "--max"),
        ("1 99999 .", "too large"),
        ("." * 101, "100 by 100"),
        ("1\n" * 100_000, "100 by 100"),
        ("https://puzz.link/p?nurikabe/3/2/1j2", "'nurikabe'"),
        ("https://puzz.link/p?fillomino/t/3/2/1j2", "variant '/t/'"),
        ("https://puzz.link/p?fillomino/3/2/1j2g0", "given borders"),
        ("https://puzz.link/p?fillomino/3/2/1j.", "'?' clue at row 2, column 3"),
        ("https://puzz.link/p?fillomino/3/2/1i", "cut short"),
        ("https://puzz.link/p?fillomino/101/2/1", "from 1 to 100"),
        ("https://example.org/daily", "never fetched"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=tVRd", "Penpa+"),
        ("3x2#12345", "random seed"),
        ("3x2:1e2", "7 cells"),
        ("  3\n1\n 2", "line 2: this row does not line up"),
        ("3x2:1d2\n3x2:1d2", "one puzzle"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_refused_is_named(text, message):
    with pytest.raises(PuzzleError) as error:
        parse(text)
    assert message in str(error.value)


@given(st.lists(st.sampled_from([*"012 .,;|\t\n-x:#[]/²", "fillomino/", "---", "Title"])))
def test_any_text_is_a_grid_or_a_puzzle_error(pieces):
    with contextlib.suppress(PuzzleError):
        assert len({len(row) for row in parse("".join(pieces))}) == 1


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        ("https://puzz.link/p?", "fillomino/12/11/" + "1j2" * 22),
        ("https://puzz.link/p?", "fillomino/4/1/a-10g+100"),
        ("https://puzz.link/p?type=editor&", "pzprv3/fillomino/2/3/1_._._/._._12_"),
        ("https://example.org/js/filling.html#", "12x2:1d21d21d21d2"),
        ("12x2:", "1d21d21d21d2"),
    ],
)
def test_a_link_that_is_cut_anywhere_says_so(start, rest):
    parse(start + rest)
    for length in range(len(rest)):
        with pytest.raises(PuzzleError, match="cut short"):
            parse(start + rest[:length])


def test_real_game_ids(data):
    for record in read_records("tatham"):
        assert parse(record["source"]) == tuple(map(tuple, record["givens"]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((FAULTS / "fill-pandas-header.csv").read_bytes(), "line 1: .* may be a header"),
        ("0\t1\t2\t3\n1\t0\t0\t2", "line 1: .* may be a header"),
        ("blank,blank,1\n,,2", "line 1: 'blank'"),
        ("#N/A,1,2\n,,2", "line 1: '#N/A'"),
        pytest.param(("[1 2]," * 3000 + "\n") * 50, "too large", id="many lists"),
        ("1 0 0; 0 0 2", "line 1: this row mixes ;"),
        ("Use only 1 to 3\n1..\n..2", "line 1: .* --max"),
        ("max 3: puzz.link/p?fillomino/3/2/1j2", "line 1: .* --max"),
        ("1.. <- or 3\n..2", "line 1: .* may be a correction"),
    ],
)
def test_what_could_change_the_puzzle_is_not_passed_over(text, message):
    with pytest.raises(PuzzleError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("name", "size", "doubt"),
    [
        ("fill-trailing-comma.csv", (8, 11), "its last column is wholly blank"),
        ("fill-separator-rows.csv", (10, 10), "its last 2 rows are wholly blank"),
    ],
)
def test_a_blank_edge_gets_a_warning_unless_the_size_is_given(name, size, doubt, caplog):
    text = (FAULTS / name).read_text()
    grid = parse(text)
    assert (len(grid), len(grid[0])) == size
    assert parse(f"{size[0]}x{size[1]}\n{text}") == grid
    [warning] = caplog.messages
    assert f"{size[0]} rows by {size[1]} columns" in warning and doubt in warning
