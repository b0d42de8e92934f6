"""Moodle's signed link: good once, for two minutes, and for one quiz."""

from datetime import UTC, datetime, timedelta

import jwt
from pydantic import BaseModel, Field, HttpUrl, PositiveInt, ValidationError
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from plugin_bridge.accounts.access import Access, QuizRights, Role
from plugin_bridge.accounts.tables import QuizGrant, UsedLink
from plugin_bridge.database import now
from plugin_bridge.errors import UserError
from plugin_bridge.settings import Settings
from plugin_bridge.translation import gettext as _

CLOCK_SKEW = timedelta(seconds=30)
# The bridge is not told when Moodle takes a right away, so rights lapse until the next link.
RIGHTS_LAST = timedelta(hours=4)
ROLES = {"view": Role.INSTRUCTOR, "grade": Role.INSTRUCTOR, "thesaurus": Role.EDITOR, "admin": Role.ADMIN}


class LinkRefused(UserError):
    pass


class Link(BaseModel):
    """The claims of the token, under the names that the plugin gives them."""

    iss: str
    sub: PositiveInt
    jti: str = Field(min_length=1)
    exp: int
    course: int
    quiz: int
    rights: list[str]
    students: list[int] | None
    lang: str
    return_url: HttpUrl

    @property
    def actor(self) -> str:
        return f"moodle:{self.sub}"


def open_link(session: Session, token: str, settings: Settings) -> Link:
    """Checks a link, uses it up, and gives its teacher the rights that it carries."""
    link = _read(token, settings)
    # A test copy of a site has the same secret, and its rights must not reach the real site's marks.
    if settings.moodle_url and link.iss.lower() != settings.moodle_url.lower().rstrip("/"):
        raise LinkRefused(
            _("This link is from %(site)s, which is not the Moodle that QUIZMETRY_MOODLE_URL names.")
            % {"site": link.iss}
        )
    session.execute(delete(UsedLink).where(UsedLink.expires_at < now() - 2 * CLOCK_SKEW))
    session.execute(delete(QuizGrant).where(QuizGrant.granted_at < now() - RIGHTS_LAST))
    session.add(UsedLink(id=link.jti, expires_at=datetime.fromtimestamp(link.exp, UTC)))
    try:
        session.flush()
    except IntegrityError:
        raise LinkRefused(
            _("This link has been used. Open Quizmetry from the quiz in Moodle again.")
        ) from None
    session.merge(
        QuizGrant(
            moodle_user_id=link.sub,
            moodle_quiz_id=link.quiz,
            moodle_course_id=link.course,
            rights=link.rights,
            students=link.students,
            return_url=str(link.return_url),
            granted_at=now(),
        )
    )
    return link


def teachers_access(session: Session, moodle_user_id: int) -> Access | None:
    grants = session.scalars(
        select(QuizGrant)
        .filter_by(moodle_user_id=moodle_user_id)
        .where(QuizGrant.granted_at > now() - RIGHTS_LAST)
    ).all()
    roles = frozenset(ROLES[right] for grant in grants for right in grant.rights if right in ROLES)
    if not roles:
        return None
    return Access(
        actor=f"moodle:{moodle_user_id}",
        name=_("Moodle user %(id)s") % {"id": moodle_user_id},
        roles=roles,
        moodle_user_id=moodle_user_id,
        moodle_courses=frozenset(grant.moodle_course_id for grant in grants if "course" in grant.rights),
        moodle_quizzes={
            grant.moodle_quiz_id: QuizRights(
                "grade" in grant.rights,
                None if grant.students is None else frozenset(map(str, grant.students)),
                grant.return_url,
            )
            for grant in grants
            if {"view", "grade"}.intersection(grant.rights)
        },
    )


def _read(token: str, settings: Settings) -> Link:
    if settings.link_secret is None:
        raise LinkRefused(_("Links from Moodle are not set up. Ask your admin to set QUIZMETRY_LINK_SECRET."))
    try:
        secret = jwt.Key.load(settings.link_secret.get_secret_value(), "HS256")
        claims = jwt.decode(token, secret, algorithms=["HS256"], audience="quizmetry", leeway=CLOCK_SKEW)
        return Link.model_validate(claims)
    except jwt.ExpiredSignatureError, jwt.ImmatureSignatureError:
        raise LinkRefused(
            _(
                "This link has expired. Open Quizmetry from the quiz in Moodle again. "
                "If that does not help, ask your admin to check the servers' clocks."
            )
        ) from None
    except jwt.PyJWTError, ValidationError:
        raise LinkRefused(
            _(
                "This link was not signed by your Moodle. Open Quizmetry from the quiz in Moodle again. "
                "If that does not help, ask your admin to check QUIZMETRY_LINK_SECRET."
            )
        ) from None
