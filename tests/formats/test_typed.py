"""Every natural way to type the sample gives the sample."""

import pytest

from pips_logic import Puzzle, formats
from tests.formats.samples import GRID, INPUTS, RULES, TRAY, board, complaint, is_sample, read_one

GRIDS = [
    "abb*\na.bd\nceed\n.f",
    "A B B *\nA . B D\nC E E D\n. F . .",
    "A B B *\nA . B D\nC E E D\n. F",
    "A  B B *\nA . B  D\n C E E D\n. F . .",
    "ABB*\nA . B D\nCEED\n.F..",
    "ABB*\n    A.BD\n    CEED\n    .F..",
    "\tABB*\n\tA.BD\n\tCEED\n\t.F..",
    "ABB*\nA BD\nCEED\n F",
    "ABB*\nA BD\nCEED\n.F..",
    "A B B *\nA   B D\nC E E D\n  F",
    "ABB*\nA_BD\nCEED\n_F__",
    "ABB*\nA-BD\nCEED\n-F--",
    "ABB?\nA·BD\nCEED\n·F··",
    "ＡＢＢ＊\nＡ．ＢＤ\nＣＥＥＤ\n．Ｆ．．",
    "ABB\\*\nA.BD\nCEED\n.F..",
    "A,B,B,*\nA,,B,D\nC,E,E,D\n,F,,",
    "A, B, B, *\nA, ., B, D\nC, E, E, D\n., F, ., .",
    "sep=;\n;A;B;B;*\n;A;;B;D\n;C;E;E;D\n;;F;;",
    '"A","B","B","*"\n"A","","B","D"\n"C","E","E","D"\n"","F","",""',
    "ABB*,,\nA.BD,,\nCEED,,\n.F..,,",
    "A\tB\tB\t*\nA\t\tB\tD\n\t\t\t\nC\tE\tE\tD\n\tF",
    "| A | B | B | * |\n|---|---|---|---|\n| A |   | B | D |\n| C | E | E | D |\n|   | F |   |   |",
    "| | | | |\n|-|-|-|-|\n|A|B|B|*|\n|A|.|B|D|\n|C|E|E|D|\n|.|F|.|.|",
    "+---+\n|A|B|B|*|\n+---+\n|A| |B|D|\n+---+\n|C|E|E|D|\n+---+\n| |F| | |\n+---+",
    "[A, B, B, *]\n[A, ., B, D]\n[C, E, E, D]\n[., F, ., .]",
    "ABB*/A.BD/CEED/.F..",
    "Board: ABB* / A.BD / CEED / .F..",
    "Row 1: ABB*\nRow 2: A.BD\nRow 3: CEED\nRow 4: .F..",
    "┌─┬─┬─┬─┐\n│A│B│B│*│\n│A│.│B│D│\n│C│E│E│D│\n│.│F│.│.│\n└─┴─┴─┴─┘",
    "Grid:\n" + GRID,
    "BOARD\n" + GRID,
    "**Board**\n```text\n" + GRID + "\n```",
    "ABB*  # the top row\n# a comment\nA.BD\nCEED\n.F..",
    "ABB*\n\nA.BD\n\nCEED\n\n.F..",
    "ABB*\n\nA.BD\nCEED\n.F..",
    "ABB* <- top row\nA.BD\nCEED\n.F..",
    "[24/12/2025, 10:42] Sam: " + GRID,
    "```" + GRID + "```",
    GRID.replace(".", "x"),
    GRID.replace(".", "0") + "\n\n0 = gap",
]
TITLES = [
    "Pips",
    "EASY",
    "today",
    "Pips\n====",
    "NYT Pips #123",
    "2025-10-14",
    "14/10/2025 hard",
    "10/14",
    "Dec 25",
    "No. 12",
    "A tough one",
    "A. Smith's puzzle",
    "I am stuck, can you help?",
    "Mum's board for Tuesday",
    "Domino puzzle",
    "puzzle(easy)",
    "Title: a sum of 4",
    "Date: Tuesday 4 March\nDifficulty: tricky",
    "MINE\n",
    "20251014\n",
    "Rätsel für heute",
    "// from the paper",
    "4x4",
    "4 4\n",
    "Q: can anyone solve this?",
]
RULE_BLOCKS = [
    "a: <3\nb: =\nc: 4\nd: !=\ne: >8\nf: 0",
    "F: 0\nE: >8\nD: !=\nC: 4\nB: =\nA: <3",
    "A<3\nB=\nC4\nD!=\nE>8\nF0",
    "A <3\nB =\nC 4\nD <>\nE >8\nF 0",
    "A = <3\nB = =\nC = 4\nD = !=\nE = >8\nF = 0",
    "A=<3\nB==\nC=4\nD=!=\nE=>8\nF=0",
    "A=<3\nB=\nC=4\nD=≠\nE=>8\nF=0",
    "A - <3\nB - =\nC - 4\nD - ≠\nE - >8\nF - 0",
    "A -> <3\nB -> =\nC -> 4\nD -> ≠\nE -> >8\nF -> 0",
    "A-><3\nB->=\nC->4\nD->≠\nE->>8\nF->0",
    "A-<3\nB-=\nC-4\nD-≠\nE->8\nF-0",
    "A => <3\nB => =\nC => 4\nD => ≠\nE => >8\nF => 0",
    "A → <3\nB → =\nC → 4\nD → ≠\nE → >8\nF → 0",
    "A) <3\nB) =\nC) 4\nD) !=\nE) >8\nF) 0",
    "(A) <3\n(B) =\n(C) 4\n(D) !=\n(E) >8\n(F) 0",
    "A. <3\nB. =\nC. 4\nD. !=\nE. >8\nF. 0",
    "A: <3, B: =, C: 4, D: !=, E: >8, F: 0",
    "A: <3; B: =; C: 4\nD: != and E: >8 | F: 0.",
    "A<3 B= C4 D!= E>8 F0",
    "A <3 B = C 4 D != E >8 F 0",
    "Rules: A<3, B=, C=4, D≠, E>8, F=0",
    "Rules:\n- A: <3\n- B: =\n* C: 4\n• D: !=\n1. E: >8\n2) F: 0",
    "## Rules\n**A**: `<3`\n**B:** =\nC: 4\nD: !=\nE: &gt;8\nF: 0",
    "| Region | Rule |\n|:--|:-:|\n|A|<3|\n| B | = |\n| C | 4 |\n| D | != |\n| E | >8 |\n| F | 0 |",
    'Region,Rule\nA,<3,,\nB,"=",,\nC,4.0,,\nD,!=,,\nE,>8,,\nF,0,,\n,,,',
    "A;less;3\nB;equals;\nC;sum;4\nD;unequal;\nE;greater;8\nF;sum;0",
    "A\tless\t3\nB\t'=\nC\tsum\t4\nD\t≠\nE\t>\t8\nF\t=\t0",
    "Region A: <3\nRegion B: =\nregion C 4\nRegion D: !=\nRegion E: >8\nRegion F: 0",
    "A (purple): <3\nB: = (all equal)\nC: 4 (pink)\nD: !=\nE: >8\nF: 0",
    "A: <=2\nB: ==\nC: =4\nD: =/=\nE: >=9\nF: 0",
    "A: ≤2\nB: “=”\nC: Σ4\nD: /=\nE: ≥ 9\nF: zero",
    "A：＜３\nB：＝\nC：４\nD：！＝\nE：＞８\nF：０",
    "A: ❤️\nB: =\nC: 4️⃣\nD: ≠\nE: 9+\nF: 0",
    "A is less than 3\nB must be equal\nC totals 4\nD not equal\nE is over 8\nF equals 0",
    "A: at most 2\nB: Same\nC: sum = 4\nD: all-different\nE: 9 or more\nF: exactly 0",
    "A: sum < 3\nB: eq\nC: sums to four\nD: no repeats\nE: greater than 8\nF: total of 0",
    "A: less(3)\nB: equals\nC: sum(4)\nD: unequal\nE: gt 8\nF: sum:0",
    "A: up to 2\nB: equal to each other\nC: 4\nD: no two the same\nE: not less than 9\nF: 0",
    "<3: A\n=: B\n4: C\n!=: D\n>8: E\n0: F",
    "<3 A\n= B\n4 C\n!= D\n>8 E\n0 F",
    "- less than 3 for A\n- all equal - B\n- 4 in region C\n- ≠ D\n- >8 -> E\n- 0 for F",
    "A:\n<3\nB:\n=\nC:\n4\nD:\n!=\nE:\n>8\nF:\n0",
    "(1) A: <3\nRule B: 🟰\nsum(C) = 4\nThe D region is unequal.\nE: more then 8\nF: O",
    "Purple A: <3\nB teal =\nC (1 cell): 4\nD: != - the right one\nE: >8, I think\nF: 0 <- hm",
    RULES + "\n*: any\n. = gap",
    RULES.replace("\n", "  # checked\n"),
]
TRAYS = [
    "0-4 2-4 0-1 1-1 2-3 5-2",
    "0-4,2-4,0-1,1-1,2-3,5-2",
    "0 - 4, 2 - 4, 0 - 1, 1 - 1, 2 - 3, 5 - 2.",
    "0/4 2/4 0/1 1/1 2/3 5/2",
    "0:4 2:4 0:1 1:1 2:3 5:2",
    "0x4 2x4 0x1 1x1 2x3 5x2",
    "0,4 2,4 0,1 1,1 2,3 5,2",
    "0,4;2,4;0,1;1,1;2,3;5,2",
    "0.4 2.4 0.1 1.1 2.3 5.2",
    "0 4, 2 4, 0 1, 1 1, 2 3, 5 2",
    "0 4 | 2 4 | 0 1 | 1 1 | 2 3 | 5 2",
    "0 4 2 4 0 1 1 1 2 3 5 2",
    "04,24,01,11,23,52",
    "04|24|01|11|23|52",
    "0-4 24 0|1 1/1 23 5-2",
    "[0|4] [2|4] [0|1] [1|1] [2|3] [5|2]",
    "[0|4][2|4][0|1][1|1][2|3][5|2]",
    "(0, 4), (2, 4), (0, 1), (1, 1), (2, 3), (5, 2)",
    "dominoes = [[0,4],[2,4],[0,1],[1,1],[2,3],[5,2]]",
    "dominoes: [\n  [0, 4], [2, 4], [0, 1],\n  [1, 1], [2, 3], [5, 2]\n]",
    "dominoes: 042401112352",
    "dominoes 0-4 2-4 0-1 1-1 2-3 5-2",
    "DOMINOES - 0—4 2−4 0‑1 1-1 2-3 and 5-2",
    "Dominoes (6): 0-4 2-4 0-1\n              1-1 2-3 5-2",
    "6 dominoes: blank-4, 2-4, 0-1, double 1, 2-3, 5-2",
    "Tiles:\n0-4\n2-4\n0-1\n1-1\n2-3\n5-2",
    "Tray\n\n0 4\n2 4\n0 1\n1 1\n2 3\n5 2",
    "04\n24\n01\n11\n23\n52",
    "0\t4\n2\t4\n0\t1\n1\t1\n2\t3\n5\t2",
    "**Dominoes:**\n- 0-4\n- 2-4\n- 0-1\n- 1-1\n- 2-3\n- 5-2",
    "1. 0-4\n2. 2-4\n3. 0-1\n4. 1-1\n5. 2-3\n6. 5-2",
    "Domino 1: 0-4\nDomino 2: 2-4\ndomino: 0-1\ndomino: 1-1\ndomino: 2-3\ndomino: 5-2",
    "dominoes,0-4,2-4,0-1,1-1,2-3,5-2",
    "| 0-4 | 2-4 | 0-1 |\n|---|---|---|\n| 1-1 | 2-3 | 5-2 |",
    "The dominoes are 0-4 2-4 0-1 1-1 2-3 5-2",
    "=== Dominoes ===\n0-4 2-4 0-1 1-1 2-3 5-2\n\nhttps://example.org/2025",
    "Domnioes: 0-4 2-4 0-1 1-1 2-3 5-2",
    "Dominós: 0-4 2-4 0-1 1-1 2-3 5-2",
    "🀵 🁃 🀲 🀹 🁂 🁖",
    "dominoes: 🁧🁵🁤🁫🁴🂈",
    TRAY + "\n\nThanks!\nSent from my phone",
    TRAY + "\n\nTHANKS",
    TRAY + "\n\nStuck for 20 minutes\nLegend: . = gap, * = free\n10:42 AM",
    TRAY + " (6 in all)",
    "I have 0-4, 2-4, 0-1, 1-1, 2-3 and 5-2",
    "T: O-4 2-4 0-l I-I 2-3 5-2",
    "[0][4] [2][4] [0][1] [1][1] [2][3] [5][2]",
    "1: 0-4\n2: 2-4\n3: 0-1\n4: 1-1\n5: 2-3\n6: 5-2",
    "1\t0\t4\n2\t2\t4\n3\t0\t1\n4\t1\t1\n5\t2\t3\n6\t5\t2",
    TRAY + "\n\nA tough one, this",
]
DIGIT_BOARDS = [
    "122*\n1.24\n3554\n.6..\n\n1: <3\n2: =\n3: 4\n4: !=\n5: >8\n6: 0\n" + TRAY,
    "1 2 2 *\n1 . 2 4\n3 5 5 4\n. 6 . .\n1 <3\n2 =\n3 4\n4 !=\n5 >8\n6 0\n04 24 01 11 23 52",
    "0-4\n2-4\n0-1\n1-1\n2-3\n5-2\n\n011*\n0.13\n2443\n.5\n\n0<3, 1=, 2=4, 3!=, 4>8, 5=0",
    "1,2,2,*\n1,,2,4\n3,5,5,4\n,6,,\n\n1,<3\n2,=\n3,4\n4,!=\n5,>8\n6,0\n\n0,4\n2,4\n0,1\n1,1\n2,3\n5,2",
    "10 2 2 *\n10 . 2 11\n3 12 12 11\n. 6\n\n10: <3\n2: =\n3: 4\n11: !=\n12: >8\n6: 0\n" + TRAY,
    "R1 R2 R2 *\nR1 .  R2 R4\nR3 R5 R5 R4\n.  R6\nR1: <3\nR2: =\nR3: 4\nR4: !=\nR5: >8\nR6: 0\n"
    + TRAY,
]
LAYOUTS = [
    gap.join(parts)
    for gap in ("\n", "\n\n", "\n---\n")
    for parts in [
        (GRID, TRAY, RULES),
        (RULES, GRID, TRAY),
        (RULES, TRAY, GRID),
        (TRAY, GRID, RULES),
        (TRAY, RULES, GRID),
    ]
] + [
    board().replace("\n", "\n\n"),
    f">8: E\n<3: A\n=: B\n4: C\n!=: D\n0: F\n\n{GRID}\n{TRAY}",
    "".join(f"> {line}\n" for line in board().splitlines()),
    f"Here is today's:\n\n```\n{board()}```\n\nAny ideas?",
    f"{GRID}\n{RULES}; {TRAY}",
    board("Aaa*\nA.aD\nCEED\n.F..", RULES.replace("B", "a").replace("C", "c")),
]


@pytest.mark.parametrize("path", sorted((INPUTS / "good").iterdir()), ids=lambda path: path.name)
def test_every_good_file_is_the_sample(path):
    (puzzle,) = formats.load(path)
    assert is_sample(puzzle)


@pytest.mark.parametrize(
    "text",
    [
        *(board(grid=grid) for grid in GRIDS),
        *(f"{title}\n{board()}" for title in TITLES),
        *(board(rules=rules) for rules in RULE_BLOCKS),
        *(board(tray=tray) for tray in TRAYS),
        *DIGIT_BOARDS,
        *LAYOUTS,
    ],
)
def test_another_way_to_type_the_sample(text):
    assert is_sample(read_one(text))


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n---\n", "\n\nTuesday\n"])
def test_boards_may_follow_one_another(gap):
    puzzles = formats.parse(gap.join([board().strip()] * 3))
    assert [is_sample(puzzle) for puzzle in puzzles] == [True] * 3


def test_details_stay_with_their_boards():
    text = f"date: 2025-03-04\n{board()}difficulty: Hard\n\ndate: 20250305\nauthor: N #1\n{board()}"
    first, second = formats.parse(text)
    assert (first.title, first.constructor) == ("2025-03-04 hard", None)
    assert (second.title, second.constructor) == ("2025-03-05", "N #1")


def test_a_domino_may_say_how_many_there_are():
    assert read_one("******\n1-2 x2, 3-3").dominoes == ((1, 2), (1, 2), (3, 3))


@pytest.mark.parametrize("copies", ["x10", "×10", "(x 10)"])
def test_a_number_of_copies_is_never_a_domino(copies):
    assert read_one("*" * 20 + f"\n1-2 {copies}").dominoes == ((1, 2),) * 10
    assert "10 are listed" in complaint(f"****\n1-2 {copies}")


@pytest.mark.parametrize(
    "lines",
    [
        'title,"Tree, ""old""\u200d",,\ndate,2030-01-02,,',
        '"title";"Tree, ""old""\u200d"\n"date";"2030-01-02"',
        '| Title | Tree, "old"\u200d |\n| Date | 2030-01-02 |',
        '- title: Tree, "old"\u200d\n- date: 2030–01–02',
        'title: Tree, "old"\u200d\ndate： “2030-01-02”',
    ],
)
def test_details_from_a_spreadsheet_a_table_or_a_list(lines):
    assert read_one(f"{lines}\n{board()}").title == 'Tree, "old"\u200d, 2030-01-02'


def test_the_letters_are_kept_as_labels():
    assert read_one("xy\nx*\nx: 3\nY: 1\n1-2 1-1").labels == ("x", "y", "*")


def test_each_star_is_a_region_but_a_named_region_with_no_rule_is_one():
    puzzle = read_one("**\nGG\nG: any\n1-2 1-1")
    assert [len(region.cells) for region in puzzle.regions] == [1, 1, 2]


def test_several_regions_may_share_a_rule():
    puzzle = read_one("AB\nCD\nA, B: 1\nC and D: >=0\n1-2 1-1")
    assert [region[:2] for region in puzzle.regions] == [("sum", 1)] * 2 + [("empty", None)] * 2


@pytest.mark.parametrize("grid", ["AA\n..\nBB", "A\tA\n\t\nB\tB", "AA-\n---\nBB-", "A,A\n,\nB,B"])
def test_a_row_of_gaps_is_kept(grid):
    assert read_one(f"{grid}\nA: 3\nB: 2\n1-2 1-1").cells == ((0, 0), (0, 1), (2, 0), (2, 1))


def test_dots_typed_as_an_ellipsis_are_three_gaps():
    assert read_one("A…B\nA…B\nA: 3\nB: 2\n1-2 1-1").cells == ((0, 0), (0, 4), (1, 0), (1, 4))


def test_a_row_may_spell_a_word():
    puzzle = read_one("EASY\nEASY\nE: 1, A: 2, S: 3, Y: 4\n0-1 1-1 1-2 2-2")
    assert len(puzzle.cells) == 8


def test_a_title_may_be_made_of_the_regions_letters():
    puzzle = read_one("Easy\nEEAA\nSSYY\nE: 1, A: 2, S: 3, Y: 4\n0-1 1-1 1-2 2-2")
    assert puzzle.labels == tuple("EASY")


def typed_again(puzzle, between, gap):
    grid, rest = formats.dumps([Puzzle(puzzle.regions, puzzle.dominoes)], "text").split("\n\n")
    rows = (between.join(gap if cell == "." else cell for cell in row) for row in grid.split("\n"))
    return "\n".join(["Pips", *(row + between for row in rows), rest.replace(": ", " ")])


@pytest.mark.parametrize(("between", "gap"), [(" ", "."), ("\t", ""), (",", ""), ("", "-")])
@pytest.mark.sweep
def test_real_boards_typed_in_other_styles(archive, between, gap):
    for puzzle, _ in archive:
        assert read_one(typed_again(puzzle, between, gap)).regions == puzzle.regions


@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.sweep
def test_real_boards_with_spaces_for_gaps_are_right_unless_a_whole_row_is_blank(archive, between):
    for puzzle, _ in archive:
        text = typed_again(puzzle, between, " ")
        if all(line.strip() for line in text.splitlines()):
            assert read_one(text).regions == puzzle.regions
        else:
            assert "blank line" in complaint(text)
