"""The files in a certificate of version 1 are read as they were when it was written."""

import json
from pathlib import Path

import pytest

from kktcheck.base.errors import InputError
from tests.support.certifying import rechecked, reword

FILES = {path.stem: path for path in sorted((Path(__file__).parent / "earlier_readings").glob("*.json"))}


def written(name):
    return json.loads(FILES[name].read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", FILES)
def test_each_keeps_its_verdict(name):
    document = written(name)
    assert rechecked(document).verdicts == (document["proofs"][0]["claims"]["verdict"],)


@pytest.mark.parametrize("name", ["possible_product", "numbered_first_row", "titled_column"])
def test_version_2_gets_no_such_leniency(name):
    with pytest.raises(InputError, match="two ways"):
        rechecked(written(name) | {"version": 2})


def test_what_is_read_otherwise_today_keeps_its_data():
    document = written("dash_as_heading")
    assert rechecked(document).statement != rechecked(document | {"version": 2}).statement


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
        rechecked(reword(written(name), old, new))
