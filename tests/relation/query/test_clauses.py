"""Consulting files, and running their clauses."""

import pytest

from pips_logic import PuzzleError
from tests.relation.query.asking import ask, each_answer, program_of

RECURSIVE = r"""
upto(N, [N|Rest]) :- N > 0, M is N - 1, upto(M, Rest).
upto(0, []).
size([], 0).
size([_|Rest], N) :- size(Rest, M), N is M + 1.
even(0).
even(N) :- N > 0, M is N - 1, \+ even(M).
nested(0, 0).
nested(N, Sum + 1) :- N > 0, M is N - 1, nested(M, Sum).
gathered(0, 0).
gathered(N, S) :- N > 0, M is N - 1, findall(X, gathered(M, X), [T]), S is T + 1.
doubled(0, a).
doubled(N, f(X, X)) :- N > 0, M is N - 1, doubled(M, X).
steps(N, S) :- N #> 0, M #= N - 1, steps(M, T), S #= T + 1.
steps(0, 0).
squared(X) :- Y is X * X, squared(Y).
loop :- loop.
"""


@pytest.mark.sweep
@pytest.mark.parametrize(
    "query",
    [
        "upto(3000, _L), size(_L, N)",
        "upto(3000, _L), msort(_L, _M), nth1(N, _M, 3000)",
        "even(3000), N = 3000",
        "nested(3000, _Sum), findall(_Sum, true, [_Copy]), N is _Copy",
        "gathered(3000, N)",
        "steps(3000, N)",
    ],
)
def test_recursion_thousands_deep(query):
    assert ask(query, program_of(RECURSIVE)) == [{"N": 3000}]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("query", "words"), [("loop", "loop/0 is too deep"), ("squared(2)", "large")]
)
def test_runaway_recursion_ends_in_an_error(query, words):
    with pytest.raises(PuzzleError, match=words):
        ask(query, program_of(RECURSIVE))


def test_a_huge_term_unifies_at_once_and_cannot_outlast_the_time_limit():
    program = program_of(RECURSIVE)
    assert ask("doubled(60, _X), doubled(60, _Y), _X = _Y", program) == [{}]
    with pytest.raises(TimeoutError):
        next(each_answer("doubled(60, X)", program, timeout=0.1))


@pytest.mark.parametrize(
    ("clause", "name"),
    [
        ("p(2, X) :- X = 1 ; !.", "`!`"),
        ("p(2, X) :- \\+ write(X).", "`write`"),
        ("p(2, 0.5).", "`0.5`"),
        ("p(2, X) => X = 1.", "`=>`"),
        ("p --> [a].", "`-->`"),
        (":- if(a). p(2, 2). :- endif.", "`:- if`"),
        ("p(X, [Y, 2]) :- X likes Y.", "syntax"),
    ],
)
def test_a_clause_outside_the_language_is_an_error_only_when_it_is_called(clause, name):
    answers = each_answer("p(X, Y)", program_of(f"p(1, 1).\n{clause}"))
    assert next(answers).fields == {"X": 1, "Y": 1}
    with pytest.raises(PuzzleError, match=f"own.pl: line 2: .*{name}.*kb export"):
        next(answers)


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("solucio_pips(R, D, S) :- mine(R, D, S), !.", "solucio_pips/3 is built in"),
        ("member(X, [X]).", "member/2 is built in"),
        ("puzzle(D, L, R, T, P) :- stored(D, L, R, T, P).", "puzzle/5 is built in"),
        (":- initialization(main).", "directive is not run"),
        ("q(X) :- X = [1.", "cannot be read: expected a comma or ]"),
        ("X :- true.", "not a plain goal"),
    ],
)
def test_what_will_not_run_as_written_gets_a_warning(clause, words):
    program = program_of(f":- use_module(library(lists)).\n{clause}", warnings := [])
    [warning] = warnings
    assert warning.startswith("own.pl: line 2: ") and words in warning
    assert ask("member(X, [1, 2])", program) == [{"X": 1}, {"X": 2}]


def test_the_time_limit_stops_a_consult_and_nothing_is_half_loaded(tmp_path):
    (file := tmp_path / "long.pl").write_text("p(1).\n" * 50_000)
    program = program_of("p(2).")
    with pytest.raises(TimeoutError):
        next(each_answer(f"consult('{file}')", program, timeout=0.05))
    assert ask("p(X)", program) == [{"X": 2}]


def test_a_clause_may_name_a_region_without_a_warning():
    text = "sixes(D) :- puzzle(D, hard, [region(sum, 6, [[0,3]])|_], _, _).\nprint(a)."
    program = program_of(text, warnings := [])
    assert ask("once(sixes(D)), print(a)", program) == [{"D": 20250101}] and not warnings


def test_a_file_replaces_what_it_said_before_and_a_later_file_replaces_a_predicate():
    program = program_of("p(1). q(1). r(1).", warnings := [])
    program.consult("own.pl", b"p(2). q(2).")
    assert ask("p(X), q(Y)", program) == [{"X": 2, "Y": 2}] and not warnings
    with pytest.raises(PuzzleError, match="unknown predicate: `r/1`"):
        ask("r(X)", program)
    program.consult("other.pl", b"p(3).")
    assert ask("p(X), q(Y)", program) == [{"X": 3, "Y": 2}]
    assert len(warnings) == 1 and "p/1 replaces" in warnings[0]
