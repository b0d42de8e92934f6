"""The index of terms: which shared facts have a text's words, with rare words counting for most."""

import math
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session
lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

from plugin_bridge.facts.records import StoredFact
from plugin_bridge.facts.store import facts_by_id
from plugin_bridge.facts.tables import FactRow, TermRow
from plugin_bridge.facts.terms import terms

MAX_TERMS = 200
SHORTEST_GUESSED = 4

Scope = Sequence[ColumnElement[bool]]


def weights(session: Session, wanted: Collection[str]) -> dict[str, float]:
    """The inverse frequency of each of these terms that some fact has."""
    total = session.scalar(select(func.count()).select_from(FactRow)) or 0
    counts = select(TermRow.term, func.count()).where(TermRow.term.in_(wanted)).group_by(TermRow.term)
    return {term: math.log(1 + total / count) for term, count in session.execute(counts)}


def best_matches(
    session: Session, scope: Scope, weight_of: Mapping[str, float], limit: int
) -> list[StoredFact]:
    if not weight_of:
        return []
    matching = select(TermRow.fact_id, func.sum(case(dict(weight_of), value=TermRow.term)).label("weight"))
    scores = matching.where(TermRow.term.in_(weight_of)).group_by(TermRow.fact_id).subquery()
    query = select(FactRow.id).join(scores, scores.c.fact_id == FactRow.id).where(*scope)
    return facts_by_id(
        session, session.scalars(query.order_by(scores.c.weight.desc(), FactRow.id).limit(limit)).all()
    )


def nearest(session: Session, scope: Scope, text: str, limit: int) -> list[StoredFact]:
    return best_matches(session, scope, weights(session, terms(text)[:MAX_TERMS]), limit)


def guess(session: Session, term: str) -> str | None:
    """The known term that this one begins, or from which it is one slip of the finger away."""
    if len(term) < SHORTEST_GUESSED:
        return None
    query = select(TermRow.term).distinct().where(TermRow.term.startswith(term[0])).order_by(TermRow.term)
    known = session.scalars(query).all()
    if longer := [other for other in known if other.startswith(term)]:
        return min(longer, key=len)
    slip = process.extractOne(term, known, scorer=OSA.distance, score_cutoff=1)
    return slip[0] if slip else None
