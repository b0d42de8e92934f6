import pytest
from click.testing import CliRunner

from plugin_bridge.cli import main
from tests.bridge import database, database_url, shared_marker  # noqa: F401
from tests.end_to_end.proxy import serving
from tests.end_to_end.school import School
from tests.moodle_site.fixtures import moodle_site  # noqa: F401


@pytest.fixture
def site(moodle_site):  # noqa: F811
    yield moodle_site
    moodle_site.switch_off_seeded()


@pytest.fixture
def school(site, database, shared_marker):  # noqa: F811
    with serving(lambda call: call.forward(site)) as proxy:
        yield School(site, proxy, database, shared_marker)


@pytest.fixture
def quizmetry(monkeypatch, shared_marker):  # noqa: F811
    """Runs a command in this process, so that the models are loaded once."""
    monkeypatch.setattr("plugin_bridge.marker.open_marker", lambda *_: shared_marker)

    def run(*arguments, exit_code=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return run
