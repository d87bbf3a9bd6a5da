import pytest

from kktcheck.base.errors import InputError, Place
from kktcheck.report.errors import error_text


def lines(source, column, encoding=None):
    return error_text(InputError("bad", Place("p.yaml", 3, column, source)), encoding).splitlines()


def test_place_is_given_as_far_as_it_is_known():
    assert error_text(InputError("bad")) == "kktcheck: bad\n"
    assert error_text(InputError("bad", Place("p.yaml"))) == "p.yaml: bad\n"
    assert lines("a: b", None) == ["p.yaml:3: bad", "    a: b"]
    assert lines("a: b", 5) == ["p.yaml:3:5: bad", "    a: b", "        ^"]


@pytest.mark.parametrize("before", ["", "x + " * 5, "x + " * 500, "\tλ\x1b + "])
@pytest.mark.parametrize("after", ["", " + y" * 500])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_caret_stands_under_the_offence(before, after, encoding):
    _, source, caret = lines(f"{before}${after}", len(before) + 1, encoding)
    assert source.index("$") == caret.index("^")
    assert source.isprintable()
    assert source.count("...") == (len(before) > 100) + (len(after) > 100)
    assert len(source) < 90


def test_wide_characters_take_two_columns():
    assert lines("変数 $", 4)[2] == "    " + " " * 5 + "^"
