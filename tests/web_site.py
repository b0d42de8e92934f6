"""The real application on a fresh database, with short ways to fill it and to be one of its users."""

import re
import time
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from threading import Thread

import jwt
from jinja2 import BytecodeCache
from sqlalchemy import select
from werkzeug.serving import make_server

from nlp_service import Key, Reference, open_marker
from plugin_bridge.accounts import credentials, users
from plugin_bridge.accounts.credentials import Kind
from plugin_bridge.database.tables import AnswerRow, ItemRow, QuizRow
from plugin_bridge.marks import keys
from plugin_bridge.marks.teacher import Teacher
from plugin_bridge.quiz import Attempt, Item, Quiz, Response, State
from plugin_bridge.settings import Settings
from plugin_bridge.sync.bridge import open_bridge
from plugin_bridge.sync.jobs import work_off
from plugin_bridge.sync.uploads import import_quiz
from plugin_bridge.web import create_app
from plugin_bridge.web.guards import SIGN_IN_COOKIE

LINK_SECRET = "a secret that only this test's Moodle and bridge know"
QUESTION = "Why does the Earth have seasons?"
RIGHT = "The Earth's axis is tilted, so each hemisphere gets more direct sunlight for part of the year."
KEY = Key(QUESTION, (Reference(RIGHT),))
# Answers in Russian are held for review, so that these tests do not hang on a model's doubts.
FOREIGN = "Земная ось наклонена, поэтому полушария освещаются по-разному."
OTHER_FOREIGN = "Летом наша планета подходит ближе к Солнцу и сильнее нагревается."
ANSWERS = (RIGHT, FOREIGN, FOREIGN.lower(), OTHER_FOREIGN)

one_marker = cache(open_marker)


class CompiledTemplates(BytecodeCache, dict):
    """Compiling them anew would be most of a short test's time."""

    def load_bytecode(self, bucket):
        bucket.code = self.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self[bucket.key, bucket.checksum] = bucket.code


COMPILED_TEMPLATES = CompiledTemplates()


@dataclass(frozen=True)
class Stored:
    quiz: int
    course: int
    item: int
    answers: list[int]
    attempts: list[int]


class Site:
    def __init__(self, **settings):
        self.settings = Settings(**{"link_secret": LINK_SECRET, **settings})
        self.url = f"http://127.0.0.1:{self.settings.port}"
        self.bridge = replace(open_bridge(self.settings), marker=one_marker())
        self.app = create_app(self.settings, self.bridge)
        self.app.jinja_env.bytecode_cache = COMPILED_TEMPLATES
        self.session = self.bridge.database.session

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.bridge.database.close()

    @contextmanager
    def served(self):
        """Listens at ``url`` for the length of the block."""
        server = make_server("127.0.0.1", self.settings.port, self.app, threaded=True)
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()

    def work(self):
        """Does what the worker would."""
        work_off(self.bridge)

    def token(self, *roles, name=None):
        return self._secret(Kind.API_TOKEN, roles, name)

    def sign_in_secret(self, *roles, name=None):
        return self._secret(Kind.SIGN_IN, roles, name)

    def client(self, *roles, name=None):
        """A client that sends a CSRF token, signed in if it is given roles."""
        client = self.app.test_client()
        if roles:
            client.set_cookie(SIGN_IN_COOKIE, self.sign_in_secret(*roles, name=name))
        form = client.get("/sign-in").text
        client.environ_base["HTTP_X_CSRFTOKEN"] = re.search(r'name="csrf_token" value="(.+?)"', form)[1]
        return client

    def moodle_client(self, **claims):
        client = self.client()
        assert client.post("/moodle/launch", data={"token": signed_link(**claims)}).status_code == 303
        return client

    def add_quiz(self, answers=ANSWERS, key=KEY, owner="anna", moodle_id=None, label="Seasons", max_mark=5):
        """One essay, answered by students 1, 2, … and marked if there is a key."""
        people = [str(number) for number in range(1, len(answers) + 1)]
        quiz = Quiz.from_responses(
            f"{label} quiz",
            [Item("essay", label, QUESTION, "essay", max_mark=max_mark, grader_info=RIGHT)],
            [Attempt(id, id, name=f"{label} pupil {id}", email=f"pupil{id}@example.com") for id in people],
            [
                Response(id, "essay", State.NOT_MARKED, text=text)
                for id, text in zip(people, answers, strict=True)
            ],
            max_grade=max_mark,
        )
        teacher = Teacher(f"user:{owner}")
        with self.session() as session:
            row = import_quiz(session, teacher, quiz, f"{label} course {moodle_id or ''}".strip())
            item = session.scalar(select(ItemRow).filter_by(quiz_id=row.id))
            rows = session.scalars(select(AnswerRow).filter_by(item_id=item.id).order_by(AnswerRow.id)).all()
            stored = Stored(
                row.id, row.course_id, item.id, [a.id for a in rows], [a.attempt_id for a in rows]
            )
            for answer in rows:
                answer.held = not answer.text.isascii()
            if key:
                keys.confirm_key(session, teacher, item.id, key)
        self.work()
        if moodle_id:
            with self.session() as session:
                row = session.get(QuizRow, stored.quiz)
                row.moodle_id, row.course.moodle_id, row.course.owner = moodle_id, moodle_id, None
        return stored

    def scores(self, stored):
        """The marks that stand, by student."""
        with self.session() as session:
            marks = [session.get(AnswerRow, id).standing for id in stored.answers]
            return [mark and mark.score for mark in marks]

    def _secret(self, kind, roles, name):
        """A name that is given twice is the same user."""
        with self.session() as session:
            known = {user.name: user for user in users.all_users(session)}
            name = name or f"user{len(known) + 1}"
            user = known.get(name) or users.add_user(session, "test", name, roles)
            return credentials.issue(session, kind, user)


def signed_link(secret=LINK_SECRET, algorithm="HS256", **changes):
    """A token as the plugin signs it. A claim set to ... is left out."""
    claims = {
        "iss": "http://localhost",
        "aud": "quizmetry",
        "sub": "17",
        "iat": int(time.time()),
        "exp": int(time.time()) + 120,
        "jti": uuid.uuid4().hex,
        "course": changes.get("quiz", 70),
        "quiz": 70,
        "rights": ["view", "grade", "course"],
        "students": None,
        "lang": "en",
        "return_url": "http://localhost/mod/quiz/report.php?id=7&mode=quizmetry",
        **changes,
    }
    claims = {name: value for name, value in claims.items() if value is not ...}
    return jwt.encode(claims, secret and jwt.Key.load(secret, algorithm), algorithm)
