"""The editor's pages over many facts: words, warnings, suggestions, history, import and export."""

from functools import partial

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from plugin_bridge.errors import UserError
from plugin_bridge.facts import courses, files, history, store, study, suggestions
from plugin_bridge.facts.formats import FORMATS
from plugin_bridge.facts.impact import MAX_DRAFTS, impact
from plugin_bridge.facts.parses import for_a_moment, parse_facts, to_the_end
from plugin_bridge.files import Upload
from plugin_bridge.translation import gettext as _
from plugin_bridge.translation import ngettext
from plugin_bridge.web.context import database
from plugin_bridge.web.guards import access
from plugin_bridge.web.paging import page_of
from plugin_bridge.web.thesaurus.areas import download
from plugin_bridge.web.thesaurus.facts import blueprint
from thesaurus.errors import TooLarge

__all__ = ["blueprint"]


@blueprint.get("/words")
def words() -> str:
    word = request.args.get("word", "").strip()
    page = page_of(partial(study.interchangeable, database(), *_scope(), word, for_a_moment()))
    near = study.around_word(database(), word, *_scope()) if word else []
    return _page("words", page=page, near=near, neighbourhood=parse_facts(database(), near))


@blueprint.get("/warnings")
def warnings() -> str:
    found = study.warnings(database(), *_scope(), for_a_moment())
    return _page("warnings", page=page_of(lambda offset, limit: found[offset : offset + limit]))


@blueprint.get("/suggestions")
def suggested(**more: object) -> str:
    found = suggestions.suggestions(database(), courses.open_courses(database()), for_a_moment())
    return _page("suggestions", page=page_of(lambda offset, limit: found[offset : offset + limit]), **more)


@blueprint.post("/suggestions")
def settle() -> ResponseReturnValue:
    visible, suggestion_id = courses.open_courses(database()), request.args.get("suggestion", 0, type=int)
    subject, phrases = request.form.get("subject", ""), request.form.get("phrases", "").splitlines()
    try:
        if "preview" in request.form:
            draft = store.draft_fact(database(), None, phrases, subject)
            return suggested(typed=suggestion_id, impact=impact(database(), draft))
        if "reject" in request.form:
            suggestions.settle(database(), visible, suggestion_id)
            flash(_("The suggestion is rejected."))
        else:
            fact = suggestions.accept(database(), visible, suggestion_id, subject, access().actor, phrases)
            flash(_("The suggestion is now the fact %(label)s.") % {"label": fact.label})
    except UserError as error:
        database().rollback()
        return suggested(typed=suggestion_id, error=str(error)), 400
    return redirect(url_for(".suggested"))


@blueprint.get("/history")
def changes() -> str:
    return _page("history", page=page_of(partial(history.changes, database())))


@blueprint.post("/history/<int:change_id>/undo")
def undo(change_id: int) -> ResponseReturnValue:
    history.undo(database(), change_id, access().actor)
    flash(_("The change is undone."))
    return redirect(url_for(".changes"))


@blueprint.get("/files")
def exchange() -> str:
    return _page("files")


@blueprint.post("/files")
def upload() -> ResponseReturnValue:
    file, subject, language = request.files["file"], request.form["subject"], request.form.get("lang")
    replace = "replace" in request.form
    try:
        facts = files.read_facts(Upload(file.filename or "?", file.read()), language)
        if "preview" in request.form:
            drafts = store.draft_import(database(), facts, subject, language, replace)
            effect = impact(database(), *drafts) if len(drafts) <= MAX_DRAFTS else None
            return _page("files", drafts=drafts, impact=effect)
        count = store.import_facts(database(), facts, subject, language, access().actor, replace)
    except UserError as error:
        database().rollback()
        return _page("files", error=str(error)), 400
    flash(
        ngettext("%(num)d fact is added or changed.", "%(num)d facts are added or changed.", count)
        % {"num": count}
    )
    return redirect(url_for("thesaurus.index", subject=store.subject_row(database(), subject).name))


@blueprint.get("/export")
def export() -> ResponseReturnValue:
    if (format := request.args["format"]) not in FORMATS:
        abort(400)
    selection = files.Selection(*_scope(), request.args.get("fact", type=int), request.args.get("word"))
    try:
        # A page of progress could not give way to a download, and a context has few facts to parse.
        data = files.export(database(), format, to_the_end, selection)
    except (UserError, TooLarge) as error:
        return _page("files", error=str(error)), 400
    return download(data, format)


def _scope() -> tuple[str | None, str | None]:
    return request.args.get("subject"), request.args.get("lang")


def _page(name: str, **values: object) -> str:
    return render_template(f"thesaurus/{name}.html", subjects=store.subjects(database()), **values)
