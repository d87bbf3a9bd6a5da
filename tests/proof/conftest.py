import pytest


@pytest.fixture(autouse=True)
def _exact(exact):
    pass
