"""Runs `dual` in this process."""

import math

from kktcheck.analyses.dual.task import dual_of
from kktcheck.readers.problem_file import parse_problem
from kktcheck.report.build import build_duality
from kktcheck.report.json import to_json
from tests.support.enumerating import enumeration


def duality(text, keep=(), wolfe=False, seconds=240):
    events = dual_of(parse_problem(text, need_candidate=False), "problem.yaml", keep, wolfe, seconds)
    return to_json(build_duality("problem.yaml", events, None))


def as_float(number):
    return float(number["exact"]) if number["approx"] is None else number["approx"]


def optimal_value(text):
    optimum, side = enumeration(text)["optimum"], -1 if "maximize:" in text else 1
    return side * math.inf if optimum["status"] == "infeasible" else as_float(optimum["value"])
