from dataclasses import replace
from math import isnan
from pathlib import Path
from typing import Any

import click

from plugin_bridge.file_options import (
    FILE,
    QuizFiles,
    model_option,
    output_folder,
    quiz_options,
    report_language,
)
lazy from plugin_bridge.analysis.calibration import analyse_and_score
lazy from plugin_bridge.analysis.outputs import analysis_files
lazy from plugin_bridge.analysis.study import compare_with_marks
lazy from plugin_bridge.files.cells import listed
lazy from plugin_bridge.files.outside_marks import read_outside_marks
lazy from plugin_bridge.files.writing import write_files
lazy from plugin_bridge.translation import percent


@click.command()
@quiz_options
@click.option("--marks", type=FILE, required=True, help="The teacher's marks: a table of person and mark.")
@click.option(
    "--sample", type=click.IntRange(2), help="Students to calibrate on.  [default: half, at most 500]"
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Draws another sample.")
@model_option("3pl")
@report_language
@output_folder
def command(
    marks: Path, sample: int | None, seed: int, model: str, report_language: str, output: Path, **inputs: Any
) -> None:
    """Compare abilities with the teacher's own marks.

    Sets aside students whose mark is far from their raw score, calibrates on a sample, scores the rest,
    scales their abilities to the marks and reports the deviation. RESPONSES is as for calibrate.
    """
    sources = QuizFiles(**inputs)
    quiz = sources.read()
    given = read_outside_marks(quiz, marks)
    unmarked = [
        attempt.label or attempt.person
        for attempt, mark in zip(quiz.attempts, given, strict=True)
        if isnan(mark)
    ]
    if unmarked:
        click.echo(f"Left out, with no mark in {marks.name}: {listed(unmarked)}.", err=True)
    study, table = compare_with_marks(quiz, given, model, sample, seed)
    analysis, scores = analyse_and_score(quiz, model)
    files = analysis_files(output, quiz, replace(analysis, study=study), scores, report_language)
    write_files({**files, output / "study.csv": table}, [*sources.paths, marks])
    if not study.converged:
        click.echo("The calibration did not converge. Try a simpler --model or a larger --sample.")
    click.echo(
        f"Set aside: {study.anomalous}. Calibrated on: {study.calibrated_on}. Compared: {study.compared}.\n"
        f"Marks from ability deviate from the teacher's by {percent(study.mean_deviation)} of their range on "
        f"average; plain totals by {percent(study.raw_mean_deviation)}.\nReport: {output / 'report.html'}"
    )
