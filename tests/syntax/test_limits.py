import pytest

from kktcheck.base import limits

ALIASES = "a0: &a0 [1, 1]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(12))
SQUARES = "parameters:\n  a0: 10\n" + "".join(f"  a{i + 1}: a{i}*a{i}\n" for i in range(40))


@pytest.mark.parametrize(
    "text",
    [
        "min: " + "(" * 5000 + "x" + ")" * 5000,
        "min: " + "[" * 50_000,
        "min: " + "-" * 5000 + "x",
        "min: x" + "^x" * 5000,
        "min:\n" + "- " * 50_000 + "x",
        ALIASES,
        SQUARES + "min: x",
        "min: x + 9^9^9^9",
        "min: x + pi^pi^pi^pi",
        "min: x + exp(exp(exp(100)))",
        "min: exp(x + 10^9*log(2))",
        "min: x + 1e999999999",
        "min: x + " + "9" * 5000,
        "min: (x^1000)^1000",
        "min: x*prod(10^1000 for i in 1..10^5)",
        "min: sum(x for i in 1..10^30)",
        "min: sum(sum(x for i in 1..10^4) for j in 1..10^4)",
        "min: x*sum(eye(10^6))",
        "variables: {X: matrix(10^6, 10^6)}\nmin: sum(X)",
        "variables: {X: matrix(7, 7)}\nmin: det(X)",
        f"min: x\ncandidates: {list(range(limits.POINTS + 1))}",
    ],
    ids=lambda text: text[:40],
)
def test_refused_at_once(refusal, text):
    assert "limit" in refusal(text).message


def test_file_size(refusal, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    assert "limit" in refusal("minimize: x").message


def test_long_and_deep_input_within_the_limits(read):
    assert len(read("min: " + " + ".join(f"x{i}" for i in range(3000))).objective.args) == 3000
    nested = read("min: " + "sin(" * (limits.NESTING - 1) + "x" + ")" * (limits.NESTING - 1)).objective
    assert nested.func.__name__ == "sin"
