import re

import pytest
import requests
from click.testing import CliRunner

from nlp_service import Answer, FactPhrases, NlpError, TeacherMark, open_marker, to_json
from nlp_service.service.app import create_app
from nlp_service.service.messages import EXAMPLE, MAX_ANSWERS, MAX_FACTS, MAX_REQUEST_BYTES, MAX_TEACHER_MARKS
from plugin_bridge.cli import main
from plugin_bridge.operations import server
from tests.nlp_service.marking.serving import serving

TOKEN = {"Authorization": "Bearer secret"}
ANSWERS = [
    "Он поглощает свет.",
    Answer("Хлорофилл нужен для дыхания.", has_attachment=True),
    "",
    "свет \ud83d",
]
FACTS = [FactPhrases("1", ("хлорофилл", "зелёный пигмент"))]


@pytest.fixture
def service_url(local_marker):
    with serving(create_app(local_marker, "secret")) as url:
        yield url


@pytest.fixture
def service_client(local_marker):
    return create_app(local_marker, "secret", requests_per_minute=5).test_client()


def test_a_mark_over_http_is_the_mark_in_process(service_url, chlorophyll):
    remote, local = open_marker(service_url, "secret"), open_marker()
    request = chlorophyll, ANSWERS * 8, [TeacherMark("Он ловит свет.", 0.7)], FACTS
    assert remote.mark(*request) == local.mark(*request)
    assert remote.worth_marking(*request) == local.worth_marking(*request)
    assert remote.version() == local.version()


def test_a_snapshot_is_uploaded_once(service_url, chlorophyll):
    for _ in range(3):
        open_marker(service_url, "secret").mark(chlorophyll, [""], facts=FACTS)
    metrics = requests.get(f"{service_url}/metrics", headers=TOKEN, timeout=10).text
    assert 'request_seconds_count{endpoint="marking.marks",status="409"} 1.0' in metrics
    assert 'quizmetry_marking_marks_total{review="false"} 3.0' in metrics


def test_facts_cannot_be_stored_under_another_hash(service_client, chlorophyll):
    body = {"key": to_json(chlorophyll), "answers": [], "thesaurus": "abc", "facts": [to_json(FACTS[0])]}
    assert service_client.post("/v1/marks", json=body, headers=TOKEN).status_code == 422


def test_a_wrong_token_and_a_stopped_service_each_name_their_cause(local_marker):
    with (
        serving(create_app(local_marker, "secret")) as url,
        pytest.raises(NlpError, match="refused the token"),
    ):
        open_marker(url, "wrong").version()
    with pytest.raises(NlpError, match="cannot be reached"):
        open_marker(url, "secret").version()


def test_a_service_without_a_token_answers_anyone_who_can_reach_it(local_marker):
    assert create_app(local_marker).test_client().get("/v1/version").json == {"model": local_marker.version()}


def test_only_health_and_the_description_are_open(service_client):
    codes = [
        service_client.get(path).status_code
        for path in ("/health", "/openapi.json", "/metrics", "/v1/version")
    ]
    assert codes == [200, 200, 401, 401]
    assert service_client.post("/v1/marks", json={}).status_code == 401


def test_the_description_defines_all_that_it_refers_to(service_client):
    reply = service_client.get("/openapi.json")
    assert {"/v1/marks", "/v1/worth-marking"} <= reply.json["paths"].keys()
    assert (
        set(re.findall(r'"#/components/schemas/([^"]+)"', reply.text))
        <= reply.json["components"]["schemas"].keys()
    )


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "null",
        '{"key": {"question": "Why?", "references": []}, "answers": []}',
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_a_malformed_request_is_refused_with_a_message(service_client, body):
    reply = service_client.post("/v1/marks", data=body, content_type="application/json", headers=TOKEN)
    assert reply.status_code in (400, 422)
    assert reply.json["message"]


@pytest.mark.parametrize(
    "excess",
    [
        {"answers": [{"text": "a"}] * (MAX_ANSWERS + 1)},
        {"marked": [{"answer": "a", "score": 1}] * (MAX_TEACHER_MARKS + 1)},
        {"facts": [{"id": "1", "phrases": []}] * (MAX_FACTS + 1)},
        {"facts": [{"id": "1", "phrases": ["word " * 20_000]}]},
        {"facts": [{"id": "1", "phrases": [0] * 100_000}]},
        {"key": {"question": "Why?", "references": [0] * 100_000}},
        {"key": {"question": "Why? " * 10_000, "references": [{"text": "a"}]}},
    ],
    ids=["answers", "marks", "facts", "long fact", "bad phrases", "bad references", "long key"],
)
def test_too_much_of_anything_is_refused_briefly(service_client, excess):
    reply = service_client.post("/v1/marks", json=EXAMPLE | excess, headers=TOKEN)
    assert reply.status_code == 422
    assert len(reply.data) < 1000


def test_size_and_rate_are_limited(service_client):
    huge = b" " * (MAX_REQUEST_BYTES + 1)
    assert (
        service_client.post(
            "/v1/marks", data=huge, content_type="application/json", headers=TOKEN
        ).status_code
        == 413
    )
    assert [service_client.get("/v1/version", headers=TOKEN).status_code for _ in range(5)] == [200] * 4 + [
        429
    ]
    assert service_client.get("/health").status_code == 200


def test_the_command_will_not_serve_other_machines_without_a_token(monkeypatch):
    monkeypatch.setattr(server, "create_server", lambda *_, **__: pytest.fail("it began to listen"))
    result = CliRunner().invoke(main, ["marking-service", "--host", "0.0.0.0"])
    assert result.exit_code == 2
    assert "QUIZMETRY_MARKING_TOKEN" in result.output
