import json
import os
import pty
import shutil
import signal
import subprocess
import termios
import time
from types import SimpleNamespace

import pytest

from pips_logic import Puzzle, check, facts, formats
from pips_logic.core import limits
from pips_logic.core.limits import Deadline
from pips_logic.relation.query.running import Search
from tests.cli.running import COUNTLESS, pips, records, start
from tests.support import ROOT, SAMPLE, require

EASY = "puzzle(20250101, easy, R, P, S)"
ENDLESS = "between(1, inf, X), X = never."


def answers(goal, *options):
    return records(pips("query", goal, "--json", *options))


# Each binds X alone, so that SWI-Prolog can list the same answers.
PLAIN_PROLOG = [
    "member(X, [1, b, [2, 3], 1])",
    "X = 1 ; X = 2, _Y = 1 ; (X = 3 ; X = 4), X = 4",
    "member(_A, [1, 2]), (between(_A, 3, _B) ; _B = 0), X = [_A, _B]",
    "[1, 2, 3] = [_ | X]",
    "X = [1 | _T], _T = [2 | [3]]",
    "length([a, b], X)",
    "length([a | X], 1)",
    "length(X, 2), member(a, X), member(b, X)",
    "between(1, 3, 4), X = 1",
    "X #> -2, X #< 3, X #\\= 1, label([X])",
    "X = [_A, _B], all_different(X), 0 #< _A, 0 #< _B, sum(X, #=, 6), label(X)",
    "X = [_B, _A], 0 #< _A, _A #< 3, 0 #< _B, _B #< 4, label(X)",
    "0 #< X, X #< 99, sum([X, X], #>, 180), label([X])",
    *(
        f"between(0, 4, X), sum([X, 1], {comparison}, 3)"
        for comparison in ("#=", "#\\=", "#<", "#>", "#=<", "#>=")
    ),
]


def test_it_agrees_with_swi_prolog():
    require(shutil.which("swipl"), "SWI-Prolog is not installed")
    script = ":- use_module(library(clpfd)).\n" + "".join(
        f":- findall(X, ({goal}), All), print(All), nl.\n" for goal in PLAIN_PROLOG
    )
    command = ["swipl", "-q", "-g", "consult(user)", "-t", "halt"]
    done = subprocess.run(command, input=script, capture_output=True, text=True)
    theirs = [line[line.index("[") :] for line in done.stdout.splitlines() if "[" in line]
    ours = [json.dumps([found["X"] for found in answers(goal)]) for goal in PLAIN_PROLOG]
    assert [text.replace(" ", "").replace('"', "") for text in ours] == theirs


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
        ("sum([X, Y, 1], #=, Z)", ["sum([X,Y,1], #=, Z)"]),
        ("sum([X], #=, Y)", ["Y #= X"]),
    ],
)
def test_a_constraint_that_has_yet_to_hold_is_shown(goal, lines):
    assert pips("query", goal).stdout == ",\n".join(lines) + ".\n"


@pytest.mark.parametrize(
    ("goal", "are_last"),
    [
        ("X = 1, X #< 2", [True]),
        (f"{EASY}, draw(R, P, S)", [True]),
        ("member(X, [1, 2]), (Y = 1 ; Y = 2)", [False, False, False, True]),
        ("puzzle(20250101, L, _, _, _)", [False, False, True]),
        ("label([X]), X #> 0, X #< 3", [False, False]),
    ],
)
def test_a_search_knows_when_no_choice_is_left(goal, are_last):
    search, seen = Search(goal, [], lambda *_: None, None), []
    while search.next_answer(Deadline(None)):
        seen.append(not search.open_choices)
    assert seen == are_last


@pytest.mark.parametrize(
    "goal", ["puzzle(D, easy, _, _, _)", "puzzle(nil, _, R, P, _), pips_solution_fast(R, P, S)"]
)
def test_waiting_between_answers_does_not_use_up_the_time(goal, monkeypatch):
    def found_with_waits(seconds):
        clock = SimpleNamespace(monotonic=lambda: now)
        monkeypatch.setattr(limits, "time", clock)
        search, found, now = Search(goal, [COUNTLESS], None, None), [], 0
        for _ in range(12):
            now += seconds
            found.append(search.next_answer(Deadline(10)))
        return found

    assert found_with_waits(60) == found_with_waits(0)


def test_open_lists_grow():
    assert answers("length(_L, N)", "--limit", 3) == [{"N": 0}, {"N": 1}, {"N": 2}]
    assert answers("member(a, [b | T]), T = [c, a]", "--limit", 1) == [{"T": ["c", "a"]}]


@pytest.mark.parametrize(
    ("goal", "name"),
    [
        ("findall(X, (a ; b), L).", "`findall`"),
        ("X is 1 + 2.", "`is`"),
        ("X = 1 + 2.", "`+`"),
        ("\\+ X = 1.", "`\\+`"),
        ("X in 1..3.", "`in`"),
        ("X = 1, !.", "`!`"),
        ("X = 1 ; member(X).", "`member/1`"),
        ("X = f(Y).", "`f/1`"),
        ("(X = 1 -> Y = 2 ; Y = 3).", "`->`"),
    ],
)
def test_anything_else_is_refused_by_name_before_it_runs(goal, name):
    result = pips("query", goal)
    assert (result.exit_code, result.stdout) == (2, "")
    assert name in result.stderr and "all_different/1" in result.stderr


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("", "empty"),
        ("member(X, [1, 2)", "expected a comma or ]"),
        ("X = 1. Y = 2.", "one query at a time"),
        ("X = 1.5", "whole numbers"),
        ("X = 'a", "never closed"),
        ("X = [a | b]", "expected a list or a variable after |"),
        ("X = Y = Z", "but found '='"),
        ("X", "not a goal"),
        ("X = [X]", "holds itself"),
        ("X #< a", "an integer or a variable"),
        ("label([X])", "a least and a greatest"),
        ("between(1, N, X)", "needs an integer"),
        ("length(L, 999999999)", "the limit is"),
        ("(" * 99 + "X = 1" + ")" * 99, "nested too deeply"),
        ("X = 1, " * 200 + "X = 1", "the limit is"),
        ("puzzle(soon, _, _, _, _)", "not a date"),
        ("pips_solution(R, P, S)", "needs the cells"),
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
        "length(L, L).",
        "member(a, L), L = b.",
        "puzzle(nil, _, R, P, _), pips_solution(R, P, S), S = never.",
        "puzzle(nil, _, R, P, _), pips_solution_fast(R, P, S), member(never, S).",
        "puzzle(20250101, hard, _, P, S), pips_solution([region(sum, 999, _) | _], P, S).",
    ],
)
def test_time_runs_out_as_undecided(goal):
    board = formats.dumps([COUNTLESS], "text")
    result = pips("query", goal, "--facts", "-", "--timeout", 0.2, input=board)
    assert (result.exit_code, result.stdout) == (3, "")


def test_answers_found_in_time_are_kept():
    result = pips("query", f"X = 0 ; {ENDLESS}", "--timeout", 1)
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
