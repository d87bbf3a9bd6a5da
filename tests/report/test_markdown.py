"""Formulas come through GitHub's Markdown parser as Jupyter and VS Code read them: as they were written."""

import re
from html import unescape

import pytest
from cmarkgfm import Options, github_flavored_markdown_to_html

import kktcheck
from kktcheck.grading.formats import github
from kktcheck.report.tables.page import Section
from kktcheck.report.worked.document import Display, Items, Math, Table, paragraph
from kktcheck.report.worked.formulas import Names, formula
from kktcheck.report.worked.markdown_math import inline_math
from kktcheck.report.worked.writers import markdown

FORMULA = re.compile(r"(\$\$?)([^$\n]+)\1")
BANNED = re.compile("operatorname|phantom|DeclareMathOperator|mathchoice|unicode|colorbox|newcommand")
AWKWARD = [
    "cost[1]*cost[2] + price_a*price_b < 1",
    "trace(X @ [[1, 2], [3, 4]]) + logsumexp(v) > norm(v, 1) + norm(v)",
    "a_1*(v + v)[1] + sum(v[i] for i in 1..n) + |v[2]|",
]


def as_html(text):
    return github_flavored_markdown_to_html(text, Options.CMARK_OPT_UNSAFE)


def check_survives(text):
    html = as_html(text).replace("<span>$</span>", "")
    assert [(dollars, unescape(tex)) for dollars, tex in FORMULA.findall(html)] == FORMULA.findall(text)
    for found in FORMULA.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        assert not BANNED.search(found[2]) and not re.search("[<>]", found[2]) and found[2] == found[2].strip()
        if found[1] == "$":
            assert r"\begin" not in found[2] and before[-1:] in " \n(" and not after[0].isalnum()
        else:
            assert before[-2:] in "\n\n" and after[:2] in "\n\n"


@pytest.mark.parametrize(
    "math", [*(formula(text, Names({"v": 1}, {"a_1"})) for text in AWKWARD), Math(r"p^* \{ \|x\| |y| [a](b) \} d^*")]
)
def test_awkward_formulas_in_every_place(math):
    line = ["Both ", math, " and ", math, "."]
    check_survives(markdown([paragraph(*line), Display([math, math]), Items([line]), Table([line], [[line]])]))


@pytest.mark.parametrize("name", ["svm", "systems/semidefinite", "linear_program", "entropy"])
def test_worked_solutions(name):
    example = f"example:{name}"
    for solution in (kktcheck.verify(example, worked=True), kktcheck.dual(example)):
        check_survives(solution.markdown())


def test_a_matrix_within_a_line_is_its_rows():
    expected = r"$\left\lbrack \left\lbrack 1,\ 2\right\rbrack ,\ \left\lbrack 3,\ 4\right\rbrack \right\rbrack$"
    assert inline_math(formula("[[1, 2], [3, 4]]").tex) == expected


def test_users_dollars_are_no_formula():
    for text in (markdown([paragraph("$a$")]), github.markdown([Section("$a$")])):
        assert "$" not in text
        assert "<span>$</span>a<span>$</span>" in as_html(text)
