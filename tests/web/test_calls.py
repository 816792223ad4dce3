import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pips_logic import Puzzle, check, count, facts, formats, reasoning
from pips_logic.formats.draft import Draft
from pips_logic.web.bridge import CALLS, MAX_REQUEST_BYTES, answer
from pips_logic.web.calls import as_board, drawn, sketch
from tests.strategies import puzzles
from tests.support import ROOT, SAMPLE, SAMPLE_SOLUTION, brute_force, essence
from tests.web.support import BOARD, DAY, ENDLESS, MARKUP, ONE_SLIP, SIXTEEN_SOLUTIONS

TURNED = [SAMPLE_SOLUTION[0][::-1], *[None] * 5]


def ask(name, expected_status=200, timeout=60, **fields):
    status, body = answer(name, json.dumps(fields), timeout)
    assert status == expected_status, body
    return json.loads(body)


def open_file(data, expected_status=200):
    return ask("open", expected_status, data=base64.b64encode(data).decode())


def puzzle_of(board):
    return formats.parse(board["text"])[0]


def test_an_unfinished_board_is_read_with_its_problem():
    reply = ask("read", text=BOARD.replace("E: >8", ""))
    assert "region E has no rule" in reply["problem"]
    assert sorted(reply["draft"]["rules"]) == list("ABCDF")


def test_a_day_opens_as_boards_with_credit_and_without_solutions():
    solved = Puzzle(SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION)
    day = DAY | {"hard": formats.nyt.level_json(solved)}
    easy, hard = open_file(json.dumps(day).encode("utf-16"))["boards"]
    assert easy["title"] == f"2030-01-01 easy, by {MARKUP}"
    assert puzzle_of(hard).regions == SAMPLE.regions
    assert puzzle_of(hard).solution is None


def test_a_typed_file_with_a_mistake_opens_as_it_was_typed():
    text = BOARD.replace("5-2", "7-2")
    [board] = open_file(text.encode())["boards"]
    assert board["text"] == text
    assert "7-2" in board["problem"]


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b'{"easy": 3}', b"1,2\n3,4\n"]
)
def test_a_file_with_no_board_is_refused(data):
    assert open_file(data, 400)["error"]


def test_the_dates_and_days_are_those_of_the_knowledge_base():
    last = facts.bundled()[-1]
    assert ask("dates")["dates"][-1] == str(last.date)
    assert puzzle_of(ask("day", date=str(last.date))["boards"][-1]).dominoes == last.dominoes
    assert "not in the knowledge base" in ask("day", 400, date="1999-01-01")["error"]


def test_a_fetched_day_is_shown_and_kept(feed_url, monkeypatch):
    monkeypatch.setenv("PIPS_FEED_URL", feed_url)
    assert len(ask("fetch", date="2031-02-03")["boards"]) == 2
    assert [p.difficulty for p in facts.find("2031-02-03")] == ["easy", "hard"]
    assert "404" in ask("fetch", 400, date="1999-01-01")["error"]


def test_a_generated_board_has_one_solution():
    [board] = ask("generate", difficulty="easy")["boards"]
    assert count(puzzle_of(board)) == 1


def test_check_tells_broken_from_unfinished_from_solved():
    assert ask("check", text=BOARD, placed=None) == {"violations": [], "solved": False}
    assert ask("check", text=BOARD, placed=SAMPLE_SOLUTION)["solved"]
    assert [[3, 1]] in [v["cells"] for v in ask("check", text=BOARD, placed=TURNED)["violations"]]


def test_solve_says_how_many_solutions_there_are():
    unique = ask("solve", text=BOARD)
    assert (unique["status"], check(SAMPLE, unique["placement"])) == ("unique", [])
    assert ask("solve", text=SIXTEEN_SOLUTIONS)["count"] == 16
    assert ask("solve", text=ONE_SLIP)["status"] == "unsolvable"
    assert ask("solve", text=ENDLESS["text"])["count"] is None


def test_stepping_through_solutions_starts_at_the_first_and_visits_each_once():
    [p] = formats.parse(SIXTEEN_SOLUTIONS)
    *found, beyond = (ask("solution", text=SIXTEEN_SOLUTIONS, index=index) for index in range(17))
    placements = [[tuple(map(tuple, spot)) for spot in reply["placement"]] for reply in found]
    assert {essence(p, way) for way in placements} == {essence(p, way) for way in brute_force(p)}
    assert found[0]["placement"] == ask("solve", text=SIXTEEN_SOLUTIONS)["placement"]
    assert [bool(reply["differing"]) for reply in found] == [False] + [True] * 15
    assert beyond == {"placement": None}


def test_every_repair_is_solvable_and_one_is_the_board_that_was_meant():
    repairs = [puzzle_of(repair) for repair in ask("diagnose", text=ONE_SLIP)["repairs"]]
    assert all(count(p, limit=1) for p in repairs)
    assert SAMPLE in repairs


@pytest.mark.sweep
def test_a_screenshot_reads_the_same_as_a_file_and_as_pixels():
    file = ROOT / "examples" / "screenshot.png"
    picture = Image.open(file).convert("RGBA")
    pixels = base64.b64encode(picture.tobytes()).decode()
    reply = ask("screenshot", data=base64.b64encode(file.read_bytes()).decode())
    assert reply == ask("screenshot", pixels=pixels, width=picture.width, height=picture.height)
    assert sorted(map(sorted, puzzle_of(reply["board"]).dominoes)) == sorted(
        map(sorted, SAMPLE.dominoes)
    )
    assert ask("screenshot", 400, pixels=pixels, width=picture.width, height=1)["error"]


def test_each_level_of_a_hint_reveals_no_more_than_it_should():
    rungs = [ask("hint", text=BOARD, level=level) for level in (1, 2, 3, 4)]
    assert [sum(map(bool, rung["placement"])) for rung in rungs] == [0, 0, 1, 6]
    assert rungs[0]["cells"]
    assert not any(step["candidates"] for step in rungs[0]["steps"])


def test_a_hint_says_where_the_game_stands():
    assert ask("hint", text=BOARD, placed=TURNED, level=1)["mistakes"] == [0]
    assert ask("hint", text=BOARD, placed=SAMPLE_SOLUTION, level=1)["status"] == "solved"
    assert ask("hint", text=ONE_SLIP, level=1)["status"] == "unsolvable"


def test_an_explanation_places_the_dominoes_that_are_left():
    steps = ask("explain", text=BOARD, placed=[SAMPLE_SOLUTION[0], *[None] * 5])["steps"]
    assert sorted(index for step in steps for index, _ in step["placed"]) == [1, 2, 3, 4, 5]


def test_an_explanation_that_runs_out_of_time_keeps_its_first_steps(monkeypatch):
    def one_step(p, placed, told, timeout):
        yield first
        raise TimeoutError

    first = reasoning.explain(SAMPLE)[0]
    monkeypatch.setattr(reasoning, "each_step", one_step)
    reply = ask("explain", text=BOARD)
    assert (reply["status"], [s["text"] for s in reply["so_far"]]) == ("undecided", [first.text])


def test_fillomino_is_read_checked_solved_and_explained():
    grid = ask("fillomino-read", text="https://puzz.link/p?fillomino/3/2/1j2")["grid"]
    assert ask("fillomino-solve", grid=grid)["grid"] == [[1, 3, 2], [3, 3, 2]]
    assert ask("fillomino-solve", grid=grid, max=2)["status"] == "unsolvable"
    assert ask("fillomino-explain", grid=grid, max=2)["steps"] == []
    steps = ask("fillomino-explain", grid=grid)["steps"]
    assert sorted(number for step in steps for _, number in step["placed"]) == [2, 3, 3, 3]
    assert ask("fillomino-check", grid=[[1, 1]])["violations"][0]["cells"] == [[0, 0], [0, 1]]


def test_a_wrong_entry_is_blamed_on_the_player_and_not_on_the_givens():
    grid, wrong = [[1, 0, 0], [0, 0, 2]], [[0, 0, 0], [1, 0, 0]]
    assert ask("fillomino-hint", grid=grid, placed=wrong)["mistakes"] == [[1, 0]]
    checked = ask("fillomino-check", grid=grid, placed=wrong)
    assert checked["violations"] and not checked["givens_clash"]
    assert ask("fillomino-check", grid=[[1, 1]])["givens_clash"]
    assert ask("fillomino-check", grid=grid, placed=[[1, 3, 2], [3, 3, 2]])["solved"]
    assert ask("fillomino-hint", grid=[[2, 0, 2]])["status"] == "unsolvable"


def test_an_unsolvable_fillomino_names_its_givens():
    found = ask("fillomino-diagnose", grid=[[2, 0, 2]])
    assert found["cells"] == [[0, 0], [0, 2]] and "cannot both be right" in found["message"]
    assert "Did you mean 1 at row 1, column 1, not 2?" in found["suggestions"]
    assert "has a solution" in ask("fillomino-diagnose", 400, grid=[[1]])["error"]


def test_running_out_of_time_is_undecided():
    assert ask("solution", timeout=0.05, **ENDLESS) == {"status": "undecided"}


@pytest.mark.parametrize(
    ("name", "body", "status", "cause"),
    [
        ("dance", "{}", 404, "no call 'dance'"),
        ("solve", "{", 400, "not JSON"),
        ("solve", "[" * 100_000, 400, "not JSON"),
        ("solve", "[]", 400, "JSON object"),
        ("solve", "{}", 400, "text as its 'text'"),
        ("open", '{"data": "é"}', 400, "base 64"),
        ("solve", " " * (MAX_REQUEST_BYTES + 1), 413, "limit is 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_with_its_cause(name, body, status, cause):
    reply = answer(name, body, 1)
    assert reply.status == status
    assert cause in json.loads(reply.body)["error"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=6),
    max_leaves=8,
)
GOOD = {"text": BOARD, "level": 1, "index": 0, "grid": [[1, 0]], "placed": TURNED, "max": 3}
GOOD |= {"row": 0, "column": 1, "number": 12}


@pytest.mark.sweep
@settings(max_examples=200)
@given(
    st.sampled_from(sorted(CALLS.keys() - {"dates"})),
    st.sampled_from([*GOOD, "told", "date", "data", "difficulty"]),
    JSON,
)
def test_no_value_in_any_field_is_a_crash(name, field, value):
    assert answer(name, json.dumps(GOOD | {field: value}), 5).status in (200, 400)


DRAFT = {
    "grid": [list("ABB*"), list("A.BD"), list("CEED"), list(".F..")],
    "rules": {"A": "<3", "B": "=", "C": "4", "D": "!=", "E": ">8", "F": "0"},
    "halves": [0, 4, 2, 4, 0, 1, 1, 1, 2, 3, 5, 2],
}


def test_the_draft_of_a_puzzle():
    assert as_board(SAMPLE)["draft"] == DRAFT


@given(puzzles(max_dominoes=6))
def test_the_sketch_of_a_finished_board_is_its_draft(p):
    text = formats.dumps([p], "text")
    assert sketch(text)["draft"] == drawn(Draft.of(formats.parse(text)[0]))


def test_the_grid_stays_in_the_preview_at_every_keystroke_after_it():
    for length in range(BOARD.index("\n\n"), len(BOARD)):
        assert sketch(BOARD[:length])["draft"]["grid"] == DRAFT["grid"], BOARD[:length]


def test_a_bad_line_costs_only_itself():
    draft = sketch(BOARD.replace("B: =", "B: odd\nK: 3").replace("1-1", "7-1") + " 3-")["draft"]
    assert sorted(draft["rules"]) == list("ACDEF")
    assert draft["halves"] == [0, 4, 2, 4, 0, 1, 2, 3, 5, 2]


def test_a_rule_finds_its_region_in_either_case():
    assert sketch("aab\n\nA: 3")["draft"]["rules"] == {"a": "3"}


def test_there_is_no_sketch_without_a_grid():
    assert [sketch(text)["draft"] for text in ("", "...", "dominoes: 1-2", "\0")] == [None] * 4
    assert sketch('\n{"easy": \n[')["unread"] == [2, 3]
