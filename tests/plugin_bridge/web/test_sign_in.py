from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import update

from plugin_bridge.accounts.access import Role
from plugin_bridge.accounts.tables import Credential
from plugin_bridge.cli import main
from plugin_bridge.database import now
from plugin_bridge.web.guards import SIGN_IN_COOKIE

PASSWORD = "correct horse battery"


def users(*arguments):
    return CliRunner().invoke(main, ["users", *arguments])


def accept(client, link, password=PASSWORD):
    return client.post("/welcome", data={"secret": link.strip().partition("#")[2], "password": password})


def sign_in(client, name="anna", password=PASSWORD):
    return client.post("/sign-in", data={"name": name, "password": password})


@pytest.fixture
def anna(site):
    """The first admin, signed in."""
    client = site.client()
    assert accept(client, users("add", "Anna", "--role", "admin").stdout).status_code == 303
    return client


def test_a_new_site_has_no_user_and_says_how_to_make_one(site):
    assert "quizmetry users add" in site.client().get("/sign-in").text
    assert users("list").stdout == ""
    assert sign_in(site.client(), "admin", "admin").status_code == 400


@pytest.mark.parametrize("password", ["", PASSWORD])
def test_a_user_who_has_chosen_no_password_cannot_sign_in(site, password):
    users("add", "anna", "--role", "admin")
    assert sign_in(site.client(), password=password).status_code == 400


def test_an_invitation_works_once_and_survives_a_short_password(site):
    link = users("add", "anna", "--role", "admin").stdout
    assert link.startswith("http://127.0.0.1:8000/welcome#")
    assert "12 characters" in accept(site.client(), link, "short").text
    assert accept(site.client(), link).status_code == 303
    assert accept(site.client(), link, "somebody else's choice").status_code == 400
    assert sign_in(site.client(), " ANNA ").status_code == 303


def test_a_new_password_signs_the_user_out_elsewhere(site, anna):
    assert anna.get("/admin").status_code == 200
    accept(site.client(), users("invite", "anna").stdout, "a password after a theft")
    assert anna.get("/admin").status_code == 302
    assert sign_in(site.client()).status_code == 400


def test_signing_in_leads_to_the_page_that_was_wanted(site, anna):
    client = site.client()
    assert client.get("/admin/audit").location == "/sign-in"
    assert sign_in(client).location == "/admin/audit"


def test_a_copied_cookie_is_worthless_after_signing_out(site):
    client = site.client(Role.ADMIN)
    secret = client.get_cookie(SIGN_IN_COOKIE).value
    client.post("/sign-out")
    client.set_cookie(SIGN_IN_COOKIE, secret)
    assert client.get("/admin").status_code == 302


def test_sign_ins_tokens_and_invitations_expire(site, anna):
    link, token = users("invite", "anna").stdout, users("token", "anna").stdout.strip()
    with site.session() as session:
        session.execute(update(Credential).values(expires_at=now() - timedelta(seconds=1)))
    assert anna.get("/admin").status_code == 302
    assert anna.get("/api/v1/quizzes", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert accept(site.client(), link).status_code == 400


def test_one_kind_of_secret_is_not_taken_for_another(site):
    token, cookie = site.token(Role.INSTRUCTOR), site.sign_in_secret(Role.INSTRUCTOR)
    client = site.client()
    assert client.get("/api/v1/quizzes", headers={"Authorization": f"Bearer {cookie}"}).status_code == 401
    assert accept(client, f"#{token}").status_code == 400
    assert client.post("/demo", data={"secret": token}).status_code == 404
    client.set_cookie(SIGN_IN_COOKIE, token)
    assert client.get("/quizzes").status_code == 302


def test_the_database_holds_no_secret(site, anna):
    token = users("token", "anna").stdout.strip()
    stored = b"".join(
        path.read_bytes() for path in site.settings.folder.glob("quizmetry.sqlite*") if path.is_file()
    )
    assert b"anna" in stored
    for secret in (PASSWORD, token, anna.get_cookie(SIGN_IN_COOKIE).value):
        assert secret.encode() not in stored


def test_a_disabled_user_loses_pages_and_tokens_for_good(site):
    client, token = site.client(Role.INSTRUCTOR, name="boris"), site.token(name="boris")
    assert users("disable", "boris").exit_code == 0
    assert users("list").stdout == "boris\tdisabled\n"
    assert users("roles", "boris", "--role", "instructor").exit_code == 0
    assert client.get("/quizzes").status_code == 302
    assert client.get("/api/v1/quizzes", headers={"Authorization": f"Bearer {token}"}).status_code == 401


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["disable", "anna"], "last admin"),
        (["add", "ANNA", "--role", "editor"], "already a user"),
        (["add", "two words", "--role", "editor"], "no spaces"),
        (["add", "boris", "--role", "king"], "king"),
        (["token", "nobody"], 'no user "nobody"'),
    ],
)
def test_the_command_refuses_in_one_line(anna, arguments, cause):
    result = users(*arguments)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr


def test_guessing_a_password_is_stopped_after_ten_tries(site, anna):
    client = site.client()
    assert [sign_in(client, password="a wrong guess").status_code for _ in range(10)] == [400] * 10
    refused = sign_in(client)
    assert refused.status_code == 429
    assert client.post("/sign-in", data={"name": "An\0na ", "password": "a guess"}).status_code == 429
    assert 0 < int(refused.headers["Retry-After"]) <= 300
    assert anna.get("/admin").status_code == 200
