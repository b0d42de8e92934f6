"""Burmeister's .cxt format: "B", a name, two counts, the labels, then a row of X and . per object."""

import os
import re
from pathlib import Path

import numpy as np

from thesaurus.context import Context
from thesaurus.errors import ThesaurusError, TooLarge
from thesaurus.formats.encoding import decode
from thesaurus.formats.labels import numbered, one_line

MAX_MB = 40
MAX_LINES = 500_000
CROSSES = str.maketrans("Xx.", "110")
COUNT = re.compile("[0-9]{1,9}")


def read_context(path: str | os.PathLike[str]) -> Context:
    r"""The context in a .cxt file. Repeated labels are numbered.

    >>> path = getfixture("tmp_path") / "animals.cxt"
    >>> _ = path.write_text("B\n\n2\n1\n\nfrog\ndog\nswims\nX\n.\n")
    >>> read_context(path).extent(["swims"])
    frozenset({'frog'})
    """
    with Path(path).open("rb") as file:
        return parse_context(file.read(MAX_MB * 2**20 + 1), Path(path).name)


def parse_context(data: bytes, name: str) -> Context:
    r"""The context in the bytes of a .cxt file, whose `name` begins any error.

    >>> parse_context(b"B\n\n1\n1\n\nfrog\nswims\nX\n", "animals.cxt")
    Context(objects=('frog',), attributes=('swims',))
    """
    if len(data) > MAX_MB * 2**20 or max(map(data.count, b"\r\n")) > MAX_LINES:
        raise TooLarge(f"{name} is over the limit of {MAX_MB} MB or {MAX_LINES:,} lines.")
    text = decode(data, errors="replace")
    numbered_lines = enumerate(map(str.strip, re.split("\r\n?|\n", text.lstrip("\ufeff"))), start=1)
    lines = [(number, line) for number, line in numbered_lines if line]
    if not lines or lines[0][1].upper() != "B":
        raise ThesaurusError(f'{name} is not a .cxt file: its first line must be "B".')
    height, width, body = _sized_body(name, lines)
    labels = [line for _, line in body[: height + width]]
    rows = [_row(name, number, line, width) for number, line in body[height + width :]]
    return Context(
        tuple(numbered(labels[:height])), tuple(numbered(labels[height:])), tuple(rows or [0] * height)
    )


def write_context(context: Context) -> bytes:
    r"""The context as a .cxt file in UTF-8.

    >>> write_context(Context.from_mapping({"frog": ["swims"], "dog": []}))
    b'B\n\n2\n1\n\nfrog\ndog\nswims\nX\n.\n'
    """
    labels = [one_line(label) or "?" for label in (*context.objects, *context.attributes)]
    head = "\n".join(["B", "", str(len(context.objects)), str(len(context.attributes)), "", *labels, ""])
    crosses = np.where(context.table(), b"X", b".")
    return head.encode() + b"".join(row.tobytes() + b"\n" for row in crosses)


def _sized_body(name: str, lines: list[tuple[int, str]]) -> tuple[int, int, list[tuple[int, str]]]:
    """The two counts and the lines after them. The context's name may be a number, so the length decides."""
    problem = 'the numbers of objects and attributes must follow the "B", each on its own line'
    is_nameless = len(lines) > 1 and lines[1][0] > lines[0][0] + 1
    for start in (1,) if is_nameless else (2, 1):
        counts = [int(line) for _, line in lines[start : start + 2] if COUNT.fullmatch(line)]
        if len(counts) == 2:
            (height, width), body = counts, lines[start + 2 :]
            expected = height + width + (height if width else 0)
            if len(body) == expected:
                return height, width, body
            problem = (
                f"{height} objects and {width} attributes need {expected} lines of labels and crosses, "
                f"but there are {len(body)}. Mend the counts or the lines"
            )
    raise ThesaurusError(f"{name}: {problem}.")


def _row(name: str, number: int, line: str, width: int) -> int:
    if len(line) != width or line.strip("Xx."):
        raise ThesaurusError(f'{name}, line {number}: a row needs {width} characters, each "X" or ".".')
    return int(line.translate(CROSSES)[::-1], 2)
