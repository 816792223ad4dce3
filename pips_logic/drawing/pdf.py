"""The pictures of `svg` on a PDF canvas. Only the elements that `svg` writes are understood."""

import re
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Circle, Drawing, Group, Rect, String
from reportlab.graphics.svgpath import SvgPath
from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pips_logic.drawing.svg import Picture

# ReportLab ships these. Unlike a viewer's own Helvetica they are embedded, and have a ≠.
PLAIN, BOLD = "Vera", "VeraBd"
_FONTS = {name: TTFont(name, f"{name}.ttf") for name in (PLAIN, BOLD)}
for _font in _FONTS.values():
    registerFont(_font)
_NARROWED = 0.86  # Vera is wider than the Helvetica that pictures leave room for.


def is_printable(char: str) -> bool:
    return ord(char) in _FONTS[BOLD].face.charToGlyph


def draw_picture(canvas: Canvas, picture: Picture, left: float, top: float, scale: float) -> None:
    # In SVG, y runs down the page.
    group = Group(_shape(fromstring(f"<g>{picture.markup}</g>")))
    group.scale(scale, -scale)
    renderPDF.draw(Drawing(0, 0, group), canvas, left, top)


def _shape(element: Element) -> Group | SvgPath | Circle | Rect:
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
