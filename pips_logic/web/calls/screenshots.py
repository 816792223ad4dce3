"""The call that reads a picture: a file as its `data`, or the `pixels` from a canvas."""

from pips_logic import screenshot
from pips_logic.web.calls.boards import as_board
from pips_logic.web.request import Json, Request


def read(request: Request) -> Json:
    if "pixels" in request.fields:
        size = request.number("width"), request.number("height")
        reading = screenshot.read_pixels(request.binary("pixels"), *size)
    else:
        reading = screenshot.read(request.binary("data"))
    return {
        "board": as_board(reading.puzzle),
        "placed": reading.placed,
        "doubts": [doubt._asdict() for doubt in reading.doubts],
        "board_box": reading.board_box,
        "puzzle_box": reading.puzzle_box,
    }
