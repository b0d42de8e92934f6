"""Questions exported from Moodle's bank in Moodle XML."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import EntitiesForbidden
from defusedxml.ElementTree import iterparse

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.moodle_text import plain_text
from plugin_bridge.files.sources import Upload, refuse_over
from plugin_bridge.quiz import Item

MAX_XML_MB = 100
MAX_DEPTH = 32
MAX_ELEMENTS = 1_000_000
XML_START = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]{0,200}<\0?[?!q]")
TYPE_NAMES = {"matching": "match", "cloze": "multianswer"}  # Where the format's names are not Moodle's own.


def is_xml(file: Upload) -> bool:
    return bool(XML_START.match(file.data)) or file.name.lower().endswith(".xml")


def read_bank(file: Upload) -> list[Item]:
    """The file's questions, each with its ID number, or else its name, as its id."""
    refuse_over(MAX_XML_MB, len(file.data), file.name)
    try:
        questions = list(map(_item, _question_elements(file)))
    except EntitiesForbidden:
        raise UserError(
            f"{file.name} declares entities, which Moodle XML never does. Export the questions again."
        ) from None
    except (ParseError, ValueError, LookupError) as error:
        raise UserError(
            f"{file.name} is not well-formed Moodle XML ({str(error)[:100]}). "
            'Export the questions again, in "Moodle XML format".'
        ) from None
    if not questions:
        raise UserError(f'{file.name} holds no questions. Export them again, in "Moodle XML format".')
    return questions


def _question_elements(file: Upload) -> Iterator[Element]:
    depth = 0
    events = iterparse(io.BytesIO(file.data.lstrip()), ("start", "end"))
    for count, (event, element) in enumerate(events):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH or count > 2 * MAX_ELEMENTS:
            raise UserError(
                f"{file.name} is over the limit of {MAX_DEPTH} levels of nesting or {MAX_ELEMENTS:,} "
                "elements. Export fewer questions."
            )
        if event == "end" and depth == 1:
            if element.tag == "question" and element.get("type") not in ("category", "description"):
                yield element
            element.clear()


def _item(question: Element) -> Item:
    question_type = question.get("type", "")
    name = cells.text(question.findtext("name/text", ""))
    id_number = cells.text(question.findtext("idnumber", ""))
    is_single = question.findtext("single", "true").strip() in ("true", "1")
    answers = question.findall("answer") if question_type == "multichoice" and is_single else []
    shares = [cells.number(answer.get("fraction", "")) for answer in answers]
    return Item(
        id=id_number or name,
        name=name,
        text=_text(question.find("questiontext")),
        question_type=TYPE_NAMES.get(question_type, question_type),
        max_mark=max(cells.number(question.findtext("defaultgrade", "")) or 0, 0) or 1,
        options=tuple(map(_text, answers)),
        right_option=shares.index(100) if shares.count(100) == 1 else None,
        grader_info=_text(question.find("graderinfo")),
        id_number=id_number,
    )


def _text(element: Element | None) -> str:
    if element is None or (written := element.find("text")) is None:
        return ""
    text = "".join(written.itertext())
    return cells.text(text if element.get("format") in ("plain_text", "markdown") else plain_text(text))
