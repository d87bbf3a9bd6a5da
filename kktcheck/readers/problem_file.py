"""Reads a problem file: its keys, its objective and its settings."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from flint import fmpq
from sympy import Expr, Symbol

from kktcheck.base import limits
from kktcheck.base.errors import Fault, InputError, Place
from kktcheck.base.given import Content, TextWithArrays
from kktcheck.model.claim_names import CLAIMS
from kktcheck.model.problem import DEFAULT_TOLERANCE, Coordinates, Datum, Problem
from kktcheck.readers.answers import AnswerReader
from kktcheck.readers.constraints import ConstraintReader
from kktcheck.readers.csv_data.tables import Folder
from kktcheck.readers.csv_data.version1 import Version1Folder
from kktcheck.readers.declarations import declare_parameters, declare_variables, read_assumptions
from kktcheck.readers.expressions import arrays
from kktcheck.readers.expressions.evaluator import Evaluator
from kktcheck.readers.expressions.grammar import parse_expression, two_readings
from kktcheck.readers.expressions.names import Names
from kktcheck.readers.expressions.numbers import expression
from kktcheck.readers.expressions.sparse import Operand, SparseMatrix
from kktcheck.readers.points import PointReader
from kktcheck.readers.source import Source, decoded, one_line, read_source
from kktcheck.readers.yaml_text import document
from kktcheck.readers.yaml_text.document import Mapping, Node, Scalar, Sequence, keyword, known

_KEYS = (
    *("name", "variables", "parameters", "assume", "minimize", "maximize", "constraints", "domain"),
    *("candidate", "candidates", "directions", "convention", "order", "tolerance", "digits", "claims"),
)
_OTHER_SPELLINGS = {
    **dict.fromkeys(("objective", "minimise", "min"), "minimize"),
    **dict.fromkeys(("maximise", "max"), "maximize"),
    **dict.fromkeys(("subject_to", "such_that", "s_t", "st", "constraint"), "constraints"),
    "variable": "variables",
    "parameter": "parameters",
    "direction": "directions",
}
_RIVALS = {"minimize": "maximize", "maximize": "minimize", "candidate": "candidates", "candidates": "candidate"}


class Reading(NamedTuple):
    """A reading holds a problem, and the reader of claims about it."""

    problem: Problem
    answers: AnswerReader


def read_problem(
    path: str,
    data: Content | None = None,
    *,
    point: str | None = None,
    order: int | None = None,
    tolerance: str | None = None,
    need_candidate: bool = True,
) -> Problem:
    """Read the problem in a file, or in `data`. The options override its keys, and every fault is an InputError."""
    if isinstance(data, TextWithArrays):
        outline, attached = data.outline()
        source, names = decoded(outline.encode(), path), Names(attached=attached)
        problem = _read(source, point, order, tolerance, need_candidate, names=names)
        return replace(problem, texts=((problem.texts[0][0], data.text()), *problem.texts[1:]))
    source = read_source(Path(path), path) if data is None else decoded(data, path)
    return _read(source, point, order, tolerance, need_candidate)


def parse_problem(
    text: str,
    file: str = "problem.yaml",
    *,
    point: str | None = None,
    order: int | None = None,
    tolerance: str | None = None,
    need_candidate: bool = True,
) -> Problem:
    """Read a problem from text. `file` names it in messages, and its folder holds any CSV files."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"`{file}` is larger than the limit of {limits.FILE_BYTES:,} bytes.", Place(file))
    return _read(Source(text, file), point, order, tolerance, need_candidate)


def stored_problem(
    text: str,
    file: str,
    tables: dict[str, str],
    point: str | None,
    order: int | None,
    tolerance: str | None,
    version: int,
) -> Problem:
    """Read a problem from the texts of its files, as it was read when certificates had this `version`."""
    folder, names = (Version1Folder(tables), Names(is_version1=True)) if version == 1 else (Folder(tables), None)
    return _read(Source(text, file), point, order, tolerance, True, folder, names)


def _read(
    source: Source,
    point: str | None,
    order: int | None,
    tolerance: str | None,
    need_candidate: bool,
    folder: Folder | None = None,
    names: Names | None = None,
) -> Problem:
    root = document.read_document(source)
    sections = read_sections(root)
    for key, text in {"candidate": point, "order": order, "tolerance": tolerance}.items():
        if text is not None:
            sections[key] = document.option(str(text), "--point" if key == "candidate" else f"--{key}")
    problem = build_problem(sections, root, folder, names).problem
    if need_candidate and not problem.candidates and not problem.claims:
        example = ", ".join(f"{variable.name}: ..." for variable in problem.variables[:4])
        message = f"There is no candidate to verify. Add `candidate: {{{example}}}`, or give `--point`."
        raise InputError(message, source.place(0))
    return problem


def build_problem(
    sections: dict[str, Node], root: Node, folder: Folder | None = None, names: Names | None = None
) -> Reading:
    """`root` is where the problem is stated. By default CSV files are looked for beside that file."""
    if "minimize" not in sections and "maximize" not in sections:
        raise root.error("There is no objective. Write `minimize:` or `maximize:`, and then an expression.")
    try:
        names, folder = names or Names(), folder or Folder(Path(root.source.name).parent)
        problem = _problem(sections, names, folder)
        answers = AnswerReader(problem, names)
        claims = read_claim_names(sections["claims"], "kkt: true") if "claims" in sections else {}
        for name, (key, value) in claims.items():
            if document.is_empty(value):
                raise key.error(f"The claim `{name}` has no value. Give it one, or remove it.")
        read = tuple((name, answers.read(name, value)) for name, (_, value) in claims.items())
    except RecursionError:
        message = "Definitions are nested too deeply. Define each parameter before its use, and flatten expressions."
        raise root.error(message) from None
    texts = (Path(root.source.name).name, root.source.raw), *folder.texts.items()
    return Reading(replace(problem, claims=read, texts=texts), answers)


def read_sections(root: Node, more_keys: tuple[str, ...] = ()) -> dict[str, Node]:
    """Return the value of each key that has one."""
    if not isinstance(root, Mapping):
        found = "The file is empty" if document.is_empty(root) else f"{root} is not a map of keys to values"
        raise root.error(f"{found}. A problem begins like `minimize: x^2 + y^2`, with a colon.")
    keys: dict[str, Scalar] = {}
    sections = {}
    for key, value in root.pairs:
        word = known(key, _OTHER_SPELLINGS.get(keyword(key), keyword(key)), _KEYS + more_keys, "key")
        if earlier := keys.get(word) or keys.get(_RIVALS.get(word, word)):
            raise key.error(f"{key} clashes with {earlier} on line {earlier.line}. Keep one of them.")
        keys[word] = key
        if not document.is_empty(value):
            sections[word] = value
    return sections


def _problem(sections: dict[str, Node], names: Names, folder: Folder) -> Problem:
    if "parameters" in sections:
        declare_parameters(sections["parameters"], names, folder)
    if "variables" in sections:
        declare_variables(sections["variables"], names)
    if "assume" in sections:
        read_assumptions(sections["assume"], names)
    builder = names.builder
    for name in names.parameters:
        if Symbol(name) not in builder.parameters:
            builder.add_datum(_datum(name, names.parameter(name)))

    names.implicit, names.constants_only = not names.variables, False
    evaluator = Evaluator(names)
    goal = sections.get("minimize") or sections["maximize"]
    builder.set_objective(_objective(goal, evaluator), "maximize" in sections, one_line(parse_expression(goal)))
    for section in ("constraints", "domain"):
        if section in sections:
            ConstraintReader(evaluator, builder).read(sections[section], section)
    names.settle(sections[key] for key in ("candidate", "candidates", "claims") if key in sections)
    try:
        problem = names.build(goal.error("").place)
    except Fault as fault:
        raise goal.error(f"{goal} {fault}") from None
    return replace(
        problem,
        candidates=_candidates(sections, names),
        directions=PointReader(names, "direction").several(sections["directions"]) if "directions" in sections else (),
        name=document.scalar(sections["name"], "a title").words if "name" in sections else None,
        convention=_convention(sections["convention"]) if "convention" in sections else "plus",
        order=_count(sections["order"], names, "The order", limits.ORDER) if "order" in sections else None,
        tolerance=_tolerance(sections["tolerance"], names) if "tolerance" in sections else DEFAULT_TOLERANCE,
        digits=(
            _count(sections["digits"], names, "The number of digits", limits.CLAIM_DIGITS)
            if "digits" in sections
            else None
        ),
    )


def _datum(name: str, value: Operand) -> Datum:
    return Datum(name, value.shape, value.nonzeros if isinstance(value, SparseMatrix) else value.entries)


def _objective(node: Node, evaluator: Evaluator) -> Expr:
    if isinstance(node, Sequence) and node.typed.startswith("-") and len(node.items) == 1:
        raise two_readings(node, node.items[0].brief, f"-{node.items[0].brief}")
    value = evaluator.value(parse_expression(node))
    if len(value.entries) > 1:
        raise node.error(
            f"The objective {node} is {arrays.describe(value.shape)}. Make it a scalar with `sum` or `dot`."
        )
    return expression(value.entries[0])


def _candidates(sections: dict[str, Node], names: Names) -> tuple[Coordinates, ...]:
    reader = PointReader(names, "candidate")
    if "candidate" in sections:
        return (reader.one(sections["candidate"]),)
    return reader.several(sections["candidates"]) if "candidates" in sections else ()


def _convention(node: Node) -> Literal["plus", "minus"]:
    text = document.scalar(node, "`plus` or `minus`")
    return "plus" if known(text, keyword(text), ("plus", "minus"), "convention") == "plus" else "minus"


def rational(node: Node, names: Names) -> Fraction | None:
    value = Evaluator(names).value(parse_expression(node))
    number = value.entries[0]
    return Fraction(int(number.p), int(number.q)) if not value.shape and isinstance(number, fmpq) else None


def _count(node: Node, names: Names, subject: str, most: int) -> int:
    count = rational(node, names)
    if count is None or count.denominator != 1 or not 1 <= count <= most:
        raise node.error(f"{subject} {node} must be a whole number from 1 to {most}.")
    return int(count)


def _tolerance(node: Node, names: Names) -> Fraction:
    tolerance = rational(node, names)
    if tolerance is None or tolerance < 0:
        raise node.error(f"The tolerance {node} must be 0 or a positive rational number, such as `1e-6`.")
    return tolerance


def read_claim_names(node: Node, example: str) -> dict[str, tuple[Scalar, Node]]:
    claims: dict[str, tuple[Scalar, Node]] = {}
    for key, value in document.pairs(node, example):
        if known(key, keyword(key), CLAIMS, "claim") in claims:
            raise key.error(f"The claim {key} is given twice. Keep one.")
        claims[keyword(key)] = key, value
    return claims
