"""Runs other IRT programs, each in a process of its own with one thread and a cap on CPU time.

The Python peers are PyPI's `mirt` and `girth`; the R ones are `mirt` and `TAM`, with `jsonlite`.
Run as a script, this file is the Python peers' side, and needs only NumPy and the peer.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
PEERS = ("PyPI mirt, squarem", "PyPI mirt", "girth", "R mirt", "TAM")

R_SCRIPT = """
job <- jsonlite::fromJSON(commandArgs(TRUE)[1])
suppressMessages(library(if (job$peer == "TAM") "TAM" else "mirt", character.only = TRUE))
by_mirt <- function(x) {
  type <- c("2pl" = "2PL", "3pl" = "3PL", gpcm = "gpcm", grm = "graded")[[job$model]]
  mirt(x, 1, type, SE = job$errors, verbose = FALSE, dentype = if (job$estimated) "EH" else "Gaussian")
}
from_mirt <- function(fit) {
  p <- coef(fit, simplify = TRUE)$items
  d <- p[, grep("^d[0-9]*$", colnames(p)), drop = FALSE]
  if (job$model == "gpcm") d <- t(apply(d, 1, diff))
  out <- list(slope = p[, "a1"], intercepts = d, guessing = if ("g" %in% colnames(p)) p[, "g"])
  if (job$estimated) out <- c(out, list(nodes = c(fit@Model$Theta), weights = c(fit@Internals$Prior[[1]])))
  out
}
by_tam <- function(x) {
  if (job$model != "3pl") return(tam.mml.2pl(x, irtmodel = if (job$model == "gpcm") "GPCM" else "2PL",
                                             verbose = FALSE))
  tam.mml.3pl(x, est.guess = seq_len(ncol(x)), guess = rep(0.2, ncol(x)), verbose = FALSE)
}
from_tam <- function(fit) {
  spread <- sqrt(c(fit$variance))
  d <- fit$AXsi[, -1, drop = FALSE] - fit$AXsi[, -ncol(fit$AXsi), drop = FALSE]
  list(slope = fit$B[, 2, 1] * spread, intercepts = d, guessing = fit$guess)
}
fits <- lapply(seq_along(job$files), function(k) {
  x <- matrix(readBin(job$files[k], "integer", file.size(job$files[k]), size = 1), ncol = job$items[k],
              byrow = TRUE, dimnames = list(NULL, paste0("i", seq_len(job$items[k]))))
  x[x < 0] <- NA
  run <- function() {
    setTimeLimit(cpu = job$cap)
    on.exit(setTimeLimit())
    suppressWarnings(suppressMessages(if (job$peer == "TAM") by_tam(x) else by_mirt(x)))
  }
  start <- sum(proc.time()[1:2])
  fit <- try(run(), silent = TRUE)
  seconds <- sum(proc.time()[1:2]) - start
  if (seconds >= job$cap) tools::pskill(Sys.getpid(), tools::SIGKILL)
  if (inherits(fit, "try-error")) return(NULL)
  if (job$repeats && seconds < 0.5) seconds <- min(seconds, sum(system.time(run())[1:2]))
  c(list(seconds = seconds), if (job$peer == "TAM") from_tam(fit) else from_mirt(fit))
})
writeLines(jsonlite::toJSON(fits, digits = NA, null = "null"), job$output)
"""


@dataclass(frozen=True)
class Solution:
    """Item parameters on the logit scale, with an intercept for each step, and the CPU time they took."""

    seconds: float
    slope: Any
    intercepts: Any
    guessing: Any = None
    nodes: Any = None
    weights: Any = None


class OverTheCap(Exception):
    """The peer used up its CPU time."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peers-python", default=sys.executable, help="a Python with mirt and girth")
    parser.add_argument("--rscript", default="Rscript", help="an Rscript with mirt, TAM and jsonlite")


def least_cpu[Result](work: Callable[[], Result], cap: float = 0) -> tuple[float, Result]:
    """The least CPU time of the runs that fit in half a second. One that passes `cap` ends the process."""
    seconds: list[float] = []
    while sum(seconds) < 0.5:
        signal.setitimer(signal.ITIMER_PROF, cap)
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return min(seconds), result


def run_peer(
    peer: str,
    tables: Sequence[Any],
    model: str,
    arguments: argparse.Namespace,
    cap: float,
    estimated: bool = False,
    errors: bool = False,
) -> list[Solution | None]:
    """The peer's solution for each table of responses, or None where it fails."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = [str(folder / f"{index}.bin") for index in range(len(tables))]
        for table, file in zip(tables, files, strict=True):
            np.nan_to_num(table, nan=-1).astype(np.int8).tofile(file)
        job = {"peer": peer, "model": model, "estimated": estimated, "errors": errors, "files": files}
        job |= {"items": [table.shape[1] for table in tables], "repeats": len(tables) == 1}
        job |= {"cap": cap, "output": str(folder / "out.json")}
        (folder / "peer.R").write_text(R_SCRIPT)
        (folder / "job.json").write_text(json.dumps(job))
        is_r = peer in ("R mirt", "TAM")
        program = [arguments.rscript, folder / "peer.R"] if is_r else [arguments.peers_python, __file__]
        finished = subprocess.run(
            [*program, folder / "job.json"],
            env=os.environ | ONE_THREAD,
            stdout=subprocess.DEVNULL,
        )
        if finished.returncode < 0:
            raise OverTheCap
        finished.check_returncode()
        return [
            fit and Solution(**fit | {"seconds": float(np.ravel(fit["seconds"])[0])})
            for fit in json.loads((folder / "out.json").read_text())
        ]


def _by_mirt(codes: Any, job: dict[str, Any]) -> dict[str, Any]:
    import mirt  # type: ignore[import-not-found]

    settings = {"compute_standard_errors": job["errors"]}
    settings["accelerate"] = "squarem" if job["peer"].endswith("squarem") else "none"
    found = {}
    if job["estimated"]:
        estimator = mirt.EMEstimator(latent_density="empirical", **settings)
        seconds, fit = least_cpu(
            lambda: estimator.fit(mirt.TwoParameterLogistic(codes.shape[1]), codes), job["cap"]
        )
        found = {"nodes": estimator._quadrature.nodes.ravel(), "weights": estimator._latent_density._probs}
    else:
        seconds, fit = least_cpu(lambda: mirt.fit_mirt(codes, job["model"].upper(), **settings), job["cap"])
    own = fit.model.parameters
    places = next(own[name] for name in ("difficulty", "steps", "thresholds") if name in own)
    return found | _on_logit_scale(seconds, own["discrimination"], places, own.get("guessing"))


def _by_girth(codes: Any, job: dict[str, Any]) -> dict[str, Any]:
    import girth  # type: ignore[import-not-found]

    fitter = {"2pl": girth.twopl_mml, "3pl": girth.threepl_mml, "gpcm": girth.pcm_mml, "grm": girth.grm_mml}
    table = np.where(codes < 0, girth.INVALID_RESPONSE, codes).T
    options = {"estimate_distribution": job["estimated"]}
    seconds, fit = least_cpu(lambda: fitter[job["model"]](table, options), job["cap"])
    found = _on_logit_scale(seconds, fit["Discrimination"], fit["Difficulty"], fit.get("Guessing"))
    if job["estimated"]:
        density = fit["LatentPDF"]
        found |= {"nodes": density.quadrature_locations, "weights": density.distribution_x_weights}
    return found


def _on_logit_scale(seconds: float, slope: Any, places: Any, guessing: Any) -> dict[str, Any]:
    intercepts = -slope[:, None] * places.reshape(len(slope), -1)
    return {"seconds": seconds, "slope": slope, "intercepts": intercepts, "guessing": guessing}


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text())
    fitter = _by_girth if job["peer"] == "girth" else _by_mirt
    tables = (
        np.fromfile(file, np.int8).reshape(-1, n) for file, n in zip(job["files"], job["items"], strict=True)
    )
    fits: list[dict[str, Any] | None] = []
    for table in tables:
        try:
            if fitter is _by_mirt:  # Its first fit loads half a second of modules, which is not to be timed.
                fitter(table[:200].astype(int).clip(0)[:, :5], job | {"cap": 0})
            fits.append(fitter(table.astype(int), job))
        except ValueError:  # girth's 3PL raises this under current NumPy.
            fits.append(None)
    Path(job["output"]).write_text(json.dumps(fits, default=np.ndarray.tolist))


if __name__ == "__main__":
    main()
