import socket
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from nlp_service import open_marker
from plugin_bridge.accounts.access import Role
from plugin_bridge.cli import main
from plugin_bridge.marks import audit
from plugin_bridge.moodle import MoodleClient
from plugin_bridge.web.guards import SIGN_IN_COOKIE

PASSWORD = "correct horse battery"


@pytest.fixture
def dead_url():
    """A port that this test holds, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def choose_password(page, link):
    page.goto(link)
    page.get_by_label("New password").fill(PASSWORD)
    assert "#" not in page.url
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your password is set")).to_be_visible()


def test_the_first_admin_gets_in_and_manages_users(site, page, check_page):
    page.goto("/")
    expect(page.get_by_text("quizmetry users add NAME --role admin")).to_be_visible()
    check_page("sign-in")
    arguments, environment = ["users", "add", "anna", "--role", "admin"], {"QUIZMETRY_PUBLIC_URL": site.url}
    choose_password(page, CliRunner().invoke(main, arguments, env=environment).stdout.strip())
    expect(page.get_by_text("Not set up")).to_be_visible()
    check_page("admin-empty")

    page.get_by_role("link", name="Users").click()
    page.get_by_label("User name").fill("Борис")
    page.get_by_role("button", name="Add and make a link").click()
    invitation = page.get_by_label("Send this link to борис").input_value()
    check_page("admin-users")
    boris, anna = (page.get_by_role("form", name=name) for name in ("борис", "anna"))
    boris.get_by_label("Thesaurus editor").check()
    boris.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The roles are saved")).to_be_visible()
    anna.get_by_label("Admin").uncheck()
    anna.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("last admin")

    page.get_by_role("link", name="Audit log").click()
    check_page("admin-audit")
    page.get_by_label("What").select_option(label="Roles changed")
    page.get_by_role("button", name="Find").click()
    expect(page.locator("tbody tr")).to_contain_text(["борис: editor, instructor"])

    page.get_by_role("button", name="Sign out").click()
    choose_password(page, invitation)
    expect(page.get_by_role("navigation", name="Main").get_by_role("link")).to_have_text(
        ["Quizzes", "Thesaurus"]
    )
    page.goto("/admin")
    check_page("refused")

    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("User name").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Administration")).to_be_visible()


def test_an_admin_sees_why_marking_failed_and_retries(site, dead_url, page, sign_in, check_page):
    working = site.bridge
    site.bridge = replace(working, marker=open_marker(dead_url, "token"))
    site.add_quiz()
    sign_in(Role.ADMIN)
    page.goto("/")
    check_page("admin-failing")
    page.get_by_role("link", name="Failing").click()
    expect(page.get_by_role("article")).to_contain_text("marking service")
    check_page("admin-failures")

    page.get_by_role("button", name="Retry now").click()
    expect(page.get_by_text("It is being tried again")).to_be_visible()
    site.bridge = working
    site.work()
    page.reload()
    expect(page.get_by_role("heading", name="No failures")).to_be_visible()
    page.get_by_role("link", name="Connection and sync").click()
    expect(page.get_by_text("Up to date")).to_be_visible()


def test_an_admin_sees_that_moodle_is_down(site, dead_url, page, sign_in, check_page):
    site.settings.moodle_url = dead_url
    site.bridge = replace(site.bridge, moodle=MoodleClient(dead_url, "0" * 32, retries=0, allow_http=True))
    site.work()
    sign_in(Role.ADMIN, language="ru")
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text("Moodle недоступен")
    expect(page.get_by_text(f"Moodle по адресу {dead_url}: сайт недоступен")).to_be_visible()
    check_page("admin-down-ru")


def test_a_user_makes_and_revokes_an_api_token(site, page, sign_in, check_page):
    sign_in(Role.INSTRUCTOR, name="anna")
    page.goto("/account")
    page.get_by_label("What the token is for").fill("Nightly export")
    page.get_by_role("button", name="Make a token").click()
    headers = {"Authorization": f"Bearer {page.get_by_label('Copy your token now').input_value()}"}
    check_page("account")
    assert page.request.get("/api/v1/quizzes", headers=headers).status == 200
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The token no longer works")).to_be_visible()
    assert page.request.get("/api/v1/quizzes", headers=headers).status == 401

    page.get_by_role("link", name="API reference").click()
    page.get_by_text("Confirm a key, which switches marking on").click()
    expect(page.get_by_role("link", name="KeyToConfirm", exact=True)).to_be_visible()
    check_page("api-docs")


def test_a_user_changes_their_password_and_is_signed_out_elsewhere(site, page):
    arguments, environment = ["users", "add", "anna", "--role", "admin"], {"QUIZMETRY_PUBLIC_URL": site.url}
    choose_password(page, CliRunner().invoke(main, arguments, env=environment).stdout.strip())
    earlier_sign_in = page.context.cookies()

    def change(current):
        page.goto("/account")
        page.get_by_label("Current password").fill(current)
        page.get_by_label("New password").fill("four unrelated new words")
        page.keyboard.press("Enter")

    change("not my password")
    expect(page.get_by_role("alert")).to_have_text("The current password is wrong.")
    change(PASSWORD)
    expect(page.get_by_text("Your password is changed")).to_be_visible()

    page.context.add_cookies(earlier_sign_in)
    page.goto("/account")
    page.get_by_label("User name").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Wrong user name or password.")
    page.get_by_label("Password").fill("four unrelated new words")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Your account")).to_be_visible()


def test_times_are_shown_in_the_readers_zone(site, browser):
    with site.bridge.database.session() as session:
        audit.record(session, "user:anna", "signed_in").at = datetime(2026, 3, 1, 22, 30, tzinfo=UTC)
    with browser.new_context(base_url=site.url, timezone_id="Asia/Yekaterinburg") as context:
        context.add_cookies(
            [{"name": SIGN_IN_COOKIE, "value": site.sign_in_secret(Role.ADMIN), "url": site.url}]
        )
        page = context.new_page()
        page.goto("/admin/audit?action=signed_in")
        expect(page.locator("tbody time")).to_have_text("2 Mar 2026, 03:30")
