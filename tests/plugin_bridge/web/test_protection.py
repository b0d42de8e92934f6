import io
import logging

import pytest
from redis import Redis

from plugin_bridge.accounts.access import Role
from tests.web_site import Site, signed_link


@pytest.mark.parametrize("path", ["/sign-in", "/quizzes", "/nowhere", "/api/v1/quizzes", "/api-docs"])
def test_every_reply_has_a_strict_policy_and_is_not_stored(site, path):
    headers = site.client(Role.INSTRUCTOR).get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")


def test_cookies_are_kept_from_scripts_and_from_plain_http():
    with Site(public_url="https://marks.example.edu") as site:
        client = site.app.test_client()
        replies = client.get("/sign-in"), client.post("/moodle/launch", data={"token": signed_link()})
    for reply in replies:
        assert all(flag in reply.headers["Set-Cookie"] for flag in ("HttpOnly", "Secure", "SameSite=Lax"))


def test_an_upload_over_the_limit_is_refused_with_the_limit():
    with Site(max_upload_mb=1) as site:
        form = {"course": "Biology", "files": (io.BytesIO(b"0," * 2**19), "grades.csv")}
        reply = site.client(Role.INSTRUCTOR).post("/quizzes/upload", data=form)
    assert reply.status_code == 413
    assert "1 MB" in reply.text


@pytest.mark.parametrize(("length", "status"), [(400_000, 400), (600_000, 413)])
def test_a_form_over_the_limit_is_refused_before_it_is_read(site, length, status):
    assert (
        site.client().post("/sign-in", data={"name": "anna", "password": "x" * length}).status_code == status
    )


def ask(site, token, times):
    headers = {"Authorization": f"Bearer {token}"}
    return [site.app.test_client().get("/api/v1/quizzes", headers=headers).status_code for _ in range(times)]


def test_the_rate_is_limited_for_each_person_apart():
    with Site(requests_per_minute=3) as site:
        assert ask(site, site.token(Role.INSTRUCTOR), 4) == [200, 200, 200, 429]
        assert ask(site, "a guess", 4) == [401, 401, 401, 429]
        assert ask(site, site.token(Role.INSTRUCTOR), 1) == [200]
        assert site.app.test_client().get("/health").status_code == 200


def test_servers_share_the_limit_through_redis_and_outlive_it(redis_url):
    settings = {"requests_per_minute": 3, "redis_url": redis_url}
    with Site(**settings) as one, Site(**settings) as other:
        token = one.token(Role.INSTRUCTOR)
        assert ask(one, token, 2) + ask(other, token, 2) == [200, 200, 200, 429]
        Redis.from_url(redis_url).shutdown(nosave=True)
        assert ask(one, token, 4) == [200, 200, 200, 429]


def test_the_log_holds_no_link_password_or_answer(site, caplog):
    caplog.set_level(logging.INFO)
    stored, token = site.add_quiz(["A private thought."], key=None, moodle_id=70), signed_link()
    client = site.client()
    for _ in range(2):
        client.post("/moodle/launch", data={"token": token})
    assert "A private thought." in client.get(f"/answers/{stored.answers[0]}").text
    client.post("/sign-in", data={"name": "anna", "password": "a private password"})
    audit_log = site.client(Role.ADMIN).get("/admin/audit").text
    for text in (caplog.text, audit_log):
        assert "private" not in text
        assert token not in text


@pytest.mark.parametrize(
    "query",
    ["page=0", "page=x", f"page={10**30}", f"quiz={10**30}", "state=%00", "skip=-1", f"skip={10**30}"],
)
def test_a_mangled_query_breaks_no_page(site, query):
    stored, client = site.add_quiz(key=None), site.client(*Role, name="anna")
    paths = ["/admin", "/admin/audit", "/admin/failures", f"/quizzes/{stored.quiz}/students"]
    paths += [f"/questions/{stored.item}/{page}" for page in ("answers", "review", "changes")]
    for path in paths:
        assert client.get(f"{path}?{query}&_external=1&endpoint=x&self=1").status_code in {200, 404}, path
