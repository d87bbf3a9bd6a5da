"""The manual defines every rule, construction and statement."""

import re
from typing import get_args

from kktcheck.proof.certificates.decode import DECODERS
from kktcheck.proof.certificates.replay import RULES
from kktcheck.proof.subjects import Statement
from tests.support.rules_page import MARK, PAGE, page

TEXT = PAGE.read_text(encoding="utf-8")


def test_the_page_agrees_with_the_docstrings():
    assert page() == TEXT, "Run `python -m tests.support.rules_page`."


def test_each_rule_states_its_theorem_and_then_its_witness():
    assert [name for name, rule in RULES.items() if ".\n\n" not in (rule.__doc__ or "")] == []
    assert [name for name, make in DECODERS.items() if not make.__doc__] == []


def test_each_record_has_a_docstring_of_its_own():
    assert re.findall(r"^[A-Z]\w+\(.*\)$", TEXT, re.MULTILINE) == []


def test_each_statement_is_defined():
    defined = re.findall(r"^\| `(\w+)` \|", TEXT.partition(MARK)[0], re.MULTILINE)
    assert sorted(defined) == sorted(name for kind in get_args(Statement) for name in get_args(kind))


def test_each_step_that_is_cited_exists():
    assert set(re.findall(r"`([a-z]{2,}(?:-[a-z]+)+)`", TEXT)) <= {*RULES, *DECODERS}
