"""JSON Schemas: of the files that users write, and of the reports, from the keys that the result model declares."""

import json
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

from kktcheck.api import results
from kktcheck.api.records import annotations
from kktcheck.base import limits
from kktcheck.model.claim_names import CLAIMS, FACTS

Schema = dict[str, Any]

_PLAIN = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}
_SCALAR: Schema = {"type": ["string", "number"]}
_ANY_FORM: Schema = {"type": ["string", "number", "array", "object", "null"]}
_RELATIONS: Schema = {
    "type": ["string", "array", "object", "null"],
    "items": {"type": ["string", "object"], "additionalProperties": {"type": "string"}},
    "additionalProperties": {"type": "string"},
}
_VERDICTS = ["YES", "NO", "MAYBE"]
_WORDS: dict[str, list[Any]] = {
    **{name: ["yes", "no"] for name in FACTS},
    **{"verdict": _VERDICTS, "ray_test": _VERDICTS},
    "kind": ["minimum", "maximum", "saddle", "flat", "not_critical", "neither"],
    "status": ["attained", "not_attained", "unbounded", "infeasible"],
}


def _described(description: str, schema: Schema, *examples: object) -> Schema:
    described = {"description": description, **schema} if description else schema
    return described | {"examples": list(examples)} if examples else described


def _closed(properties: Schema, **more: Any) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def _claims() -> Schema:
    """Words have many spellings, so they are suggested and not enforced."""
    word = {"type": ["string", "boolean", "integer", "null"]}
    return _closed({name: word | {"examples": _WORDS[name]} if name in _WORDS else _ANY_FORM for name in CLAIMS})


def _problem_keys() -> Schema:
    objective = {"type": ["string", "number"]}
    shape = {"type": "string", "examples": ["real", "vector(3)", "matrix(2, 3)", "symmetric(3)"]}
    table_keys = {
        "csv": {"type": "string"},
        "column": _SCALAR,
        "columns": {"type": "array", "items": _SCALAR, "minItems": 1},
        "header": _described(
            "Whether there are headings, or their line.", {"type": ["boolean", "integer", "string"], "minimum": 1}
        ),
        "delimiter": {"enum": ["comma", "semicolon", "tab", "bar", "space", ",", ";", "\t", "|", " "]},
    }
    table = _closed(table_keys, required=["csv"])
    parameter = {"anyOf": [_SCALAR | {"examples": ["real", "positive", "nonnegative"]}, {"type": "array"}, table]}
    return {
        "name": _described("A title.", _SCALAR),
        "variables": _described(
            "A list of scalars, or a map from name to shape. Without it, every free name is a scalar variable.",
            {"type": ["array", "object", "string"], "additionalProperties": shape},
        ),
        "parameters": _described(
            "Numbers, arrays, CSV data, or symbols.", {"type": "object", "additionalProperties": parameter}
        ),
        "assume": _described("Relations among the symbolic parameters.", _RELATIONS),
        "minimize": _described("The objective.", objective, "x^2 + y^2"),
        "maximize": _described("The objective.", objective, "x*y"),
        "objective": _described("The same as minimize.", objective),
        "constraints": _described("Relations with <=, >=, =, << or >>. Each may have a name.", _RELATIONS),
        "subject_to": _described("The same as constraints.", _RELATIONS),
        "domain": _described("Strict inequalities, which get no multiplier.", _RELATIONS),
        "candidate": _described("One point: a map, or a list in the order of the variables.", _ANY_FORM),
        "candidates": _described("Several points.", {"type": "array"}),
        "directions": _described("Directions to test at the candidate, written like points.", _ANY_FORM),
        "convention": _described("The sign of the multipliers in the Lagrangian.", {"enum": ["plus", "minus"]}),
        "order": _described("Base the verdict on derivatives up to this order.", {"type": "integer", "minimum": 1}),
        "tolerance": _described("How far, relatively, a decimal may be from its value.", _SCALAR | {"minimum": 0}),
        "digits": _described(
            "The significant digits that a decimal in a claim must have.",
            {"type": "integer", "minimum": 1, "maximum": limits.CLAIM_DIGITS},
        ),
        "claims": _described("What the author says is true. Each is checked by proof.", _claims()),
    }


def _problem() -> Schema:
    return _closed(_problem_keys(), oneOf=[{"required": [key]} for key in ("minimize", "maximize", "objective")])


def _assignment() -> Schema:
    keys = {key: schema for key, schema in _problem_keys().items() if key not in ("claims", "candidates")}
    own = {
        "problem": _described("A problem file's path, or its keys.", {"anyOf": [{"type": "string"}, _closed(keys)]}),
        "points": _described("The points for each claim.", _closed(dict.fromkeys(CLAIMS, _SCALAR | {"minimum": 0}))),
        "follow_through": _described(
            "Judge claims at the student's solution even when that is wrong.", {"type": ["boolean", "string"]}
        ),
    }
    problems = {"type": "object", "additionalProperties": _closed(own | keys, required=["points"]), "minProperties": 1}
    return _closed({"title": _SCALAR, "problems": problems}, required=["problems"])


def _submission() -> Schema:
    answers = {"type": "object", "additionalProperties": _claims() | {"type": ["object", "null"]}}
    return {"type": "object", "properties": {"answers": answers}, "required": ["answers"]}


def _report() -> Schema:
    """Objects stay open, since later releases may add keys."""
    definitions: Schema = {}

    def of(hint: Any) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin is list:
            return {"type": "array", "items": of(arguments[0])}
        if origin is dict:
            return {"type": "object", "additionalProperties": of(arguments[1])}
        if origin is not None or hint in _PLAIN:
            arms = arguments or (hint,)
            return {"type": [_PLAIN[a] for a in arms]} if set(arms) <= _PLAIN.keys() else {"anyOf": list(map(of, arms))}
        if hint.__name__ not in definitions:
            definitions[hint.__name__] = {}
            hints = annotations(hint)
            keys = {one.name: _described(one.metadata["meaning"], of(hints[one.name])) for one in fields(hint)}
            definitions[hint.__name__] = {"type": "object", "properties": keys, "required": list(keys)}
        return {"$ref": f"#/definitions/{hint.__name__}"}

    several = list[results.Verification | results.Refusal]
    whole = of(
        results.Verification
        | results.Enumeration
        | results.Duality
        | results.Recheck
        | results.Grades
        | results.Refusal
        | several
    )
    return whole | {"definitions": definitions}


def schema_text(kind: str) -> str:
    schema = {"problem": _problem, "assignment": _assignment, "submission": _submission, "report": _report}[kind]()
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"kktcheck {kind}"}
    return json.dumps(head | schema, indent=2) + "\n"
