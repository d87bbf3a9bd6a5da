"""A product with no signs is never taken for a new variable, and ordinary names are left alone."""

import pytest


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("2xy + y^2", "x*y"),
        ("x^2 + xy", "x*y"),
        ("xy + yz + zx", "x*y"),
        ("xyz + x", "x*y*z"),
        ("a^2 - ab", "a*b"),
        ("x1x2 + x1^2", "x1*x2"),
        ("x_1x_2", "x_1*x_2"),
        ("2pirh + r^2", "pi*r*h"),
        ("3kt^2 + t", "k*t"),
        ("ax^2 + bx\nparameters: {a: 1, b: 2}", "a*x"),
        ("sinx + cosx", "sin(x)"),
        ("lnq - q", "ln(q)"),
        ("xlogx", "x*log(x)"),
        ("xe^(-x)", "x*e"),
        ("x + ye^x", "y*e"),
        ("2lw + 2wh + 2lh", "l*w"),
        ("10KL", "K*L"),
        ("pir^2 + h", "pi*r"),
        ("s^2 + st", "s*t"),
        ("sin2x + x", "sin(2*x)"),
        ("sinxy + x + y", "sin(x*y)"),
        ("sinhx + x", "sinh(x)"),
        ("absx + x", "abs(x)"),
        ("ylnx", "y*ln(x)"),
        ("2lnx + 3lny", "ln(x)"),
        ("mu + m + u", "m*u"),
    ],
)
def test_a_possible_product_is_refused(refusal, text, reading):
    assert f"two ways. Write `{reading}`" in refusal(f"minimize: {text}").message


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2mu + m", "m mu"),
        ("2rho + r*h", "h r rho"),
        ("3cost + t + 2theta", "cost t theta"),
        ("2area + a + rate", "a area rate"),
        ("vx^2 + vy^2 + x + v0", "v0 vx vy x"),
        ("2ab + 3ac + bc", "ab ac bc"),
        ("2xa + 3xb", "xa xb"),
        ("xmax - x + 2x1 + x12 + xe^2", "x x1 x12 xe xmax"),
        ("absx + pin + rh + KL + 2cost1 + 3tank2", "absx cost1 KL pin rh tank2"),
        ("logx + w1s2", "logx w1s2"),
        ("2xy + y^2\nvariables: [xy, y]", "xy y"),
        ("2xy + y^2\ncandidate: {xy: 1, y: 0}", "xy y"),
    ],
)
def test_ordinary_names(read, text, names):
    assert [variable.name for variable in read(f"minimize: {text}").variables] == names.split()
