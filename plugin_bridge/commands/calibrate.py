from pathlib import Path
from typing import Any

import click

from plugin_bridge.file_options import QuizFiles, model_option, output_folder, quiz_options, report_language
lazy from plugin_bridge.analysis.calibration import analyse_and_score
lazy from plugin_bridge.analysis.outputs import analysis_files, summary_text
lazy from plugin_bridge.files.writing import write_files


@click.command()
@quiz_options
@model_option("auto")
@click.option(
    "--priors",
    type=click.Choice(["auto", "none"]),
    default="auto",
    show_default=True,
    help="auto keeps a small class's estimates sensible; none is plain maximum likelihood.",
)
@click.option(
    "--abilities",
    type=click.Choice(["normal", "estimated"]),
    default="normal",
    show_default=True,
    help="The distribution of ability: assumed, or estimated from the responses.",
)
@report_language
@output_folder
def command(
    model: str, priors: str, abilities: str, report_language: str, output: Path, **inputs: Any
) -> None:
    """Analyse a quiz's questions, and estimate each student's ability.

    RESPONSES is a table with a column per item and a row per person, or Moodle's Grades download. After the
    Grades may come the Responses download (chosen options, random questions) and Moodle XML (names).
    """
    sources = QuizFiles(**inputs)
    quiz = sources.read()
    analysis, scores = analyse_and_score(quiz, model, priors, abilities)
    write_files(analysis_files(output, quiz, analysis, scores, report_language), sources.paths)
    click.echo(f"{summary_text(analysis)}\nReport: {output / 'report.html'}")
