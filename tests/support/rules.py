"""The two ways in which a rule may turn down a false situation."""

import pytest

from kktcheck.base.errors import Undecided
from tests.support.situations import said


def rejects(rule, *arguments):
    with pytest.raises(Undecided):
        rule(*arguments)


def separates(apply, statement, holds, true, *false):
    """`apply` proves the statement of the first situation, and of none of the others."""
    assert said(apply(true))[statement] is holds
    for index, situation in enumerate(false):
        try:
            found = said(apply(situation))
        except Undecided:
            continue
        assert found.get(statement) is not holds, f"false situation {index} was accepted"


def refuses(complaint, check, *arguments):
    """The complaint shows that it is the intended guard which turns the witness down."""
    with pytest.raises(Undecided, match=complaint):
        check(*arguments)
