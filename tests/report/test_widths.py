"""Text is measured and cut by the columns that it takes on a terminal."""

import pytest

from kktcheck.base.errors import InputError, Place
from kktcheck.report.errors import error_text
from kktcheck.report.notation import Notation
from kktcheck.report.tables.wrapping import wrap
from kktcheck.report.text import columns, fitting


@pytest.mark.parametrize(("text", "width"), [("ab", 2), ("中文", 4), ("e\u0301", 1), ("กิน", 2), ("कुल", 2)])
def test_columns(text, width):
    assert columns(text) == width


def test_a_cut_keeps_marks_with_their_letters():
    assert [fitting("中e\u0301x", width) for width in range(5)] == ["", "", "中", "中e\u0301", "中e\u0301x"]
    assert wrap("กิ" * 4, 3) == [(0, 6), (6, 8)]


def test_wide_text_is_abridged_by_its_width():
    assert Notation(full=False).formula("中" * 9, 10) == "中" * 5 + " ..."


def test_a_wide_source_line_fits_with_its_caret():
    place = Place("p.yaml", 1, 61, "中" * 60 + "?" + "中" * 60)
    _, line, caret = error_text(InputError("bad", place)).splitlines()
    assert columns(line) <= 80
    assert columns(line.partition("?")[0]) == caret.index("^")
