"""Fills a scratch database with the bundled examples, for ``quizmetry demo --serve``."""

from contextlib import closing

from sqlalchemy.orm import Session

from nlp_service import Key, Reference
from plugin_bridge.accounts import credentials, users
from plugin_bridge.accounts.access import Role
from plugin_bridge.accounts.credentials import Kind
from plugin_bridge.database import open_database
from plugin_bridge.demo.examples import FOLDER, example_essays, example_keys, example_quiz
from plugin_bridge.facts import courses, store
from plugin_bridge.facts.files import read_facts
from plugin_bridge.marks import keys, overview
from plugin_bridge.marks.teacher import Teacher
from plugin_bridge.quiz import Attempt, Item, Quiz, Response, State
from plugin_bridge.settings import Settings
from plugin_bridge.sync.uploads import import_quiz

COURSE = "Examples"
SUBJECTS = {"Science": "science_facts.csv", "Машинное обучение": "facts.csv"}
# One key is left unconfirmed, so that there is one to try.
UNCONFIRMED = "seasons"
# A teacher has marked these, so the thesaurus has something to suggest and to check a change against.
MARKED_KEY = Key("What do a plant's leaves do?", (Reference("The leaves absorb sunlight."),))
MARKED_ANSWERS = (
    ("The leaves trap sunlight.", 1.0),
    ("The leaves trap the sunlight.", 1.0),
    ("Sunlight is absorbed by the leaves.", 1.0),
    ("The leaves emit sunlight.", 0.0),
)


def prepare_demo(settings: Settings) -> str:
    """Returns a link that signs in a user with every role. The worker does the marking and the analysis."""
    with closing(open_database(settings.database)) as database, database.session() as session:
        user = users.add_user(session, "demo", "demo", list(Role))
        _add_examples(session, Teacher(user.actor))
        return f"{settings.site_url}/demo#{credentials.issue(session, Kind.DEMO_LINK, user)}"


def _add_examples(session: Session, teacher: Teacher) -> None:
    quizzes = [
        import_quiz(session, teacher, quiz, COURSE)
        for quiz in [_marked_quiz(), example_quiz(), *example_essays()]
    ]
    course = str(quizzes[0].course_id)
    subjects = {name: read_facts(FOLDER / file) for name, file in SUBJECTS.items()}
    for subject, facts in subjects.items():
        store.import_facts(session, facts, subject, None, teacher.name)
    courses.choose_subjects(session, course, subjects)
    courses.open_to_editors(session, course, True)
    examples = example_keys() | {"leaves": MARKED_KEY}
    for quiz in quizzes:
        for question in overview.questions(session, teacher, quiz.id):
            if question.item.source_id != UNCONFIRMED:
                keys.confirm_key(session, teacher, question.item.id, examples[question.item.source_id])


def _marked_quiz() -> Quiz:
    item = Item("leaves", "Leaves", MARKED_KEY.question, "essay")
    responses = [
        Response(str(number), item.id, State.ANSWERED, score, text=text)
        for number, (text, score) in enumerate(MARKED_ANSWERS, 1)
    ]
    attempts = [
        Attempt(each.attempt_id, each.attempt_id, name=f"Student {each.attempt_id}") for each in responses
    ]
    return Quiz.from_responses("Last term, marked by the teacher", [item], attempts, responses)
