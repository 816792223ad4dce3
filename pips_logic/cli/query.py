"""pips query"""

import json
import sys
from contextlib import suppress
from functools import partial

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, parse_input, source_name, timeout_option_with
from pips_logic.core.limits import DEFAULT_TIMEOUT, Deadline
from pips_logic.core.wording import counted
from pips_logic.drawing.terminal import draw_text
from pips_logic.errors import PuzzleError
from pips_logic.formats.prolog_syntax import tokens
from pips_logic.relation.query.program import Program
from pips_logic.relation.query.running import Search

_WELCOME = "End a query with a full stop. After an answer, press ; for the next. Leave with halt."


@click.command(
    "query",
    epilog=output.examples(
        "pips query 'puzzle(20250101, hard, R, P, _), pips_solution(R, P, S), draw(R, P, S).'",
        "pips query --facts puzzles.pl",
    ),
)
@click.argument("goal", required=False)
@click.option(
    "--facts", "files", metavar="FILE", multiple=True, help="Consult puzzles and your own clauses."
)
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Stop after N answers.")
@timeout_option_with(default=DEFAULT_TIMEOUT, each="query")
@click.option("--trace", is_flag=True, help="Show each choice, failure and step back.")
@json_option
def command(
    goal: str | None,
    files: tuple[str, ...],
    limit: int | None,
    timeout: float,
    trace: bool,
    as_json: bool,
) -> None:
    """Answer GOAL or, with no GOAL, give a ?- prompt.

    At a terminal, press ; for the next answer or Enter to stop. In a pipe, all are printed.

    \b
    This is not a whole Prolog. It has only:
      Pips         puzzle/5  pips_solution/3  pips_solution/4  pips_solution_fast/3
                   distinct_solution/3  draw/3
      control      ,  ;  ->  \\+  true  fail  false  once/1  forall/2  distinct/2
                   findall/3  aggregate_all/3  consult/1
      terms        =  \\=  ==  \\==  dif/2
      lists        member/2  append/3  length/2  nth0/3  nth1/3  msort/2  sort/2
      arithmetic   is  <  >  =<  >=  =:=  =\\=  between/3
                   over  +  -  *  //  mod  abs  min  max
      constraints  in  ins  #=  #\\=  #<  #>  #=<  #>=  all_different/1  sum/3  label/1
    """
    draw = (lambda *board: output.notice(draw_text(*board))) if as_json else output.print_board
    program = Program(draw, lambda warning: output.notice(f"Warning: {warning}"))
    for file in files:
        parse_input(file, partial(program.consult, source_name(file)), "Type the facts.")

    prompt = _Prompt()

    def answer(text: str, waits: bool) -> int:
        """Print the answers to a query, at once or as they are asked for. Return how many."""
        search = Search(text, program, output.notice if trace else None)
        deadline, found = Deadline(timeout), 0
        try:
            while its := search.next_answer(Deadline(timeout) if waits else deadline):
                found += 1
                output.say(json.dumps(its.fields) if as_json else str(its), end_line=as_json)
                # A needless wait would swallow the first key of a person's next query.
                is_last = found == limit or (prompt.is_person and not search.has_choices)
                goes_on = not is_last and (not waits or prompt.wants_more())
                if not as_json:
                    output.say(" ;" if goes_on and waits else ".")
                if not goes_on:
                    return found
            if not as_json and (waits or not found):
                output.say("false.")
        except TimeoutError:
            if not found:
                raise
            output.notice(f"There may be more answers. {output.undecided(timeout)}")
        finally:
            if trace:
                choices, failures = search.counts["try"], search.counts["fail"]
                output.notice(f"{counted(choices, 'choice')}, {counted(failures, 'failure')}.")
        return found

    if goal is not None:
        waits = prompt.is_person and output.is_terminal() and not (limit or as_json)
        sys.exit(output.YES if answer(goal, waits) else output.NO)
    if sys.stdin is None:
        raise PuzzleError("standard input is closed")
    if prompt.is_person:
        output.notice(_WELCOME)
    while (text := prompt.query()) is not None:
        try:
            answer(text, waits=True)
        except PuzzleError as error:
            output.notice(f"Error: {error}")
        except TimeoutError:
            output.notice(output.undecided(timeout))
        except KeyboardInterrupt:
            output.notice("Interrupted.")


class _Prompt:
    """The ?- prompt, for a person at a terminal or for lines in a pipe."""

    def __init__(self) -> None:
        self.is_person = sys.stdin is not None and sys.stdin.isatty()
        self._unread = ""
        if self.is_person:
            with suppress(ImportError):
                import readline  # noqa: F401  Loading it gives `input` a history.

    def query(self) -> str | None:
        """The lines up to a full stop, or None once the user has left."""
        text, self._unread = self._unread, ""
        while (words := tokens(text))[-1:] != ["."]:
            try:
                line = input(("|    " if words else "?- ") if self.is_person else "")
            except KeyboardInterrupt:
                if not self.is_person:
                    raise
                output.say()
                text = ""
            except EOFError:
                return text if words else None
            else:
                # A ; or . that comes after the last answer is not the start of a query.
                text += (line if words else line.lstrip(";. ")) + "\n"
        return None if words == ["halt", "."] else text

    def wants_more(self) -> bool:
        if self.is_person:
            with suppress(EOFError, KeyboardInterrupt):
                return click.getchar()[:1] in (";", " ", "\t", "n")
            return False
        line = sys.stdin.readline()
        self._unread = "" if line.strip() in (";", ".") else line
        return line.strip() == ";"
