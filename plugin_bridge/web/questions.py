"""One essay question: its key, its answers, changes to its marks, and their withdrawal."""

from functools import partial

from apiflask import APIBlueprint
from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from nlp_service import NlpError
from plugin_bridge.errors import UserError
from plugin_bridge.marks import keys, overview, release
from plugin_bridge.marks.answers import AnswerState
from plugin_bridge.translation import gettext as _
from plugin_bridge.translation import ngettext
from plugin_bridge.web.context import database, marker, queue_work
from plugin_bridge.web.forms import KeyForm
from plugin_bridge.web.paging import PAGE_SIZE, Page, page_number, page_of
from plugin_bridge.web.permissions import open_question
from plugin_bridge.web.progress import quiz_progress

blueprint = APIBlueprint("questions", __name__, url_prefix="/questions/<int:item_id>", enable_openapi=False)


def render_question(template: str, item_id: int, **values: object) -> str:
    visit, item = open_question(item_id)
    progress = quiz_progress(visit)
    return render_template(
        template, visit=visit, item=item, progress=progress, question=progress.of(item), **values
    )


@blueprint.get("/key")
def key(item_id: int, form: KeyForm | None = None, error: str | None = None) -> str:
    visit, _item = open_question(item_id)
    draft = keys.draft_key(database(), item_id, visit.teacher)
    form = form or KeyForm.from_draft(draft)
    return render_question("questions/key.html", item_id, draft=draft, form=form, error=error)


@blueprint.post("/key")
def confirm_key(item_id: int) -> ResponseReturnValue:
    visit, item = open_question(item_id)
    form = KeyForm.from_fields(request.form)
    try:
        confirmed = form.key(item.text)
    except (UserError, NlpError) as error:
        return key(item_id, form, str(error)), 400
    keys.confirm_key(database(), visit.teacher, item_id, confirmed, form.paraphrases, form.keep_lessons)
    queue_work(item.quiz_id)
    flash(_("The key is confirmed."))
    return redirect(url_for("quizzes.show", quiz_id=item.quiz_id), 303)


@blueprint.post("/trial")
def trial(item_id: int) -> str:
    visit, item = open_question(item_id)
    mark = None
    if sample := request.form["sample"].strip():
        typed = KeyForm.from_fields(request.form).key(item.text)
        mark = keys.try_answer(database(), marker(), item_id, typed, sample, visit.teacher)
    return render_template("questions/trial.html", item=item, mark=mark)


@blueprint.get("/answers")
def answers(item_id: int) -> str:
    visit, _item = open_question(item_id)
    state = request.args.get("state", type=AnswerState)
    page = page_of(partial(overview.answers, database(), visit.teacher, item_id, state))
    return render_question("questions/answers.html", item_id, page=page, state=state)


@blueprint.get("/changes")
def changes(item_id: int, error: str | None = None) -> str:
    visit, _item = open_question(item_id)
    number = page_number()
    preview = release.preview(database(), visit.teacher, item_id, (number - 1) * PAGE_SIZE, PAGE_SIZE)
    page = Page(number, preview.changes, has_next=number * PAGE_SIZE < preview.total)
    return render_question("questions/changes.html", item_id, preview=preview, page=page, error=error)


@blueprint.post("/changes")
def approve(item_id: int) -> ResponseReturnValue:
    visit, item = open_question(item_id)
    try:
        count = release.approve(database(), visit.teacher, item_id, request.form["digest"])
    except UserError as error:
        return changes(item_id, str(error)), 409
    queue_work(item.quiz_id)
    flash(ngettext("%(num)d change is approved.", "%(num)d changes are approved.", count) % {"num": count})
    return redirect(url_for("quizzes.show", quiz_id=item.quiz_id), 303)


@blueprint.post("/withdraw")
def withdraw(item_id: int) -> ResponseReturnValue:
    visit, item = open_question(item_id)
    count = release.withdraw(database(), visit.teacher, item_id)
    queue_work(item.quiz_id)
    message = ngettext(
        "%(num)d automatic mark is withdrawn.", "%(num)d automatic marks are withdrawn.", count
    )
    flash(message % {"num": count})
    return redirect(url_for("quizzes.show", quiz_id=item.quiz_id), 303)
