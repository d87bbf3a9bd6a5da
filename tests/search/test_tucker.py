import random

import pytest
from flint import fmpq

from kktcheck.arithmetic.linear.vectors import combination, dot
from kktcheck.model.point import ActiveJacobian
from kktcheck.search.engines.tucker import find_tucker_certificate
from tests.support.oracles import as_rows
from tests.support.situations import at


# The last size is large enough for floats to go first.
@pytest.mark.usefixtures("exact")
@pytest.mark.parametrize(("count", "size"), [(3, 2), (5, 3), (8, 4), (32, 10)])
@pytest.mark.parametrize("seed", range(5))
def test_a_balance_is_tuckers_alternative(count, size, seed):
    rng = random.Random(seed)
    table = [[rng.randint(-2, 2) for _ in range(size - 1)] + [rng.choice([0, 1, 1])] for _ in range(count - 1)]
    rows = dict(enumerate(as_rows([*table, [-x for x in table[0]]])))
    tucker = find_tucker_certificate(ActiveJacobian(at("x", *["x <= 0"] * count), list(rows), vectors=rows))
    assert {0, count - 1} <= set(tucker.tight)
    assert combination((weight, rows[i]) for i, weight in tucker.relation.items()) == {}
    for i, row in rows.items():
        slope, weight = dot(row, tucker.direction), tucker.relation.get(i, fmpq(0))
        assert (slope < 0 and weight == 0) if i in tucker.loose else (slope == 0 and weight > 0)
