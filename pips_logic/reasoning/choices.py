"""The two steps that rest on the search: a choice between solutions, and a domino revealed."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pips_logic.reasoning import phrases
from pips_logic.reasoning.state import Finding, Move, State
from pips_logic.reasoning.techniques import Technique

MOST_WAYS_NAMED = 4


class Fork(NamedTuple):
    """A cell, and the moves on it that lead to a solution. The first is the one to make."""

    cell: int
    ways: Sequence[Move]  # If there are more than can be named, only some.
    unchanged: str = ""  # What has the same options after each, if anything has.


OTHER_DOMINOES, FINISHED_PIPS = "any other domino", "the pips on the finished board"


def _choice(state: State, fork: Fork) -> Finding:
    words, answer = partial(_choice_words, state, fork), partial(_ways_words, state, fork)
    return Finding([fork.cell], words, move=fork.ways[0], answer=answer)


def is_a_turn(ways: Sequence[Move]) -> bool:
    """Whether the moves are the two ways round of one domino in one place."""
    return len(ways) == 2 and ways[0] == (ways[1].edge, ways[1].second, ways[1].first)


def _choice_words(state: State, fork: Fork) -> str:
    if is_a_turn(fork.ways):
        return f"One domino works either way round on {phrases.edge(state, fork.ways[0].edge)}"
    count = phrases.spelled(len(fork.ways)) if len(fork.ways) <= MOST_WAYS_NAMED else "many"
    name = phrases.cell(state.board, fork.cell)
    return f"{count.capitalize()} ways to cover {name} lead to a solution"


def _ways_words(state: State, fork: Fork) -> str:
    first = fork.ways[0]
    idle = fork.unchanged and f" It makes no difference to {fork.unchanged}."
    if is_a_turn(fork.ways):
        name = phrases.cell(state.board, state.board.edges[first.edge][0])
        return f"{phrases.domino(state, first[1:])}.{idle} Put its {first.first} on {name}"
    names = [_way(state, move, fork.cell) for move in fork.ways]
    if len(names) > MOST_WAYS_NAMED:
        names = [f"for example, {names[0]}", *names[1:3]]
    return f"{', '.join(names[:-1])}, or {names[-1]}.{idle} Take the first"


def _way(state: State, move: Move, cell: int) -> str:
    if move.first == move.second:
        return f"{phrases.domino(state, move[1:])} {phrases.lying(state, move)}"
    side = state.board.edges[move.edge].index(cell)
    far, end = move[2 - side], state.board.edges[move.edge][1 - side]
    return f"{phrases.domino(state, move[1:])} with its {far} on {phrases.cell(state.board, end)}"


def _revealed(state: State, fork: Fork) -> Finding:
    def words() -> str:
        name = phrases.cell(state.board, fork.cell)
        return (
            f"No short trial settles this. Followed to the end, only one way to cover {name} works"
        )

    answer = partial(phrases.reaching, state, fork.ways[0], fork.cell)
    return Finding([fork.cell], words, move=fork.ways[0], answer=answer)


CHOICE = Technique("choice", _choice, "It can be covered in more than one way.")
SEARCH = Technique("search", _revealed, "Follow each domino that fits to the end.")
