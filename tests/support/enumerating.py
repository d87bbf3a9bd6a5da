"""Runs `enumerate` in this process."""

from kktcheck.analyses.enumerate import enumerate_problem
from kktcheck.readers.problem_file import parse_problem
from kktcheck.report.build import build_enumeration
from kktcheck.report.json import to_json


def enumeration(text, cases=False, seconds=60):
    events = enumerate_problem(parse_problem(text, need_candidate=False), "problem.yaml", cases, seconds)
    return to_json(build_enumeration("problem.yaml", events, None))


def coordinates(report):
    """Of a point in scalar variables, as floats."""
    return [number["approx"] for number in report["point"].values()]
