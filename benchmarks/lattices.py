"""Times concepts and lattices against other FCA packages, in CPU seconds.

    pip install concepts odis-python mondher
    python -m benchmarks.lattices bob-ross.cxt segments.cxt

Each job runs in a process of its own, on a context that is already loaded. The best of several runs counts.
"""

import argparse
import multiprocessing
import resource
import time
from collections.abc import Callable, Sized
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path

import networkx  # noqa: F401 (so that no job is charged for importing it)

from thesaurus import Context, TooLarge, read_context

Jobs = dict[str, Callable[[], Sized]]

MEMORY_BYTES = 6 * 2**30


def quizmetry(context: Context, path: Path) -> Jobs:
    # A copy has nothing cached from the run before.
    return {
        "concepts": lambda: replace(context).concepts(),
        "labels": lambda: list(replace(context).concepts().labels()),
        "label sets": lambda: [(each.extent, each.intent) for each in replace(context).concepts()],
        "lattice": lambda: replace(context).lattice(),
        "basis": lambda: replace(context).implications(),
    }


def pypi_concepts(context: Context, path: Path) -> Jobs:
    import concepts

    objects = [f"g{number}" for number in range(len(context.objects))]
    table = context.table().tolist()
    return {"lattice": lambda: concepts.Context(objects, context.attributes, table).lattice}


def fca_algorithms(context: Context, path: Path) -> Jobs:
    from fca_algorithms_cpp import inclose

    arguments = list(context.objects), list(context.attributes), context.table().astype(int).tolist()
    return {
        "concepts": lambda: inclose(*arguments),
        "labels": lambda: [
            ([context.objects[g] for g in each.X], [context.attributes[m] for m in each.Y])
            for each in inclose(*arguments)
        ],
    }


def odis(context: Context, path: Path) -> Jobs:
    from odis import FormalContext

    loaded = FormalContext.from_file(str(path))
    return {
        "concepts": loaded.concepts,
        "labels": lambda: [(list(each.extent), list(each.intent)) for each in loaded.concepts()],
        "basis": loaded.canonical_basis_optimised,
    }


def mondher(context: Context, path: Path) -> Jobs:
    from mondher import compute_concepts, parse_context

    loaded = parse_context(path.read_bytes())
    return {"labels": lambda: compute_concepts(loaded, "fcbo")}


PACKAGES = {each.__name__: each for each in (quizmetry, pypi_concepts, fca_algorithms, odis, mondher)}


def best_time(job: Callable[[], Sized], report: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    times: list[float] = []
    while len(times) < 20 and sum(times) < 0.5:
        start = time.process_time()
        try:
            outcome = str(len(job()))
        except (TooLarge, MemoryError) as error:
            outcome = type(error).__name__
        times.append(time.process_time() - start)
    report.send(f"{min(times):.4f}\t{outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--seconds", type=int, default=300, help="when to give a job up")
    parser.add_argument("--skip", nargs="*", default=[], choices=PACKAGES)
    options = parser.parse_args()
    fork = multiprocessing.get_context("fork")
    for path in options.files:
        for package in (package for name, package in PACKAGES.items() if name not in options.skip):
            try:
                jobs = package(read_context(path), path)
            except ModuleNotFoundError as error:  # fca-algorithms-cpp has no build for Python 3.12 or later.
                print(path.stem, package.__name__, error, sep="\t")
                continue
            for name, job in jobs.items():
                results, report = fork.Pipe(duplex=False)
                process = fork.Process(target=best_time, args=(job, report))
                process.start()
                process.join(options.seconds)
                process.kill()
                result = (
                    results.recv() if results.poll() else f"failed, or over {options.seconds} s of wall time"
                )
                print(path.stem, package.__name__, name, result, sep="\t", flush=True)


if __name__ == "__main__":
    main()
