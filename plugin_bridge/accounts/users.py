"""Local users. There is no default password: each user sets their own through a one-time invitation."""

import re
import secrets
from collections.abc import Collection, Sequence
from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from plugin_bridge.accounts import credentials
from plugin_bridge.accounts.access import Role
from plugin_bridge.accounts.credentials import Kind
from plugin_bridge.accounts.tables import User
from plugin_bridge.errors import UserError
from plugin_bridge.marks import audit
from plugin_bridge.translation import gettext as _

SHORTEST_PASSWORD = 12


def all_users(session: Session) -> Sequence[User]:
    return session.scalars(select(User).order_by(User.name)).all()


def has_admin(session: Session) -> bool:
    return any(Role.ADMIN in user.roles for user in all_users(session))


def normal_name(name: str) -> str:
    """As the database compares it, so that no other spelling of a name has password tries of its own."""
    return name.replace("\0", "").strip().lower()


def get_user(session: Session, name: str) -> User:
    user = _find_user(session, name)
    if user is None:
        raise UserError(_('There is no user "%(name)s". Check the list of users.') % {"name": name})
    return user


def add_user(session: Session, actor: str, name: str, roles: Collection[Role]) -> User:
    if not re.fullmatch(r"\w[\w.@+-]{0,63}", normal_name(name)):
        raise UserError(_("A user name has up to 64 letters, digits and . @ + - signs, and no spaces."))
    if _find_user(session, name):
        raise UserError(_('There is already a user "%(name)s". Choose another name.') % {"name": name})
    if not roles:
        raise UserError(_("Choose at least one role."))
    user = User(name=normal_name(name), roles=sorted(set(roles)))
    session.add(user)
    session.flush()
    audit.record(session, actor, "user_added", _with_roles(user))
    return user


def set_roles(session: Session, actor: str, user: User, roles: Collection[Role]) -> None:
    """With no role, the user is switched off and loses every sign-in and token."""
    admins = [other for other in all_users(session) if Role.ADMIN in other.roles]
    if admins == [user] and Role.ADMIN not in roles:
        raise UserError(_("This is the last admin. Make another admin first."))
    user.roles = sorted(set(roles))
    audit.record(session, actor, "roles_changed", _with_roles(user))
    if not roles:
        credentials.revoke_all(session, user, *Kind)


def invite(session: Session, actor: str, user: User, site_url: str) -> str:
    """A one-time link that sets the user's password. Browsers send no fragment, so no log holds it."""
    _check_switched_on(user)
    audit.record(session, actor, "user_invited", user.name)
    credentials.revoke_all(session, user, Kind.INVITATION)
    return f"{site_url.rstrip('/')}/welcome#{credentials.issue(session, Kind.INVITATION, user)}"


def make_token(session: Session, actor: str, user: User, label: str) -> str:
    _check_switched_on(user)
    audit.record(session, actor, "token_made", user.name)
    return credentials.issue(session, Kind.API_TOKEN, user, label[:100])


def accept_invitation(session: Session, secret: str, password: str) -> User:
    invitation = credentials.find(session, secret, Kind.INVITATION)
    if invitation is None or invitation.user is None:
        raise UserError(_("This link has expired or has been used. Ask an admin for a new one."))
    set_password(session, invitation.user, password)
    return invitation.user


def set_password(session: Session, user: User, password: str) -> None:
    """Also signs the user out everywhere."""
    if len(password) < SHORTEST_PASSWORD:
        raise UserError(
            _("Choose a password of %(count)d characters or more.") % {"count": SHORTEST_PASSWORD}
        )
    user.password_hash = generate_password_hash(password)
    audit.record(session, user.actor, "password_set")
    credentials.revoke_all(session, user, Kind.SIGN_IN, Kind.INVITATION)


def authenticate(session: Session, name: str, password: str) -> User | None:
    user = _find_user(session, name)
    # An unknown name costs as much time as a known one, and so stays unknown.
    matches = check_password_hash((user and user.password_hash) or _hash_of_no_password(), password)
    return user if matches and user and user.roles else None


def _check_switched_on(user: User) -> None:
    if not user.roles:
        raise UserError(_("This user is switched off. Give them a role first."))


def _with_roles(user: User) -> str:
    return f"{user.name}: {', '.join(user.roles) or '—'}"


def _find_user(session: Session, name: str) -> User | None:
    return session.scalar(select(User).where(User.name == normal_name(name)))


@cache
def _hash_of_no_password() -> str:
    return generate_password_hash(secrets.token_urlsafe())
