"""Reads the forms that hold more than text: files, a key, and a mark."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

from werkzeug.datastructures import FileStorage, MultiDict

from nlp_service import Key, from_json
from plugin_bridge.errors import UserError
from plugin_bridge.files import Upload, read_downloads
from plugin_bridge.marks.keys import Draft
from plugin_bridge.quiz import Quiz
from plugin_bridge.translation import gettext as _
from plugin_bridge.translation import points

LONGEST_NAME = 200


@dataclass(frozen=True)
class KeyLine:
    text: str = ""
    kind: str = "answer"
    weight: str = "1"


@dataclass(frozen=True)
class KeyForm:
    """A key as it was typed, so that a form with a mistake can be shown again whole."""

    lines: tuple[KeyLine, ...] = (KeyLine(),)
    needed: str = ""
    strictness: str = "standard"
    language: str = ""
    reveal: bool = False
    paraphrases: bool = False
    keep_lessons: bool = True
    question: str = ""  # Asked for only where the uploaded files lack it.

    @classmethod
    def from_draft(cls, draft: Draft) -> Self:
        if not (key := draft.key):
            return cls()
        lines = tuple(
            KeyLine(each.text, each.kind, str(each.weight).removesuffix(".0")) for each in key.references
        )
        needed = str(key.needed or "")
        return cls(
            lines,
            needed,
            key.strictness,
            key.language or "",
            key.reveal,
            draft.paraphrases,
            question=key.question,
        )

    @classmethod
    def from_fields(cls, fields: MultiDict[str, str]) -> Self:
        columns = zip_longest(*map(fields.getlist, ("text", "kind", "weight")), fillvalue="")
        return cls(
            tuple(KeyLine(_typed_text(text), kind, weight) for text, kind, weight in columns),
            fields.get("needed", "").strip(),
            fields["strictness"],
            fields.get("language", ""),
            "reveal" in fields,
            "paraphrases" in fields,
            "forget_lessons" not in fields,
            _typed_text(fields.get("question", "")),
        )

    def key(self, question: str) -> Key:
        lines = [line for line in self.lines if line.text]
        if all(line.kind == "wrong" for line in lines):
            raise UserError(_("The key needs a right answer or a key point. Write one."))
        point_count = sum(line.kind == "point" for line in lines)
        needed = _number(self.needed) if point_count and self.needed else None
        if needed is not None and needed not in range(1, point_count + 1):
            raise UserError(
                _("For the points needed, give a whole number from 1 to %(count)d, or leave it empty.")
                % {"count": point_count}
            )
        references = [{"text": line.text, "kind": line.kind, "weight": _weight(line)} for line in lines]
        options = {"strictness": self.strictness, "language": self.language or None, "reveal": self.reveal}
        return from_json(
            Key,
            {"question": question or self.question, "references": references, "needed": needed, **options},
        )


def read_files(files: Iterable[FileStorage], name: str) -> Quiz:
    chosen = [Upload(file.filename, file.read()) for file in files if file.filename]
    if not chosen:
        raise UserError(_("Choose the files that you downloaded from Moodle."))
    quiz = read_downloads(chosen)
    return replace(quiz, name=name.strip()[:LONGEST_NAME] or quiz.name)


def read_score(fields: MultiDict[str, str], max_mark: float) -> float:
    """The share of the full mark: that of the button pressed, or else of the mark typed in points."""
    if "score" in fields:
        return _number(fields["score"])
    mark = _number(fields["mark"])
    # The full mark is shown rounded, and must be accepted as it is shown.
    if not max_mark or not 0 <= mark <= max(max_mark, round(max_mark, 2)):
        raise UserError(_("Give a mark from 0 to %(full)s.") % {"full": points(max_mark)})
    return 1.0 if mark >= round(max_mark, 2) > 0 else min(mark / max_mark, 1.0)


def read_feedback(fields: MultiDict[str, str]) -> str | None:
    return _typed_text(fields.get("feedback", "")) or None


def quick_marks(max_mark: float) -> dict[str, float]:
    """The scores that one keystroke gives, by key: a digit's points, or Z (zero), H (half) and F (full).

    Where a mark may take several digits, no digit is a key: typing 10 must not give 0.
    """
    if max_mark not in range(1, 10):
        return {"z": 0.0, "h": 0.5, "f": 1.0}
    scores = {str(mark): mark / max_mark for mark in range(int(max_mark) + 1)}
    return {"0": 0.0, "h": 0.5, "1": 1.0} if max_mark == 1 else scores


def _weight(line: KeyLine) -> float:
    weight = _number(line.weight or "1") if line.kind == "point" else 1.0
    if not weight > 0:
        raise UserError(_("A weight must be above zero."))
    return weight


def _number(typed: str) -> float:
    try:
        value = float(typed.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise UserError(_('"%(text)s" is not a number.') % {"text": typed[:20]})
    return value


def _typed_text(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
