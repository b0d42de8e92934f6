"""Agreement with teachers on questions that the model never saw, and how hard it is to fool.

Usage: python -m benchmarks.marking DATA CACHE

Each fold's questions are marked by a model fitted, thresholds and all, on the other folds.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, f1_score

from benchmarks.marking_tricks import HONEST, TRICKS
from nlp_service import Answer, FactPhrases, Key, Mark, Reference, TeacherMark, verdict_for
from nlp_service.encoders.memory import Memory
from nlp_service.evaluation import agreement
from nlp_service.marking.model import Model, load_model
from nlp_service.marking.question import QuestionMarker
from nlp_service.records import CLOSE, Language
from training.corpus import SOURCES, read_corpus
from training.datasets import FOLDS, Example, Question, read_set
from training.fitting import Trainer

TAUGHT = 10
TRICKED_QUESTIONS = 30
UNSEEN_QUESTIONS = 40
RUSSIAN = Path(__file__).parents[1] / "examples" / "russian"
REPORTED = {"en": ("mohler", "scientsbank", "beetle", "saf"), "ru": ("paraphraser", "rupaws")}


@dataclass(frozen=True)
class Judge:
    models: Sequence[Model]
    memory: Memory

    def marker(self, question: Question, marked: Sequence[TeacherMark] = ()) -> QuestionMarker:
        return QuestionMarker(question.key, marked, (), self.memory, self.models[question.fold])

    def marks(self, question: Question, taught: int = 0) -> Iterator[tuple[Example, Mark]]:
        """The marks of the answers that are left after the teacher has marked those asked for."""
        examples = question.examples
        answers = [Answer(each.answer) for each in examples]
        chosen = self.marker(question).worth_marking(answers, taught) if taught else []
        marker = self.marker(
            question, [TeacherMark(examples[at].answer, examples[at].score) for at in chosen]
        )
        rest = [at for at in range(len(examples)) if at not in chosen]
        return zip([examples[at] for at in rest], marker.mark([answers[at] for at in rest]), strict=True)


def report_agreement(name: str, judge: Judge, questions: Sequence[Question], taught: int = 0) -> None:
    examples, marks = zip(*(pair for each in questions for pair in judge.marks(each, taught)), strict=True)
    found = agreement([each.score for each in examples], marks)
    agreed = [
        abs(mark.score - each.score) <= CLOSE
        if name == "mohler"
        else is_right(mark.score) == is_right(each.score)
        for each, mark in zip(examples, marks, strict=True)
    ]
    figures = {
        "r": found.pearson,
        "rmse": found.rmse,
        "automatic": found.automatic,
        "agree": found.automatic_within if name == "mohler" else found.automatic_same_verdict,
        "overmarked": found.overmarked,
        "calibration error": calibration_error([mark.confidence for mark in marks], agreed),
        "2-way F1": f1_score(
            *([is_right(each.score) for each in side] for side in (examples, marks)), average="macro"
        ),
    }
    if name in ("scientsbank", "russian"):
        labels = [each.label.replace("partial", "incorrect") for each in examples]
        verdicts = [mark.verdict.replace("partial", "incorrect") for mark in marks]
        figures |= {
            "3-way accuracy": accuracy_score(labels, verdicts),
            "F1": f1_score(labels, verdicts, average="macro"),
        }
    shown = ", ".join(f"{label} {value:.3f}" for label, value in figures.items() if value is not None)
    print(f"{name}, {taught} marked, {len(marks)} answers, {marks[0].parser}: {shown}", flush=True)


def is_right(score: float) -> bool:
    return verdict_for(score) == "correct"


def calibration_error(confidences: Sequence[float], agreed: Sequence[bool]) -> float:
    """The mean gap between confidence and agreement, over ten bins of confidence."""
    bins = np.minimum(np.array(confidences) * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, agreed))).sum() / len(bins))


def report_tricks(judge: Judge, questions: Sequence[Question]) -> None:
    passed = defaultdict(list)
    for number, question in enumerate(questions):
        others = [each for each in questions if each is not question]
        made = {name: text for name, trick in TRICKS.items() if (text := trick(question, others, number))}
        marks = judge.marker(question).mark([Answer(text) for text in made.values()])
        for (name, text), mark in zip(made.items(), marks, strict=True):
            passed[name].append(mark.score >= 0.5 and not mark.review)
            if passed[name][-1]:
                print(f"  passed as {name}: {text!r} got {mark.score}")
    counts = ", ".join(f"{name} {sum(each)}/{len(each)}" for name, each in passed.items())
    print(f"Half marks or more without review: {counts}", flush=True)


def report_honest_changes(judge: Judge, questions: Sequence[Question]) -> None:
    changes = defaultdict(list)
    for question in questions:
        answer = max(question.examples, key=lambda each: each.score).answer
        plain, *marks = judge.marker(question).mark(
            [Answer(answer), *(Answer(change(answer)) for change in HONEST.values())]
        )
        for name, mark in zip(HONEST, marks, strict=True):
            changes[name].append(mark.score - plain.score)
    print(
        "Mean change of a right answer's score:",
        {name: round(np.mean(each).item(), 3) for name, each in changes.items()},
    )


def report_thesaurus(folder: Path, memory: Memory) -> None:
    """The paper's example: three right answers in other terms than the key's."""
    questions, answers, facts = (
        pd.read_csv(folder / f"{name}.csv") for name in ("questions", "answers", "facts")
    )
    key = Key(questions["question"][0], tuple(map(Reference, questions["reference"])))
    known = [FactPhrases(str(name), tuple(rows["phrase"])) for name, rows in facts.groupby("fact_id")]
    for name, used in (("without", []), ("with", known)):
        marks = QuestionMarker(key, (), used, memory).mark([Answer(each) for each in answers["answer"]])
        print(
            f"The paper's example {name} its facts, score and spc:",
            [(each.score, each.spc) for each in marks],
        )


def cross_validate(data: Path, language: Language, memory: Memory) -> None:
    trainer = Trainer(read_corpus(data, language, memory))
    judge = Judge([trainer.fit(fold) for fold in range(FOLDS)], memory)
    sets = {
        source.name: read_set(data / source.name, language, source.answers_per_question, source.questions)
        for source in SOURCES[language]
        if source.name in REPORTED[language]
    }
    for name, questions in sets.items():
        for taught in (0, TAUGHT) if language == "en" else (0,):
            report_agreement(name, judge, questions, taught)
    if language == "en":
        tricked = sets["mohler"][:TRICKED_QUESTIONS] + sets["scientsbank"][:TRICKED_QUESTIONS]
        report_tricks(judge, tricked)
        report_honest_changes(judge, tricked[::2])

    print("Without spc and the other link features:")
    trainer.leave_out_links()
    judge = Judge([trainer.fit(fold) for fold in range(FOLDS)], memory)
    for name in REPORTED[language][:2]:
        report_agreement(name, judge, sets[name])


def main(data: Path, cache: Path) -> None:
    memory = Memory(cache)
    cross_validate(data / "answers", "en", memory)
    cross_validate(data / "answers", "ru", memory)
    print("The shipped model on English questions that no guard was written for:")
    unseen = read_set(data / "answers" / "scientsbank", "en")[-UNSEEN_QUESTIONS:]
    report_tricks(Judge([load_model("en")] * FOLDS, memory), unseen)
    print("The shipped model on the model-labelled Russian set:")
    shipped, russian = Judge([load_model("ru")] * FOLDS, memory), read_set(RUSSIAN, "ru")
    report_agreement("russian", shipped, russian)
    report_tricks(shipped, russian)
    report_honest_changes(shipped, russian)
    report_thesaurus(data / "paper-example", memory)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
