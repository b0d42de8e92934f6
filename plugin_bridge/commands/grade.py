from pathlib import Path

import click

from plugin_bridge.file_options import FILE, key_options, marking, open_facts, open_scripts
lazy from plugin_bridge.files.writing import refuse_overwriting, write_table
lazy from plugin_bridge.grading import COLUMNS, mark_row, mark_scripts


@click.command()
@click.argument("answers", type=FILE, nargs=-1, required=True)
@key_options
@click.option(
    "--marked",
    type=FILE,
    multiple=True,
    help="Your own marks, to learn from: ANSWERS plus score (0 to 1), or Moodle's Grades download.",
)
@click.option("--reveal-key", is_flag=True, help="Let feedback quote the key.")
@click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="CSV, or .xlsx."
)
def command(
    answers: tuple[Path, ...],
    questions: tuple[Path, ...],
    facts: Path | None,
    language: str | None,
    strictness: str,
    marked: tuple[Path, ...],
    reveal_key: bool,
    output: Path,
) -> None:
    """Mark written answers against their keys.

    ANSWERS is a table of question_id, answer_id and answer, or Moodle's Responses download. Read the answers
    whose review is true yourself, and give your marks back with --marked: they adjust the others.
    """
    refuse_overwriting([output], [*answers, *questions, *marked, facts])
    scripts = open_scripts(
        answers, questions, marked, language=language, strictness=strictness, reveal=reveal_key
    )
    phrases = open_facts(facts)
    with marking(len(scripts.answers)) as (marker, advance):
        marks = mark_scripts(marker, scripts, phrases, advance)
    write_table(output, COLUMNS, (mark_row(answer, mark) for answer, mark in marks))
    waiting = sum(mark.review for _, mark in marks)
    click.echo(f"Answers marked: {len(marks):,}. For you to review: {waiting:,}. Marks: {output}", err=True)
