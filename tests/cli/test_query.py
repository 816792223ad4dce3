import json
import os
import pty
import signal
import termios
import time

import pytest

from pips_logic import Puzzle, check, facts, formats
from tests.cli.running import COUNTLESS, pips, records, start
from tests.support import ROOT, SAMPLE

EASY = "puzzle(20250101, easy, R, P, S)"
ENDLESS = "between(1, inf, X), X = never."


def answers(goal, *options):
    return records(pips("query", goal, "--json", *options))


def test_it_solves_and_draws():
    goal = "puzzle(20250101, hard, R, P, _), pips_solution(R, P, S), draw(R, P, S)."
    result = pips("query", goal, "--limit", 1, "--json")
    [found] = records(result)
    [p] = facts.find(20250101, "hard")
    assert Puzzle(found["R"], found["P"]) == Puzzle(p.regions, p.dominoes)
    assert check(p, found["S"]) == []
    assert "╭" in result.stderr and "╭" in pips("query", goal, "--limit", 1).stdout


@pytest.mark.parametrize("name", ["solucio_pips", "solucio_pips_rapid"])
def test_the_mirrored_projects_query_holds_whichever_way_a_double_is_stored(name, tmp_path):
    file = tmp_path / "facts.pl"
    for placement in ("[[[0,0],[0,1]]]", "[[[0,1],[0,0]]]"):
        file.write_text(
            f"puzzle(20250101, easy, [region(sum, 2, [[0,0],[0,1]])], [[1,1]], {placement})."
        )
        goal = f"{EASY}, {name}(R, P, C), S = C, imprimeix_tauler(R, P, C)."
        assert [found["C"] for found in answers(goal, "--facts", file)] == [json.loads(placement)]
    assert facts.find(20250101, "easy")[0].dominoes != ((1, 1),)


@pytest.mark.parametrize("date", ["20250102", "'2025-01-02'", "2025-01-02", "date(2025, 1, 2)"])
def test_a_date_is_written_as_in_a_fact_file(date):
    assert len(answers(f"puzzle({date}, L, _, _, _)")) == 3


def test_an_open_date_is_a_number_that_constraints_can_use():
    goals = "D #< 20250103", "D #\\= 20250101", "puzzle(D, easy, _, _, _)"
    assert answers(", ".join(goals)) == answers(", ".join(goals[::-1])) == [{"D": 20250102}]
    assert answers("member(D, [soon, nil, 20250102]), puzzle(D, easy, _, _, _)") == [
        {"D": 20250102}
    ]


def test_an_undated_board_can_be_consulted():
    [found] = answers("puzzle(nil, _, _, P, nil)", "--facts", ROOT / "examples" / "board.txt")
    assert tuple(map(tuple, found["P"])) == SAMPLE.dominoes


def test_an_answer_can_be_typed_back():
    goal = f"{EASY}, X = ['It''s', '\\x1B\\', nil, -1 | T]"
    text = pips("query", goal).stdout
    assert "region(equals,nil," in text and "\x1b" not in text
    assert answers(text) == answers(goal)


def test_what_is_still_open_is_shown():
    text = pips("query", "X #> 2, X #< 6, Y = [X, _ | T], Z = W").stdout
    assert text == "Y = [X,_1|T],\nW = Z,\nX in 3..5.\n"


@pytest.mark.parametrize(
    ("goal", "lines"),
    [
        ("X #> Y, Y #> X", ["Y #< X", "X #< Y"]),
        ("X #\\= _, X #> 1", ["X in 2..sup", "X #\\= _1"]),
        ("all_different([X, Y, Z])", ["all_different([X,Y,Z])"]),
        ("sum([X, Y, 1], #=, Z)", ["X+Y+1 #= Z"]),
        ("sum([X], #=, Y)", ["Y = X"]),
        ("dif(X, f(Y))", ["dif(X,f(Y))"]),
        (
            "[X, _Y] ins 0..2\\/5, X #< _Y, _Y #< 9, dif(_, a), all_different([_Y, _, 1]), "
            "dif([X, _], [0, b])",
            [
                *["X in 0..2", "_1 in 2\\/5", "_2 in inf..0\\/2..sup", "X #< _1"],
                *["all_different([_1,_2,1])", "dif([X,_3],[0,b])"],
            ],
        ),
    ],
)
def test_a_constraint_that_has_yet_to_hold_is_shown(goal, lines):
    assert pips("query", goal).stdout == ",\n".join(lines) + ".\n"
    constraints = [line for line in lines if " = " not in line]
    assert answers(goal)[0].get("_constraints", []) == constraints


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("[1-2, (3, 4), 1-2-3, (a, b, c)]", [[1, 2], [3, 4], [1, 2, 3], ["a", "b", "c"]]),
        ("[(0-0)-(0-1), ((0, 0), (0, 1))]", [[[0, 0], [0, 1]]] * 2),
        ("[region(sum, nil, []), date(2025, 1, 2)]", [["sum", None, []], [2025, 1, 2]]),
        (r"""['\r', "nil", f(a, _), [a|b], _]""", ["\r", "nil", "f(a,_1)", "[a|b]", "_2"]),
    ],
)
def test_json_has_lists_for_pairs_and_text_for_the_rest(term, expected):
    assert answers(f"X = {term}") == [{"X": expected}]


def test_constraints_that_pass_one_by_one_may_not_hold_together():
    apart = "[_X, _Y, _Z] ins 0..1, dif(_X, _Y), dif(_Y, _Z)"
    assert (answers(apart), answers(f"{apart}, dif(_X, _Z)")) == ([{}], [])


def test_open_lists_grow():
    assert answers("length(_L, N)", "--limit", 3) == [{"N": 0}, {"N": 1}, {"N": 2}]
    assert answers("member(a, [b | T]), T = [c, a]", "--limit", 1) == [{"T": ["c", "a"]}]


@pytest.mark.parametrize(
    ("goal", "name"),
    [
        ("X = 1 ; !.", "`!`"),
        ("X = 1 ; forall(true, assertz(a)).", "`assertz`"),
        ("X = 1 ; write(X), nl.", "`write`"),
        ("X = 1 ; X = -1.5e3.", "`1.5e3`"),
        ("X is 1 / 2.", "`//2`"),
        ("member(X).", "`member/1`"),
        ("f(a) =.. L.", "`=../2`"),
        ("reverse([1], L).", "`reverse/2`"),
    ],
)
def test_anything_else_is_refused_by_name(goal, name):
    result = pips("query", goal)
    assert (result.exit_code, result.stdout) == (2, "")
    assert name in result.stderr and "pips kb export --to prolog" in result.stderr


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("", "empty"),
        ("member(X, [1, 2)", "expected a comma or ]"),
        ("X = 1. Y = 2.", "one query at a time"),
        ("X = 'a", "never closed"),
        ("X = 1 /* 2", "'/*' is not an operator"),
        ("X <= 3", "'<=' is not an operator"),
        ("own(X) :- X = 1", "a clause goes in a file"),
        (r"X = '\z'", "not a character"),
        ("X = Y = Z", "missing before '='"),
        ("X", "too little is known: a goal is needed, and X is unbound"),
        ("X = [X]", "holds itself"),
        ("L = [0|L], all_different(L)", "holds itself"),
        ("dif(X, a), X = f(X)", "holds itself"),
        ("X #< a", "#</2: wrong type: an integer is needed, not a"),
        ("X * Y #= 6", "must be linear"),
        ("label([X])", "a least and a greatest"),
        ("between(1, N, X)", "between/3: too little is known: an integer is needed, and N is"),
        ("length(L, 999999999)", "the limit is"),
        ("(" * 999 + "X = 1" + ")" * 999, "nested too deeply"),
        ("X = 1, " * 200 + "X = 1", "the limit is"),
        ("puzzle(soon, _, _, _, _)", "not a date"),
        ("pips_solution(R, P, S)", "too little is known"),
        ("draw(R, P, S)", "needs the regions"),
        (f"{EASY}, draw(R, P, [a])", "the tray has"),
    ],
)
def test_a_mistake_is_named(goal, words):
    result = pips("query", goal)
    assert result.exit_code == 2 and words in result.stderr


@pytest.mark.parametrize(
    "goal",
    [
        ENDLESS,
        "aggregate_all(count, between(1, inf, _), N).",
        "L = [0|L], member(1, L).",
        "G = (true, G), G.",
        "length(L, 30), L ins 1..29, forall((append(_, [A|T], L), member(B, T)), A #\\= B), "
        "aggregate_all(count, label(L), _).",
        "member(a, L), L = b.",
        "puzzle(nil, _, R, P, _), pips_solution(R, P, S), S = never.",
        "puzzle(nil, _, R, P, _), pips_solution_fast(R, P, S), member(never, S).",
        "puzzle(nil, _, R, P, _), aggregate_all(count, distinct_solution(R, P, _), N).",
    ],
)
def test_time_runs_out_as_undecided(goal):
    board = formats.dumps([COUNTLESS], "text")
    result = pips("query", goal, "--facts", "-", "--timeout", 0.1, input=board)
    assert (result.exit_code, result.stdout) == (3, "")


def test_answers_found_in_time_are_kept():
    result = pips("query", f"X = 0 ; {ENDLESS}", "--timeout", 0.5)
    assert (result.exit_code, result.stdout) == (0, "X = 0.\n")
    assert "may be more" in result.stderr


def test_the_trace_counts_what_it_shows():
    goal = "between(20250101, 20250105, D), puzzle(D, hard, R, P, _), pips_solution(R, P, _)"
    *lines, count = pips("query", goal, "--trace").stderr.splitlines()
    choices, failures = sum("choose" in line for line in lines), lines.count("  fail")
    assert failures > 1 and count == f"{choices} choices, {failures} failures."


def test_the_prompt_takes_lines_from_a_pipe():
    lines = "member(X,\n[1, 2]).\n;\n;\n;\nnope.\nmember(Y, [3, 4]).\nZ = 5.\n\nhalt.\nZ = 6.\n"
    result = pips("query", input=lines)
    assert result.stdout == "X = 1 ;\nX = 2 ;\nfalse.\nY = 3.\nZ = 5.\n"
    assert result.exit_code == 0 and "`nope/0`" in result.stderr


def test_a_file_is_consulted_at_the_prompt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab" / "a.pl").write_text("a(1).")
    (tmp_path / "b.txt").write_text("b(X) :- a(X).")
    lines = "a(X).\n[lab/a].\nconsult('b.txt'), b(X).\nconsult(none).\n"
    result = pips("query", input=lines)
    assert result.stdout == "true.\nX = 1.\n"
    assert "`a/1`" in result.stderr and "none: No such file" in result.stderr


@pytest.mark.sweep
def test_the_prompt_at_a_terminal_has_history_and_survives_ctrl_c():
    ours, theirs = pty.openpty()
    process = start("query", "--trace", "--timeout=inf", stdin=theirs, stdout=theirs, stderr=theirs)

    def wait_for(text):
        seen = b""
        while text.encode() not in seen:
            seen += os.read(ours, 1)

    def press(key):
        while termios.tcgetattr(theirs)[3] & termios.ICANON:  # It is not listening for a key yet.
            time.sleep(0.01)
        os.write(ours, key)

    try:
        wait_for("?- ")
        for typed in (b"member(X, [7, 8]).\n", b"\x1b[A\n"):
            press(typed)
            wait_for("X = 7")
            press(b";")
            wait_for("X = 8.")  # No choice is left, so it waits for no key.
            wait_for("?- ")
        press(ENDLESS.encode() + b"\n")
        wait_for("redo")
        process.send_signal(signal.SIGINT)
        wait_for("Interrupted.")
        wait_for("?- ")
        press(b"halt.\n")
        assert process.wait() == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
