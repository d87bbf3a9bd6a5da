import random

import pytest

from kktcheck.report.tables.wrapping import share, wrap
from kktcheck.report.text import columns


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("sqrt(2)/2 - 2 (-1.292893)", ["sqrt(2)/2 - 2", "(-1.292893)"]),
        ("alpha + beta + gamma + x = 0", ["alpha + beta + gamma", "+ x = 0"]),
        ("twelve chars sin(x - y)", ["twelve chars", "sin(x - y)"]),
        ("a: x <= 1   [h = x - 1]", ["a: x <= 1", "[h = x - 1]"]),
    ],
)
def test_lines_break_between_terms(text, lines):
    assert [text[start:end] for start, end in wrap(text, 20)] == lines


def test_nothing_is_lost_and_nothing_overflows():
    rng = random.Random(1)
    for _ in range(500):
        text, width = "".join(rng.choices("xy語  +=()[]", k=rng.randrange(90))), rng.randrange(2, 30)
        lines = [text[start:end] for start, end in wrap(text, width)]
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert max(map(columns, lines)) <= width


def test_columns_give_way_from_the_right():
    assert share(50, [20, 20, 20], [10, 10, 15]) == [20, 15, 15]
    assert share(20, [30, 30], [25, 5]) == [15, 5]
