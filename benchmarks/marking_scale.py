"""Marking one question through the library, ``quizmetry grade`` and HTTP, as its class grows.

Usage: python -m benchmarks.marking_scale FOLDER   (with questions.csv and answers.csv)

Each interface first marks 100 distinct answers with an empty cache. Larger classes are the same answers typed
in other ways: each is cleaned, parsed and judged, but the models' work on it is in the cache. A tenth of such
a class has the teacher's marks. Times are CPU seconds on one thread, of whole processes, start-up included.
"""

import csv
import os
import subprocess
import sys
from importlib.util import find_spec
from itertools import batched, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from nlp_service import TeacherMark, open_marker
from nlp_service.grouping import fingerprint, group_answers
from plugin_bridge.files.answers import read_scripts
from plugin_bridge.settings import load_settings
from training.datasets import Example, read_set
lazy from benchmarks.marking_speed import peer
lazy from tests.servers import free_port, running

DISTINCT = 100
SIZES = (100, 1_000, 10_000)
QUIZMETRY = str(Path(sys.executable).with_name("quizmetry"))
ITSELF = [sys.executable, "-m", "benchmarks.marking_scale"]


def retyped(answer: str, number: int) -> str:
    """The answer with capitals where ``number`` has binary ones."""
    return "".join(each.upper() if number >> at % 16 & 1 else each for at, each in enumerate(answer.lower()))


def write_class(work: Path, examples: list[Example], size: int, taught: int) -> None:
    rounds = enumerate(batched(islice(cycle(examples), size), len(examples), strict=False))
    typed = [(retyped(each.answer, number), each.score) for number, batch in rounds for each in batch]
    rows = [("q", at, *each) for at, each in enumerate(typed)]
    # The teacher marks copies of half the answers, so that the other half is left to the model.
    for name, chosen in ("answers", rows), ("marked", rows[::2][:taught]):
        write(work / f"{name}.csv", [("question_id", "answer_id", "answer", "score"), *chosen])


def write(path: Path, rows: list[tuple[object, ...]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def call_library(work: Path, job: str, url: str | None = None) -> None:
    marked_file = [work / "marked.csv"] if len((work / "marked.csv").read_text().splitlines()) > 1 else []
    scripts = read_scripts([work / "answers.csv"], [work / "questions.csv"], marked_file)
    key, answers = scripts.keys["q"], [each.text for each in scripts.answers]
    marked = [TeacherMark(each.text, each.score) for each in scripts.marked]
    marker = open_marker(url, cache=load_settings().marking_cache)
    if job == "peer":
        print(f"CrossEncoder.predict: {peer([(each, key.references[0].text) for each in answers]):.1f} s")
    elif job == "group":
        group_answers(answers)
    elif job == "choose":
        marker.worth_marking(key, answers, marked)
    else:
        marker.mark(key, answers, marked)


def cost(process: subprocess.Popen) -> tuple[float, float]:
    """CPU seconds, and peak memory in GB."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"Failed: {process.args}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def measure(work: Path, job: str, home: str, taught: int) -> str:
    settings = os.environ | {"QUIZMETRY_HOME": str(work / home), "QUIZMETRY_REQUESTS_PER_MINUTE": "100000"}
    if job == "grade":
        command = [QUIZMETRY, "grade", "answers.csv", "--questions", "questions.csv", "--output", "marks.csv"]
        command += ["--marked", "marked.csv"] if taught else []
        seconds, peak = cost(subprocess.Popen(command, env=settings, cwd=work, stderr=subprocess.DEVNULL))
    elif job == "HTTP":
        port = free_port()
        with running([QUIZMETRY, "marking-service", "--port", str(port)], port, env=settings) as service:
            client, _ = cost(subprocess.Popen([*ITSELF, work, "mark", f"http://127.0.0.1:{port}"]))
            service.terminate()
            seconds, peak = cost(service)
        seconds += client
    else:
        seconds, peak = cost(subprocess.Popen([*ITSELF, work, job], env=settings))
    return f"{seconds:.1f} s, {peak:.2f} GB"


def main(folder: Path) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    questions = read_set(folder, "en")
    distinct = {fingerprint(each.answer): each for question in questions for each in question.examples}
    examples, key = [each for words, each in distinct.items() if words][:DISTINCT], questions[0].key
    with TemporaryDirectory() as name:
        work = Path(name)
        references = [("q", key.question, each.text) for each in key.references]
        write(work / "questions.csv", [("question_id", "question", "reference"), *references])
        write_class(work, examples, DISTINCT, taught=0)
        for job in ("mark", "grade", "HTTP"):
            print(f"{job}, {DISTINCT} answers, empty cache: {measure(work, job, job, 0)}", flush=True)
        if find_spec("sentence_transformers"):
            cost(subprocess.Popen([*ITSELF, work, "peer"]))
        for size in SIZES:
            write_class(work, examples, size, taught=size // 10)
            for job in ("mark", "grade", "HTTP", "choose", "group"):
                print(f"{job}, {size} answers, cached: {measure(work, job, 'mark', size // 10)}", flush=True)


if __name__ == "__main__":
    if sys.argv[2:]:
        call_library(Path(sys.argv[1]), *sys.argv[2:])
    else:
        main(Path(sys.argv[1]))
