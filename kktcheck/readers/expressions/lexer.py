"""Splits an expression into tokens, and gives each symbol its one spelling."""

import re
import unicodedata
from collections.abc import Iterator

from kktcheck.base import limits
from kktcheck.readers.expressions.numbers import FLOAT, row_at
from kktcheck.readers.source import Span
from kktcheck.readers.yaml_text.document import Scalar

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FRACTIONS = "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_NAME = rf"[^\W\d_{_SUPERSCRIPTS}{_FRACTIONS}ᵀπ₀-₉][^\W{_SUPERSCRIPTS}{_FRACTIONS}ᵀπ]*|π[0-9_₀-₉]\w*"
NAME = re.compile(f"{_NAME}|π")
# The point of `1..n` and of `2.*x` is not the number's.
_NUMBER = r"(?:[0-9]+(?:\.(?![.*/^])[0-9]*)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?"

_SPELLINGS = {
    "ADD": {"+": "+", "-": "- − – — ‐ ‑"},
    "MUL": {"*": "* · × ⋅ ∗ ∙", "/": "/ ÷ ∕ ⁄", "@": "@", ".*": ".*", "./": "./"},
    "POWER": {"^": "^ ** ˆ", ".^": ".^"},
    "RELATION": {
        "<=": "<= ≤ ⩽ ≦ =<",
        ">=": ">= ≥ ⩾ ≧ =>",
        "=": "= ==",
        "<": "<",
        ">": ">",
        "<<": "<< ⪯ ≼ ≺",
        ">>": ">> ⪰ ≽ ≻",
        "!=": "!= ≠ <>",
        ":": ":",
    },
    "PRIME": {"'": "' ᵀ .T"},
    "ROOT": {"sqrt": "√"},
    "NAME": {"pi": "π", "math.inf": "∞"},
    "_IN": {"in": "∈"},
    "_DOTS": {"..": ".. ... …"},
    "COMMA": {",": ","},
    "OPEN": {"(": "(", "[": "["},
    "CLOSE": {")": ")", "]": "]"},
    "BAR": {"|": "| ∣", "||": "‖ ∥"},
}
_SYMBOLS = {
    typed: (kind, value)
    for kind, values in _SPELLINGS.items()
    for value, spellings in values.items()
    for typed in spellings.split()
}
_TOKEN = re.compile(
    r"(?P<space>\s+|(?<!\S)#.*)"
    r"|(?P<_FOR>(?:,\s*)?for\b(?:\s+(?:all|each)\b)?|,(?=\s*\w+(?:\s+in\b|\s*∈)))|(?P<_IN>in\b)"
    rf"|(?P<NUMBER>{_NUMBER}|{FLOAT})"
    rf"|(?P<NAME>(?P<module>(?:np|numpy|math)\.(?:linalg\.)?)?(?P<bare>{_NAME}))"
    rf"|(?P<superscript>[⁻⁺]?[{_SUPERSCRIPTS}]+)|(?P<fraction>[{_FRACTIONS}])"
    rf"|(?P<symbol>{'|'.join(map(re.escape, sorted(_SYMBOLS, key=len, reverse=True)))})|(?P<other>.)"
)
_BRACKETS = {"(": "LEFT", "[": "LEFT_SQUARE", "|": "LEFT_BAR"}
_CLOSERS = {"(": ")", "[": "]", "|": "|"}
_ENDS_OPERAND = {"NUMBER", "NAME", "ROW", "PRIME", "RIGHT"}
_BEGINS_OPERAND = {"NUMBER", "NAME", "ROW", "ROOT", *_BRACKETS.values()}
_HINTS = {
    "{": "Group with round brackets, as in `x^(1/2)`.",
    "\\": "Write functions without LaTeX, as in `sqrt(x)`.",
    ";": "Separate with commas, and write a matrix as a list of rows: `[[1, 2], [3, 4]]`.",
    "_": "A name begins with a letter, and the p-norm is `norm(x, p)`.",
    "%": "Write a percentage as a number, as in `0.05`.",
    "#": "Put a space before a comment.",
}


class Token(Span):
    """`type` is a terminal of the grammar. A product with no sign, as in `2x`, gets a `MUL` whose value is empty."""

    __slots__ = ("type", "value")
    type: str
    value: str


def normal_name(name: str) -> str:
    """`x₁` is `x1`, an italic letter is the plain one, and `π` is `pi`."""
    return "pi" if name == "π" else unicodedata.normalize("NFKC", name)


def tokens(text: Scalar) -> Iterator[Token]:
    return _Lexer(text).tokens()


class _Lexer:
    def __init__(self, text: Scalar) -> None:
        self._text = text
        self._opened: list[Token] = []
        self._previous = ""
        self._start = self._end = 0

    def tokens(self) -> Iterator[Token]:
        while match := _TOKEN.match(self._text.text, self._end):
            self._start, self._end = match.span()
            for token in self._read(match):
                if self._previous in _ENDS_OPERAND and token.type in _BEGINS_OPERAND:
                    yield self._token("MUL", "")
                self._previous = token.type
                yield token
        if self._opened:
            raise self._unclosed()

    def _token(self, kind: str, value: str) -> Token:
        token = Token(self._text.source, self._text.offsets[self._start], self._text.offsets[self._end])
        token.type, token.value = kind, value
        return token

    def _read(self, match: re.Match[str]) -> list[Token]:
        kind, typed = match.lastgroup or "", match[0]
        if kind == "space":
            return []
        if kind == "NAME":
            return [self._token(kind, ("math." if match["module"] else "") + normal_name(match["bare"]))]
        if kind == "superscript":
            return [self._token("POWER", "^"), self._token("NUMBER", normal_name(typed).replace("−", "-"))]
        if kind == "fraction":
            return [self._token("NUMBER", normal_name(typed).replace("⁄", "/"))]
        if kind == "other":
            token = self._token(kind, typed)
            raise token.error(f"{token} has no meaning in {self._text}. {_HINTS.get(typed, 'Remove or replace it.')}")
        if kind != "symbol":
            return [self._token(kind, typed.replace("−", "-"))]
        kind, value = _SYMBOLS[typed]
        if kind == "BAR":
            return [self._bar(index > 0) for index in range(len(value))]
        return [
            self._open(value) if kind == "OPEN" else self._close(value) if kind == "CLOSE" else self._token(kind, value)
        ]

    def _bar(self, second: bool) -> Token:
        closes = self._previous in _ENDS_OPERAND and self._opened and self._opened[-1].value == "|"
        if second and self._opened and self._opened[-1].start == self._text.offsets[self._start]:
            closes = False
        return self._close("|") if closes else self._open("|")

    def _open(self, bracket: str) -> Token:
        kind = _BRACKETS[bracket]
        if bracket == "(" and self._previous == "NAME":
            kind = "CALL"
        elif bracket == "[" and self._previous in _ENDS_OPERAND and self._previous != "NUMBER":
            kind = "INDEX"
        elif bracket == "[" and (row := row_at(self._text.text, self._start)):
            self._end = row.end()
            return self._token("ROW", row[0][1:-1])
        token = self._token(kind, bracket)
        self._opened.append(token)
        if len(self._opened) > limits.NESTING:
            raise token.error(f"Brackets are nested past the limit of {limits.NESTING} levels. Flatten {self._text}.")
        return token

    def _close(self, bracket: str) -> Token:
        token = self._token("RIGHT", bracket)
        if not self._opened:
            raise token.error(f"This {token} in {self._text} closes nothing. Remove it, or add its opening bracket.")
        if _CLOSERS[self._opened[-1].value] != bracket:
            raise self._unclosed()
        self._opened.pop()
        return token

    def _unclosed(self) -> Exception:
        opener = self._opened[-1]
        return opener.error(
            f"The {opener} of {opener.through(self._text)} is never closed. Add `{_CLOSERS[opener.value]}`."
        )
