"""Reviewing answers: the next doubtful group or any one answer, the teacher's mark, and undo."""

from apiflask import APIBlueprint
from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from plugin_bridge.database.tables import AnswerRow
from plugin_bridge.errors import UserError
from plugin_bridge.marks import review
from plugin_bridge.translation import gettext as _
from plugin_bridge.web import forms
from plugin_bridge.web.context import database, queue_work, settings
from plugin_bridge.web.permissions import Visit, open_answer, open_question
from plugin_bridge.web.proposals import open_proposal, seal_proposal
from plugin_bridge.web.questions import render_question

blueprint = APIBlueprint("review", __name__, enable_openapi=False)


@blueprint.get("/questions/<int:item_id>/review")
def queue(item_id: int) -> ResponseReturnValue:
    visit, _item = open_question(item_id)
    waiting = review.review_queue(database(), visit.teacher, item_id, offset=_skipped())
    if waiting.groups:
        return _render_group(visit, waiting.groups[0], in_queue=True)
    if waiting.remaining:
        return redirect(url_for(".queue", item_id=item_id))
    last_decision = review.can_undo(database(), visit.teacher, visit.quiz.id)
    return render_question("review/done.html", item_id, last_decision=last_decision)


@blueprint.get("/answers/<int:answer_id>")
def answer(answer_id: int, error: str | None = None) -> str:
    visit, _answer = open_answer(answer_id)
    group = review.similar(database(), visit.teacher, answer_id)
    return _render_group(visit, group, in_queue="skip" in request.args, error=error)


@blueprint.post("/answers/<int:answer_id>")
def give_mark(answer_id: int) -> ResponseReturnValue:
    visit, shown = open_answer(answer_id)
    proposal = open_proposal(shown, request.form.get("proposal", ""))
    try:
        review.give_mark(
            database(),
            visit.teacher,
            [answer_id, *request.form.getlist("similar", type=int)],
            forms.read_score(request.form, shown.item.max_mark),
            forms.read_feedback(request.form),
            replaces=request.form.get("replaces", type=int),
            shown=(shown.text, proposal) if proposal else None,
        )
    except UserError as error:
        database().rollback()
        return answer(answer_id, str(error)), 400
    queue_work(visit.quiz.id)
    if "skip" in request.args:
        return redirect(url_for(".queue", item_id=shown.item_id, skip=_skipped() or None), 303)
    flash(_("Your mark is saved."))
    return redirect(url_for(".answer", answer_id=answer_id), 303)


@blueprint.post("/questions/<int:item_id>/undo")
def undo(item_id: int) -> ResponseReturnValue:
    visit, item = open_question(item_id)
    undone = review.undo(database(), visit.teacher, item.quiz_id, request.form.get("decision", type=int))
    queue_work(item.quiz_id)
    if not undone:
        return redirect(url_for(".queue", item_id=item_id), 303)
    flash(_("Your last mark is taken back."))
    return redirect(url_for(".answer", answer_id=undone[0], skip=request.args.get("skip")), 303)


def _render_group(visit: Visit, group: list[AnswerRow], in_queue: bool, error: str | None = None) -> str:
    return render_question(
        "review/answer.html",
        group[0].item_id,
        answer=group[0],
        sealed_proposal=seal_proposal(group[0]),
        similar=group[1:],
        skip=_skipped() if in_queue else None,
        quick_marks=forms.quick_marks(group[0].item.max_mark),
        last_decision=review.can_undo(database(), visit.teacher, visit.quiz.id),
        moodle_url=(settings().moodle_url or "").rstrip("/"),
        error=error,
    )


def _skipped() -> int:
    """How many groups the teacher has put off."""
    return max(request.args.get("skip", 0, type=int), 0)
