"""Roots of integers beyond the range of floats."""

import pytest

from tests.support.verifying import verify

LONG = "2*(10^400 + 1)^3"


@pytest.mark.parametrize(
    "text",
    [
        f"minimize: x^3/3 - {LONG}*x\ncandidate: [sqrt({LONG})]",
        f"minimize: x^2 + ({LONG})^0.123*x^4\ncandidate: [0]",
    ],
    ids=["root", "decimal power"],
)
def test_they_are_read_and_written(text):
    found = verify(text)
    assert (found["verdict"], found["stopped"]) == ("YES", None)
