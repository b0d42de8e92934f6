from concurrent.futures import ThreadPoolExecutor

import pytest

from plugin_bridge.errors import Conflict, NotFound, UserError
from plugin_bridge.facts import courses, history, store
from plugin_bridge.facts.records import Subject

CPU = ("CPU", "central processing unit")


def wordings(session):
    return {fact.label: fact.phrases for fact in store.list_facts(session)}


def latest(session):
    return history.changes(session)[0].id


def test_facts_are_kept_by_subject_and_language(session):
    store.import_facts(session, {"1": CPU, "2": ["ЦП", "CPU"]}, "Hardware", None, "anna")
    store.add_fact(session, " hardware ", None, ["  RAM ", "main\tmemory", "", "RAM"], "anna")
    assert store.subjects(session) == [Subject("Hardware", "en", 2), Subject("Hardware", "ru", 1)]
    assert [fact.phrases for fact in store.list_facts(session, "HARDWARE", "en")] == [
        CPU,
        ("RAM", "main memory"),
    ]


@pytest.mark.parametrize(
    ("subject", "phrases", "cause"),
    [
        ("Hardware", [" ", "\0"], "at least one phrase"),
        ("Hardware", [str(number) for number in range(51)], "50 phrases at most"),
        ("Hardware", ["x" * 1001], "longer than 1000"),
        ("I/O", CPU, "no slash"),
    ],
)
def test_a_fact_past_a_limit_is_refused(session, subject, phrases, cause):
    with pytest.raises(UserError, match=cause):
        store.add_fact(session, subject, "en", phrases, "anna")


def test_the_history_says_who_changed_what(session):
    fact = store.add_fact(session, "Hardware", "en", CPU, "anna")
    store.edit_fact(session, fact.id, ["CPU", "processor"], "boris")
    store.edit_fact(session, fact.id, ["CPU", "processor"], "boris")
    edit, addition = history.changes(session, fact.id)
    assert (addition.author, addition.action, edit.author, edit.action) == ("anna", "add", "boris", "edit")
    assert (edit.revisions[0].added, edit.revisions[0].removed) == (
        ("processor",),
        ("central processing unit",),
    )


def test_undo_restores_an_import_whole_and_can_itself_be_undone(session):
    store.add_fact(session, "Hardware", "en", CPU, "anna")
    store.import_facts(session, {"1": ["GPU"], "2": ["RAM"]}, "Hardware", "en", "anna", replace=True)
    assert history.undo(session, latest(session), "anna") == 2
    assert wordings(session) == {"Hardware/1": CPU}
    history.undo(session, latest(session), "anna")
    assert wordings(session) == {"Hardware/1": ("GPU",), "Hardware/2": ("RAM",)}


def test_a_deleted_fact_comes_back_under_its_id(session):
    fact = store.add_fact(session, "Hardware", "en", CPU, "anna")
    store.delete_fact(session, fact.id, "anna")
    assert store.subjects(session) == []
    history.undo(session, latest(session), "anna")
    assert store.get_fact(session, fact.id) == fact


def test_undo_never_discards_later_work(session):
    fact = store.add_fact(session, "Hardware", "en", CPU, "anna")
    addition = latest(session)
    store.edit_fact(session, fact.id, ["processor"], "boris")
    with pytest.raises(Conflict, match="has been changed since"):
        history.undo(session, addition, "anna")
    assert wordings(session) == {"Hardware/1": ("processor",)}


def test_an_import_replaces_nothing_unless_told_to(session):
    store.add_fact(session, "Hardware", "en", CPU, "anna")
    assert store.import_facts(session, {"1": CPU[::-1]}, "Hardware", None, "anna") == 0
    with pytest.raises(Conflict, match="“1”"):
        store.import_facts(session, {"1": ["GPU"], "2": ["RAM"]}, "Hardware", None, "anna")
    assert wordings(session) == {"Hardware/1": CPU}


def test_of_two_editors_who_save_one_version_at_once_only_one_succeeds(database):
    with database.session() as session:
        fact = store.add_fact(session, "Hardware", "en", CPU, "anna")

    def save(phrase):
        try:
            with database.session() as session:
                return store.edit_fact(session, fact.id, [phrase], phrase, fact.version).phrases
        except Conflict:
            return None

    with ThreadPoolExecutor(4) as pool:
        [saved] = filter(None, pool.map(save, "abcd"))
    with database.session() as session:
        assert wordings(session) == {"Hardware/1": saved}


def test_editors_who_add_at_once_to_a_new_subject_lose_nothing(database):
    def add(phrase):
        with database.session() as session:
            return store.add_fact(session, "Hardware", "en", [phrase], phrase).name

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(add, "abcdef")) == list("123456")


def test_a_course_marks_with_its_subjects_and_its_own_keys_only(session):
    store.import_facts(session, {"cpu": CPU, "цп": ["ЦП", "процессор"]}, "Hardware", None, "anna")
    store.add_fact(session, "Biology", "en", ["cell", "unit of life"], "anna")
    courses.choose_subjects(session, "1", ["hardware"])
    courses.record_paraphrases(session, "1", "q", "en", ["ours", "our own"], "teacher")
    courses.record_paraphrases(session, "2", "q", "en", ["theirs", "their own"], "teacher")
    assert courses.snapshot(session, "1", "en").facts == {"Hardware/cpu": CPU, "key q": ("ours", "our own")}
    courses.record_paraphrases(session, "1", "q", "en", ["ours"], "teacher")
    assert courses.snapshot(session, "1", "en").facts == {"Hardware/cpu": CPU}


def test_the_version_changes_exactly_when_the_courses_facts_do(session):
    def version():
        return courses.snapshot_version(session, "1", "en")

    fact = store.add_fact(session, "Hardware", "en", CPU, "anna")
    unchosen = version()
    courses.choose_subjects(session, "1", ["Hardware"])
    chosen = version()
    store.add_fact(session, "Hardware", "ru", ["ЦП"], "anna")
    store.add_fact(session, "Biology", "en", ["cell"], "anna")
    assert version() == chosen != unchosen
    store.edit_fact(session, fact.id, ["CPU"], "anna")
    assert version() != chosen
    history.undo(session, latest(session), "anna")
    assert version() == chosen
    courses.record_paraphrases(session, "1", "q", "en", ["a", "b"], "teacher")
    assert version() != chosen


def test_sharing_copies_the_key_as_it_is_and_later_keys_stay_private(session):
    courses.record_paraphrases(session, "1", "q", "en", CPU, "teacher")
    [private] = courses.private_facts(session, "1")
    with pytest.raises(NotFound):
        courses.share_fact(session, "2", private.id, "Hardware", "another teacher")
    courses.share_fact(session, "1", private.id, "Hardware", "teacher")
    courses.record_paraphrases(session, "1", "q", "en", [*CPU, "next year's key"], "teacher")
    assert wordings(session) == {"Hardware/1": CPU}
    assert courses.private_facts(session, "1")[0].shared_with is None
