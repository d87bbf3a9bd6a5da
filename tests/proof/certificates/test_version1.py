"""The files in a certificate of version 1 are read as they were when it was written."""

import pytest

from kktcheck.base.errors import InputError
from tests.support.certifying import rechecked, reword, stored


@pytest.mark.parametrize("name", ["possible_product", "numbered_first_row", "titled_column"])
def test_what_is_refused_today_keeps_its_verdict(name):
    assert rechecked(stored(name)).verdicts == ("YES",)
    with pytest.raises(InputError, match="two ways"):
        rechecked(stored(name) | {"version": 2})


def test_what_is_read_otherwise_today_keeps_its_data():
    found = rechecked(stored("dash_as_heading"))
    assert found.verdicts == ("YES",)
    assert rechecked(stored("dash_as_heading") | {"version": 2}).statement != found.statement


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("possible_product", "y^2\n", "y^2 + x\n", "two ways"),
        ("titled_column", "data.csv", "data.csv, header: 2", "at most `column`"),
        ("titled_column", "data.csv", "data.csv, column: z", "no table"),
    ],
)
def test_what_was_refused_then_is_refused(name, old, new, words):
    with pytest.raises(InputError, match=words):
        rechecked(reword(stored(name), old, new))
