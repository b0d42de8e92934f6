import sys
from pathlib import Path
from tempfile import TemporaryDirectory
lazy import webbrowser
lazy from threading import Timer

import click

from plugin_bridge.file_options import FOLDER, marking, open_facts, report_language
lazy from plugin_bridge.analysis.calibration import analyse_and_score
lazy from plugin_bridge.analysis.outputs import analysis_files, summary_text
lazy from plugin_bridge.demo import examples
lazy from plugin_bridge.demo.examples import example_quiz
lazy from plugin_bridge.files import write_table
lazy from plugin_bridge.files.writing import write_files
lazy from plugin_bridge.grading import COLUMNS, mark_row, mark_scripts
lazy from plugin_bridge.operations.server import serve
lazy from plugin_bridge.settings import Settings, load_settings
lazy from plugin_bridge.web.demo import prepare_demo

SHOWN_ANSWERS = 4
COLOURS = {"correct": "green", "partial": "yellow", "contradictory": "red", "incorrect": "red"}


@click.command()
@click.option(
    "--output", type=FOLDER, default="quizmetry-demo", show_default=True, help="The folder to write to."
)
@report_language
@click.option(
    "--serve", is_flag=True, help="Open the pages instead, filled with the examples. Nothing is kept."
)
def command(output: Path, report_language: str, serve: bool) -> None:
    """Try Quizmetry on a real quiz and some written answers. Needs no Moodle and no settings."""
    if serve:
        _serve()
        return
    _analyse(output, report_language)
    _mark(output)
    click.echo(
        f"\nReport: {(output / 'report.html').resolve()}\nAll marks: {(output / 'marks.csv').resolve()}"
    )
    click.echo("To try the pages, run the demo with --serve.")


def _analyse(output: Path, language: str) -> None:
    quiz = example_quiz()
    analysis, scores = analyse_and_score(quiz)
    write_files(analysis_files(output, quiz, analysis, scores, language))
    click.secho(f"Item analysis: {quiz.name} (OECD, CC BY 4.0)", bold=True)
    click.echo(summary_text(analysis))


def _mark(output: Path) -> None:
    scripts = examples.example_scripts()
    with marking(len(scripts.answers)) as (marker, advance):
        marks = mark_scripts(marker, scripts, open_facts(examples.FOLDER / "facts.csv"), advance)
    write_table(output / "marks.csv", COLUMNS, (mark_row(answer, mark) for answer, mark in marks))
    for question_id, key in scripts.keys.items():
        click.secho(f"\n{key.question}", bold=True)
        for answer, mark in [pair for pair in marks if pair[0].question_id == question_id][:SHOWN_ANSWERS]:
            verdict = click.style(f"{mark.score:4.0%} {mark.verdict:13}", fg=COLOURS[mark.verdict])
            click.echo(f"  {verdict} {'review' if mark.review else '':6}  {answer.text}")
    waiting = sum(mark.review for _, mark in marks)
    click.echo(f"\nAnswers marked: {len(marks)}. Left for the teacher to review: {waiting}.")


def _serve() -> None:
    with TemporaryDirectory(prefix="quizmetry-demo-", ignore_cleanup_errors=True) as home:
        # Only the port is taken from the settings, so a real site, database or queue is never touched.
        settings = Settings.model_construct(home=Path(home), port=load_settings().port)
        link = prepare_demo(settings)
        click.echo(f"Sign in at {link}\nPress Ctrl+C to stop.")
        opening = Timer(1, webbrowser.open, [link])
        if sys.stdout.isatty():
            opening.start()
        try:
            serve(settings)
        finally:
            opening.cancel()
