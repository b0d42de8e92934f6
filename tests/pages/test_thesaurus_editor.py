"""The thesaurus editor's whole job, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from plugin_bridge.accounts.access import Role
from plugin_bridge.demo.examples import example_facts
from plugin_bridge.facts import courses, parses, store
from plugin_bridge.web.demo import prepare_demo
from tests.plugin_bridge.facts.school import add_course

FACTS = """fact_id,phrase
ice,The sun melts the ice.
ice,The sun softens the ice.
iron,A furnace melts iron.
iron,A furnace liquefies iron.
water,The sun heats the water.
water,The sun warms the water.
"""
PHRASES = "Phrases that mean the same"
MARKUP = "<img src=x onerror=alert(1)> {{ 7*7 }} =1+1"


@pytest.fixture(autouse=True)
def patient(page):
    """The first parse of a run loads the parser."""
    page.set_default_timeout(120_000)


def tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_an_editor_grows_a_thesaurus_from_nothing(site, page, sign_in, check_page):
    sign_in(Role.EDITOR, name="anna")
    page.goto("/")
    expect(page.get_by_role("heading", name="No facts yet")).to_be_visible()
    check_page("thesaurus-empty")

    page.get_by_role("link", name="Import a file").click()
    form = page.get_by_role("form", name="Import")
    form.get_by_label("Subject").fill("Earth science")
    for content in ("id,text\n1,ice\n", FACTS):
        form.get_by_label("File").set_input_files(
            {"name": "a.csv", "mimeType": "text/csv", "buffer": content.encode()}
        )
        if content == FACTS:
            press(page, "Show what would change")
            expect(page.locator("#preview")).to_contain_text("3 facts would be added")
            check_page("thesaurus-import-preview")
        press(page, "Import the facts")
        if content != FACTS:
            expect(page.get_by_role("alert")).to_contain_text('a.csv has no column "fact_id"')
    expect(page.get_by_role("status")).to_have_text("3 facts are added or changed.")
    with site.session() as session:
        course = add_course(session)
        courses.choose_subjects(session, course, ["Earth science"])
        courses.open_to_editors(session, course, True)

    page.get_by_role("searchbox").fill("warming")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Earth science/water").click()
    expect(page.locator("svg.parse")).to_have_count(2)
    expect(page.get_by_role("rowheader")).to_have_text(["sun", "water"])
    expect(page.get_by_role("img", name="Concept lattice")).to_contain_text("Earth science/ice")

    page.goto("/thesaurus?subject=Earth+science")
    page.keyboard.press("n")
    expect(page.get_by_label("Subject")).to_have_value("Earth science")
    check_page("thesaurus-new-fact")
    expect(page.get_by_label(PHRASES)).to_be_focused()
    page.keyboard.type("The sun does not melt the ice.")
    expect(page.locator("#reading")).to_contain_text("One phrase denies the other")
    check_page("thesaurus-live-warning")
    page.get_by_label(PHRASES).fill("melt\nthaw\nfreeze")
    press(page, "Show affected answers")
    wrong = page.get_by_role("row").filter(has_text="The sun freezes the glacier.")
    expect(wrong).to_contain_text("moves away from it")
    check_page("thesaurus-affected-answers")
    page.get_by_label(PHRASES).fill("melt\nliquefy")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("The fact is saved.")

    page.goto("/thesaurus/suggestions")
    expect(page.get_by_role("heading", level=2)).to_have_text(["melts ⇄ thaws", "melts ⇄ shrinks"])
    press(page, "Show affected answers")
    expect(page.locator("#effect .stat").first).to_contain_text("3")
    check_page("thesaurus-suggestions")
    press(page, "Accept")
    press(page, "Reject")
    expect(page.get_by_role("heading", name="No suggestions")).to_be_visible()

    page.goto("/thesaurus?q=thaws")
    expect(page.get_by_text("by meaning: melts").first).to_be_visible()
    check_page("thesaurus-search")
    page.get_by_role("link", name="Earth science/2").click()
    page.get_by_role("link", name="Delete…").click()
    expect(page.locator("#effect .stat").nth(1)).to_contain_text("3")
    check_page("thesaurus-delete")
    press(page, "Delete the fact")
    press(page, "Undo")
    expect(page.get_by_role("status")).to_have_text("The change is undone.")
    check_page("thesaurus-history")

    tab(page, "Import and export")
    check_page("thesaurus-files")
    page.get_by_label("Format").select_option("csv")
    with page.expect_download() as download:
        press(page, "Download")
    added = "1,melt\n1,liquefy\n2,The sun melts the glacier.\n2,The sun thaws the glacier.\n"
    assert download.value.path().read_text() == FACTS + added


def test_the_papers_facts_in_russian(site, page, sign_in, check_page, monkeypatch):
    with site.session() as session:
        store.import_facts(session, example_facts(), "Машинное обучение", None, "user:anna")
        denial = "Переусложнение модели не приводит к заниженности эмпирического риска."
        store.add_fact(session, "Машинное обучение", None, [denial], "user:anna", "спорный")
    monkeypatch.setattr(parses, "PARSED_AT_ONCE", 6)
    monkeypatch.setattr(parses, "SECONDS_PER_REQUEST", 0)
    sign_in(Role.EDITOR, language="ru")
    page.goto("/thesaurus")
    check_page("thesaurus-facts-ru")
    tab(page, "Предупреждения")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("Одна фраза отрицает другую")).to_be_visible(timeout=60_000)
    check_page("thesaurus-warnings-ru")

    tab(page, "Слова")
    page.get_by_role("searchbox").fill("вызвана")
    page.keyboard.press("Enter")
    expect(page.get_by_role("row").filter(has_text="связана с ⇄ вызвана")).to_contain_text("переобучением")
    check_page("thesaurus-words-ru")
    page.locator("dl").get_by_role("link", name="Машинное обучение/3").click()
    expect(page.get_by_role("rowheader", name="переподгонк")).to_be_visible()
    check_page("thesaurus-fact-ru")


def test_the_demo_has_facts_and_a_suggestion_in_english(site, page, check_page):
    page.goto(prepare_demo(site.settings))
    page.get_by_role("link", name="Thesaurus", exact=True).click()
    page.get_by_role("link", name="Science/light").click()
    expect(page.locator(".pair").first).to_have_text("absorbs ⇄ captures")
    check_page("thesaurus-demo-fact")
    page.goto("/thesaurus/suggestions")
    expect(page.get_by_role("heading", level=2)).to_have_text(["absorb ⇄ trap"])
    press(page, "Show affected answers")
    expect(page.locator("#effect .stat strong").first).to_have_text("2")


def test_a_second_editor_keeps_their_text_and_is_shown_the_first_ones_change(site, page, sign_in):
    with site.session() as session:
        fact = store.add_fact(session, "Hardware", "en", ["CPU"], "user:anna")
    sign_in(Role.EDITOR)
    page.goto(f"/thesaurus/facts/{fact.id}")
    with site.session() as session:
        store.edit_fact(session, fact.id, ["CPU", "processor"], "user:anna")
    page.get_by_label(PHRASES).fill("CPU\nchip")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("has been changed since")
    expect(page.get_by_label(PHRASES)).to_have_value("CPU\nchip")
    expect(page.locator("ins").first).to_have_text("processor")


def test_markup_in_facts_and_names_stays_text(site, page, sign_in):
    with site.session() as session:
        for name in (MARKUP, "other"):
            store.add_fact(session, MARKUP, "en", [MARKUP, "</textarea></svg> alert"], MARKUP, name)
    sign_in(Role.EDITOR)
    for path in ("", "/facts/1", "/facts/1/delete", "/warnings", "/words?word=alert", "/history", "/files"):
        page.goto(f"/thesaurus{path}")
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("main img")).to_have_count(0)


def test_an_instructor_chooses_subjects_and_shares_a_key(site, page, sign_in, check_page):
    sign_in(Role.INSTRUCTOR, name="teacher")
    with site.session() as session:
        course = add_course(session)
        store.add_fact(session, "Earth science", "en", ["river", "stream"], "user:anna")
    page.goto(f"/courses/{course}/thesaurus")
    page.get_by_label(re.compile("Earth science")).check()
    press(page, "Save")
    check_page("thesaurus-course")
    press(page, "Keep as a private fact")
    page.locator(".private").first.get_by_label("Subject").fill("Earth science")
    press(page, "Share")
    expect(page.get_by_role("status")).to_have_text("The fact is shared as Earth science/2.")
    with site.session() as session:
        assert len(courses.snapshot(session, course, "en").facts) == 4
        assert courses.open_courses(session) == []
