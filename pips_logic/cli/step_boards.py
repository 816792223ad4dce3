"""The board at one step of an explanation or a hint."""

from pips_logic.cli import output
from pips_logic.core.model import Puzzle
from pips_logic.drawing.terminal import draw_text
from pips_logic.reasoning.frames import Frame


def print_frame(p: Puzzle, frame: Frame) -> None:
    depth, width = len(frame.number) - 1, output.terminal_width()
    drawing = draw_text(
        p,
        frame.notes.placed,
        marked=frame.step.cells,
        candidates=frame.notes.candidates,
        paired=frame.notes.paired,
        colour=output.wants_colour(),
        ascii_only=output.needs_ascii(),
        width=width and width - len(output.STEP_INDENT) * depth,
    )
    output.say_supposed(drawing, depth)


def notation(*, drawn: bool) -> str:
    """How to read the steps and, if they are `drawn`, the candidates."""
    sign = "!" if output.needs_ascii() else "≠"
    candidates = f" In a cell, 45 means 4 or 5, and {sign}0 anything but 0." * drawn
    return f"(r3c2 is row 3, column 2.{candidates})"
