"""Schemathesis makes valid and invalid requests from the OpenAPI document, and checks each reply by it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from plugin_bridge.accounts.access import Role
from tests.servers import free_port
from tests.web_site import Site

EXAMPLES = os.environ.get("QUIZMETRY_TEST_FUZZ_EXAMPLES", "8")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


# Deleting comes in a run of its own, or the other calls would find nothing left.
@pytest.mark.parametrize(
    "selection",
    [
        ["--include-path-regex", "^/api/v1/(quizzes|questions)", "--exclude-method", "DELETE"],
        ["--include-path-regex", "^/api/v1/(thesaurus|courses)", "--exclude-method", "DELETE"],
        ["--include-method", "DELETE"],
    ],
    ids=["marking", "thesaurus", "deleting"],
)
def test_the_api_keeps_to_its_openapi_document(tmp_path, selection):
    with Site(port=free_port(), requests_per_minute=10**6) as site, site.served():
        stored, token = site.add_quiz(), site.token(Role.INSTRUCTOR, Role.EDITOR, name="anna")
        # Random ids would reach nothing but "not found".
        ids = f"[parameters]\nquiz_id = {stored.quiz}\nitem_id = {stored.item}\ncourse_id = 1\n"
        (tmp_path / "schemathesis.toml").write_text(ids)
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/openapi.json"]
        command += ["--header", f"Authorization: Bearer {token}", "--checks", f"{CHECKS},ignored_auth"]
        command += [*selection, "--phases", "coverage,fuzzing", "--max-examples", EXAMPLES, "--seed", "1"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"Tested: [1-9]", result.stdout)
