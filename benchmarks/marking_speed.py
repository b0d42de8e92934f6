"""``quizmetry grade`` on 1,000 answers, against one pass of sentence-transformers' CrossEncoder.

Usage: python benchmarks/marking_speed.py FOLDER   (with questions.csv and answers.csv)

Needs sentence-transformers. Both run on one thread and are compared in CPU seconds. The whole command is
timed, start-up included, but only the peer's ``predict``.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
lazy import torch
lazy from sentence_transformers import CrossEncoder

ANSWERS = 1_000
PEER = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"


def grade(work: Path, questions: Path, *options: str | Path) -> float:
    command = [
        Path(sys.executable).with_name("quizmetry"),
        "grade",
        work / "answers.csv",
        "--questions",
        questions,
    ]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [*command, "--output", work / "marks.csv", *options],
        env=os.environ | {"QUIZMETRY_HOME": str(work / "home"), "OMP_NUM_THREADS": "1"},
        check=True,
        capture_output=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def peer(pairs: list[tuple[str, str]]) -> float:
    torch.set_num_threads(1)
    model = CrossEncoder(PEER, model_kwargs={"dtype": torch.float32})
    started = time.process_time()
    model.predict(pairs)
    return time.process_time() - started


def main(folder: Path) -> None:
    questions = folder / "questions.csv"
    answers = pd.read_csv(folder / "answers.csv", dtype=str, keep_default_na=False).head(ANSWERS)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        answers[["question_id", "answer_id", "answer"]].to_csv(work / "answers.csv", index=False)
        answers.groupby("question_id").head(1).to_csv(work / "marked.csv", index=False)
        first = grade(work, questions)
        again = grade(work, questions, "--marked", work / "marked.csv")
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    print(
        f"grade, {len(answers)} answers: {first:.1f} s, {peak:.2f} GB; after a teacher's marks {again:.1f} s",
        flush=True,
    )
    joined = answers.merge(pd.read_csv(questions, dtype=str, keep_default_na=False), on="question_id")
    theirs = peer(list(zip(joined["answer"], joined["reference"], strict=True)))
    print(
        f"CrossEncoder.predict, {len(joined)} pairs: {theirs:.1f} s; grade takes {first / theirs:.2f} of that"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
