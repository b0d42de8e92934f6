"""``quizmetry keys``: see and confirm the keys of a Moodle quiz's essay questions."""

from dataclasses import replace
from typing import Any

import click

from plugin_bridge.errors import UserError
from plugin_bridge.terminal import echo_line
lazy from nlp_service import Key, Reference
lazy from plugin_bridge.database import command_session
lazy from plugin_bridge.marks import keys, lookup, overview
lazy from plugin_bridge.marks.keys import Draft

SOURCES = {
    "confirmed": "confirmed",
    "withdrawn": "withdrawn, and waits for a new confirmation",
    "inherited": "follows an earlier version or a copy, and waits for confirmation",
    "grader_info": 'drafted from "Information for graders", and waits for confirmation',
    "none": "none yet",
}

quiz_option = click.option("--quiz", type=int, metavar="ID", required=True, help="The quiz's id in Moodle.")


@click.group()
def command() -> None:
    """See and confirm the keys that essays are marked by.

    A question is not marked until its key is confirmed. QUESTION is its id in Moodle, or its name.
    """


@command.command("list")
@click.option("--quiz", type=int, metavar="ID", help="Only this quiz, by its id in Moodle.")
def list_keys(quiz: int | None) -> None:
    """Print each essay question with its key, or the draft of one."""
    with command_session() as session:
        for each in lookup.moodle_quizzes(session, quiz):
            for question in overview.questions(session, lookup.COMMAND_LINE, each.id):
                item = question.item
                echo_line(f'Quiz {each.moodle_id}, question {item.source_id} "{item.name}": {item.text}')
                _echo_key(keys.draft_key(session, item.id, lookup.COMMAND_LINE))


@command.command()
@quiz_option
@click.argument("questions", metavar="QUESTION...", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Every essay's draft, but for keys that were withdrawn.")
@click.option("--answer", multiple=True, help="A whole right answer. Repeat it for several.")
@click.option("--point", multiple=True, help="A key point. Repeat it for several.")
@click.option("--wrong", multiple=True, help="A known misconception. Repeat it for several.")
@click.option("--needed", type=int, help="How many points earn the full mark.  [default: all]")
@click.option("--strictness", type=click.Choice(["lenient", "standard", "strict"]))
@click.option("--language", type=click.Choice(["en", "ru"]), help="[default: that of the key]")
@click.option("--reveal/--no-reveal", default=None, help="Whether feedback may quote the key.")
@click.option(
    "--paraphrases/--no-paraphrases", default=None, help="Keep the right answers as a course's fact."
)
def confirm(
    quiz: int, questions: tuple[str, ...], every: bool, paraphrases: bool | None, **changes: Any
) -> None:
    """Confirm a key: the draft that `keys list` shows, or one given by --answer and --point."""
    right = [Reference(text, kind) for kind in ("answer", "point") for text in changes.pop(kind)]
    wrong = [Reference(text, "wrong") for text in changes.pop("wrong")]
    changes = {name: value for name, value in changes.items() if value is not None}
    if every == bool(questions):
        raise UserError("Name the questions whose keys to confirm, or give --all.")
    if (right or wrong) and len(questions) != 1:
        raise UserError("--answer, --point and --wrong are for one question. Name it alone.")

    with command_session() as session:
        items = [lookup.essay_named(session, quiz, question) for question in questions]
        if every:
            essays = overview.questions(
                session, lookup.COMMAND_LINE, lookup.moodle_quizzes(session, quiz)[0].id
            )
            drafts = [
                (each.item, keys.draft_key(session, each.item.id, lookup.COMMAND_LINE)) for each in essays
            ]
            items = [item for item, draft in drafts if draft.key and draft.source != "withdrawn"]
        if not items:
            raise UserError(
                f"No question of quiz {quiz} has a draft. Name one, and give its key with --answer."
            )
        for item in items:
            draft = keys.draft_key(session, item.id, lookup.COMMAND_LINE)
            key = draft.key or (Key(item.text, tuple(right)) if right else None)
            if not key:
                raise UserError(
                    f'"{item.name}" has no "Information for graders". Give its key with --answer.'
                )
            references = tuple(dict.fromkeys([*(right or key.references), *wrong]))
            key = replace(key, references=references, **{"needed": None if right else key.needed, **changes})
            same_meaning = draft.paraphrases and not right if paraphrases is None else paraphrases
            keys.confirm_key(session, lookup.COMMAND_LINE, item.id, key, same_meaning)
        confirmed = [
            (item.source_id, item.name, keys.draft_key(session, item.id, lookup.COMMAND_LINE))
            for item in items
        ]
    for source_id, name, draft in confirmed:
        echo_line(f'Question {source_id} "{name}"')
        _echo_key(draft)


def _echo_key(draft: Draft) -> None:
    echo_line(f"  Key: {SOURCES[draft.source]}")
    if key := draft.key:
        for reference in key.references:
            echo_line(f"    {reference.kind}: {' '.join(reference.text.split())}")
        needed = f", points needed: {key.needed}" if key.needed else ""
        echo_line(f"    strictness: {key.strictness}{needed}")
