"""Times the editor's work through the library, the command, the HTTP API and the pages, in CPU seconds.

    python -m benchmarks.thesaurus_store DATA_FOLDER [SIZE ...]

Each fact is a student's sentence from SciEntsBank or Beetle, and the same with one word changed. A course
with as many answers as there are facts uses them. Requests go to the application itself, without a socket.
"""

import csv
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nlp_service.parsing import load_parser
from plugin_bridge.accounts.access import Role
from plugin_bridge.facts import courses, files, parses, store, study
from plugin_bridge.facts.impact import impact
from plugin_bridge.facts.parses import parse_facts, to_the_end
from plugin_bridge.facts.search import search
from plugin_bridge.facts.suggestions import suggestions
from tests.plugin_bridge.facts.school import add_course
from tests.web_site import Site

SUBJECT, QUERY, WORD, API = "Science", "closed path to the battery", "bulb", "/api/v1/thesaurus"
DRAFT = ["The bulb is in a closed path.", "The bulb is in a complete circuit."]


def sentences(data: Path) -> list[str]:
    texts: list[str] = []
    for name in ("scientsbank", "beetle"):
        with (data / "answers" / name / "answers.csv").open(encoding="utf-8") as file:
            texts += [
                " ".join(row["answer"].split()[:14]) for row in csv.DictReader(file) if row["answer"].strip()
            ]
    random.Random(0).shuffle(texts)
    return texts


def invented_facts(texts: list[str]) -> dict[str, list[str]]:
    chance = random.Random(0)
    vocabulary = [word for text in texts for word in text.split() if len(word) > 4]
    return {
        str(number): [text, text.replace(max(text.split(), key=len), chance.choice(vocabulary))]
        for number, text in enumerate(texts)
    }


def cpu_seconds(job: Callable[[], object], runs: int = 2) -> str:
    def used() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _ in range(runs):
        start = used()
        job()
        times.append(used() - start)
    return f"{min(times):.3f}"


def measure(texts: list[str], home: Path) -> None:
    with Site(home=home) as site, site.session() as session:
        pages, api = site.client(Role.EDITOR), site.app.test_client()
        api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {site.token(Role.EDITOR)}"

        def once(name: str, job: Callable[[], object]) -> None:
            print(len(texts), name, cpu_seconds(job, runs=1), sep="\t", flush=True)
            session.commit()

        def command(*arguments: str) -> None:
            program = [str(Path(sys.executable).with_name("quizmetry")), "thesaurus", *arguments]
            subprocess.run(
                program, env=os.environ | {"QUIZMETRY_HOME": str(home)}, check=True, capture_output=True
            )

        def request(url: str, **body: object) -> None:
            reply = (api if url.startswith(API) else pages).open(
                url, method="POST" if body else "GET", **body
            )
            if reply.status_code not in {200, 201, 302}:
                raise RuntimeError(f"{url}: {reply.status}")

        once("import", lambda: store.import_facts(session, invented_facts(texts), SUBJECT, "en", "me"))
        once("first parse", lambda: parse_facts(session, store.list_facts(session)))
        answers = [(text, float(number % 10 == 0)) for number, text in enumerate(texts)]
        course = add_course(session, answers=answers, references=DRAFT[:1])
        courses.choose_subjects(session, course, [SUBJECT])
        courses.open_to_editors(session, course, True)
        draft = store.draft_fact(session, None, DRAFT, SUBJECT)
        parses._recent.clear()  # The sizes share their first answers.
        once("first affected answers", lambda: impact(session, draft))
        once("first suggestions", lambda: suggestions(session, [course]))
        form, new = {"subject": SUBJECT, "phrases": "\n".join(DRAFT)}, {"subject": SUBJECT, "phrases": DRAFT}
        jobs = {
            "search": (
                lambda: search(session, QUERY),
                partial(command, "search", QUERY),
                partial(request, f"{API}/search?q={QUERY}"),
                partial(request, f"/thesaurus?q={QUERY}"),
            ),
            "one fact": (
                lambda: study.surroundings(session, store.get_fact(session, 7)),
                partial(command, "show", "7"),
                partial(request, f"{API}/export?format=svg&fact=7"),
                partial(request, "/thesaurus/facts/7"),
            ),
            "affected answers": (
                lambda: impact(session, draft),
                partial(command, "add", *DRAFT, "--subject", SUBJECT, "--dry-run"),
                partial(request, f"{API}/previews", json=new),
                partial(request, "/thesaurus/facts/new", data=form | {"preview": ""}),
            ),
            "suggestions": (
                lambda: suggestions(session, [course]),
                partial(command, "suggestions"),
                partial(request, f"{API}/suggestions"),
                partial(request, "/thesaurus/suggestions"),
            ),
            "all warnings": (
                lambda: study.warnings(session, None, None, to_the_end),
                partial(command, "warnings"),
                partial(request, f"{API}/warnings"),
                partial(request, "/thesaurus/warnings"),
            ),
            "interchangeable": (
                lambda: study.interchangeable(session, None, None, WORD, to_the_end, 0, 50),
                partial(command, "interchangeable", WORD),
                partial(request, f"{API}/interchanges?word={WORD}&limit=50"),
                partial(request, f"/thesaurus/words?word={WORD}"),
            ),
            "export CSV": (
                lambda: files.export(session, "csv", to_the_end, files.Selection(SUBJECT)),
                partial(command, "export", str(home / "facts.csv"), "--subject", SUBJECT),
                partial(request, f"{API}/export?format=csv&subject={SUBJECT}"),
                partial(request, f"/thesaurus/export?format=csv&subject={SUBJECT}"),
            ),
            "add a fact": (
                lambda: (store.add_fact(session, SUBJECT, "en", DRAFT, "me"), session.commit()),
                partial(command, "add", *DRAFT, "--subject", SUBJECT),
                partial(request, f"{API}/facts", json=new),
                partial(request, "/thesaurus/facts/new", data=form),
            ),
        }
        for name, (library, program, *web) in jobs.items():
            times = cpu_seconds(library), cpu_seconds(program, runs=1), *map(cpu_seconds, web)
            print(len(texts), name, *times, sep="\t", flush=True)


if __name__ == "__main__":
    print("facts\twork\tlibrary\tcommand\tHTTP\tpage")
    load_parser("en").parse(DRAFT)
    pool = sentences(Path(sys.argv[1]))
    for size in map(int, sys.argv[2:] or (100, 1000, 10_000)):
        with tempfile.TemporaryDirectory() as folder:
            measure(pool[:size], Path(folder))
