"""The LMS admin's pages: the connection, sync and its failures, the audit log, and users."""

from functools import partial

from apiflask import APIBlueprint
from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from plugin_bridge.accounts import users
from plugin_bridge.accounts.access import Role
from plugin_bridge.accounts.tables import User
from plugin_bridge.database.tables import QuizRow
from plugin_bridge.errors import UserError
from plugin_bridge.marks import audit, overview
from plugin_bridge.marks.teacher import get
from plugin_bridge.operations.jobs import request_poll
from plugin_bridge.sync import failures
from plugin_bridge.sync.status import WARNINGS
from plugin_bridge.sync.status import status as sync_status
from plugin_bridge.translation import gettext as _
from plugin_bridge.web.context import database, queue_work, settings
from plugin_bridge.web.guards import access, require
from plugin_bridge.web.paging import page_of

blueprint = APIBlueprint("admin", __name__, url_prefix="/admin", enable_openapi=False)
blueprint.before_request(partial(require, Role.ADMIN))


@blueprint.get("")
def status() -> str:
    quizzes = overview.quizzes(database())
    return render_template(
        "admin/status.html",
        status=sync_status(database(), settings()),
        settings=settings(),
        warnings=WARNINGS,
        page=page_of(lambda offset, limit: quizzes[offset : offset + limit]),
        failing={failure.quiz_id for failure in failures.failures(database(), limit=10_000)},
    )


@blueprint.post("/poll")
def poll() -> ResponseReturnValue:
    request_poll(settings())
    flash(_("Moodle is being asked now. Reload this page in a moment."))
    return redirect(url_for(".status"), 303)


@blueprint.get("/failures")
def failure_list() -> str:
    quiz_id = _chosen_quiz()
    return render_template(
        "admin/failures.html", page=page_of(partial(failures.failures, database(), quiz_id))
    )


@blueprint.post("/failures/<int:failure_id>/retry")
def retry(failure_id: int) -> ResponseReturnValue:
    queue_work(failures.retry(database(), access().actor, failure_id))
    flash(_("It is being tried again, and leaves this list once it succeeds."))
    return redirect(url_for(".failure_list"), 303)


@blueprint.get("/audit")
def audit_log() -> str:
    actor, action = request.args.get("actor", "").strip(), request.args.get("action")
    quiz_id = _chosen_quiz()
    page = page_of(partial(audit.events, database(), quiz_id=quiz_id, actor=actor, action=action))
    return render_template("admin/audit.html", page=page)


@blueprint.get("/users")
def user_list(error: str | None = None, invited: User | None = None, link: str | None = None) -> str:
    return render_template(
        "admin/users.html", users=users.all_users(database()), invited=invited, link=link, error=error
    )


@blueprint.post("/users")
def add_user() -> ResponseReturnValue:
    try:
        user = users.add_user(database(), access().actor, request.form["name"], _chosen_roles())
    except UserError as error:
        return user_list(str(error)), 400
    return invite(user.id)


@blueprint.post("/users/<int:user_id>/roles")
def set_roles(user_id: int) -> ResponseReturnValue:
    try:
        users.set_roles(database(), access().actor, get(database(), User, user_id), _chosen_roles())
    except UserError as error:
        return user_list(str(error)), 400
    flash(_("The roles are saved."))
    return redirect(url_for(".user_list"), 303)


@blueprint.post("/users/<int:user_id>/invitation")
def invite(user_id: int) -> str:
    user = get(database(), User, user_id)
    link = users.invite(database(), access().actor, user, settings().public_url or request.url_root)
    return user_list(invited=user, link=link)


def _chosen_quiz() -> int | None:
    quiz_id = request.args.get("quiz", type=int)
    return None if quiz_id is None else get(database(), QuizRow, quiz_id).id


def _chosen_roles() -> list[Role]:
    return request.form.getlist("roles", type=Role)
