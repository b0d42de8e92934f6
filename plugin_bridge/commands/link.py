from pathlib import Path

import click

from plugin_bridge.file_options import FILE, MODELS, QuizFiles, model_option, output_folder, report_language
lazy from plugin_bridge.analysis.linking import gains_csv, link_json, link_quizzes, linked_items_csv
lazy from plugin_bridge.analysis.report import render_page
lazy from plugin_bridge.files.writing import write_files


@click.command()
@click.argument("entry", type=FILE)
@click.argument("exit", type=FILE)
@click.option(
    "--entry-responses", type=FILE, help="Moodle's Responses download for ENTRY, with question text."
)
@click.option("--exit-responses", type=FILE, help="The same for EXIT.")
@click.option(
    "--shared",
    type=click.Choice(["auto", "names", "none"]),
    default="auto",
    show_default=True,
    help="Which questions are in both. auto: equal names in tables, equal texts in Moodle's downloads.",
)
@model_option("auto", [model for model in MODELS if model != "time"])
@report_language
@output_folder
def command(
    entry: Path,
    exit: Path,
    entry_responses: Path | None,
    exit_responses: Path | None,
    shared: str,
    model: str,
    report_language: str,
    output: Path,
) -> None:
    """Put two quizzes on one scale, and show each student's gain.

    ENTRY and EXIT are tables of marks or Moodle's Grades downloads. They share questions, students or both.
    """
    before = QuizFiles([path for path in (entry, entry_responses) if path]).read()
    after = QuizFiles([path for path in (exit, exit_responses) if path]).read()
    linking = link_quizzes(before, after, model, shared)
    files = {
        output / "gains.csv": gains_csv(linking),
        output / "items.csv": linked_items_csv(linking),
        output / "summary.json": link_json(linking),
        output / "report.html": render_page("gains.html", report_language, linking=linking).encode(
            errors="replace"
        ),
    }
    write_files(files, [entry, exit, entry_responses, exit_responses])

    link = linking.link
    click.echo(
        f"Students in both quizzes: {len(linking.gains):,}. Questions that join them: {len(link.anchors)}."
    )
    if not linking.converged:
        click.echo("A calibration did not converge. Try a simpler --model.")
    if link.method == "persons":
        click.echo("Without shared questions, a gain only means moving up among classmates.")
    elif link.mean_gain is not None:
        click.echo(f"Average gain: {link.mean_gain:+.2f} standard deviations of the first quiz's class.")
    click.echo(f"Report: {output / 'report.html'}")
