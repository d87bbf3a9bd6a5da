"""From the items of a dual to the text of a problem file."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

import sympy
from flint import fmpq
from sympy import Expr

from kktcheck.analyses.dual.formulation import Formulation
from kktcheck.analyses.dual.items import (
    DEFINITE,
    FIXED,
    LINEAR,
    NONNEGATIVE,
    POSITIVE,
    SEMIDEFINITE,
    SQUARE,
    Affine,
    Infimum,
    Item,
    Packed,
    Slot,
    Unknowns,
    cleaned,
    entries_of,
    proportion,
)
from kktcheck.analyses.dual.naming import FEW, Namer, Term, Unnamed, bracketed, joined, split
from kktcheck.arithmetic.linear.symmetric import side_of, table_of
from kktcheck.arithmetic.linear.vectors import scaled
from kktcheck.arithmetic.numbers.real import ONE, is_zero, sign
from kktcheck.base.errors import Undecided
from kktcheck.model.builder import array_variable
from kktcheck.model.calculus.closed_form import required_form
from kktcheck.model.multipliers import names_in, unused_name
from kktcheck.model.printer import relation_text, show
from kktcheck.model.problem import ALLOWED_SIGNS, Assumption, Problem, Variable

MAX_TIDIED = 2000
"""The plainest form is sought for a formula in scalars of up to so many characters."""

_MIRRORED = {"=": "=", ">=": "<=", ">": "<", ">>": "<<", "≻": "≺"}


def _stacks(items: Iterable[Item]) -> list[list[Item]]:
    groups: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        is_entrywise = item.family and all(isinstance(slot, dict) for slot in item.slots.values())
        groups[(item.template, item.family) if is_entrywise else id(item)].append(item)
    return list(groups.values())


def _quoted(text: str) -> str:
    """Quote the text where a YAML parser needs that."""
    is_plain = re.fullmatch(r"[\w(-][^:#]*|[\[\]\d\s,./-]*", text) and not text.startswith("- ")
    return text if is_plain else json.dumps(text, ensure_ascii=False)


class Writer:
    """`added` are the variables that are in no array of `unknowns` yet. Only a file can define new names."""

    def __init__(self, problem: Problem, unknowns: Unknowns, added: Iterable[int] = (), is_file: bool = True) -> None:
        self._problem, self.arrays = problem, list(unknowns.arrays)
        taken = names_in(problem) | {variable.name for variable, _ in self.arrays}
        families: dict[str, list[int]] = defaultdict(list)
        for j in added:
            families[unknowns.families[j]].append(j)
        for family, indices in families.items():
            is_matrix = unknowns.bounds[indices[0]] == "semidefinite"
            name = unused_name("Z" if is_matrix else "t" if family == "t" else "z", taken)
            shape: tuple[int, ...] = (len(indices),) if len(indices) > 1 else ()
            if is_matrix:
                shape = (side_of(len(indices)),) * 2
            self.arrays.append((array_variable(name, shape, is_matrix), indices))
        self.namer = Namer(problem, self.arrays, taken if is_file else None)

    def _terms(self, slot: Slot, may_be_scalar: bool = False) -> list[Term]:
        if isinstance(slot, dict):
            return self.namer.scalar(slot)
        return self.namer.matrix(slot.entries) if isinstance(slot, Packed) else self.namer.vector(slot, may_be_scalar)

    def _text(self, name: str, slot: Slot) -> str:
        terms = self._terms(slot)
        is_turned = name == "e" and all(minus for minus, _ in terms)
        return joined([(minus != is_turned, text) for minus, text in terms])

    def _entries(self, slot: Slot) -> str:
        texts = [joined(self.namer.scalar(entry)) for entry in entries_of(slot)]
        rows = [f"[{', '.join(row)}]" for row in table_of(texts)] if isinstance(slot, Packed) else texts
        return f"[{', '.join(rows)}]"

    def _filled(self, item: Item) -> str:
        texts = {}
        for name in _slot_names(item.template):
            try:
                texts[name] = self._text(name, item.slots[name])
            except Unnamed:
                texts[name] = self._entries(item.slots[name])
        return _fill(item.template, texts)

    def _stacked(self, items: Sequence[Item]) -> dict[str, str]:
        """Return the slots of several items as vectors, but for those that they share.

        A quotient keeps its numbers: most often they are the 2 of a square, whatever else has that value.
        """
        columns = {name: [cast(Affine, i.slots[name]) for i in items] for name in _slot_names(items[0].template)}
        shared = {name for name, column in columns.items() if not any(_differ(entry, column[0]) for entry in column)}
        if len(shared) == len(columns):
            raise Unnamed
        return {
            name: joined(self.namer.scalar(column[0], by_name="/" not in items[0].template))
            if name in shared
            else self._text(name, column)
            for name, column in columns.items()
        }

    def objective(self, found: Infimum, flipped: bool) -> str:
        """Return the text of the infimum or, if `flipped`, of its negative."""
        terms = self.namer.scalar(found.linear)
        for items in _stacks(found.terms):
            texts = None
            with suppress(Unnamed):
                texts = [self._sum(items)] if len(items) > 1 and not self._is_small(items) else None
            terms += [term for text in texts or map(self._filled, items) for term in split(text)]
        text = joined([(minus != flipped, text) for minus, text in terms])
        if not self.namer.is_scalar([found.linear, *(a for t in found.terms for a in t.affines)]):
            return text
        has_inverse = bool(self.arrays) and "inv([[" in text  # It would be spelt out entry by entry.
        whole = None if has_inverse or len(text) > MAX_TIDIED else self.formulation(found, flipped).objective()
        return text if whole is None else plainest(whole)

    def formulation(
        self,
        found: Infimum,
        flipped: bool,
        conditions: Sequence[Item] = (),
        arrays: Iterable[tuple[Variable, list[int]]] | None = None,
    ) -> Formulation:
        """Return the problem whose text `objective` and `conditions` give. By default it has all the arrays."""
        terms = [Item("{a}", {"a": found.linear}), *map(_with_plain_signs, found.terms)]
        return Formulation(
            self._problem, self.arrays if arrays is None else arrays, terms, essential(conditions), flipped
        )

    def _is_small(self, items: Sequence[Item]) -> bool:
        return len(items) <= 10 * FEW and self.namer.is_scalar(affine for item in items for affine in item.affines)

    def _sum(self, items: Sequence[Item]) -> str:
        template, texts = items[0].template, self._stacked(items)
        weights = [cast(Affine, item.slots["w"]) for item in items if template == SQUARE]
        if weights and not any(_differ(weight, weights[0]) for weight in weights):
            template = "-sum({e}^2)/{w}"
            if kernel_form := re.fullmatch(r"(\w+)' @ (\w+|\(\w+\*\w+\))", texts["e"]):
                data, weighted = kernel_form.groups()
                kernel = self.namer.define("K", f"{data} @ {data}'")
                template = f"-{weighted}' @ {kernel} @ {weighted}/{{w}}"
            return _fill(template, texts)
        terms = split(_fill(template, texts))
        return f"-sum({terms[0][1]})" if terms[0][0] and not terms[1:] else f"sum({joined(terms)})"

    def conditions(self, items: Sequence[Item]) -> list[str]:
        texts: list[str] = []
        for stack in _stacks(essential(items)):
            try:
                texts += [self._condition(stack)] if len(stack) > 1 else [self._single(stack[0])]
            except Unnamed:
                texts += map(self._single, stack)
        texts = list(dict.fromkeys(texts))
        for text in list(texts):
            name, _, bound = text.partition(" <= ")
            if bound and f"{name} >= 0" in texts and " <= " not in bound and re.fullmatch(r"\w+", name):
                texts[texts.index(f"{name} >= 0")] = f"0 <= {text}"
                texts.remove(text)
        return texts

    def _condition(self, stack: Sequence[Item]) -> str:
        template = stack[0].template
        if template not in LINEAR:
            return _fill(template, self._stacked(stack))
        rows = [cast(Affine, item.slots["a"]) for item in stack]
        return _relation(self._terms(rows, may_be_scalar=True), template, any(FIXED in row for row in rows))

    def _single(self, item: Item) -> str:
        if item.template not in (*LINEAR, SEMIDEFINITE, DEFINITE):
            return self._filled(item)
        with suppress(Unnamed):
            if any(item.affines):
                return _relation(self._terms(item.slots["a"]), item.template, any(FIXED in a for a in item.affines))
        return self._filled(item)

    def file(
        self,
        objective: str,
        maximize: bool,
        conditions: Sequence[str],
        arrays: Iterable[tuple[Variable, list[int]]],
        title: str = "",
    ) -> str:
        problem, text = self._problem, "\n".join([objective, *conditions])
        strict = [c for c in conditions if re.search(" [<>≻≺] ", c)]
        names = set(re.findall(r"\w+", text))
        defined = self.namer.parameters
        names |= {word for name in names & defined.keys() for word in re.findall(r"[^\W\d]\w*", defined[name])}
        kinds = {a.expression: a.sign for a in problem.assumptions if a.expression.is_Symbol and a.sign != "nonzero"}
        sections = {
            "variables": [f"{variable.name}: {kind_text(variable)}" for variable, _ in arrays],
            "parameters": [f"{symbol.name}: {kinds.get(symbol, 'real')}" for symbol in problem.parameters]
            + [f"{name}: {_quoted(value)}" for name, value in defined.items() if name in names],
            "assume": [
                f"- {_quoted(_assumption(a))}" for a in problem.assumptions if kinds.get(a.expression) != a.sign
            ],
            "maximize" if maximize else "minimize": _quoted(objective),
            "constraints": [f"- {_quoted(c)}" for c in conditions if c not in strict],
            "domain": [f"- {_quoted(c.replace('≻', '>>').replace('≺', '<<'))}" for c in strict],
        }
        lines = [f"name: {json.dumps(title)}"] if title else []
        for key, value in sections.items():
            if isinstance(value, str):
                lines.append(f"{key}: {value}")
            elif value:
                lines += [f"{key}:", *(f"  {line}" for line in value)]
        return "\n".join(lines) + "\n"


def essential(items: Sequence[Item]) -> list[Item]:
    """Return the conditions in their plainest scale, without the weak inequalities that strict ones imply."""
    sizes = Counter((item.template, item.family) for item in items)
    items = [item if item.family and sizes[item.template, item.family] > 1 else _normalised(item) for item in items]
    strict = [item.slots["a"] for item in items if item.template == POSITIVE]
    return [i for i in items if i.template != NONNEGATIVE or all(_is_other(i.slots["a"], s) for s in strict)]


def _with_plain_signs(item: Item) -> Item:
    """The sign of the slot `e` is free, so it is changed if all the coefficients would be written with a minus."""
    slot = item.slots.get("e")
    if not isinstance(slot, dict) or not all(required_form(x).could_extract_minus_sign() for x in slot.values()):
        return item
    return replace(item, slots={**item.slots, "e": scaled(slot, -ONE)})


def plainest(expression: Expr) -> str:
    options = [expression]
    if sympy.count_ops(expression) <= 200 and all(
        p.exp.is_Rational and abs(p.exp) <= 4 for p in expression.atoms(sympy.Pow)
    ):
        options.append(sympy.expand(expression))
        terms = sympy.Add.make_args(expression)
        options.append(sympy.Add(*(sympy.factor(term) if term.is_rational_function() else term for term in terms)))
    return min(map(show, options), key=len)


def _differ(a: Affine, b: Affine) -> bool:
    return a.keys() != b.keys() or not all(is_zero(x - b[j]) for j, x in a.items())


def _is_other(weak: Slot, strict: Slot) -> bool:
    ratio = proportion(weak, strict) if isinstance(weak, dict) and isinstance(strict, dict) and strict else None
    return ratio is None or not isinstance(ratio, fmpq) or ratio < 0


def _relation(terms: Sequence[Term], template: str, has_constant: bool) -> str:
    """Write a relation with no term subtracted, and the variables on the left. The constant is the last term."""
    relation = template.split()[1]
    left, right = ([(False, text) for minus, text in terms if minus is side] for side in (False, True))
    if all(minus for minus, _ in terms[: len(terms) - has_constant]) and len(terms) > has_constant:
        left, right, relation = right, left, _MIRRORED[relation]
    return f"{joined(left)} {relation} {joined(right)}"


def kind_text(variable: Variable) -> str:
    if len(variable.shape) == 2 and (len(set(variable.entries)) < len(variable.entries) or variable.shape == (1, 1)):
        return f"symmetric({variable.shape[0]})"
    return ("real", "vector({})", "matrix({}, {})")[len(variable.shape)].format(*variable.shape)


def _assumption(assumption: Assumption) -> str:
    if assumption.sign == "nonzero":
        return f"({show(assumption.expression)})^2 > 0"
    return relation_text(assumption.expression, ALLOWED_SIGNS[assumption.sign], 10**6)


def _slot_names(template: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\{(\w+)\}", template)))


def _fill(template: str, texts: Mapping[str, str]) -> str:
    """Fill the slots, in brackets unless the slot is a whole argument or a whole side."""

    def text(slot: re.Match[str]) -> str:
        before, after = template[: slot.start()], template[slot.end() :]
        is_whole = re.search(r"(^|\(|, |[<>=] )$", before) and re.match(r"$|\)|,| [<>=≻]", after)
        return texts[slot[1]] if is_whole else bracketed(texts[slot[1]])

    return re.sub(r"\{(\w+)\}", text, template)


def _normalised(item: Item) -> Item:
    """A linear condition on one variable gives it the coefficient 1 or -1."""
    weights = [x for affine in item.affines for j, x in affine.items() if j != FIXED]
    with suppress(Undecided):
        if item.template in LINEAR and len(weights) == 1:
            return item.mapped(lambda affine: cleaned(scaled(affine, sign(weights[0]) / weights[0])))
    return item
