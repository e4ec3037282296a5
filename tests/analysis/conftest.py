import pytest

from simulator.analysis import Pool
from simulator.rules import SYSTEM_KEYS
from tests.analysis.kit import smallest_example


@pytest.fixture(scope="package")
def pool():
    with Pool(2) as workers:
        yield workers


@pytest.fixture(params=SYSTEM_KEYS)
def example(request):
    """A shipped scene of each system."""
    return smallest_example(request.param)
