import io

import pytest

from pips_logic import PuzzleError, formats
from pips_logic.formats.decoding import decode, read_stream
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
