"""The editor's pages for finding, adding and editing a fact."""

from dataclasses import dataclass, replace
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from plugin_bridge.accounts.access import Role
from plugin_bridge.errors import Conflict, UserError
from plugin_bridge.facts import history, store, study
from plugin_bridge.facts.impact import impact
from plugin_bridge.facts.records import StoredFact, distinct_phrases
from plugin_bridge.facts.search import Hit, search
from plugin_bridge.translation import gettext as _
from plugin_bridge.web.context import database
from plugin_bridge.web.guards import access
from plugin_bridge.web.paging import page_of
from plugin_bridge.web.thesaurus import arcs
from plugin_bridge.web.thesaurus.areas import area
from thesaurus.facts import Fact
from thesaurus.formats.svg import write_svg
from thesaurus.neighbourhood import word_context
from thesaurus.wordings import alternatives

blueprint = area("thesaurus", "/thesaurus", Role.EDITOR)
blueprint.add_app_template_filter(arcs.draw, "parse_drawing")
blueprint.add_app_template_filter(alternatives)


@dataclass(frozen=True)
class FactForm:
    """A fact as it was typed, so that a form with a mistake can be shown again whole."""

    subject: str = ""
    language: str = ""
    name: str = ""
    text: str = ""
    version: str = ""

    def draft(self, fact_id: int | None) -> StoredFact:
        phrases = self.text.splitlines()
        return store.draft_fact(database(), fact_id, phrases, self.subject, self.language, self.name)


@blueprint.app_template_filter("lattice_drawing")
def lattice_drawing(facts: list[Fact], pick_first: bool = False) -> Markup:
    focus = [facts[0].id] if pick_first else []
    return Markup(write_svg(word_context(facts).lattice(), _("Concept lattice"), focus).decode())


@blueprint.get("")
def index() -> str:
    query, subject, language = (request.args.get(name, "").strip() for name in ("q", "subject", "lang"))

    def hits(offset: int, limit: int) -> list[Hit]:
        if query:
            return search(database(), query, subject, language)[offset : offset + limit]
        return [
            Hit(fact) for fact in store.list_facts(database(), subject, language, offset=offset, limit=limit)
        ]

    return render_template("thesaurus/index.html", page=page_of(hits), subjects=store.subjects(database()))


@blueprint.get("/facts/new")
@blueprint.get("/facts/<int:fact_id>")
def fact(fact_id: int | None = None) -> str:
    if fact_id is None:
        return _fact_page(None, FactForm(subject=request.args.get("subject", "")))
    stored = store.get_fact(database(), fact_id)
    return _fact_page(fact_id, FactForm(text="\n".join(stored.phrases), version=stored.version))


@blueprint.post("/facts/new")
@blueprint.post("/facts/<int:fact_id>")
def save(fact_id: int | None = None) -> ResponseReturnValue:
    form = _typed()
    try:
        if "preview" in request.form:
            return _fact_page(fact_id, form, impact=impact(database(), form.draft(fact_id)))
        phrases, author = form.text.splitlines(), access().actor
        if fact_id is None:
            saved = store.add_fact(database(), form.subject, form.language, phrases, author, form.name)
        else:
            saved = store.edit_fact(database(), fact_id, phrases, author, form.version)
    except UserError as error:
        database().rollback()
        if fact_id and isinstance(error, Conflict):
            # The page shows the other change, so a second try may pass.
            form = replace(form, version=store.get_fact(database(), fact_id).version)
        return _fact_page(fact_id, form, error=str(error)), 409 if isinstance(error, Conflict) else 400
    flash(_("The fact is saved."))
    return redirect(url_for(".fact", fact_id=saved.id))


@blueprint.post("/facts/new/reading")
@blueprint.post("/facts/<int:fact_id>/reading")
def reading(fact_id: int | None = None) -> str:
    return render_template("thesaurus/reading.html", **_reading(fact_id, _typed()))


@blueprint.get("/facts/<int:fact_id>/delete")
def confirm_deletion(fact_id: int) -> str:
    stored = store.get_fact(database(), fact_id)
    effect = impact(database(), replace(stored, phrases=()))
    return render_template("thesaurus/delete.html", fact=stored, impact=effect)


@blueprint.post("/facts/<int:fact_id>/delete")
def delete(fact_id: int) -> ResponseReturnValue:
    store.delete_fact(database(), fact_id, access().actor, request.form["version"])
    flash(_("The fact is deleted. You can undo that here."))
    return redirect(url_for("thesaurus.changes"))


def _typed() -> FactForm:
    return FactForm(
        *(request.form.get(name, "") for name in ("subject", "lang", "name", "phrases", "version"))
    )


def _reading(fact_id: int | None, form: FactForm) -> dict[str, Any]:
    if not distinct_phrases(form.text.splitlines()):
        return {}
    try:
        draft = form.draft(fact_id)
    except UserError as error:
        return {"problem": str(error)}
    return {"draft": draft, "around": study.surroundings(database(), draft)}


def _fact_page(fact_id: int | None, form: FactForm, **more: Any) -> str:
    stored = None if fact_id is None else store.get_fact(database(), fact_id)
    return render_template(
        "thesaurus/fact.html",
        fact=stored,
        form=form,
        subjects=store.subjects(database()),
        changes=history.changes(database(), fact_id, limit=10) if stored else [],
        **_reading(fact_id, form),
        **more,
    )
