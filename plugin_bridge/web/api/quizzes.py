"""The API of whole quizzes: upload, progress, item analysis, release and downloads."""

from apiflask import APIBlueprint, EmptySchema, FileSchema
from flask import Response
from pydantic import RootModel

from plugin_bridge.analysis import Analysis
from plugin_bridge.errors import NotFound
from plugin_bridge.marks import release, review
from plugin_bridge.sync import uploads
from plugin_bridge.web import downloads
from plugin_bridge.web.api import schemas
from plugin_bridge.web.context import database, queue_work
from plugin_bridge.web.forms import read_files
from plugin_bridge.web.permissions import my_quizzes, open_answer, open_quiz, uploader
from plugin_bridge.web.progress import quiz_progress

blueprint = APIBlueprint("quizzes_api", __name__, url_prefix="/api/v1/quizzes", tag="Quizzes")


class ItemAnalysis(RootModel[Analysis]):
    pass


@blueprint.get("")
@blueprint.output(schemas.Quizzes)
def index() -> schemas.Quizzes:
    """List your quizzes"""
    return schemas.Quizzes(quizzes=[schemas.Quiz.of(quiz) for quiz in my_quizzes()])


@blueprint.post("")
@blueprint.input(schemas.Files, location="files", arg_name="body")
@blueprint.output(schemas.Uploaded, status_code=201)
def upload(body: schemas.Files) -> schemas.Uploaded:
    """Upload a quiz

    The item analysis is made in the background. Ask for the quiz until it is no longer working.
    """
    teacher, read = uploader(), read_files(body.files, body.name)
    quiz = uploads.import_quiz(database(), teacher, read, body.course)
    queue_work(quiz.id)
    return schemas.Uploaded.of(quiz, left_out=read.notes)


@blueprint.get("/<int:quiz_id>")
@blueprint.output(schemas.QuizProgress)
def show(quiz_id: int) -> schemas.QuizProgress:
    """Get a quiz's essay questions and their progress"""
    return schemas.QuizProgress.of_progress(quiz_progress(open_quiz(quiz_id)))


@blueprint.delete("/<int:quiz_id>")
@blueprint.output(EmptySchema, status_code=204)
def delete(quiz_id: int) -> str:
    """Delete a quiz with its answers, keys and marks"""
    uploads.delete_upload(database(), open_quiz(quiz_id).teacher, quiz_id)
    return ""


@blueprint.get("/<int:quiz_id>/analysis")
@blueprint.output(ItemAnalysis)
def analysis(quiz_id: int) -> ItemAnalysis:
    """Get the item analysis"""
    return ItemAnalysis(downloads.finished_analysis(open_quiz(quiz_id)))


@blueprint.post("/<int:quiz_id>/release")
@blueprint.output(schemas.Count)
def release_marks(quiz_id: int) -> schemas.Count:
    """Release the confident marks"""
    count = release.release(database(), open_quiz(quiz_id).teacher, quiz_id)
    queue_work(quiz_id)
    return schemas.Count(answers=count)


@blueprint.post("/<int:quiz_id>/marks")
@blueprint.input(schemas.Decision, arg_name="body")
@blueprint.output(schemas.Count)
def give_mark(quiz_id: int, body: schemas.Decision) -> schemas.Count:
    """Give answers your own mark

    To accept a proposal, give its score.
    """
    teacher = open_quiz(quiz_id).teacher
    # The rest are checked to be of the same quiz as the first.
    if open_answer(body.answer_ids[0])[0].quiz.id != quiz_id:
        raise NotFound
    count = review.give_mark(database(), teacher, body.answer_ids, body.score, body.feedback, body.replaces)
    queue_work(quiz_id)
    return schemas.Count(answers=count)


@blueprint.post("/<int:quiz_id>/undo")
@blueprint.output(schemas.Count)
def undo(quiz_id: int) -> schemas.Count:
    """Take back your last decision"""
    undone = review.undo(database(), open_quiz(quiz_id).teacher, quiz_id)
    queue_work(quiz_id)
    return schemas.Count(answers=len(undone))


@blueprint.get("/<int:quiz_id>/downloads/<name>")
@blueprint.output(FileSchema(), content_type="*/*")
def download(quiz_id: int, name: str) -> Response:
    """Download marks, totals or the item analysis

    The name is marks.csv, marks.xlsx, totals.csv, audit.csv, items.csv, catquiz.csv or report.html.
    Importing totals.csv into Moodle's gradebook overrides the quiz grade.
    """
    return downloads.download(quiz_id, name)
