import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def exact():
    """The scope that exact arithmetic needs."""
    from kktcheck.arithmetic.numbers.real import fresh_numbers

    with fresh_numbers():
        yield
