from sqlalchemy import delete, update

from plugin_bridge.accounts.access import Role
from plugin_bridge.database.tables import AnswerRow, ItemRow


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
