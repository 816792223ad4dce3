import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from pips_logic import formats
from tests.formats.samples import INPUTS, complaint, read_one
from tests.support import SAMPLE, SAMPLE_SOLUTION, require

DATED = replace(SAMPLE, solution=SAMPLE_SOLUTION, date=20240304, difficulty="easy")
FACT = formats.dumps([DATED], "prolog").split("\n\n")[1]
DECOY = "puzzle(1, easy, [], [], [])"
OTHER_CLAUSES = [
    f"% {DECOY}.\n",
    f"/* it's\n{DECOY}.\n*/",
    f"note('a. \\n{DECOY}. ').\n",
    f'note("it\'s. {DECOY}. \\" %").\n',
    "note('don''t. ', 'a\\'b. ', '\\x41\\', `c. `).\n",
    "codes([0'., 0'%, 0''', 0'\", 0'\\', 0' , 16'FF, 1.5]).\n",
    "parts(T, L) :- T =.. L.\n",
    "puzzle(D, L, R, T, P) :- fail, stored(D, L, R, T, P).\n",
    "puzzle(only, two).\n",
    f"wrapped({DECOY}).\n",
    f"unused :-\n{DECOY}.\n",
    "half(X, Y) :- Y is X / 2 /* exact */.\n",
]


def swipl(tmp_path, text, goal):
    require(shutil.which("swipl"), "SWI-Prolog is not installed")
    (tmp_path / "facts.pl").write_text(text)
    command = ["swipl", "-q", "-f", "none", "-g", goal, "-t", "halt", tmp_path / "facts.pl"]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
    return done


def test_the_sample_file():
    assert formats.load(INPUTS / "good" / "facts.pl") == [DATED]


@pytest.mark.parametrize("other", OTHER_CLAUSES)
def test_other_clauses_are_passed_over(other):
    assert formats.parse(other + FACT + other + FACT) == [DATED, DATED]


def test_swi_prolog_finds_as_many_facts_among_them(tmp_path):
    text = ":- discontiguous puzzle/5.\n" + FACT.join(OTHER_CLAUSES)
    done = swipl(tmp_path, text, "aggregate_all(count, puzzle(_,_,_,_,_), N), print(N)")
    assert int(done.stdout) == len(formats.parse(text))


def test_facts_in_every_guise_are_those_that_swi_prolog_finds(tmp_path, caplog):
    guises = ["({})", "{} :- true", "({} :- true)", "({}) :- (true, true)", "user : ({})"]
    guises += ["'user':{}", "user:({} :- true)", "{} /* */ :-\n true % .\n"]
    facts = [
        guise.format(FACT[:-2].replace("0304", f"030{n}")) for n, guise in enumerate(guises, 1)
    ]
    text = ".\n".join([*facts, FACT.replace("puzzle", "'puzzle'").replace("0304", "0309")])
    done = swipl(tmp_path, text, "findall(D, puzzle(D,_,_,_,_), Ds), print(Ds)")
    assert [int(f"{p.date:%Y%m%d}") for p in formats.parse(text)] == json.loads(done.stdout)
    assert len(json.loads(done.stdout)) == 9
    assert all(read_one(fact + ".").regions == DATED.regions for fact in facts)
    assert not caplog.messages


def test_the_files_that_went_wrong():
    assert len(formats.load(INPUTS / "faults" / "skipped-facts.pl")) == 3
    [puzzle] = formats.load(INPUTS / "faults" / "partial-placement.pl")
    assert puzzle.solution is None
    message = complaint((INPUTS / "faults" / "conditional.pl").read_text())
    assert message.startswith("line 2: conditional compilation is not followed")


def test_a_conditional_that_holds_no_puzzle_is_harmless():
    text = ":- if(a).\n:- if(b).\nc.\n:- endif.\n:- else.\nd.\n:- endif.\n"
    assert read_one(text + FACT) == DATED
    assert "conditional" in complaint(text.replace("d.", FACT))


@pytest.mark.parametrize(
    "placement", ["[_]", "[A|_]", "[[[0,0],_]]", "[[[0,0],[0,C]]]", "[[[0,0],[0,1]]|T]", "[nil]"]
)
def test_a_placement_with_a_gap_is_no_stored_solution(placement):
    fact = f"puzzle(nil, nil, [region(sum, 7, [[0,0]|[[0,1]]])], [[3,4]], {placement})."
    assert read_one(fact).solution is None


@pytest.mark.parametrize(
    ("clause", "reason"),
    [
        (FACT[:-2] + " :- today(monday).", "it is a rule"),
        (FACT[:-2] + " => true.", "it is a rule"),
        ("puzzle(D, L, R, [A+1, B|T], P) :- stored(D, L, R, A, B, T, P).", "it is a rule"),
        (f":- assertz({FACT[:-2]}).", "not a plain fact"),
        (":- forall(stored(D, R, T), assertz(user:puzzle(D, nil, R, T, _))).", "not a plain fact"),
        (":- retractall(puzzle(_, easy, _, _, _)).", "not a plain fact"),
        (f"[{FACT[:-2]}].", "not a plain fact"),
        (f"':-'({FACT[:-2]}, true).", "not a plain fact"),
        (FACT.replace("easy,", ""), "it is puzzle/4"),
        ("puzzle_constructor(20240304, easy, 'Me').", "no puzzle below it"),
        ("end_of_file.\n" + FACT, "the puzzles below it"),
    ],
)
def test_a_clause_that_is_not_read_is_reported(clause, reason, caplog):
    assert formats.parse(FACT + clause) == [DATED]
    [warning] = caplog.messages
    assert warning.startswith("line 11: ") and reason in warning
    errors = []
    formats.parse_entries(FACT + clause, errors.append)
    assert list(map(str, errors)) == caplog.messages


def test_rules_that_only_use_puzzles_are_not_reported(caplog):
    rules = (
        "puzzle(D, P) :- puzzle(D, _, [region(sum, 3, Cells)|_], _, P).\nf(puzzle(_,_,_,_,_)).\n"
    )
    assert formats.parse(rules + FACT) == formats.load(INPUTS / "good" / "facts.pl")
    assert not caplog.messages


def test_nothing_is_run(tmp_path):
    trace = tmp_path / "ran"
    assert read_one(f":- initialization(shell('touch {trace}')).\n{FACT}") == DATED
    assert not trace.exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(
            ("20240304", date)
            for date in ["'2024-03-04'", '"20240304"', "date(2024,3,4)", "2024-03-04"]
        ),
        *(("nil", nothing) for nothing in ["_", "none", "[]"]),
        ("easy", "'easy'"),
        ("[0,4]", "0-4"),
        ("[0,0]", "(0, 0)"),
        ("[[3,1],[2,1]]", "((3,1),(2,1))"),
        ("[[3,1],[2,1]]", "(3-1) - (2-1)"),
        ("region(", "region ("),
        ("puzzle(", "#!/usr/bin/env swipl\nuser:puzzle("),
        (").\n", ").\nend_of_file.\nIt's over"),
    ],
)
def test_other_spellings(old, new):
    assert read_one(FACT.replace(old, new)) == DATED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FACT + FACT[:-2], "line 11: the clause is cut short"),
        (FACT[:-2] + "\n" + FACT, "line 1: a full stop is missing before 'puzzle'"),
        (FACT + "a(b)\n" + FACT, "line 11: this clause lacks its full stop"),
        (FACT + ":- dynamic a/1 % b\n" + FACT, "line 11: this clause lacks its full stop"),
        (FACT[:-2] + " :- a.", "there is no puzzle/5 fact in this Prolog text; line 1: this"),
        (FACT.replace("[5,2]]", "[5,2]|_]"), "line 1: domino 7 needs two pips"),
        (FACT + "a(b,\n'c).\n", "line 12: the ' here is never closed"),
        (FACT + "/* a", "line 11: the /* here is never closed"),
        (FACT.replace("[5,2]", "[7,2]"), "line 1: domino 6 is 7-2"),
        (FACT.replace("less, 3", "less, 1+2"), "line 1: expected a comma or ), but found '+'"),
        (FACT.replace("less, 3", "less, 3.5"), "line 1: a fact holds only whole numbers"),
        (FACT.replace("[5,2]", "[5|2]"), "line 1: expected a list or a variable after |"),
        (FACT.replace("region(less", "area(less"), "line 1: a region is region("),
        ("puzzle(1, 2, 3).", "there is no puzzle/5 fact in this Prolog text; the fact on line 1"),
        (":- use_module(library(lists)).", "there is no puzzle/5 fact"),
    ],
)
def test_a_fault_is_placed(text, message):
    assert complaint(text).startswith(message)


@pytest.mark.sweep
def test_swi_prolog_consults_what_is_written_and_sees_the_same_data(tmp_path, archive):
    credit = "O'Né \\ 🁣"
    puzzles = [replace(p, constructor=credit) for p, _ in archive] + [SAMPLE]
    goal = (
        "forall(puzzle(_, _, R, D, _), (findall(C, member(region(_, _, C), R), Cs), "
        "write([Cs, D]), nl)), once(puzzle_constructor(_, _, N)), atom_codes(N, K), write(K)"
    )
    done = swipl(tmp_path, formats.dumps(puzzles, "prolog"), goal)
    *seen, codes = map(json.loads, done.stdout.splitlines())
    expected = [[[region.cells for region in p.regions], p.dominoes] for p in puzzles]
    assert seen == json.loads(json.dumps(expected))
    assert "".join(map(chr, codes)) == credit
    assert done.stderr == ""
