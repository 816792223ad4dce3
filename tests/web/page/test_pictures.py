"""How a picture reaches the reader: as a file on the served page, and as pixels on the static."""

import re
from functools import cache

import pytest
from PIL import ExifTags, Image

from tests.screenshot.copies import saved
from tests.web.support import PICTURE, SIXTEEN_SOLUTIONS

pytestmark = pytest.mark.usefixtures("numpy_wheel")


def pick(player, content):
    player.start_on(SIXTEEN_SOLUTIONS)
    player.pick("#picture", {"name": "IMG_0001", "mimeType": "image/png", "buffer": content})


@cache
def large_photo():
    image = Image.open(PICTURE).convert("RGB")
    sideways = image.resize((1500, 1500 * image.height // image.width)).rotate(90, expand=True)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(sideways, "JPEG", quality=95, exif=exif) + bytes(8_000_000)  # As a motion photo.


def test_a_photo_of_many_megabytes_that_is_stored_on_its_side(anyone):
    pick(anyone, large_photo())
    anyone.sees("It was all clear, with 2 dominoes laid")
    anyone.sees_in((2, 2), "total more than 8; shows 5")


def test_a_picture_that_cannot_be_decoded_is_refused_in_words(anyone):
    for content, words in [
        (b"\0\0\0\x18ftypheic" + bytes(100), "HEIC"),
        (PICTURE.read_bytes()[:40], "damaged"),
        (saved(Image.new("1", (8000, 8000))), "the limit is 50 million pixels"),
        # A browser decodes as much of a cut file as there is.
        (PICTURE.read_bytes()[:6000], re.compile("damaged|cut off")),
    ]:
        pick(anyone, content)
        anyone.sees("That picture cannot be used")
        anyone.sees(words)
        assert len(anyone.board()) == 4
    anyone.forgive_failed_downloads()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("Math.random() * 255", "scrambles the pictures that a page reads"),
        ("255", "scrambles the pictures that a page reads"),
        ("value ^ (at % 7 === 0)", "Is this your board?"),
    ],
    ids=["random", "white", "faint noise"],
)
def test_a_canvas_that_is_scrambled_against_fingerprinting_is_named(static_phone, change, words):
    static_phone.page.evaluate(
        f"""() => {{
            const {{ prototype }} = OffscreenCanvasRenderingContext2D;
            const read = prototype.getImageData;
            window.unscramble = () => void (prototype.getImageData = read);
            prototype.getImageData = function (...area) {{
                return {{ data: read.apply(this, area).data.map((value, at) => {change}) }};
            }};
        }}"""
    )
    try:
        pick(static_phone, PICTURE.read_bytes())
        static_phone.sees(words)
    finally:
        static_phone.page.evaluate("unscramble()")
