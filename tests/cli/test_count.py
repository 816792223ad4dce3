from tests.cli.running import COUNTLESS, NO_WAY, TWO_WAYS, as_json, pips, records


def count(*puzzles, flags=()):
    result = pips("count", "-", "--json", *flags, input=as_json(*puzzles))
    return result.exit_code, [(record["count"], record["exact"]) for record in records(result)]


def test_counts_and_exit_statuses():
    assert count(TWO_WAYS) == (0, [(2, True)])
    assert count(TWO_WAYS, NO_WAY) == (1, [(2, True), (0, True)])
    assert count(COUNTLESS, flags=["--limit=7"]) == (0, [(7, False)])
    assert count(COUNTLESS, flags=["--timeout=0"]) == (3, [(None, False)])


def test_in_words():
    assert pips("count", "-", input=as_json(TWO_WAYS)).stdout == "2 solutions\n"
    several = pips("count", "-", "--limit=5", input=as_json(NO_WAY, COUNTLESS)).stdout
    assert several == "Puzzle 1: 0 solutions\nPuzzle 2: At least 5 solutions\n"
