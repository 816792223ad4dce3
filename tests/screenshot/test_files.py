import random
import struct
import subprocess
import sys
import zlib
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from pips_logic import PuzzleError
from pips_logic.screenshot import read
from tests.screenshot.copies import saved
from tests.screenshot.painter import EXAMPLE, EXAMPLE_PLACED
from tests.screenshot.real import is_exact
from tests.support import SAMPLE


def example():
    return Image.open(EXAMPLE).convert("RGB")


def turned_by_its_metadata():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(example().rotate(90, expand=True), "JPEG", exif=exif)


def with_exif_cut(kind, length):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A maker of phones", 0x011A: 72.0})
    return saved(example().rotate(90, expand=True), kind, exif=exif.tobytes()[:length], method=0)


def on_a_transparent_page():
    pixels = np.array(example().convert("RGBA"))
    pixels[(pixels >= 254).all(axis=2)] = 0
    return saved(Image.fromarray(pixels))


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    real = saved(Image.new("RGB", (1, 1)))
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


@pytest.mark.parametrize(
    "content",
    [
        lambda: saved(example(), "WebP", lossless=True, method=0),
        lambda: saved(example(), "JPEG", progressive=True),
        lambda: saved(example().convert("CMYK"), "JPEG"),
        lambda: bytearray(EXAMPLE.read_bytes()),
        turned_by_its_metadata,
        on_a_transparent_page,
    ],
)
def test_any_way_of_saving_gives_the_same_puzzle(content):
    assert is_exact(read(content()), SAMPLE, EXAMPLE_PLACED)


@pytest.mark.sweep
@pytest.mark.parametrize("kind", ["PNG", "WebP", "JPEG"])
@pytest.mark.parametrize("length", [12, 30])
def test_damaged_exif_data_does_not_matter(kind, length):
    assert is_exact(read(with_exif_cut(kind, length)), SAMPLE, EXAMPLE_PLACED)


@pytest.mark.parametrize(
    ("before", "lost"), [(b"IDAT", 0), (b"IDAT", 9), (b"IEND", 0), (b"IEND", 30)]
)
def test_a_png_is_read_though_its_exif_chunk_is_cut_or_fails_its_checksum(before, lost):
    png, chunk = EXAMPLE.read_bytes(), struct.pack(">I4s40sI", 40, b"eXIf", b"MM\0*", 1)
    at = png.index(before) - 4
    damaged = png[:at] + chunk[: len(chunk) - lost] + png[at:]
    assert is_exact(read(damaged), SAMPLE, EXAMPLE_PLACED)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_picture_on_its_side_is_read_and_its_boxes_are_those_of_the_picture_as_given(turns):
    upright, turned = read(EXAMPLE), read(saved(example().rotate(-90 * turns, expand=True)))
    assert (turned.puzzle, turned.placed, turned.doubts) == (upright.puzzle, upright.placed, ())
    assert (upright.turns, turned.turns) == (0, turns)
    board = Image.new("1", (1000, 1000))
    board.paste(1, [round(1000 * edge) for edge in upright.board_box])
    expected = np.divide(board.rotate(-90 * turns).getbbox(), 1000)
    assert turned.board_box == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC.*save it as PNG, JPEG or WebP"),
        (lambda: saved(example(), "GIF"), "GIF cannot be read"),
        (lambda: b"AB\nA: 3", "not a picture"),
        (lambda: b"", "not a picture"),
        (lambda: EXAMPLE.read_bytes()[:5000], "PNG picture is damaged"),
        (lambda: saved(example(), "JPEG")[:9000], "JPEG picture is damaged"),
        (lambda: saved(example(), "WebP")[:900], "WebP picture is damaged"),
        (lambda: png_that_claims(8000, 8000), "limit is 50 million pixels"),
        (lambda: png_that_claims(90_000, 90_000), "limit is 50 million pixels"),
        (lambda: saved(Image.new("RGB", (1, 1))), "no Pips board"),
        (lambda: saved(Image.new("I;16", (3000, 20))), "no Pips board"),
        (lambda: saved(example().convert("L")), "no Pips board.*no colour"),
        (lambda: saved(example().reduce(7)), "too small|no Pips board"),
        (lambda: "no-such.png", "no-such.png: No such file"),
        (lambda: None, "name is needed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(content, message):
    with pytest.raises(PuzzleError, match=message):
        read(content())


@pytest.mark.parametrize("grain", [1, 6, 25])
def test_coloured_noise_holds_no_puzzle(grain):
    size = 500 // grain
    noise = Image.frombytes("RGB", (size, size), random.Random(0).randbytes(3 * size * size))
    with pytest.raises(PuzzleError, match="no Pips board"):
        read(saved(noise.resize((500, 500))))


def another_grid(seed):
    """A word game, a chessboard or a board of gems: coloured squares, with white signs or none."""
    dice = random.Random(seed)
    side, gap = dice.choice([30, 60, 90]), dice.choice([0, 2, 8])
    colours = ["seagreen", "goldenrod", "grey", "tan", "crimson", "royalblue", "purple", "white"]
    colours, signs = (
        dice.sample(colours, dice.randint(2, 5)),
        dice.choice([" ", "123456789", "AEMW"]),
    )
    image = Image.new(
        "RGB", (8 * side, 10 * side), dice.choice(["white", "white", "black", "linen"])
    )
    pen, has_gems = ImageDraw.Draw(image), seed % 3 == 0
    for x, y in product(range(side, 7 * side, side), repeat=2):
        fill = "wheat" if has_gems else dice.choice(colours)
        pen.rectangle((x, y, x + side - gap, y + side - gap), fill, "black")
        middle = x + side / 2, y + side / 2
        if has_gems:
            pen.regular_polygon((*middle, 0.4 * side), 4, 45, dice.choice(colours))
        pen.text(middle, dice.choice(signs), "white", anchor="mm", font_size=0.4 * side)
    return saved(image, dice.choice(["PNG", "JPEG"]))


@pytest.mark.sweep
def test_another_grid_is_refused_as_no_pips_board():
    for seed in range(8):
        with pytest.raises(PuzzleError, match="no Pips board"):
            read(another_grid(seed))


def test_the_debugging_picture_is_written_even_for_a_failure(tmp_path):
    read(EXAMPLE, debug=tmp_path / "good.png")
    with pytest.raises(PuzzleError, match="tray"):
        read(saved(example().crop((0, 0, 600, 900))), debug=tmp_path / "bad.png")
    for name in "good.png", "bad.png":
        frames = (np.asarray(Image.open(tmp_path / name)) == (255, 0, 0)).all(axis=2)
        assert frames.sum() > 5000


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_the_libraries_load_only_when_they_are_needed():
    python(
        "import sys, pips_logic.screenshot as s\n"
        "assert not {'numpy', 'PIL'} & set(sys.modules)\n"
        "try: s.read_pixels(bytes(4), 1, 1)\n"
        "except ValueError: assert 'numpy' in sys.modules and 'PIL' not in sys.modules"
    )


@pytest.mark.sweep
@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_the_largest_picture_is_read_within_a_gigabyte(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    large = Image.open(EXAMPLE).convert("RGBA").resize((5000, 10_000), Image.Resampling.NEAREST)
    (path := tmp_path / "large.png").write_bytes(saved(large))
    done = python(
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))\n"
        f"from pips_logic.screenshot import read; print(len(read({str(path)!r}).placed))"
    )
    assert done.stdout == "6\n"
