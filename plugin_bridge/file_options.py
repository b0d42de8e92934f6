"""Options that the commands on a teacher's files share, and what they open."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
lazy from tqdm import tqdm

from plugin_bridge.errors import UserError
lazy from nlp_service import FactPhrases, Marker
lazy from plugin_bridge.facts.files import read_facts
lazy from plugin_bridge.files import read_downloads
lazy from plugin_bridge.files.answers import Scripts, read_scripts
lazy from plugin_bridge.files.cells import quoted
lazy from plugin_bridge.files.matrix import with_times
lazy from plugin_bridge.files.options import read_options
lazy from plugin_bridge.marker import configured_marker
lazy from plugin_bridge.quiz import Quiz, State
lazy from plugin_bridge.settings import load_settings

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
LANGUAGE = click.Choice(["en", "ru"], case_sensitive=False)
MODELS = ["auto", "rasch", "2pl", "3pl", "gpcm", "grm", "time"]

output_folder = click.option("--output", type=FOLDER, required=True, help="The folder to write to.")
report_language = click.option(
    "--report-language", type=LANGUAGE, default="en", show_default=True, help="The language of report.html."
)


def model_option[Command: Callable[..., Any]](
    default: str, models: Sequence[str] = MODELS
) -> Callable[[Command], Command]:
    return click.option(
        "--model",
        type=click.Choice(models, case_sensitive=False),
        default=default,
        show_default=True,
        help="auto picks the simplest that the data supports.",
    )


def quiz_options[Command: Callable[..., Any]](command: Command) -> Command:
    for option in (
        click.option("--omitted", metavar="CODE", help='With --key: the code for no answer, besides "-".'),
        click.option(
            "--key", type=FILE, help="A table of item and key. RESPONSES then holds chosen options."
        ),
        click.option("--times", type=FILE, help="Seconds, in the same shape as RESPONSES."),
        click.argument("responses", type=FILE, nargs=-1, required=True),
    ):
        command = option(command)
    return command


@dataclass(frozen=True)
class QuizFiles:
    """The values of ``quiz_options``."""

    responses: Sequence[Path]
    times: Path | None = None
    key: Path | None = None
    omitted: str | None = None

    @property
    def paths(self) -> list[Path | None]:
        return [*self.responses, self.times, self.key]

    def read(self) -> Quiz:
        if self.key and len(self.responses) > 1:
            raise click.UsageError("--key goes with one table of chosen options.")
        if self.omitted and not self.key:
            raise click.UsageError('--omitted needs --key. In a table of marks, write "-" for no answer.')
        quiz = (
            read_options(self.responses[0], self.key, self.omitted)
            if self.key
            else read_downloads(self.responses)
        )
        if quiz.attempts[0].started and not (quiz.states == State.ANSWERED).any():
            raise UserError(
                "No answer here has a mark. Give the quiz's Grades report, which holds the marks."
            )
        if quiz.attempts[0].started and not any(item.text for item in quiz.items):
            click.echo(
                f"{quiz.name}: each column is taken as one question. If the quiz draws random questions, "
                "give its Responses report too, downloaded with question text.",
                err=True,
            )
        if quiz.notes:
            click.echo(f"Left out, as notes and not marks: {', '.join(map(quoted, quiz.notes))}.", err=True)
        return with_times(quiz, self.times) if self.times else quiz


def key_options[Command: Callable[..., Any]](command: Command) -> Command:
    for option in (
        click.option(
            "--strictness",
            type=click.Choice(["lenient", "standard", "strict"]),
            default="standard",
            show_default=True,
            help="Shifts every mark up or down.",
        ),
        click.option(
            "--language", type=LANGUAGE, help="The language of the answers. By default, each key's."
        ),
        click.option("--facts", type=FILE, help="A table of fact_id and phrase: phrases that mean the same."),
        click.option(
            "--questions",
            type=FILE,
            multiple=True,
            required=True,
            help="A table of question_id, question and reference, or Moodle XML. May be repeated.",
        ),
    ):
        command = option(command)
    return command


def open_scripts(
    answers: Sequence[Path], questions: Sequence[Path], marked: Sequence[Path], **key_settings: Any
) -> Scripts:
    scripts = read_scripts(answers, questions, marked)
    for question in scripts.keyless:
        click.echo(f"Left out, as it has no key: {question}", err=True)
    return replace(scripts, keys={name: replace(key, **key_settings) for name, key in scripts.keys.items()})


def open_facts(path: Path | None) -> list[FactPhrases]:
    if path is None:
        return []
    return [FactPhrases(name, phrases) for name, phrases in read_facts(path).items()]


@contextmanager
def marking(total: int) -> Iterator[tuple[Marker, Callable[[int], object]]]:
    """The marker that the settings name, and a function that moves a progress bar on standard error."""
    marker = configured_marker(load_settings())
    with tqdm(total=total, desc="Marking", unit=" answers", disable=None, leave=False) as bar:
        yield marker, bar.update
