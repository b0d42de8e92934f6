"""Marking one question: its key, its thesaurus and what its teacher has marked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from nlp_service.encoders.memory import Memory
from nlp_service.grouping import fingerprint, group_answers
from nlp_service.marking import guards
from nlp_service.marking.decision import decide
from nlp_service.marking.estimate import Estimate, estimate
from nlp_service.marking.evidence import Evidence, gather
from nlp_service.marking.explanation import reasons, word_matches
from nlp_service.marking.feedback import feedback
from nlp_service.marking.model import Model, load_model
from nlp_service.marking.prepared import prepare_key, prepare_thesaurus
from nlp_service.marking.restating import restate
from nlp_service.marking.teaching import Lesson
from nlp_service.marking.texts import Text
from nlp_service.marking.version import model_version
from nlp_service.parsing import load_parser
from nlp_service.plain_text import embeds_media
from nlp_service.records import (
    CLOSE,
    MAX_ANSWER_CHARACTERS,
    MAX_ANSWER_WORDS,
    MAX_RAW_CHARACTERS,
    Answer,
    FactPhrases,
    Key,
    Mark,
    ReviewReason,
    TeacherMark,
    as_answer,
    verdict_for,
)

# The latest marks teach the model. Any mark, however old, still holds for its own answer.
MARKS_LEARNED_FROM = 200


@dataclass(frozen=True)
class _Judged:
    evidence: Evidence
    estimate: Estimate
    concerns: tuple[ReviewReason, ...]


class QuestionMarker:
    def __init__(
        self,
        key: Key,
        marked: Sequence[TeacherMark],
        facts: Sequence[FactPhrases],
        memory: Memory,
        model: Model | None = None,
    ) -> None:
        self._key, self._memory = prepare_key(key), memory
        self._model = model or load_model(self._key.language)
        self._thesaurus = prepare_thesaurus(tuple(facts), self._key.language)
        self._given: dict[tuple[str, ...], list[float]] = {}
        marked = [TeacherMark(as_answer(each.answer).text, each.score) for each in marked]
        latest = {each.answer: each for each in marked}
        prints = {answer: fingerprint(answer) for answer in latest}
        for each in marked:
            self._given.setdefault(prints[each.answer], []).append(each.score)

        # Sorted, so that the order of the teacher's marks cannot change a digit.
        taught = sorted(list(latest.values())[-MARKS_LEARNED_FROM:], key=lambda each: each.answer)
        texts = [
            (self._key.read(each.answer), each.score) for each in taught if not embeds_media(each.answer)
        ]
        judged = self._judge(text for text, _ in texts)
        usable = [
            (judged[text].estimate, score)
            for text, score in texts
            if text in judged and "language" not in judged[text].concerns
        ]
        self._lesson = Lesson(
            self._model.kernels, [each for each, _ in usable], [score for _, score in usable]
        )

    def mark(self, answers: Sequence[Answer]) -> list[Mark]:
        texts = {answer: self._key.read(answer.text) for answer in set(answers)}
        judged = self._judge(texts.values())
        marks = {answer: self._mark(answer, text, judged.get(text)) for answer, text in texts.items()}
        return [marks[answer] for answer in answers]

    def worth_marking(self, answers: Sequence[Answer], count: int) -> list[int]:
        groups = [
            unmarked
            for group in group_answers([each.text for each in answers])
            if (unmarked := [at for at in group if not _has_media(answers[at])])
            and not any(fingerprint(answers[at].text) in self._given for at in group)
        ]
        texts = [self._key.read(answers[group[0]].text) for group in groups]
        judged = self._judge(texts)
        pool = [
            (group, judged[text].estimate)
            for group, text in zip(groups, texts, strict=True)
            if text in judged and "language" not in judged[text].concerns
        ]
        if not pool:
            return []
        copies = [len(group) for group, _ in pool]
        chosen = self._lesson.most_informative([each for _, each in pool], copies, count)
        return [pool[at][0][0] for at in chosen]

    def _judge(self, texts: Iterable[Text]) -> dict[Text, _Judged]:
        """The model's view of each text that it can read."""
        key = self._key
        readable = [
            text
            for text in dict.fromkeys(texts)
            if not _is_too_long(text) and not guards.says_nothing(key, text)
        ]
        judged = {
            each.text: _Judged(each, estimate(self._model, key, each), tuple(guards.concerns(key, each)))
            for each in gather(key, readable, self._thesaurus.index, self._memory)
        }
        restated = {
            text: other
            for text, each in judged.items()
            if (other := restate(key, each.evidence, self._thesaurus.facts))
        }
        again = gather(key, list(restated.values()), self._thesaurus.index, self._memory) if restated else []
        for text, evidence in zip(restated, again, strict=True):
            better = estimate(self._model, key, evidence)
            if better.score > judged[text].estimate.score:
                shown = replace(evidence, affinity=judged[text].evidence.affinity)
                judged[text] = _Judged(shown, better, judged[text].concerns)
        return judged

    def _mark(self, answer: Answer, text: Text, judged: _Judged | None) -> Mark:
        score, contradicts, confidence = 0.0, False, 1.0
        unread: list[ReviewReason] = ["attachment"] if _has_media(answer) else []
        if _is_too_long(text) or len(answer.text) > MAX_RAW_CHARACTERS:
            unread.append("too_long")
        doubts: list[ReviewReason] = []
        if judged:
            decision = decide(self._model, judged.estimate, self._lesson)
            score, contradicts, confidence = decision.score, decision.contradicts, decision.confidence
            # An answer that only echoes the question is in doubt only if it would earn marks.
            doubts += [each for each in judged.concerns if each != "unsure" or score >= 0.5]
            if decision.unsure:
                doubts.append("unsure")
        elif guards.is_only_signs(text):
            doubts.append("formula")
        if guards.may_quote_markup(self._key, answer.text):
            doubts.append("code")

        # The same words beside another attachment are another answer.
        given = (
            None if "attachment" in unread or not text.plain else self._given.get(fingerprint(answer.text))
        )
        if given:
            score, confidence, unread = given[-1], 1.0, []
            doubts = ["teacher_disagrees"] if max(given) - min(given) > CLOSE else []
        review_reasons = tuple(dict.fromkeys([*unread, *doubts]))
        if set(review_reasons) - {"unsure"} or (review_reasons and judged and judged.concerns):
            confidence = min(confidence, 0.5)

        key = self._key
        verdict = verdict_for(score, contradicts)
        why = reasons(key, (judged.evidence, judged.estimate) if judged else None, verdict)
        answered = bool(text.plain or unread)
        return Mark(
            score=score,
            verdict=verdict,
            confidence=confidence,
            review=bool(review_reasons),
            review_reasons=review_reasons,
            spc=round(judged.evidence.affinity.score, 4) if judged else 0.0,
            feedback=feedback(
                verdict if answered else None,
                why,
                key.language,
                key.key.needed or len(key.points),
                key.key.reveal,
            ),
            language=key.language,
            text=text.plain,
            reasons=why,
            matches=word_matches(text, judged.evidence.affinity) if judged else (),
            from_teacher=bool(given),
            model=model_version(),
            parser=load_parser(key.language).version,
            thesaurus=self._thesaurus.name,
        )


def _has_media(answer: Answer) -> bool:
    return answer.has_attachment or embeds_media(answer.text)


def _is_too_long(text: Text) -> bool:
    return len(text.plain) > MAX_ANSWER_CHARACTERS or len(text.words) > MAX_ANSWER_WORDS
