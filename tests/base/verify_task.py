"""Stands in for the analysis in the command line's tests. The "problem file" holds a word for each candidate."""

import os
from dataclasses import replace
from pathlib import Path

from kktcheck.base.errors import InputError, Place
from kktcheck.report.enumeration import Progress
from kktcheck.report.events import Changes, Update
from kktcheck.report.model import Finding
from tests.base.tasks import act, hold_the_gil
from tests.report.samples import CASES, FOUND, INTERIOR, OPTIMUM, STATEMENT


def verify(request):
    for index, word in enumerate(Path(request.file).read_text().split()):
        if word == "bad":
            raise InputError("unknown name 'z'", Place(request.file, 2, 15, "minimize: x + z"))
        statement = replace(STATEMENT, claims=("kkt",)) if word == "claims" else STATEMENT
        yield Update(index, {"statement": statement, "typed": OPTIMUM.typed})
        yield Update(index, {"feasible": Finding(True)})
        print("noise", flush=True)
        if word == "hang":
            Path(request.file + ".pid").write_text(f"{os.getpid()}\n")
            hold_the_gil()
        elif word in ("abort", "get_killed", "exhaust_memory", "fill_memory"):
            list(act(word))
        elif word == "echo":
            options = (request.point, request.order, request.tolerance, request.seconds)
            yield Update(index, {"verdict_reason": repr(options)})
        elif word != "maybe":
            report = INTERIOR if word == "no" else OPTIMUM
            yield Update(index, {**vars(report), "file": request.file, "statement": statement})


def enumerate_points(request):
    word = Path(request.file).read_text()
    if word == "bad":
        raise InputError("unknown name 'z'", Place(request.file, 2, 15, "minimize: x + z"))
    yield Changes({"statement": replace(STATEMENT, claims=("kkt",) * (word == "claims"))})
    yield Progress("Active sets", 1, 4)
    yield Changes({"points": FOUND.points, "cases": CASES if request.cases else None})
    if word == "hang":
        hold_the_gil()
    elif word == "echo":
        yield Changes({"complete": Finding(None, repr((request.order, request.cases, request.seconds)))})
    elif word != "maybe":
        yield Changes({"complete": FOUND.complete, "optimum": FOUND.optimum})
