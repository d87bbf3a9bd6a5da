"""Runs `verify` in this process, and compares its JSON with what is expected."""

from contextlib import closing

import pytest

from kktcheck.analyses.verify.task import verify_problem
from kktcheck.readers.problem_file import parse_problem
from kktcheck.report.build import build_reports
from kktcheck.report.json import to_json

SECONDS = 60


def reports(text, file="problem.yaml", seconds=SECONDS, **options):
    return build_reports(file, verify_problem(parse_problem(text, file, **options), seconds), None)


def verify(text, file="problem.yaml", **options):
    (report,) = reports(text, file, **options)
    return to_json(report)


def verdict_only(text, seconds):
    """The report as it stands once the verdict is settled, which saves the time of the other facts."""
    seen = []
    with closing(verify_problem(parse_problem(text), seconds)) as updates:
        for update in updates:
            seen.append(update)
            (report,) = build_reports("problem.yaml", seen, None)
            if report.verdict != "MAYBE" or report.maybe_reason == "not_strict":
                break
    return report


def lookup(document, key):
    """Follow a dotted key. Constraint names may hold dots themselves."""
    while key and document is not None:
        if key in document:
            return document[key]
        head, _, key = key.partition(".")
        document = document[int(head) if isinstance(document, list) else head]
    return document


def mismatches(document, expected, may_be_null=(), rtol=1e-7):
    found = {key: lookup(document, key) for key in expected}
    return {
        key: {"expected": expected[key], "got": got}
        for key, got in found.items()
        if not _matches(expected[key], got, rtol) and not (got is None and key in may_be_null)
    }


def _matches(want, got, rtol):
    """A number is compared with `approx`, text with `exact`, and a map on the keys that it has."""
    if want is None or got is None or isinstance(want, bool):
        return want is got
    is_number = isinstance(got, dict) and "approx" in got
    if isinstance(want, str):
        return want == (got["exact"] if is_number else got)
    if isinstance(want, list):
        return len(want) == len(got) and all(_matches(w, g, rtol) for w, g in zip(want, got, strict=True))
    if isinstance(want, dict):
        return all(_matches(w, got[key], rtol) for key, w in want.items())
    return (got["approx"] if is_number else got) == pytest.approx(want, rel=rtol, abs=0 if want else 1e-12)
