"""The plugins' pages in Chromium. Screenshots go to screenshots/moodle-*."""

import re
import time
from urllib.parse import parse_qs

import jwt
import pytest
from playwright.sync_api import expect

from plugin_bridge.moodle import Finding, ItemResult, MoodleRefused, Waiting
from tests.browser import SCREENSHOTS
from tests.moodle_site.reading import mark_for, outcomes, response
from tests.moodle_site.recording import Reply, replaying
from tests.moodle_site.site import PASSWORD, User


@pytest.fixture
def page(browser, site):
    site.php(
        "filter_set_global_state('mathjaxloader', TEXTFILTER_DISABLED);"  # It loads from another site.
        "$DB->set_field('tool_usertours_tours', 'enabled', 0);"
        "cache_helper::purge_by_definition('tool_usertours', 'tourdata');"
    )
    with browser.new_context(base_url=site.url, viewport={"width": 1500, "height": 950}) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


@pytest.fixture
def bridge(site):
    """Stands at the bridge's address, and keeps what browsers post to it."""
    before = site.client().health().bridge_url
    with replaying(Reply("Welcome")) as server:
        site.set_bridge_url(server.url)
        yield server
    site.set_bridge_url(before)


def photograph(page, site, name):
    page.screenshot(path=SCREENSHOTS / f"moodle-{site.branch}-{name}.png", full_page=True)


def test_a_teacher_switches_a_quiz_on_sees_the_results_and_opens_the_bridge(site, moodle, page, bridge):
    course = site.seed(students=1, items=2, random=0, enabled=False)
    quiz = course.quiz
    site.sign_in(page, course.teacher)
    page.goto(quiz.report_path)
    page.get_by_role("checkbox", name="Use Quizmetry for this quiz").check()
    page.get_by_role("button", name="Save changes").click()
    expect(page.get_by_text("There is no analysis yet")).to_be_visible(timeout=60_000)
    expect(page.locator("[data-region=waiting]")).to_have_count(0)

    finding = Finding(
        "weak", "Strong students do no better on it than weak ones.", "Сильные отвечают не лучше."
    )
    first, second = quiz.questions[2], quiz.questions[3]
    items = (
        ItemResult(first, "2pl", 64, 1.1, -0.4),
        ItemResult(second, "2pl", 64, 0.1, 2, findings=(finding,)),
    )
    moodle.store_items(quiz.id, items)
    moodle.store_waiting(quiz.id, Waiting(key=64, review=9, release=55))
    page.reload()
    photograph(page, site, "report")
    expect(page.locator("[data-region=waiting] .h2")).to_have_text(["64", "9", "55"])
    expect(page.locator(".quiz_quizmetry-report tbody tr").first).to_contain_text(finding.en)

    page.get_by_role("button", name="Open Quizmetry").click()
    page.wait_for_url(f"{bridge.url}/moodle/launch")
    claims = jwt.decode(
        bridge.requests[0][1]["token"],
        jwt.Key.load(site.link_secret, "HS256"),
        ["HS256"],
        audience="quizmetry",
        issuer=site.url,
    )
    assert (claims["sub"], claims["quiz"], claims["rights"]) == (
        str(course.teacher.id),
        quiz.id,
        ["view", "grade", "course"],
    )


def test_a_student_and_a_teacher_of_another_course_get_no_link_and_no_page(site, course, page, bridge):
    launch = f"/mod/quiz/report/quizmetry/launch.php?id={course.quiz.module_id}"
    history = f"/question/bank/quizmetry/history.php?id={course.quiz.questions[2]}"
    for user in site.add_user(course.id), site.seed(students=0, items=1, random=0).teacher:
        page.context.clear_cookies()
        site.sign_in(page, user)
        key = re.findall(r'"sesskey":"(\w+)"', page.request.get("/user/preferences.php").text())[0]
        for path in (
            f"{launch}&sesskey={key}",
            course.quiz.report_path,
            history,
            "/mod/quiz/report/quizmetry/setup.php",
        ):
            assert page.request.get(path, max_redirects=0).status in (303, 404), path
    assert bridge.requests == []


def test_the_bank_sorts_by_difficulty_and_shows_the_history(site, moodle, page):
    course = site.seed(students=1, items=4, random=0, essays=())
    quiz = course.quiz
    for shift in (0.3, 0):
        items = [
            ItemResult(quiz.questions[slot], "3pl", 120, 0.9, difficulty + shift, 0.2, None, 0.15, 0.21, 0.05)
            for slot, difficulty in {2: 1.5, 3: -0.75, 4: 10}.items()
        ]
        moodle.store_items(quiz.id, items)
    site.sign_in(page, course.teacher)
    page.goto(quiz.bank_path)
    cells = page.locator("td.irtdifficulty")
    ascending = ["-0.75 ± 0.21", "1.50 ± 0.21", "10.00 ± 0.21"]
    for order in ascending, ascending[::-1]:
        page.wait_for_function("M.util.pending_js.length === 0")  # Until then, Moodle may redraw the table.
        page.locator("th.irtdifficulty a[data-sortname]").click()
        expect(cells).to_have_text([*order, "–", "–"], timeout=60_000)
    page.locator("th.irtdifficulty [data-toggle=popover], th.irtdifficulty [data-bs-toggle=popover]").click()
    expect(page.locator(".popover")).to_contain_text("0 suits an average student")
    photograph(page, site, "bank")

    page.goto(page.locator("a[href*='quizmetry/history.php']").first.get_attribute("href"))
    expect(page.locator("tbody td:nth-child(5)")).to_have_text(["10.00 ± 0.21", "10.30 ± 0.21"])
    photograph(page, site, "history")


def test_an_admin_replaces_the_token_and_sees_the_bridge_call(site, page):
    code = "$user = generator()->create_user(['username' => uniqid('admin'), 'password' => $password]);"
    code += 'return [(int) $user->id, $user->username, "$CFG->siteadmins,$user->id"];'
    user_id, name, admins = site.php(code, password=PASSWORD)
    with site.setting("siteadmins", admins):
        site.sign_in(page, User(user_id, name, PASSWORD))
        page.goto("/mod/quiz/report/quizmetry/setup.php")
        assert site.token not in page.content()
        page.get_by_role("checkbox", name="Replace the token").check()
        page.get_by_role("button", name="Save and mend the set-up").click()
        expect(page.get_by_text("it is shown only once")).to_be_visible(timeout=60_000)
        shown = dict(
            line.split("=", 1) for line in page.locator("[data-region=environment]").inner_text().split()
        )
        old, site.token = site.token, shown["QUIZMETRY_MOODLE_TOKEN"]
        assert shown["QUIZMETRY_LINK_SECRET"] != site.link_secret
        site.link_secret = shown["QUIZMETRY_LINK_SECRET"]
        photograph(page, site, "setup")

        assert site.environment().items() <= shown.items()
        with pytest.raises(MoodleRefused, match="token is wrong"):
            site.client(old).poll()
        site.client().poll()
        page.reload()
        expect(page.get_by_text("The bridge is calling.")).to_be_visible()
        assert site.token not in page.content()


def test_on_the_grading_page_what_a_teacher_types_wins_and_the_rest_stays_ours(site, moodle, course, page):
    quiz, slot = course.quiz, course.quiz.essay_slots["en"]
    site.sign_in(page, course.teacher)
    grading = f"/mod/quiz/report.php?id={quiz.module_id}&mode=grading&slot={slot}&qid={quiz.questions[slot]}"
    page.goto(f"{grading}&grade=needsgrading&order=date")
    outcomes(
        moodle, quiz, *(mark_for(moodle, quiz, attempt, slot, 0.5, "Half.") for attempt in course.attempts)
    )
    page.locator(".que", has_text="Using the energy of light").locator("input[name$='-mark']").fill("2")
    with page.expect_navigation():
        page.get_by_role("button", name="Save and show next").click()

    marks = site.marks(quiz)
    assert [
        [(step.origin, step.fraction) for step in marks[each].essays[slot]] for each in course.attempts
    ] == [
        [("automatic", 0.5)],
        [("automatic", 0.5), ("moodle", 1)],
        [("automatic", 0.5)],
    ]

    page.goto(f"{grading}&grade=all&order=date")
    expect(page.locator(".tox-tinymce")).to_have_count(3, timeout=120_000)
    page.locator(".que", has_text="A plant turns").locator("input[name$='-mark']").fill("0")
    with page.expect_navigation():
        page.get_by_role("button", name="Save and show next").click()
    marks = site.marks(quiz)
    assert [marks[each].essays[slot][-1].origin for each in course.attempts] == [
        "automatic",
        "moodle",
        "moodle",
    ]


def test_times_per_question_match_a_stopwatch_when_a_page_is_skipped_and_returned_to(site, moodle, page):
    course = site.seed(students=0, items=2, random=0, essays=(), per_page=1)
    site.sign_in(page, site.add_user(course.id))
    page.goto(f"/mod/quiz/view.php?id={course.quiz.module_id}")
    with page.expect_navigation(url="**/attempt.php*", wait_until="commit"):
        page.get_by_role("button", name="Attempt quiz").click()
    attempt = int(parse_qs(page.url.partition("?")[2])["attempt"][0])

    stopwatch = dict.fromkeys((1, 2, 3), 0.0)
    for slot, pause, button in [(1, 0, "next"), (2, 2, "next"), (3, 7, "previous"), (2, 3, "next")]:
        shown = time.monotonic()
        page.wait_for_timeout(1000 * pause)
        with page.expect_navigation(wait_until="commit"):
            page.locator(f"input[name={button}]").click(no_wait_after=True)
        stopwatch[slot] += time.monotonic() - shown
    site.php("act_as(mod_quiz\\quiz_attempt::create($id)->get_userid()); finish_attempt($id);", id=attempt)

    for slot in (2, 3):
        assert response(moodle, course.quiz, attempt, slot).seconds == pytest.approx(stopwatch[slot], abs=2.5)
