"""Lattices as SVG line diagrams: attributes above their concept, objects below theirs."""

import math
from collections.abc import Collection, Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

import networkx as nx

from thesaurus.concepts import Concept
from thesaurus.diagram import OwnLabels, layers, own_labels
from thesaurus.errors import TooLarge
from thesaurus.formats.labels import one_line

Point = tuple[int, int]

MAX_DRAWN = 500
LINES, LETTERS = 3, 28
LINE_HEIGHT, LETTER_WIDTH, RADIUS, GAP = 15, 7.5, 7, 34
INK, ACCENT, FAINT, PAPER = "#1b2a2e", "#0f6e6a", "#c2c6c0", "#ffffff"


def write_svg(
    lattice: nx.DiGraph[Concept], title: str = "Concept lattice", focus: Collection[str] = ()
) -> bytes:
    """The line diagram, with the concepts that hold all the `focus` objects picked out.

    A concept shows its first few labels, and all of them when the pointer rests on it.

    >>> from thesaurus import Context
    >>> write_svg(Context.from_mapping({"dog": ["walks"], "bream": ["swims"]}).lattice()).count(b"<circle")
    4
    """
    if len(lattice) > MAX_DRAWN:
        raise TooLarge(f"A drawing holds {MAX_DRAWN} concepts at most, not {len(lattice):,}. Use GraphML.")
    labels = own_labels(lattice)
    points, width, height = _places(layers(lattice), labels)
    picked = {concept for concept in lattice if focus and concept.extent.issuperset(focus)}
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", viewBox=f"0 0 {width} {height}")
    svg.attrib |= {"width": str(width), "height": str(height), "font-family": "sans-serif", "font-size": "13"}
    SubElement(svg, "title").text = one_line(title)
    _add(svg, "rect", width="100%", height="100%", fill=PAPER)
    for lower, upper in lattice.edges:
        line = _line(points[lower], points[upper], points.values())
        _add(svg, "path", d=line, fill="none", stroke=ACCENT if lower in picked else FAINT)
    for concept, (x, y) in points.items():
        _draw_concept(svg, x, y, labels[concept], ACCENT if concept in picked else PAPER)
    return tostring(svg, encoding="unicode").encode()


def _line(start: Point, end: Point, concepts: Iterable[Point]) -> str:
    """Straight, unless it would seem to end at a concept that it only passes."""
    (x1, y1), (x2, y2) = start, end
    misses = [x1 + (x2 - x1) * (y - y1) / (y2 - y1) - x for x, y in concepts if y2 < y < y1]
    nearest = min(misses, key=abs, default=math.inf)
    bend = math.copysign(2 * GAP, nearest) if abs(nearest) < GAP / 2 else 0
    return f"M{x1} {y1}Q{(x1 + x2) / 2 + bend:g} {(y1 + y2) / 2:g} {x2} {y2}"


def _draw_concept(svg: Element, x: int, y: int, own: OwnLabels, fill: str) -> None:
    group = _add(svg, "g", text_anchor="middle", paint_order="stroke", stroke=PAPER, stroke_width=4)
    SubElement(group, "title").text = "\n".join(map(one_line, own.attributes + own.objects))
    _add(group, "circle", cx=x, cy=y, r=RADIUS, fill=fill, stroke=INK, stroke_width=1.5)
    for line, text in enumerate(reversed(_shown(own.attributes))):
        _add(group, "text", x=x, y=y - RADIUS - 5 - line * LINE_HEIGHT, fill=INK).text = text
    for line, text in enumerate(_shown(own.objects), start=1):
        _add(
            group, "text", x=x, y=y + RADIUS + line * LINE_HEIGHT, fill=ACCENT, font_weight="bold"
        ).text = text


def _places(
    rows: list[list[Concept]], labels: dict[Concept, OwnLabels]
) -> tuple[dict[Concept, Point], int, int]:
    """Each concept's centre, and the drawing's width and height. A row shares the spare width evenly."""
    widths = {
        concept: GAP + LETTER_WIDTH * max(map(len, _shown(own.objects) + _shown(own.attributes)), default=0)
        for concept, own in labels.items()
    }
    width = max(sum(widths[concept] for concept in row) for row in rows) + GAP
    points, y = {}, 0
    for row in rows:
        y += GAP + LINE_HEIGHT * max(len(_shown(labels[concept].attributes)) for concept in row)
        spare = (width - sum(widths[concept] for concept in row)) / (len(row) + 1)
        x = spare
        for concept in row:
            points[concept] = round(x + widths[concept] / 2), y
            x += widths[concept] + spare
        y += GAP // 2 + LINE_HEIGHT * max(len(_shown(labels[concept].objects)) for concept in row)
    return points, round(width), y + GAP // 2


def _shown(labels: list[str]) -> list[str]:
    if len(labels) > LINES + 1:
        labels = [*labels[:LINES], f"+{len(labels) - LINES}"]
    half = LETTERS // 2
    return [
        text if len(text) <= LETTERS else f"{text[:half]}…{text[1 - half :]}"
        for text in map(one_line, labels)
    ]


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
