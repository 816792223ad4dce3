"""How a picture reaches the reader: as a file on the served page, and as pixels on the static."""

import re

import numpy as np
import pytest
from PIL import ExifTags, Image

from pips_logic import screenshot
from pips_logic.web.site import _STATIC
from tests.screenshot.copies import saved
from tests.web.support import PICTURE, SIXTEEN_SOLUTIONS


@pytest.fixture(scope="module", params=["served", "static"])
def owner(request, visit, numpy_wheel):
    with visit(request.getfixturevalue(f"{request.param}_url"), "phone") as player:
        player.arrive()
        yield player
        player.forgive_failed_downloads()


def pick(player, content):
    player.start_on(SIXTEEN_SOLUTIONS)
    player.pick("#picture", {"name": "IMG_0001", "mimeType": "image/png", "buffer": content})


def test_a_photo_of_many_megabytes_that_is_stored_on_its_side(owner):
    image = Image.open(PICTURE).convert("RGB")
    large = np.asarray(image.resize((2000, 2000 * image.height // image.width)))
    grain = np.random.default_rng(0).integers(0, 8, large.shape, dtype=np.uint8)
    sideways = Image.fromarray(np.maximum(large, 8) - grain).transpose(Image.Transpose.ROTATE_90)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    content = saved(sideways, "JPEG", quality=100, subsampling=0, exif=exif)
    assert len(content) > 8_000_000
    pick(owner, content)
    owner.sees("It was all clear, with 2 dominoes laid")
    owner.sees_in((2, 2), "total more than 8; shows 5")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"\0\0\0\x18ftypheic" + bytes(100), "HEIC"),
        (lambda: PICTURE.read_bytes()[:40], "damaged"),
        # A browser decodes as much of a cut file as there is.
        (lambda: PICTURE.read_bytes()[:6000], re.compile("damaged|cut off")),
        (lambda: saved(Image.new("1", (8000, 8000))), "the limit is 50 million pixels"),
    ],
    ids=["heic", "header only", "half", "huge"],
)
def test_a_picture_that_cannot_be_decoded_is_refused_in_words(owner, content, words):
    pick(owner, content())
    owner.sees("That picture cannot be used")
    owner.sees(words)
    assert len(owner.board()) == 4


def test_the_page_has_the_readers_limits():
    script = (_STATIC / "js" / "backend" / "pictures.js").read_text()
    limits = {name: int(value) for name, value in re.findall(r"(\w+_PIXELS) = (\w+);", script)}
    assert limits == {name: getattr(screenshot, name) for name in ("MAX_PIXELS", "WORKING_PIXELS")}
