import re
from dataclasses import replace

from sqlalchemy import delete, update

from nlp_service import to_json
from plugin_bridge.accounts.access import Role
from plugin_bridge.database.tables import AnswerRow, ItemRow
from tests.web_site import FOREIGN, OTHER_FOREIGN


def test_an_old_version_without_answers_is_not_found(site):
    stored = site.add_quiz(key=None)
    with site.session() as session:
        session.execute(delete(AnswerRow))
        session.execute(update(ItemRow).values(current=False))
    assert site.client(Role.INSTRUCTOR, name="anna").get(f"/questions/{stored.item}/key").status_code == 404


def test_a_key_that_would_be_stored_empty_is_refused(site):
    anna, key = site.client(Role.INSTRUCTOR, name="anna"), f"/questions/{site.add_quiz(key=None).item}/key"
    assert anna.post(key, data={"text": "\0", "kind": "answer", "strictness": "standard"}).status_code == 400
    assert anna.get(key).status_code == 200


def test_accepting_records_the_proposal_that_was_shown_though_it_has_moved(site):
    stored, anna = site.add_quiz([FOREIGN, OTHER_FOREIGN]), site.client(Role.INSTRUCTOR, name="anna")
    first, second = stored.answers
    with site.session() as session:
        shown = session.get(AnswerRow, first).explanation
    [sealed] = re.findall(r'name="proposal" value="(.+?)"', anna.get(f"/answers/{first}").text)
    moved = to_json(replace(shown, score=(shown.score + 0.5) % 1, feedback="Never seen."))
    with site.session() as session:
        session.execute(update(AnswerRow).values(proposal=moved, proposed_score=moved["score"]))
    for answer_id in first, second:
        anna.post(f"/answers/{answer_id}", data={"score": shown.score, "proposal": sealed})
    with site.session() as session:
        accepted, other = (session.get(AnswerRow, answer_id).standing for answer_id in (first, second))
        assert (accepted.explanation, accepted.proposed_score) == (shown, shown.score)
        assert accepted.feedback == shown.feedback
        assert (other.proposed_score, other.feedback) == (moved["score"], "")
