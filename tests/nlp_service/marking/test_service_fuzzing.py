"""Schemathesis makes valid and invalid requests from the OpenAPI document, and checks each reply by it."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import requests

from nlp_service.marking.local import LocalMarker
from nlp_service.service.app import create_app
from tests.nlp_service.marking.serving import serving

EXAMPLES = os.environ.get("QUIZMETRY_TEST_FUZZ_EXAMPLES", "8")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


class RussianMarker(LocalMarker):
    """The smaller models take the same path through the code, in a third of the time."""

    def _question(self, key, marked, facts):
        return super()._question(replace(key, language="ru"), marked, facts)


def test_the_service_keeps_to_its_openapi_document(tmp_path):
    with serving(create_app(RussianMarker(), "secret", requests_per_minute=10**6)) as url:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
        command += ["--header", "Authorization: Bearer secret", "--checks", f"{CHECKS},ignored_auth"]
        command += ["--phases", "examples,coverage,fuzzing", "--max-examples", EXAMPLES, "--seed", "1"]
        command += ["--request-timeout", "600"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        metrics = requests.get(f"{url}/metrics", headers={"Authorization": "Bearer secret"}, timeout=10).text
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 5" in result.stdout
    assert "quizmetry_marking_marks_total{" in metrics, "no request got as far as a mark"
