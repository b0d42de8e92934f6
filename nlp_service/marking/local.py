"""The Marker interface in this process."""

import threading
from collections.abc import Hashable, Sequence
from functools import cached_property
from pathlib import Path

from cachetools import TTLCache

from nlp_service.marking.version import model_version
from nlp_service.records import CHOICE_POOL, Answer, FactPhrases, Key, Mark, TeacherMark, as_answer
lazy from nlp_service.encoders.memory import Memory
lazy from nlp_service.marking.question import QuestionMarker

# Bounds the memory that the evidence takes, and how long one caller keeps the others waiting.
ANSWERS_AT_ONCE = 50
QUESTIONS_KEPT, SECONDS_KEPT = 4, 600


class LocalMarker:
    """Marks with the models in the user's cache. Threads may share one; they take turns.

    >>> from nlp_service import Reference
    >>> key = Key("What does a compiler do?", (Reference("It translates source code into machine code."),))
    >>> [mark.verdict for mark in LocalMarker().mark(key, ["Turns source code into machine code", ""])]
    ['correct', 'incorrect']
    """

    def __init__(self, cache: Path | None = None) -> None:
        self._cache = cache
        self._turn = threading.Lock()
        # Callers send a class in parts, each with all the teacher's marks, which are learned from once.
        self._lately: TTLCache[Hashable, QuestionMarker] = TTLCache(QUESTIONS_KEPT, SECONDS_KEPT)

    def mark(
        self,
        key: Key,
        answers: Sequence[str | Answer],
        marked: Sequence[TeacherMark] = (),
        facts: Sequence[FactPhrases] = (),
    ) -> list[Mark]:
        if not answers:
            return []
        with self._turn:
            question = self._question(key, marked, facts)
        marks = []
        for start in range(0, len(answers), ANSWERS_AT_ONCE):
            with self._turn:
                marks += question.mark([as_answer(each) for each in answers[start : start + ANSWERS_AT_ONCE]])
        return marks

    def worth_marking(
        self,
        key: Key,
        answers: Sequence[str | Answer],
        marked: Sequence[TeacherMark] = (),
        facts: Sequence[FactPhrases] = (),
        count: int = 10,
    ) -> list[int]:
        if not answers or count <= 0:
            return []
        with self._turn:
            pool = [as_answer(each) for each in answers[:CHOICE_POOL]]
            return self._question(key, marked, facts).worth_marking(pool, count)

    def version(self) -> str:
        return model_version()

    def _question(
        self, key: Key, marked: Sequence[TeacherMark], facts: Sequence[FactPhrases]
    ) -> QuestionMarker:
        asked = key, tuple(marked), tuple(facts)
        question = self._lately.get(asked) or QuestionMarker(*asked, self._memory)
        self._lately[asked] = question
        return question

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self._cache)
