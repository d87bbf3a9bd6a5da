import tracemalloc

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


@pytest.mark.parametrize(
    "text",
    [
        "min: x + sum(10^3999*ones(20, 20))",
        "min: x + sum((10^1900*ones(6)) @ (10^1900*ones(6))')",
        "min: x + sum([10^3999 + i for i in 1..400])",
        "min: x + sum(inv(10^100*eye(30) + diag([i for i in 1..30]) + 1))",
        "min: x + sum([" + ", ".join(f"{i}e3900" for i in range(400)) + "])",
        "variables: {v: vector(400)}\nmin: sum(10^3999*v)",
        "variables: {v: vector(400)}\nmin: sum(v)\nconstraints: v <= 10^3999",
        "min: x\nparameters:\n" + "".join(f"  a{i}: 10^3999*ones(10)\n" for i in range(40)),
    ],
    ids=lambda text: text[:40],
)
def test_entries_times_digits(refusal, monkeypatch, text):
    monkeypatch.setattr(limits, "TOTAL_DIGITS", 100_000)
    assert "digits in all" in refusal(text).message


def test_data_of_ordinary_length_is_not_counted(read, monkeypatch):
    monkeypatch.setattr(limits, "TOTAL_DIGITS", 1)
    assert read("min: x + sum(0.12345678901234567*ones(100, 100))")


def test_a_row_of_numbers_counts_by_its_brackets(read, refusal, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 100)
    assert len(read(f"min: x\nparameters: {{a: {[0.5] * 200}}}").data[0].entries) == 200
    assert "limit of 100 names" in refusal("min: x\nparameters:\n  a:\n" + "  - 0.5\n" * 200).message
    assert "limit of 100 names" in refusal("min: x", point="1 + " * 200 + "1").message
    assert "limit of 50 items" in refusal(f"min: x\ncandidates: {[0.5] * 200}").message


def test_the_items_of_a_loop_count_together(refusal, monkeypatch):
    monkeypatch.setattr(limits, "LOOP_ENTRIES", 1000)
    assert "1,000 entries" in refusal("min: x + sum(sum(i*ones(100) for i in 1..20))").message


def test_a_long_row_takes_little_memory_to_refuse(refusal, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 1000)
    text = "min: x\nparameters:\n  a: [" + "1," * 200_000 + "1]"
    refusal("min: x +")  # Builds the parser.
    tracemalloc.start()
    message, peak = refusal(text).message, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "1,000 entries" in message
    assert peak < 20 * len(text)


def test_file_size(refusal, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    assert "limit" in refusal("minimize: x").message


def test_long_and_deep_input_within_the_limits(read):
    assert len(read("min: " + " + ".join(f"x{i}" for i in range(3000))).objective.args) == 3000
    nested = read("min: " + "sin(" * (limits.NESTING - 1) + "x" + ")" * (limits.NESTING - 1)).objective
    assert nested.func.__name__ == "sin"
