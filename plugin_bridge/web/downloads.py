"""The files that the pages and the API hand out."""

import io

from flask import Response, send_file

from plugin_bridge.analysis import Analysis, exports
from plugin_bridge.analysis.report import render_report
from plugin_bridge.errors import NotFound, UserError
from plugin_bridge.files import gradebook, table_bytes
from plugin_bridge.marks import audit
from plugin_bridge.marks.overview import standing_marks
from plugin_bridge.sync.calibration import stored_analysis
from plugin_bridge.sync.loading import load_quiz
from plugin_bridge.translation import current_language
from plugin_bridge.translation import gettext as _
from plugin_bridge.web.context import database
from plugin_bridge.web.permissions import Visit, open_quiz


def download(quiz_id: int, name: str) -> Response:
    return send_file(
        io.BytesIO(_content(quiz_id, name)), as_attachment=True, download_name=f"quiz-{quiz_id}-{name}"
    )


def finished_analysis(visit: Visit) -> Analysis:
    analysis, obstacle = stored_analysis(database(), visit.quiz.id)
    if analysis is None:
        raise UserError(obstacle or _("The item analysis is not ready yet. Try again in a moment."))
    return analysis


def _content(quiz_id: int, name: str) -> bytes:
    visit = open_quiz(quiz_id, to_mark=name not in {"items.csv", "catquiz.csv", "report.html"})
    match name:
        case "marks.csv" | "marks.xlsx" | "totals.csv":
            write = gradebook.quiz_totals if name == "totals.csv" else gradebook.marks_per_question
            quiz = load_quiz(database(), quiz_id, visit.teacher.students)
            return write(quiz, standing_marks(database(), visit.teacher, quiz_id), name.partition(".")[2])
        case "audit.csv" if visit.has_all_groups:
            return table_bytes(audit.COLUMNS, audit.mark_records(database(), quiz_id))
        case "items.csv":
            return exports.items_csv(finished_analysis(visit))
        case "catquiz.csv":
            return exports.catquiz_csv(finished_analysis(visit))
        case "report.html":
            return render_report(finished_analysis(visit), current_language()).encode()
    raise NotFound
