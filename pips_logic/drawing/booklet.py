"""Puzzles to print in black and white, a few to a page, with their answers at the back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Circle, Drawing, Group, Rect, String
from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pips_logic.core.model import Placement, Puzzle
from pips_logic.core.wording import printable
from pips_logic.drawing.svg import CELL, Picture, picture

# ReportLab ships these. Unlike a viewer's own Helvetica they are embedded, and have a ≠.
PLAIN, BOLD = "Vera", "VeraBd"
_FONTS = {name: TTFont(name, f"{name}.ttf") for name in (PLAIN, BOLD)}
for _font in _FONTS.values():
    registerFont(_font)
_NARROWED = 0.86  # Vera is wider than the Helvetica that pictures leave room for.

_PAPERS = {"a4": A4, "letter": LETTER}
_MARGIN, _GUTTER, _HEADING = 15 * mm, 8 * mm, 13 * mm
_SMALLEST_TYPE = 7
_HOW_TO_PLAY = (
    "Cover each board with its dominoes. In a region, a number is the total of the pips; "
    "< and > bound the total;",
    "= means that all halves are equal, and ≠ that all differ. "
    "A cell with no black edge has no rule. Pieces with one letter are one region.",
)


class Sheet(NamedTuple):
    """One puzzle of a booklet."""

    puzzle: Puzzle  # Its difficulty is printed as its grade.
    answer: Placement | None
    note: str = ""  # Beside the grade.
    answer_note: str = ""


class _Section(NamedTuple):
    name: str
    grids: tuple[tuple[int, int], ...]  # Columns and rows, the fullest page first.
    least_cell: float  # A page takes fewer boards where a cell would be smaller than this.
    most_cell: float
    footnote: Sequence[str] = ()


# A puzzle's cells need room for a pencil.
_PUZZLES = _Section("Puzzles", ((2, 2), (1, 2), (1, 1)), 10.5 * mm, 16 * mm, _HOW_TO_PLAY)
_ANSWERS = _Section("Answers", ((3, 3), (2, 3), (1, 2), (1, 1)), 7 * mm, 12 * mm)


class _Box(NamedTuple):
    title: str
    subtitle: str
    picture: Picture | None


def draw_booklet(sheets: Sequence[Sheet], paper: str) -> bytes:
    """A whole PDF document. The same sheets give the same bytes."""
    canvas = Canvas(file := BytesIO(), _PAPERS[paper], invariant=True)
    canvas.setTitle(sheets[0].puzzle.title or "Pips" if len(sheets) == 1 else "Pips")
    puzzles, answers = [], []
    for number, (p, answer, note, answer_note) in enumerate(sheets, 1):
        title = printable(f"{number}. {p.name or p.date or 'Pips'}")
        details = (p.difficulty, p.name and p.date, p.constructor and f"by {p.constructor}", note)
        subtitle = printable(", ".join(str(detail) for detail in details if detail))
        bare = replace(p, constructor=None)
        puzzles.append(_Box(title, subtitle, picture(bare, title="", in_grey=True)))
        solved = picture(bare, answer, title="", in_grey=True) if answer else None
        answers.append(_Box(title, answer_note or p.difficulty or "", solved))
    for section, boxes in ((_PUZZLES, puzzles), (_ANSWERS, answers)):
        _draw_section(canvas, _PAPERS[paper], section, boxes)
    canvas.save()
    return file.getvalue()


def unprintable(p: Puzzle) -> list[str]:
    """The texts of `p` that have a character which the booklet's font lacks."""
    texts = (text for text in (p.name, p.constructor, *p.labels) if text)
    return [text for text in texts if not all(map(_is_printable, printable(text)))]


def _draw_section(
    canvas: Canvas, page: tuple[float, float], section: _Section, boxes: Sequence[_Box]
) -> None:
    top = page[1] - _MARGIN - _GUTTER
    for columns, (width, height), on_page in _pages(page, section, boxes):
        _write(canvas, section.name, BOLD, 14, _MARGIN, top + _GUTTER / 2, page[0])
        for index, box in enumerate(on_page):
            row, column = divmod(index, columns)
            left, y = _MARGIN + column * (width + _GUTTER), top - row * (height + _GUTTER)
            canvas.line(left, y, left + width, y)
            _write(canvas, box.title, BOLD, 11, left, y - 14, width)
            _write(canvas, box.subtitle, PLAIN, 9, left, y - 26, width)
            if section is _PUZZLES:
                # A bookmark holds the whole title, in any script.
                canvas.bookmarkPage(box.title)
                canvas.addOutlineEntry(box.title, box.title)
            if box.picture:
                scale = min(section.most_cell / CELL, _scale(box.picture, width, height))
                indent = (width - scale * box.picture.width) / 2
                _draw_picture(canvas, box.picture, left + indent, y - _HEADING, scale)
        for index, line in enumerate(section.footnote):
            _write(canvas, line, PLAIN, 7, _MARGIN, _MARGIN - 9 * index, page[0])
        canvas.setFont(PLAIN, 9)
        canvas.drawRightString(page[0] - _MARGIN, _MARGIN - 9, str(canvas.getPageNumber()))
        canvas.showPage()


def _pages(
    page: tuple[float, float], section: _Section, boxes: Sequence[_Box]
) -> Iterator[tuple[int, tuple[float, float], Sequence[_Box]]]:
    """For each page: its number of columns, the size of a box, and its boxes."""
    start = 0
    while start < len(boxes):
        for columns, rows in section.grids:
            width = (page[0] - 2 * _MARGIN + _GUTTER) / columns - _GUTTER
            height = (page[1] - 2 * _MARGIN - _GUTTER) / rows - _GUTTER
            on_page = boxes[start : start + columns * rows]
            scales = [_scale(box.picture, width, height) for box in on_page if box.picture]
            if all(scale * CELL >= section.least_cell for scale in scales):
                break
        yield columns, (width, height), on_page
        start += len(on_page)


def _scale(picture: Picture, width: float, height: float) -> float:
    return min(width / picture.width, (height - _HEADING) / picture.height)


def _write(
    canvas: Canvas, text: str, font: str, size: float, x: float, y: float, room: float
) -> None:
    """One line. If it is too long for its room it shrinks, and at last it is cut."""
    text = "".join(char if _is_printable(char) else "?" for char in text[:200])
    size = max(_SMALLEST_TYPE, min(size, room / (stringWidth(text, font, 1) or 1)))
    while stringWidth(text, font, size) > room + 1:
        text = text[:-2] + "…"
    canvas.setFont(font, size)
    canvas.drawString(x, y, text)


def _is_printable(char: str) -> bool:
    return ord(char) in _FONTS[BOLD].face.charToGlyph


def _draw_picture(canvas: Canvas, picture: Picture, left: float, top: float, scale: float) -> None:
    # In SVG, y runs down the page.
    group = Group(_shape(fromstring(f"<g>{picture.markup}</g>")))
    group.scale(scale, -scale)
    renderPDF.draw(Drawing(0, 0, group), canvas, left, top)


def _shape(element: Element) -> Group | SvgPath | Circle | Rect:
    """ReportLab's form of an element. Only those that `svg` writes are understood."""

    def number(name: str) -> float:
        return float(element.get(name, 0))

    fill = _colour(element, "fill")
    paint: dict[str, Any] = {
        "fillColor": fill,
        "strokeColor": _colour(element, "stroke"),
        "strokeWidth": number("stroke-width"),
    }
    match element.tag:
        case "g":
            x, y, scale, *_ = *re.findall(r"-?\d[\d.e+-]*", element.get("transform", "0 0")), 1
            transform = float(scale), 0, 0, float(scale), float(x), float(y)
            return Group(*map(_shape, element), transform=transform)
        case "path":
            return SvgPath(element.attrib["d"], **paint)
        case "circle":
            return Circle(number("cx"), number("cy"), number("r"), **paint)
        case "rect":
            return Rect(
                0, 0, number("width"), number("height"), number("rx"), number("rx"), **paint
            )
        case "text":
            font: dict[str, Any] = {"fontName": BOLD, "fontSize": number("font-size")}
            text = String(0, 0, element.text or "", textAnchor="middle", fillColor=fill, **font)
            return Group(text, transform=(_NARROWED, 0, 0, -1, number("x"), number("y")))
    raise NotImplementedError(element.tag)


def _colour(element: Element, use: str) -> Color | None:
    if (code := element.get(use)) is None:
        return None
    in_full = re.sub(r"\w", r"\g<0>\g<0>", code) if len(code) == len("#fff") else code
    return Color(*HexColor(in_full).rgb(), alpha=float(element.get(f"{use}-opacity", 1)))
