"""Names and files that differ only in how a system stores them."""

import pytest

from kktcheck import api


@pytest.mark.parametrize(
    ("file", "typed"),
    [("Jose\u0301", "Jos\u00e9"), ("Jos\u00e9", "Jose\u0301"), ("O’Brien", "O’Brien"), ("O’Brien", "O'Brien")],
)
def test_an_override_finds_a_name_that_looks_the_same(write, hand_in, file, typed):
    hand_in(file, licq="no")
    write("o.yaml", f"{typed}: {{bowl: {{licq: 1}}}}")
    book = api.grade("a.yaml", "class", overrides="o.yaml")
    assert (book.submissions[0].score, book.notes) == (4.5, ())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_every_file_may_be_utf_16(write, encoding):
    texts = {
        "a.yaml": "problems:\n  größe: {problem: p.yaml, points: {solution: 2, licq: 1}}",
        "p.yaml": "parameters: {c: {csv: c.csv}}\nminimize: (x - sum(c))^2",
        "c.csv": "c\n1",
        "class/s001.yaml": "answers:\n  gro\u0308ße:\n    solution: 1",
        "o.yaml": "s001: {größe: {licq: 1}}",
    }
    for name, text in texts.items():
        write(name, f"\ufeff{text}\n".replace("\n", "\r\n").encode(encoding))
    assert api.grade("a.yaml", "class", overrides="o.yaml").submissions[0].score == 3
