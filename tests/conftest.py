"""Settings for every test: no screen, none of the user's files, and the same examples on each run."""

import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _home_for_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MELEELAB_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory):
    """Each test starts without settings, library or autosaves."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MELEELAB_HOME", str(tmp_path_factory.mktemp("home")))
        yield
