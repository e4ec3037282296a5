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


@pytest.fixture(autouse=True, scope="session")
def _no_fit():
    """A fit plays thousands of fights, so only the tests that ask for `fitting` get one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("simulator.analysis.fit.budget.MOST_FIGHTS", 0)
        yield


@pytest.fixture
def fitting(monkeypatch):
    """Fits of up to 3,000 fights, and none of them cached."""
    monkeypatch.setattr("simulator.analysis.fit.budget.MOST_FIGHTS", 3000)
    monkeypatch.setattr("simulator.analysis.fit.fitting._cache", {})


@pytest.fixture
def imposed_fit(fitting, monkeypatch):
    """The search plays a while and then forbids reactions, which shows in any fight, however good the bots are."""
    from simulator.analysis.fit import dials, search

    def improve(self, bar):
        yield from self.side_by_side([self.fit], 600)
        self.fit = dials.changed(self.fit, [c for c in dials.candidates(self.scene) if c.order == "no_reaction"])

    monkeypatch.setattr(search.Search, "improve", improve)


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory):
    """Each test starts without settings, library or autosaves."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MELEELAB_HOME", str(tmp_path_factory.mktemp("home")))
        yield
