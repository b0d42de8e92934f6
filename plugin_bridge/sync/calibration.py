"""Analyses each quiz, and puts the parameters of its questions in Moodle's bank."""

from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from irt_module import CalibrationError
from plugin_bridge.analysis import Analysis, ItemAnalysis, analyse
from plugin_bridge.analysis.wording import describe
from plugin_bridge.database import Database, now
from plugin_bridge.database.tables import AnalysisRow, QuizRow
from plugin_bridge.errors import UserError
from plugin_bridge.moodle import Finding, ItemResult, MoodleClient
from plugin_bridge.quiz import Quiz
from plugin_bridge.sync.loading import load_pool, load_quiz
from plugin_bridge.sync.polling import ANALYSIS_PAUSE
from plugin_bridge.sync.pools import pool_of

NO_ATTEMPTS = "Nobody has finished this quiz yet."
NOT_CONVERGED = "The fit did not converge, so its parameters were not sent to Moodle."


@dataclass(frozen=True)
class Calibrated:
    """How many questions got new parameters in the bank, or why none could."""

    questions: int = 0
    obstacle: str | None = None


def stored_analysis(session: Session, quiz_id: int) -> tuple[Analysis | None, str | None]:
    """The latest analysis, and what kept it from being made or sent. Both are None before the first job."""
    stored = session.get(AnalysisRow, quiz_id)
    if not stored:
        return None, None
    return Analysis.from_json(stored.content) if stored.content else None, stored.obstacle


def is_outdated(session: Session, quiz: QuizRow) -> bool:
    """Whether attempts or marks have come since the stored analysis was made."""
    stored = session.get(AnalysisRow, quiz.id)
    return stored is not None and stored.responses_revision != quiz.responses_revision


def calibrate(database: Database, client: MoodleClient | None, quiz_id: int, at_once: bool) -> Calibrated:
    """A quiz's analysis comes from its own attempts. The bank's parameters come from its whole pool."""
    with database.session() as session:
        last = session.execute(
            select(AnalysisRow.made_at, AnalysisRow.content.is_not(None)).filter_by(quiz_id=quiz_id)
        ).first()
        if not at_once and last and last[1] and last.made_at > now() - ANALYSIS_PAUSE:
            return Calibrated()
        pool = pool_of(session, quiz_id) if client else [quiz_id]
    with database.lock(f"pool-{pool[0]}"):
        revisions = {member: _refresh_analysis(database, member) for member in pool}
        signature = " ".join(f"{member}@{revision}" for member, revision in revisions.items())
        members = AnalysisRow.quiz_id.in_(pool)
        with database.session() as session:
            sent = set(session.scalars(select(AnalysisRow.pool).where(members))) == {signature}
        changed = 0 if sent or not client else _send_parameters(database, client, pool)
        with database.session() as session:
            session.execute(update(AnalysisRow).where(members).values(pool=signature))
            return Calibrated(changed, session.get_one(AnalysisRow, quiz_id).obstacle)


def _refresh_analysis(database: Database, quiz_id: int) -> int:
    """Returns the revision of the responses that the stored analysis now describes."""
    with database.session() as session:
        revision = session.get_one(QuizRow, quiz_id).responses_revision
        stored = session.get(AnalysisRow, quiz_id)
        if stored and stored.responses_revision == revision:
            return revision
        quiz = load_quiz(session, quiz_id)
    analysis, obstacle = _fit(quiz)
    with database.session() as session:
        content = analysis.to_json() if analysis else None
        session.merge(
            AnalysisRow(
                quiz_id=quiz_id,
                responses_revision=revision,
                made_at=now(),
                content=content,
                obstacle=obstacle,
            )
        )
    return revision


def _fit(quiz: Quiz) -> tuple[Analysis | None, str | None]:
    if not quiz.attempts:
        return None, NO_ATTEMPTS
    try:
        return analyse(quiz), None
    except (CalibrationError, UserError) as error:
        return None, str(error)


def _send_parameters(database: Database, client: MoodleClient, pool: list[int]) -> int:
    with database.session() as session:
        joint, _ = _fit(load_pool(session, pool)) if len(pool) > 1 else stored_analysis(session, pool[0])
    converged = not joint or joint.converged
    with database.session() as session:
        analysed = update(AnalysisRow).where(AnalysisRow.quiz_id.in_(pool), AnalysisRow.content.is_not(None))
        session.execute(analysed.values(obstacle=None if converged else NOT_CONVERGED))
    if not converged:
        return 0
    parameters = {item.id: item for item in joint.items} if joint else {}
    changed = 0
    for quiz_id in pool:
        with database.session() as session:
            moodle_id = session.get_one(QuizRow, quiz_id).moodle_id
            own, _ = stored_analysis(session, quiz_id)
        items = [item for item in own.items if item.id in parameters] if own else []
        assert moodle_id
        changed += client.store_items(moodle_id, [_result(parameters[item.id], item) for item in items])
    return changed


def _result(pooled: ItemAnalysis, own: ItemAnalysis) -> ItemResult:
    findings = tuple(
        Finding(finding.code, describe(finding, own, "en"), describe(finding, own, "ru"))
        for finding in own.findings
    )
    errors = pooled.se_a, pooled.se_b, pooled.se_c
    return ItemResult(
        int(pooled.id),
        pooled.model or "",
        pooled.responses,
        pooled.a,
        pooled.b,
        pooled.c,
        pooled.d,
        *errors,
        findings,
    )
