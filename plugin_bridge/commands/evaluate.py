import json
from dataclasses import asdict
from pathlib import Path

import click

from plugin_bridge.errors import UserError
from plugin_bridge.file_options import (
    FILE,
    key_options,
    marking,
    open_facts,
    open_scripts,
    output_folder,
    report_language,
)
lazy from plugin_bridge.analysis.report import render_page
lazy from plugin_bridge.files.writing import table_bytes, write_files
lazy from plugin_bridge.grading import COLUMNS, mark_row, run_trials
lazy from plugin_bridge.translation import number, percent


@click.command()
@click.argument("marked", type=FILE, nargs=-1, required=True)
@key_options
@click.option(
    "--taught",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    help="How many of your marks a question the second trial learns from. They are left out of its figures.",
)
@report_language
@output_folder
def command(
    marked: tuple[Path, ...],
    questions: tuple[Path, ...],
    facts: Path | None,
    language: str | None,
    strictness: str,
    taught: int,
    report_language: str,
    output: Path,
) -> None:
    """Check automatic marks against your own past marks.

    MARKED is a table of question_id, answer_id, answer and score (0 to 1), or Moodle's Responses and Grades
    downloads of a quiz that you have marked.
    """
    scripts = open_scripts((), questions, marked, language=language, strictness=strictness)
    if all(answer.has_attachment for answer in scripts.marked):
        raise UserError(
            "No answer has a mark of yours. Give the Grades download too, once essays are marked."
        )
    phrases = open_facts(facts)
    with marking(len(scripts.marked)) as (marker, advance):
        trials = run_trials(marker, scripts, phrases, taught, advance)

    rows = (
        [*mark_row(answer, mark), answer.score, trial.taught]
        for trial in trials
        for answer, mark in trial.marked
    )
    summary = {"trials": [{"taught": trial.taught, **asdict(trial.agreement)} for trial in trials]}
    page = render_page(
        "agreement.html", report_language, name=marked[0].stem, trials=trials, keys=scripts.keys
    )
    files = {
        output / "marks.csv": table_bytes([*COLUMNS, "teacher_score", "taught"], rows),
        output / "summary.json": json.dumps(summary, indent=2).encode(),
        output / "report.html": page.encode(errors="replace"),
    }
    write_files(files, [*marked, *questions, facts])
    for trial in trials:
        found = trial.agreement
        setting = f"After {trial.taught} of your marks a question" if trial.taught else "From the key alone"
        click.echo(
            f"{setting}, on {found.count:,} answers: "
            f"{percent(found.automatic)} need no review, "
            f"and {percent(found.automatic_within)} of those are within "
            f"0.2 of yours. Correlation {number(found.pearson, 2)}, RMSE {number(found.rmse, 2)}."
        )
    click.echo(f"Report: {output / 'report.html'}")
