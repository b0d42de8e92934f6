"""The Marker interface over HTTP."""

from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from nlp_service.errors import NlpError
from nlp_service.records import CHOICE_POOL, Answer, FactPhrases, Key, Mark, TeacherMark, as_answer
from nlp_service.service.messages import ChoiceReply, ChoiceRequest, MarkReply, MarkRequest, VersionReply
from nlp_service.snapshots import snapshot_hash

ANSWERS_PER_REQUEST = 25
# To connect, and to be answered: a replica's first request may have to download its models.
TIMEOUT_SECONDS = (10, 1800)


class HttpMarker:
    """Marks through the service at ``url``. Every request can be repeated without harm."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self._url = url.rstrip("/")
        self._name = f"The marking service at {urlsplit(url).netloc.rpartition('@')[2] or url}"
        self._session = requests.Session()
        retry = Retry(
            total=3,
            backoff_factor=0.3,
            status_forcelist=(429, 502, 503, 504),
            allowed_methods=None,
            raise_on_status=False,
        )
        self._session.mount(self._url, HTTPAdapter(max_retries=retry))
        if token:
            self._session.headers["Authorization"] = f"Bearer {token}"

    def mark(
        self,
        key: Key,
        answers: Sequence[str | Answer],
        marked: Sequence[TeacherMark] = (),
        facts: Sequence[FactPhrases] = (),
    ) -> list[Mark]:
        thesaurus = snapshot_hash(facts)
        marks = []
        for start in range(0, len(answers), ANSWERS_PER_REQUEST):
            batch = [as_answer(each) for each in answers[start : start + ANSWERS_PER_REQUEST]]
            request = MarkRequest.model_construct(
                key=key, answers=batch, marked=list(marked), thesaurus=thesaurus
            )
            marks += self._read(self._post("marks", request, facts), MarkReply).marks
        return marks

    def worth_marking(
        self,
        key: Key,
        answers: Sequence[str | Answer],
        marked: Sequence[TeacherMark] = (),
        facts: Sequence[FactPhrases] = (),
        count: int = 10,
    ) -> list[int]:
        request = ChoiceRequest.model_construct(
            key=key,
            answers=[as_answer(each) for each in answers[:CHOICE_POOL]],
            marked=list(marked),
            thesaurus=snapshot_hash(facts),
            count=max(count, 0),
        )
        return self._read(self._post("worth-marking", request, facts), ChoiceReply).positions

    def version(self) -> str:
        return self._read(self._send("GET", "version"), VersionReply).model

    def _post(self, path: str, request: MarkRequest, facts: Sequence[FactPhrases]) -> requests.Response:
        response = self._send("POST", path, request)
        if response.status_code == HTTPStatus.CONFLICT:
            # The snapshot travels with the request, as the next one may reach another replica.
            response = self._send("POST", path, request.model_copy(update={"facts": list(facts)}))
        return response

    def _send(self, method: str, path: str, request: BaseModel | None = None) -> requests.Response:
        try:
            return self._session.request(
                method,
                f"{self._url}/v1/{path}",
                json=request.model_dump(mode="json") if request else None,
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
            )
        except requests.RequestException as error:
            raise NlpError(
                f"{self._name} cannot be reached ({type(error).__name__}). "
                "Start it, or correct QUIZMETRY_MARKING_URL."
            ) from error

    def _read[Reply: BaseModel](self, response: requests.Response, reply: type[Reply]) -> Reply:
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            raise NlpError(f"{self._name} refused the token. Correct QUIZMETRY_MARKING_TOKEN.")
        try:
            if response.status_code == HTTPStatus.OK:
                return reply.model_validate_json(response.content)
            cause = response.json()["message"]
        except ValidationError, ValueError, KeyError, TypeError:
            cause = "the reply is not a marking service's. Check QUIZMETRY_MARKING_URL."
        raise NlpError(f"{self._name} answered {response.status_code}: {cause}")
