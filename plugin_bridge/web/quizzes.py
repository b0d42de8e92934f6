"""The instructor's quizzes: the list, uploads, and each quiz's progress, item analysis and downloads."""

from textwrap import shorten

from apiflask import APIBlueprint
from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from plugin_bridge.analysis import wording
from plugin_bridge.analysis.report import render_report
from plugin_bridge.error_translation import translate_error
from plugin_bridge.errors import UserError
from plugin_bridge.marks import overview, release
from plugin_bridge.sync import uploads
from plugin_bridge.sync.calibration import is_outdated, stored_analysis
from plugin_bridge.translation import current_language
from plugin_bridge.translation import gettext as _
from plugin_bridge.web import downloads
from plugin_bridge.web.context import database, queue_work, settings
from plugin_bridge.web.forms import LONGEST_NAME, read_files
from plugin_bridge.web.guards import access
from plugin_bridge.web.permissions import my_quizzes, open_quiz, uploader
from plugin_bridge.web.progress import quiz_progress
from plugin_bridge.web.protection import REPORT_POLICY

blueprint = APIBlueprint("quizzes", __name__, url_prefix="/quizzes", enable_openapi=False)


@blueprint.get("")
def index() -> str:
    visits = [open_quiz(quiz.id, to_mark=False) for quiz in my_quizzes()]
    return render_template("quizzes/index.html", quizzes=[quiz_progress(visit) for visit in visits])


@blueprint.get("/moodle/<int:moodle_id>")
def from_moodle(moodle_id: int) -> ResponseReturnValue:
    """Where Moodle's link leads. A quiz that was switched on a moment ago has still to arrive."""
    if moodle_id not in access().moodle_quizzes:
        return redirect(url_for("sign_in.home"))
    for quiz in overview.quizzes(database(), moodle_ids=[moodle_id]):
        return redirect(url_for(".show", quiz_id=quiz.id))
    return render_template("quizzes/arriving.html", return_url=access().moodle_quizzes[moodle_id].return_url)


@blueprint.get("/upload")
def upload_form(error: str | None = None) -> str:
    uploader()
    courses = sorted({quiz.course.name for quiz in my_quizzes()})
    return render_template("quizzes/upload.html", courses=courses, size=settings().max_upload_mb, error=error)


@blueprint.post("/upload")
def upload() -> ResponseReturnValue:
    teacher = uploader()
    try:
        read = read_files(request.files.getlist("files"), request.form.get("name", ""))
        quiz = uploads.import_quiz(database(), teacher, read, request.form["course"].strip()[:LONGEST_NAME])
    except UserError as error:
        database().rollback()
        return upload_form(str(error)), 400
    queue_work(quiz.id)
    if read.notes:
        names = shorten(", ".join(read.notes), LONGEST_NAME)
        flash(_("These columns hold no marks, and were left out: %(names)s") % {"names": names})
    return redirect(url_for(".show", quiz_id=quiz.id), 303)


@blueprint.get("/<int:quiz_id>")
def show(quiz_id: int) -> ResponseReturnValue:
    visit = open_quiz(quiz_id, to_mark=False)
    if not visit.may_mark:
        return redirect(url_for(".analysis", quiz_id=quiz_id))
    return render_template("quizzes/show.html", visit=visit, progress=quiz_progress(visit))


@blueprint.post("/<int:quiz_id>/release")
def release_marks(quiz_id: int) -> ResponseReturnValue:
    release.release(database(), open_quiz(quiz_id).teacher, quiz_id)
    queue_work(quiz_id)
    flash(_("The confident marks are released. Doubtful answers still wait for you."))
    return redirect(url_for(".show", quiz_id=quiz_id), 303)


@blueprint.post("/<int:quiz_id>/delete")
def delete(quiz_id: int) -> ResponseReturnValue:
    uploads.delete_upload(database(), open_quiz(quiz_id).teacher, quiz_id)
    flash(_("The quiz is deleted, with its answers and marks."))
    return redirect(url_for(".index"), 303)


@blueprint.get("/<int:quiz_id>/analysis")
def analysis(quiz_id: int) -> str:
    visit = open_quiz(quiz_id, to_mark=False)
    found, obstacle = stored_analysis(database(), quiz_id)
    progress = None if found else quiz_progress(visit)
    return render_template(
        "quizzes/analysis.html",
        visit=visit,
        analysis=found,
        obstacle=obstacle and translate_error(obstacle),
        outdated=is_outdated(database(), visit.quiz),
        progress=progress,
        wording=wording,
    )


@blueprint.get("/<int:quiz_id>/report")
def report(quiz_id: int) -> ResponseReturnValue:
    found = downloads.finished_analysis(open_quiz(quiz_id, to_mark=False))
    return render_report(found, current_language()), {"Content-Security-Policy": REPORT_POLICY}


@blueprint.get("/<int:quiz_id>/downloads")
def download_list(quiz_id: int) -> str:
    visit = open_quiz(quiz_id)
    return render_template("quizzes/downloads.html", visit=visit, progress=quiz_progress(visit))


@blueprint.get("/<int:quiz_id>/downloads/<name>")
def download(quiz_id: int, name: str) -> ResponseReturnValue:
    return downloads.download(quiz_id, name)
