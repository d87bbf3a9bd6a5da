from collections.abc import Callable
from typing import Any

import pytest

from kktcheck.base.errors import InputError
from kktcheck.model.problem import Problem
from kktcheck.readers.problem_file import parse_problem


@pytest.fixture
def read() -> Callable[..., Problem]:
    return lambda text, *file, **options: parse_problem(text, *file, need_candidate=False, **options)


@pytest.fixture
def refusal(read: Callable[..., Problem]) -> Callable[..., InputError]:
    def refuse(*arguments: str, **options: Any) -> InputError:
        with pytest.raises(InputError) as caught:
            read(*arguments, **options)
        return caught.value

    return refuse
