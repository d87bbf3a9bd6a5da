"""Writes the reference part of docs/rules.md from the docstrings. Run `python -m tests.support.rules_page`."""

import inspect
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from kktcheck.arithmetic.series import Series
from kktcheck.proof.certificates.answers import Answer
from kktcheck.proof.certificates.decode import DECODERS
from kktcheck.proof.certificates.replay import RULES, Curve, parameters
from kktcheck.proof.certificates.schema import hints_of, is_record
from kktcheck.proof.oracle import Oracle

PAGE = Path(__file__).parents[2] / "docs/rules.md"
MARK = "<!-- The rest is written from the docstrings by `python -m tests.support.rules_page`. -->\n"
FIRST = ["first_order", "kkt_parts", "second_order", "higher_order", "convexity", "global_bounds"]
"""These modules lead the page, and the others follow by name."""
KINDS = {
    "ActiveJacobian": "gradients",
    "ConePiece": "`feasible-branch`",
    "ConicDirection": "`conic-direction`",
    "ConicRelation": "`conic-multipliers`",
    "Cover": "`cover`",
    "Face": "`face-reformulation`",
    "Fit": "`zero-residual-problem`",
    "LiftedPoint": "lifted point",
    "NonconvexityWitness": "`curvature-sample`",
    "Real": "number",
    "RootPoint": "`krawczyk-point`",
    "StandardForm": "problem",
    "TuckerCertificate": "`tucker-certificate`",
    "Variant": "`perturbed-problem`",
    "arb": "decimal",
    "bool": "true or false",
    "fmpq": "fraction",
    "int": "integer",
    "str": "text",
}
"""The manual calls these classes so. Any other goes by its own name, in words."""


def _words(kind):
    return KINDS.get(kind.__name__) or re.sub(r"(?<=.)([A-Z])", r" \1", kind.__name__).lower()


def _kind(hint, records):
    """Put an annotation in words, and add the records that it leads to."""
    hint = Curve if hint == Sequence[Series] else hint
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Any:
        return "number"
    if origin is Literal:
        return " or ".join(f"`{part}`" for part in parts)
    if origin in (Union, UnionType):
        options = dict.fromkeys("null" if part is NoneType else _kind(part, records) for part in parts)
        return " or ".join(option for option in options if option != "fraction" or "number" not in options)
    if origin in (tuple, list, Sequence):
        return f"[{_kind(parts[0], records)}]"
    if origin in (dict, Mapping):
        found = f"{{{_kind(parts[1], records)}}}"
        return {"{number}": "vector" if parts[0] is int else "polynomial"}.get(found, found)
    if hint is Oracle:
        _kind(Answer, records)
    elif is_record(hint) and hint not in records:
        records[hint] = ""  # A record may lead back to itself.
        records[hint] = _arguments(hints_of(hint), records)
    return _words(hint)


def _arguments(hints, records):
    return ", ".join(f"`{name}`: {_kind(hint, records)}" for name, hint in hints.items())


def _entry(name, function, records):
    arguments = _arguments(parameters(function), records)
    return f"### `{name}`\n\n{inspect.getdoc(function)}\n\nIt takes {arguments or 'nothing'}.\n"


def _parts():
    records, modules = {}, {}
    for name, rule in RULES.items():
        modules.setdefault(rule.__module__.rpartition(".")[2], []).append((name, rule))
    for module in [*FIRST, *sorted(modules.keys() - set(FIRST))]:
        title = sys.modules[modules[module][0][1].__module__].__doc__.splitlines()[0].removesuffix(".")
        yield f"## {title}\n"
        yield from (_entry(name, rule, records) for name, rule in modules[module])
    yield "## Constructions\n"
    yield from (_entry(name, make, records) for name, make in DECODERS.items())
    yield "## Records\n"
    for record in sorted(records, key=_words):
        yield f"### {_words(record).capitalize()}\n\n{inspect.getdoc(record)}\n\nIts keys are {records[record]}.\n"


def page():
    return "\n".join([PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK, *_parts()])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
