import itertools

import pytest
from flint import arb, ctx

from kktcheck.arithmetic.krawczyk import Root, krawczyk_operator
from kktcheck.base.errors import Undecided

pytestmark = pytest.mark.usefixtures("exact")


def circle_and_diagonal(z):
    x, y = z
    return [x * x + y * y - 1, x - y], lambda: [{0: 2 * x, 1: 2 * y}, {0: arb(1), 1: arb(-1)}]


def test_a_root_is_enclosed_to_any_precision():
    box = Root(circle_and_diagonal, [arb(0.5).sqrt()] * 2).enclosure(1000)
    with ctx.workprec(4000):
        assert all(ball.contains(arb(0.5).sqrt()) and ball.rad() < arb(2) ** -900 for ball in box)


def test_the_image_keeps_a_root_and_leaves_a_box_without_one():
    assert all(
        ball.contains(arb(0.5).sqrt()) for ball in krawczyk_operator(circle_and_diagonal, [arb(0.75, 0.1)] * 2)[0]
    )
    assert not krawczyk_operator(circle_and_diagonal, [arb(0.9, 0.05)] * 2)[0][0].overlaps(arb(0.9, 0.05))


@pytest.mark.parametrize("lift", [0, 1e-80, 1])
@pytest.mark.parametrize("guess", [0, 1e-40, 0.5])
def test_no_root_is_proved_where_it_is_double_or_missing(lift, guess):
    with pytest.raises(Undecided):
        Root(lambda z: ([z[0] * z[0] + lift], lambda: [{0: 2 * z[0]}]), [arb(guess)])


@pytest.mark.parametrize("lift", [-2, 0, 1e-80])
def test_a_long_chain_has_a_proved_root_only_where_it_is_regular(lift):
    def chain(z):
        rows = [{0: 2 * z[0]}, *({i - 1: arb(-1), i: arb(1)} for i in range(1, len(z)))]
        return [z[0] * z[0] + lift, *(b - a for a, b in itertools.pairwise(z))], lambda: rows

    if lift < 0:
        assert Root(chain, [arb(2).sqrt()] * 300).enclosure(192)[-1].overlaps(arb(2).sqrt())
    else:
        with pytest.raises(Undecided):
            Root(chain, [arb(1e-40)] * 300)
