import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pips_logic import PuzzleError, facts, formats
from pips_logic.formats.decoding import decode, read_stream
from pips_logic.formats.nyt import level_json
from tests.facts.samples import fact, other_fact
from tests.formats.samples import board, complaint, is_sample, read_one
from tests.support import SAMPLE


@pytest.mark.parametrize("to", formats.FORMATS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"],
)
def test_any_encoding_and_line_end(to, line_end, encoding):
    assert read_one(formats.dumps([SAMPLE], to).replace("\n", line_end).encode(encoding)) == SAMPLE


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_a_big_endian_mark(encoding):
    assert is_sample(read_one(("\ufeff" + board().replace("!=", "≠")).encode(encoding)))


def test_the_windows_code_page():
    puzzle = read_one(("author: Zoë\n" + board().replace("-", "–")).encode("cp1252"))
    assert is_sample(puzzle)
    assert puzzle.constructor == "Zoë"


def test_odd_spaces_become_plain_and_invisible_ones_go():
    assert decode("\ufeffA\xa0B\u2009C\u3000\u200bD\u200e\x1a") == "A B C D"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n\t", "empty"),
        (b"PK\x03\x04\x14\0\0\0", "binary"),
        (bytes(64), "binary"),
        (board().encode("utf-16")[:-1], "cut"),
        (board(tray="").encode() + "G: ≠".encode()[:-1], "line 13"),
        (b"{\\rtf1\\ansi ABB*}", "rich text"),
        (b"<!DOCTYPE html><p>ABB*", "web page"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    assert cause in complaint(data)


@pytest.mark.parametrize(
    ("name", "cause"), [("none", "No such file"), ("", "no puzzle here"), ("\0", "null")]
)
def test_a_path_that_is_not_a_file(tmp_path, name, cause):
    with pytest.raises(PuzzleError, match=cause):
        formats.load(f"{tmp_path}/{name}")


def test_an_endless_stream_is_refused():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    with pytest.raises(PuzzleError, match="50 MB"):
        read_stream(io.BufferedReader(Endless()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@given(st.text("AB1 .\n\tü–€", max_size=12))
def test_a_short_text_is_never_taken_for_another_encoding(encoding, rest):
    assert decode(f"1{rest}1".encode(encoding)) == f"1{rest}1"


def test_a_byte_that_the_windows_code_page_lacks_spoils_no_board():
    assert is_sample(read_one(f"# très bien\n{board()}".encode("mac-roman")))


@pytest.mark.parametrize("space", [" ", "\xa0"])
@pytest.mark.parametrize("title", [None, "a\u200db"])
def test_names_in_pasted_json_keep_their_joiners(title, space):
    level = level_json(SAMPLE) | {"title": title, "constructors": ["c\u200cd", "e\u200cf"]}
    laid_out = json.dumps(level, ensure_ascii=False, indent=2).replace(": ", f":{space}")
    for text in (laid_out, laid_out.replace("\n", "")):
        assert (read_one(text).name, read_one(text).constructor) == (title, "c\u200cd, e\u200cf")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("name", ["Zoë", "Иван", "山田", "🀵"])
def test_any_script_in_any_unicode_encoding(encoding, mark, name):
    puzzle = read_one(f"{mark}author: {name}\n{board().replace('!=', '≠')}".encode(encoding))
    assert (is_sample(puzzle), puzzle.constructor) == (True, name)


def test_a_path_is_no_text(tmp_path):
    with pytest.raises(PuzzleError, match="text or bytes are needed"):
        formats.parse(tmp_path)


def test_load_takes_a_folder(tmp_path):
    (tmp_path / "deeper").mkdir()
    (tmp_path / "deeper" / "a.pl").write_text(formats.dumps([fact(2)], "prolog"))
    (tmp_path / "b.json").write_text(formats.dumps([fact(), fact(1)], "nyt"))
    (tmp_path / "c.json").write_text('{"easy": null}')
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert formats.load(tmp_path) == formats.load(str(tmp_path)) == [fact(), fact(1), fact(2)]
    (tmp_path / "notes.txt").write_text("Dear diary")
    with pytest.raises(PuzzleError, match=r"notes\.txt: there is no grid"):
        formats.load(tmp_path)


def test_a_bases_folder_loads_without_its_old_versions(pips_home):
    facts.add([other_fact(), fact()])
    assert formats.load(pips_home) == [fact()]


@pytest.mark.parametrize(
    "link",
    [
        "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb5tAEL3zK6I9",
        "Try mine\nhttps://opt-pan.github.io/penpa-edit/?m=edit&p=7VRNb5tAEL3z\nThanks",
        "https://example.org/editor#m=solve&p=" + "7VRN" * 6_000,
    ],
    ids=["alone", "in a message", "long"],
)
def test_a_penpa_link_is_named_with_what_to_paste(link):
    assert re.search(r"Penpa\+ link.*paste a typed board", complaint(link))


def test_a_board_may_give_a_penpa_link_as_its_source():
    source = "source: https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRN\n"
    assert is_sample(read_one(source + board()))
    assert "7-2" in complaint(source + board().replace("5-2", "7-2"))
