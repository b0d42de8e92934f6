"""Which question each cell of a Responses report belongs to, and what can be learned of it.

The reports have no ids, and a column is a place in the quiz, not a question: a random slot mixes several
questions in one column, and one question may turn up in several. Only the printed text tells them apart.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from plugin_bridge.errors import UserError
from plugin_bridge.files import cells
from plugin_bridge.files.moodle_reports import QUESTION, RESPONSE, RIGHT_ANSWER, Report
from plugin_bridge.files.moodle_text import Summary, comparable, read_summary
from plugin_bridge.quiz import Item

MAX_UNLISTED_OPTIONS = 6


@dataclass
class Question:
    summary: Summary
    printed: str
    right_answer: str | None  # None if the report leaves that column out.
    answers: dict[int, dict[int, str]] = field(default_factory=dict)  # By question number, then by row.
    id: str = ""
    name: str = ""

    @property
    def responses(self) -> int:
        return sum(map(len, self.answers.values()))

    @property
    def given(self) -> set[str]:
        return {answer for answers in self.answers.values() for answer in set(answers.values()) if answer}


def find_questions(responses: Report) -> list[Question]:
    printed_columns, right_columns = responses.columns(QUESTION), responses.columns(RIGHT_ANSWER)
    found: dict[object, Question] = {}
    for slot, column in responses.columns(RESPONSE).items():
        printed, right, answers = map(
            responses.texts, (printed_columns.get(slot), right_columns.get(slot), column)
        )
        wordings: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
        for row, wording, answer in zip(count(), zip(printed, right, strict=True), answers):
            wordings[wording][row] = "" if answer == "-" else answer
        for wording, given in wordings.items():
            text, key = ("" if cell == "-" else cell for cell in wording)
            summary = read_summary(text)
            question = Question(summary, text, key if slot in right_columns else None)
            question = found.setdefault((summary.text, _unshuffled(key)) if text else slot, question)
            question.answers.setdefault(slot, {}).update(given)
    questions = [part for question in found.values() for part in _split_namesakes(question)]
    _name(questions)
    return questions


def _unshuffled(answer: str) -> str:
    return "; ".join(sorted(map(_respelled, answer.split("; "))))


def _split_namesakes(question: Question) -> list[Question]:
    """Moodle never draws a question twice for an attempt, so these only read alike: their pictures differ."""
    if len(set().union(*question.answers.values())) == question.responses:
        return [question]
    return [replace(question, answers={slot: answers}) for slot, answers in question.answers.items()]


def _name(questions: list[Question]) -> None:
    """``Q3`` where a slot holds one question. Else names count on, and ids get a digest of the text."""
    questions.sort(key=lambda question: (min(question.answers), question.summary.text))
    sharing = Counter(slot for question in questions for slot in question.answers)
    numbered: Counter[int] = Counter()
    for question in questions:
        slot = min(question.answers)
        question.id = question.name = f"Q{slot}"
        if sharing[slot] > 1:
            identity = f"{question.summary.text}\n{_unshuffled(question.right_answer or '')}"
            question.id += f"-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"
            numbered[slot] += 1
            question.name += f".{numbered[slot]}"


def index_bank(bank: Sequence[Item]) -> dict[str, list[Item]]:
    index = defaultdict(list)
    for item in bank:
        index[comparable(item.text)].append(item)
    return dict(index)


def match_bank(question: Question, index: Mapping[str, list[Item]]) -> Item | None:
    """The bank's question with this text. An older version has none: an export has only the latest."""
    listed = sorted(map(comparable, question.summary.options))
    matches = index.get(comparable(question.printed)) or [
        item
        for item in index.get(comparable(question.summary.stem), [])
        if item.question_type != "essay"
        and (not item.options or not listed or sorted(map(comparable, item.options)) == listed)
    ]
    if not question.printed or not matches:
        return None
    if len({(item.question_type, item.grader_info) for item in matches}) > 1:
        raise UserError(
            f"The questions {cells.quoted(matches[0].name)} and {cells.quoted(matches[1].name)} in the XML "
            f"have the same text, so either could be {question.id}. "
            "Export only the quiz's own questions, or reword one."
        )
    # Copies serve equally well, but a name or ID number could be the wrong one's.
    return matches[0] if len(set(matches)) == 1 else replace(matches[0], name="", id_number="")


def find_option(options: Sequence[str], answer: str) -> int | None:
    """By its text, or else by its value where a spreadsheet has respelled it."""
    for spelling in comparable, _respelled:
        wanted = spelling(answer)
        if len(found := [position for position, each in enumerate(options) if spelling(each) == wanted]) == 1:
            return found[0]
    return None


def _respelled(answer: str) -> str:
    word = cells.keyword(answer)
    return str(bool(cells.TRUTH[word])) if word in cells.TRUTH else comparable(cells.plain_number(answer))


def describe(
    question: Question, banked: Item | None, fractions: Mapping[str, set[float]], waits: bool
) -> Item:
    """``fractions`` are those that each distinct answer earned; ``waits``, whether any awaits a mark."""
    given = question.given
    listed = banked.options if banked and banked.options else question.summary.options
    one_choice = bool(listed) and all(find_option(listed, answer) is not None for answer in given)
    if banked:
        question_type = banked.question_type
    elif waits or (question.right_answer == "" and not one_choice):
        question_type = "essay"
    else:
        question_type = "multichoice" if one_choice and given else ""

    right = [answer for answer, earned in fractions.items() if earned == {1}]
    options = listed if one_choice and question_type == "multichoice" else ()
    if not listed and question_type in ("", "truefalse"):
        options = _unlisted_options(question, fractions, right)
    if len(set(map(comparable, options))) < len(options):
        options = ()
    keyed = (
        {find_option(options, answer) for answer in right or [question.right_answer or ""]}
        if options
        else set()
    )

    text = question.summary.stem if options or not question.summary.options else question.printed
    return replace(
        banked or Item("", text=text),
        id=question.id,
        name=banked.name if banked and banked.name else question.name,
        question_type=question_type,
        options=options,
        right_option=keyed.pop() if len(keyed) == 1 else None,
    )


def _unlisted_options(
    question: Question, fractions: Mapping[str, set[float]], right: list[str]
) -> tuple[str, ...]:
    """A few answers that each always earn the same, one of them the whole mark, are options."""
    if any(len(earned) > 1 for earned in fractions.values()) or len(set(map(_respelled, right))) != 1:
        return ()
    options = {_respelled(answer): answer for answer in sorted(question.given)}
    is_few = 2 <= len(options) <= min(MAX_UNLISTED_OPTIONS, question.responses / 2)
    return tuple(options.values()) if is_few else ()
