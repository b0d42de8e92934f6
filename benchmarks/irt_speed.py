"""Calibration's CPU time beside its peers', with every solution judged by one likelihood function.

OMP_NUM_THREADS=1 python -m benchmarks.irt_speed --peers-python PYTHON --rscript RSCRIPT
"""

import argparse
import resource
import time
from dataclasses import dataclass, field
from multiprocessing import get_context
from typing import Any

import numpy as np
from scipy.special import expit, logsumexp, softmax

from benchmarks.irt_peers import PEERS, OverTheCap, Solution, add_arguments, least_cpu, run_peer
from irt_module import Fit, analyse, calibrate, simulate

GUESSED = {"guessing": 0.2}
GRADED = {"categories": 4}


@dataclass(frozen=True)
class Case:
    """`kind` is "plain", "estimated" weights, or "default": `calibrate(responses)`, errors and all."""

    model: str
    persons: int
    items: int
    simulation: dict[str, Any] = field(default_factory=dict)
    kind: str = "plain"

    def __str__(self) -> str:
        each = f", {self.simulation['items_each']} each" if "items_each" in self.simulation else ""
        kind = "" if self.kind == "plain" else f", {self.kind}"
        return f"{self.model.upper()}{kind}, {self.persons:,} × {self.items}{each}"


CASES = [
    Case("2pl", 964, 44),
    Case("2pl", 10_000, 60),
    Case("2pl", 20_000, 500, {"items_each": 30}),
    Case("2pl", 100_000, 100),
    Case("3pl", 964, 44, GUESSED),
    Case("3pl", 10_000, 60, GUESSED),
    Case("3pl", 100_000, 100, GUESSED),
    Case("gpcm", 964, 20, GRADED),
    Case("gpcm", 10_000, 30, GRADED),
    Case("grm", 964, 20, GRADED),
    Case("grm", 10_000, 30, GRADED),
    Case("2pl", 964, 44, kind="estimated"),
    Case("2pl", 10_000, 60, kind="estimated"),
    Case("2pl", 964, 44, kind="default"),
    Case("2pl", 10_000, 60, kind="default"),
    Case("3pl", 964, 44, GUESSED, "default"),
    Case("3pl", 10_000, 60, GUESSED, "default"),
]


def log_likelihood(responses: Any, model: str, solution: Solution) -> float:
    """In double precision, on 121 normal nodes or the solution's own; it shares no code with the library."""
    nodes = np.linspace(-6, 6, 121) if solution.nodes is None else np.array(solution.nodes)
    weights = np.exp(-(nodes**2) / 2) if solution.weights is None else np.array(solution.weights)
    logits = np.outer(solution.slope, nodes) + np.array(solution.intercepts).T[:, :, None]
    edge = np.zeros_like(logits[:1])
    if model == "gpcm":
        chances = softmax(np.concatenate([edge, logits.cumsum(axis=0)]), axis=0)
    else:
        c = np.array(solution.guessing or 0.0).reshape(-1, 1)
        chances = -np.diff(np.concatenate([edge + 1, c + (1 - c) * expit(logits), edge]), axis=0)
    joint = sum((responses == score) @ np.log(chance + 1e-300) for score, chance in enumerate(chances))
    return float(logsumexp(joint, b=weights / weights.sum(), axis=1).sum())


def ours(responses: Any, case: Case) -> Solution:
    def run() -> Fit:
        if case.kind == "default":
            return calibrate(responses)
        abilities = "estimated" if case.kind == "estimated" else "normal"
        return calibrate(responses, case.model, priors="none", abilities=abilities, standard_errors=False)

    seconds, fit = least_cpu(run)
    slope = 1.7 * np.array([item.a for item in fit.items])
    intercepts = -slope[:, None] * [item.thresholds for item in fit.items]
    grid = (fit.nodes, fit.weights) if case.kind == "estimated" else (None, None)
    return Solution(seconds, slope, intercepts, [item.c for item in fit.items], *grid)


def compare(cases: list[Case], arguments: argparse.Namespace) -> None:
    peers = [peer for peer in PEERS if arguments.peers in peer]
    print("\n| Data | Quizmetry |", " | ".join(peers), "| Ratio |\n" + "|---" * (len(peers) + 3) + "|")
    exceeded: dict[tuple[str, str, str], float] = {}
    for case in cases:
        responses = simulate(case.persons, case.items, seed=arguments.seed, **case.simulation).responses
        own = ours(responses, case)
        best = log_likelihood(responses, case.model, own)
        cells, seconds = [], []
        for peer in peers:
            is_estimated, has_errors = case.kind == "estimated", case.kind == "default"
            if (peer == "TAM" and (case.model == "grm" or is_estimated)) or (peer == "girth" and has_errors):
                cells.append("")
                continue
            # A peer that takes longer than another cannot be the fastest, so it need not finish.
            cap = min([arguments.cap, *(max(1.1 * taken, arguments.least_cap) for taken in seconds)])
            try:
                if exceeded.get((peer, case.model, case.kind), 0) >= cap:  # on less data
                    raise OverTheCap
                [found] = run_peer(peer, [responses], case.model, arguments, cap, is_estimated, has_errors)
            except OverTheCap:
                if "items_each" not in case.simulation:
                    exceeded[peer, case.model, case.kind] = cap
                cells.append(f"over {cap:.2g}")
                continue
            if found is None:
                cells.append("fails")
                continue
            seconds.append(found.seconds)
            cells.append(f"{found.seconds:.3g} ({log_likelihood(responses, case.model, found) - best:+.2f})")
        ratio = f"{min(seconds) / own.seconds:.1f}" if seconds else f"over {arguments.cap / own.seconds:.0f}"
        print(f"| {case} | {own.seconds:.2g} |", " | ".join(cells), f"| {ratio} |", flush=True)


def at_scale(persons: int, items: int) -> str:
    responses = np.empty((persons, items))
    random = np.random.default_rng(0)
    for part in np.array_split(responses, max(persons // 20_000, 1)):
        part[:] = simulate(len(part), items, guessing=0.2, ability=random.normal(size=len(part))).responses
    cells = []
    for work in (
        lambda: calibrate(responses, "3pl", standard_errors=False),
        lambda: calibrate(responses),
        lambda: analyse(responses),
    ):
        start = time.process_time()
        work()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        cells.append(f"{time.process_time() - start:.2g} s, {peak:.2f} GB")
    return f"| {persons:,} × {items} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--cap", type=float, default=7, help="the most CPU seconds that a peer gets")
    parser.add_argument("--least-cap", type=float, default=1, help="the fewest, once another has finished")
    parser.add_argument(
        "--rows", default="", help='only rows whose name has this; "scale" for the first table'
    )
    parser.add_argument("--peers", default="", help="only peers whose name has this")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.rows in "scale":  # First, since a process inherits its parent's peak memory.
        print("| Data | 3PL, no errors | `calibrate` | `analyse` |\n|---|---|---|---|")
        for persons in (100, 1000, 10_000, 100_000, 1_000_000):
            with get_context("spawn").Pool(1) as fresh:
                print(fresh.apply(at_scale, (persons, 100)), flush=True)
    compare([case for case in CASES if arguments.rows in str(case)], arguments)


if __name__ == "__main__":
    main()
