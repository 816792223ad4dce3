"""Asking a query of the prompt's own search, and of SWI-Prolog."""

import json
import shutil
import subprocess
from itertools import islice
from pathlib import Path

from pips_logic.core.limits import Deadline
from pips_logic.errors import PuzzleError, TooLittleKnown, WrongType
from pips_logic.relation.query.program import Program
from pips_logic.relation.query.running import Search
from tests.support import require

HERE = Path(__file__).parent
MOST_ANSWERS = 12  # As in oracle.pl.


def program_of(text="", warnings=None):
    program = Program(lambda *_: None, ([] if warnings is None else warnings).append)
    if text:
        program.consult("own.pl", text.encode())
    return program


def each_answer(query, program=None, timeout=60):
    search, deadline = Search(query, program or program_of(), None), Deadline(timeout)
    return iter(lambda: search.next_answer(deadline), None)


def ask(query, program=None):
    return [answer.fields for answer in each_answer(query, program)]


def outcome(query, program):
    """The first answers as text, and the kind of error that ends them."""
    found = []
    try:
        found.extend(map(str, islice(each_answer(query, program), MOST_ANSWERS)))
    except PuzzleError as error:
        words = {"holds itself": "cyclic", "unknown predicate": "unknown", "by zero": "evaluation"}
        kinds = [kind for text, kind in words.items() if text in str(error)]
        kinds += [{TooLittleKnown: "instantiation", WrongType: "type"}.get(type(error), str(error))]
        return found, kinds[0]
    return found, "none"


def disagreements(queries):
    """Ask each query of both, with the clauses of own.pl, about the variables X, Y, Z and L.

    An answer is itself a query, so SWI-Prolog reads ours and lists both in one form.
    """
    require(shutil.which("swipl"), "SWI-Prolog is not installed")
    program = program_of((HERE / "own.pl").read_text())
    ours = {query: outcome(query, program) for query in queries}
    # SWI-Prolog can print a term that holds itself, and we refuse to.
    ours = {query: result for query, result in ours.items() if result[1] != "cyclic"}
    texts = [text for query, (answers, _) in ours.items() for text in (query, *answers)]
    command = ["swipl", "-q", "-f", "none", "-g", "main", "-t", "halt", HERE / "oracle.pl"]
    done = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    theirs = iter(json.loads(done.stdout))
    found = []
    for query, (answers, error) in ours.items():
        expected = next(theirs)
        read_back = [form for _ in answers for form in next(theirs)[0] or ["unread"]]
        if [read_back, error] != expected:
            found.append((query, answers, error, expected))
    return found
