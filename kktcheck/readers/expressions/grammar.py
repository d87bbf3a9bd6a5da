"""The grammar of expressions and constraints, and the trees that it yields."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from lark import Lark, UnexpectedToken
from lark.lexer import Lexer

from kktcheck.base import limits
from kktcheck.readers.expressions.lexer import Token, tokens
from kktcheck.readers.expressions.numbers import LITERAL, row_at
from kktcheck.readers.source import Span
from kktcheck.readers.yaml_text import document

# The lexer pairs the brackets and tells their uses apart. That keeps the table small, and it is built on every run.
_GRAMMAR = """
statement: _terms _loops
_terms: sum | _terms COMMA sum | _terms RELATION sum
_items: sum | _items COMMA sum
_loops: | _loops loop
loop: _FOR NAME _IN sum _DOTS sum
?sum: _sum
_sum: product | _sum ADD product
?product: _product
_product: unary | _product MUL unary
?unary: atom | ADD unary -> sign | ROOT unary -> root | atom POWER unary -> power
atom: NUMBER -> leaf | NAME -> leaf | ROW -> leaf | atom PRIME -> transpose
    | NAME CALL _items _loops RIGHT -> call | atom INDEX _items RIGHT -> index
    | LEFT _items RIGHT -> group | LEFT_BAR sum RIGHT -> bars
    | LEFT_SQUARE _items _loops RIGHT -> array | LEFT_SQUARE _items COMMA RIGHT -> array
%declare NUMBER NAME ROW ADD MUL POWER ROOT PRIME RELATION COMMA _FOR _IN _DOTS
%declare LEFT LEFT_SQUARE LEFT_BAR CALL INDEX RIGHT
"""


class Tree(Span):
    """An operation on `parts`. `value` is its name or literal, and `operators` stand between the parts."""

    __slots__ = ("depth", "kind", "loops", "operators", "parts", "value")

    def __init__(self, kind: str, span: Span, members: Sequence[Span] = (), value: str = "") -> None:
        super().__init__(span.source, span.start, span.end)
        self.kind, self.value = kind, value
        trees = [member for member in members if isinstance(member, Tree)]
        self.parts: list[Tree] = [tree for tree in trees if tree.kind != "loop"]
        self.loops: list[Tree] = [tree for tree in trees if tree.kind == "loop"]
        self.operators: list[Token] = [member for member in members if isinstance(member, Token)]
        self.depth: int = max((tree.depth + 1 for tree in trees), default=0)
        if self.depth > limits.NESTING:
            raise self.error(f"{self} nests operations past the limit of {limits.NESTING} levels. Flatten it.")


def _tree(kind: str, members: Sequence[Span], value: str = "") -> Tree:
    return Tree(kind, members[0].through(members[-1]), members, value)


class _Builder:
    """One method for each rule of the grammar."""

    def statement(self, members: list[Any]) -> Tree:
        return _tree("statement", members)

    def loop(self, members: list[Any]) -> Tree:
        return _tree("loop", members, members[0].value)

    def sum(self, members: list[Any]) -> Tree:
        return _tree("sum", members)

    def product(self, members: list[Any]) -> Tree:
        for index in range(1, len(members), 2):
            if not members[index].value:
                _check_juxtaposition(members[max(index - 3, 0) : index + 2])
        return _tree("product", members)

    def sign(self, members: list[Any]) -> Tree:
        return _tree("sign", members, members[0].value)

    def root(self, members: list[Any]) -> Tree:
        tree = _tree("call", members, "sqrt")
        if members[1].kind == "power":
            base, exponent = (part.brief for part in members[1].parts)
            raise two_readings(tree, f"sqrt({base}^{exponent})", f"sqrt({base})^{exponent}")
        return tree

    def power(self, members: list[Any]) -> Tree:
        return _tree("power", members, members[1].value)

    def leaf(self, members: list[Any]) -> Tree:
        return Tree(members[0].type.lower(), members[0], value=members[0].value)

    def transpose(self, members: list[Any]) -> Tree:
        return _tree("transpose", members)

    def call(self, members: list[Any]) -> Tree:
        return _tree("call", members, members[0].value.removeprefix("math."))

    def index(self, members: list[Any]) -> Tree:
        return _tree("index", members)

    def group(self, members: list[Any]) -> Tree:
        if len(members) > 3:
            return _tree("tuple", members)
        inner: Tree = members[1]
        inner.start, inner.end = members[0].start, members[2].end
        return inner

    def bars(self, members: list[Any]) -> Tree:
        if members[1].kind == "bars":
            return _tree("call", [members[0], *members[1].parts, members[2]], "norm")
        return _tree("bars", members)

    def array(self, members: list[Any]) -> Tree:
        return _tree("array", members)


def two_readings(span: Span, first: str, second: str) -> Exception:
    return span.error(f"{span} can be read two ways. Write `{first}` or `{second}`.")


def _check_juxtaposition(members: list[Any]) -> None:
    """Only a number may stand before a factor with no sign, and only where that has one reading."""
    left, _, right = members[-3:]
    both = left.through(right)
    bare = left
    while bare.kind == "sign":
        bare = bare.parts[0]
    if right.kind == "number" or (right.kind == "power" and right.typed[0].isdigit()):
        raise right.error(f"An operator is missing in {both}. Put `*`, `+` or a comma before {right}.")
    if "and" in (bare.typed, right.typed):
        raise right.error(f"`and` cannot stand in {both}. Write each constraint on its own.")
    if bare.kind == "number":
        if len(members) > 3 and members[1].value in ("/", "./"):
            top, bottom = members[0].brief, f"{left.brief}*{right.brief}"
            raise two_readings(members[0].through(right), f"({top}/{left.brief})*{right.brief}", f"{top}/({bottom})")
        return
    if bare.kind == "power" or bare.typed.startswith("√"):
        inner = bare.parts[-1]
        head = left.source.text[left.start : inner.start]
        if head.endswith(("^", "*", "√")):
            raise two_readings(both, f"{left.brief}*{right.brief}", f"{head}({inner.brief}*{right.brief})")
    operator = " @ " if bare.kind == "transpose" else "*"
    if bare.kind == "name" and bare.value in ("sin", "cos", "tan", "exp", "log", "ln", "sqrt"):
        raise right.error(f"An operator is missing in {both}. Write `{left.brief}({right.brief})`, with brackets.")
    call = f", or `{left.brief}({right.brief})` for a function" if bare.kind == "name" else ""
    raise right.error(f"An operator is missing in {both}. Write `{left.brief}{operator}{right.brief}`{call}.")


class _Tokens(Lexer):
    """Hands our own tokens to Lark."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, text: Any) -> Iterator[Any]:  # type: ignore[override]
        return tokens(text)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="statement", parser="lalr", lexer=_Tokens, transformer=_Builder())


def parse_statement(text: document.Scalar) -> Tree:
    """Expressions with commas or relations between them, and any loops after them."""
    parser = _parser().parse_interactive()
    last = None
    try:
        for last in tokens(text):
            parser.feed_token(last)  # type: ignore[arg-type]
    except UnexpectedToken:
        assert last
        raise last.error(f"{last} cannot stand here in {text}. {_advice(text, last)}") from None
    if last is None:
        raise text.error("A value is missing here. Write a number or an expression.")
    try:
        statement: Tree = parser.feed_eof()  # type: ignore[no-untyped-call]
    except UnexpectedToken:
        raise last.error(f"{text} ends too early. {_advice(text, last, ending=True)}") from None
    return statement


def _advice(text: document.Scalar, token: Token, *, ending: bool = False) -> str:
    if token.type not in ("ADD", "MUL", "POWER") and re.search(r"\b(for|in)\b|∈|\.\.", text.text):
        return "Write a loop as `for i in 1..n`, and an interval as `0 <= x <= 1`."
    if token.type == "RELATION" and not ending:
        return "A relation stands between two whole expressions, outside any brackets."
    if ending:
        return f"Add what follows {token}, or remove it."
    return "Remove it, or add the number or name that is missing before it."


def parse_expression(node: document.Node) -> Tree:
    """One expression. A YAML list is an array."""
    if isinstance(node, document.Sequence):
        return Tree("array", node, [parse_expression(item) for item in node.items])
    if isinstance(node, document.Scalar) and LITERAL.fullmatch(node.text):  # Data, one number on each line.
        return Tree("number", node, value=node.text)
    if isinstance(node, document.Scalar) and (row := row_at(node.text, 0)) and row.end() == len(node.text):
        return Tree("row", node, value=node.text[1:-1])
    statement = parse_statement(document.scalar(node, "a number, an expression or a list"))
    if statement.operators:
        operator = statement.operators[0]
        advice = "Write decimals with a point, not a comma, and lists in `[ ]`." if operator.value == "," else ""
        raise operator.error(
            f"Expected one expression, but {statement} holds {operator}. {advice or 'Remove one side.'}"
        )
    if statement.loops:
        raise statement.loops[0].error(f"The loop in {statement} needs brackets: write `sum(... for i in 1..n)`.")
    return statement.parts[0]
