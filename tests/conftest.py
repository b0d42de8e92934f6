import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.browser", "tests.servers"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Public data sets whose licences keep them out of the repository."""
    folder = Path(os.environ.get("QUIZMETRY_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("set QUIZMETRY_TEST_DATA to the folder of reference data sets")
    return folder


@pytest.fixture(autouse=True)
def private_settings(monkeypatch, tmp_path):
    """Keep tests away from the developer's own database and Moodle."""
    from plugin_bridge.settings import Settings

    for name in Settings.model_fields:
        monkeypatch.delenv(f"QUIZMETRY_{name.upper()}", raising=False)
    monkeypatch.setenv("QUIZMETRY_HOME", str(tmp_path / "home"))
