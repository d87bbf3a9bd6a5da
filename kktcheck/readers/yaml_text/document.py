"""YAML as nodes of text with positions. Nothing is converted, so `NO`, `010` and `0.700` stay as typed."""

import re
from array import array
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from kktcheck.base import limits
from kktcheck.readers.source import Source, Span, listing, plain, suggestion
from kktcheck.readers.yaml_text.length import check_length
from kktcheck.readers.yaml_text.shield import Shield

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ESCAPE = {"'": "''", '"': r"(?s)\\(?:x..|u.{4}|U.{8}|\n[ \t]*|.)"}
_ROW = re.compile(r"\[[^\[\]()]*\]|\[float\([-+0-9.e,\sfloat()]*\]")
_NOTHING = ("", "~", "null", "Null", "NULL")


class Scalar(Span):
    """A piece of text. `offsets` places each character in the source, where escapes make the two differ."""

    __slots__ = ("offsets", "quoted", "text")

    def __init__(self, source: Source, start: int, end: int, *, quoted: bool = False) -> None:
        super().__init__(source, start, end)
        self.text, self.quoted = self.typed, quoted
        self.offsets: array[int] | range = range(start, end + 1)

    @property
    def words(self) -> str:
        return plain(self.text)

    def parts(self, pattern: str) -> list["Scalar"]:
        """The stretches that match, each without the space around it."""
        return self.cut(match.span() for match in re.finditer(pattern, self.text))

    def cut(self, stretches: Iterable[tuple[int, int]]) -> list["Scalar"]:
        parts = []
        for begin, end in stretches:
            if text := self.text[begin:end].strip():
                start = end - len(self.text[begin:end].lstrip())
                part = Scalar(self.source, self.offsets[start], self.offsets[start + len(text)], quoted=self.quoted)
                part.text, part.offsets = text, self.offsets[start : start + len(text) + 1]
                parts.append(part)
        return parts


class Sequence(Span):
    __slots__ = ("items",)
    items: list["Node"]


class Mapping(Span):
    __slots__ = ("pairs",)
    pairs: list[tuple[Scalar, "Node"]]


Node = Scalar | Sequence | Mapping


def option(text: str, name: str) -> Scalar:
    """The value of a command-line option."""
    source = Source(text.strip(), name)
    check_length(source)
    return Scalar(source, 0, len(source.text))


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text.strip() in _NOTHING


def items(node: Node) -> list[Node]:
    """The members of a list. Anything else is a list of one."""
    if isinstance(node, Sequence):
        return node.items
    if isinstance(node, Scalar) and _ROW.fullmatch(node.text):
        _check_count(node)
        return list(node.parts(r"[^\[\],]+"))  # A row that the shield hid.
    return [] if is_empty(node) else [node]


def members(node: Node) -> list[Node]:
    """The members of a list or a set, however it is written: `[a, b]`, `{a, b}`, `(a, b)` or `a, b`."""
    if isinstance(node, Mapping):
        return [key for key, _ in node.pairs] if all(is_empty(value) for _, value in node.pairs) else [node]
    if isinstance(node, Sequence):
        return node.items
    _check_count(node)
    depth, commas, groups = 0, ([0], [1]), 0  # Where members begin, outside brackets and inside one pair.
    for mark in re.finditer(r"[\[({]|[\])}]|,", node.text):
        if mark[0] != ",":
            depth += 1 if mark[0] in "[({" else -1
            groups += depth == 0
        elif depth in (0, 1):
            commas[depth].append(mark.end())
    enclosed = groups == 1 and node.text[0] in "[({" and node.text[-1] in "])}"
    starts = commas[enclosed]
    return list(node.cut(zip(starts, [*(start - 1 for start in starts[1:]), len(node.text) - enclosed], strict=True)))


def _check_count(node: Scalar) -> None:
    """A row of numbers is cheap only as long as it is not taken apart."""
    if 2 * node.text.count(",") > limits.TOKENS:
        raise node.error(f"{node} has more than the limit of {limits.TOKENS // 2:,} items.")


def keyword(key: Scalar) -> str:
    return "_".join(re.split(r"[\s._-]+", key.words.lower())).strip("_")


def known(key: Scalar, word: str, choices: Iterable[str], kind: str) -> str:
    choices = list(choices)
    if word not in choices:
        advice = suggestion(word, choices, f"The {kind}s are {listing(choices, len(choices))}.")
        raise key.error(f"{key} is not a {kind}. {advice}")
    return word


def pairs(node: Node, example: str) -> list[tuple[Scalar, Node]]:
    """The entries of a map, or of a list of maps."""
    found = []
    for item in items(node):
        if not isinstance(item, Mapping):
            raise item.error(f"Expected names with values, as in `{example}`, but found {item}.")
        found += item.pairs
    return _distinct(found)


def scalar(node: Node, expected: str) -> Scalar:
    if not isinstance(node, Scalar):
        raise node.error(f"Expected {expected}, but found {node}.")
    return node


def read_document(source: Source) -> Node:
    check_length(source)
    shield = Shield(source)
    try:
        return _Composer(source, shield).document()
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if re.search("simple key|quoted scalar", error.context or "") else error.problem_mark
        start = min(shield.offset(mark.index) if mark else 0, len(source.text.rstrip()))
        line = Span(source, source.text.rfind("\n", 0, start) + 1, (source.text + "\n").find("\n", start))
        raise Span(source, start, start).error(
            f"{line} does not fit the YAML around it ({error.problem}). Write `key: value`, begin each item of a "
            "list with `- `, and indent the lines of one list or map alike."
        ) from None


class _Composer:
    """Builds nodes from the parser's events. PyYAML's own composer has no limit on depth or on aliases."""

    def __init__(self, source: Source, shield: Shield) -> None:
        self._source, self._shield = source, shield
        self._events: Iterator[Any] = yaml.parse(shield.text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._repeated = 0

    def document(self) -> Node:
        roots = [self._node(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        roots = [root for root in roots if not is_empty(root)]
        if len(roots) > 1:
            raise roots[1].error("A second YAML document begins here. Keep one in a file, with no `---` inside.")
        return roots[0] if roots else Scalar(self._source, 0, 0)

    def _span(self, event: Any) -> Span:
        return Span(self._source, *(self._shield.offset(mark.index) for mark in (event.start_mark, event.end_mark)))

    def _node(self, event: Any, depth: int) -> Node:
        span = self._span(event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), span)
        if event.tag:
            raise span.error(f"The YAML tag in {span} is not read: this file is data. Remove the tag.")
        if depth > limits.NESTING:
            raise span.error(f"Lists and maps are nested past the limit of {limits.NESTING} levels.")
        before = self._repeated
        node = (
            self._scalar(event, span) if isinstance(event, yaml.ScalarEvent) else self._collection(event, span, depth)
        )
        if event.anchor:
            self._anchors[event.anchor] = node, node.end - node.start + self._repeated - before
        return node

    def _alias(self, anchor: str, span: Span) -> Node:
        if anchor not in self._anchors:
            raise span.error(f"{span} is a YAML alias, but no `&{anchor}` is complete before it. Write the value out.")
        node, size = self._anchors[anchor]
        self._repeated += size
        if self._repeated > limits.ALIASED_CHARACTERS:
            raise span.error(
                f"With {span}, YAML aliases repeat more than the limit of {limits.ALIASED_CHARACTERS:,} characters. "
                "Name the value under `parameters` instead."
            )
        return node

    def _collection(self, event: Any, span: Span, depth: int) -> Node:
        members = []
        while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
            members.append(self._node(inner, depth + 1))
        end = self._span(inner).end
        if isinstance(event, yaml.SequenceStartEvent):
            sequence = Sequence(self._source, span.start, end)
            sequence.items = members
            return sequence
        mapping = Mapping(self._source, span.start, end)
        mapping.pairs = _distinct(
            list(zip([scalar(key, "a name") for key in members[::2]], members[1::2], strict=True))
        )
        return mapping

    def _scalar(self, event: Any, span: Span) -> Scalar:
        start = span.end - len(re.sub(r"\A&\S+\s*", "", span.typed)) if event.anchor else span.start
        if event.style in ("|", ">"):
            body = self._source.text[start : span.end].partition("\n")[2]
            start = span.end - len(body.lstrip())
            return Scalar(self._source, start, start + len(body.strip()), quoted=True)
        if not event.style:
            return Scalar(self._source, start, span.end)
        node = Scalar(self._source, start + 1, span.end - 1, quoted=True)
        if ("''" if event.style == "'" else "\\") in node.text:
            _unescape(node, event.style)
        return node


def _unescape(node: Scalar, quote: str) -> None:
    pieces, offsets, done = [], array("I"), 0
    for escape in re.finditer(_ESCAPE[quote], node.text):
        character = yaml.load(quote + escape[0] + quote, Loader=_LOADER)
        pieces += [node.text[done : escape.start()], character]
        offsets.extend(node.offsets[done : escape.start() + len(character)])
        done = escape.end()
    offsets.extend(node.offsets[done:])
    node.text, node.offsets = "".join(pieces) + node.text[done:], offsets


def _distinct(entries: list[tuple[Scalar, Node]]) -> list[tuple[Scalar, Node]]:
    seen: dict[str, Scalar] = {}
    for key, value in entries:
        if (
            key.text[:1].isdigit()
            and is_empty(value)
            and re.search(r"\d,\Z", key.source.text[key.start - 2 : key.start])
        ):
            raise key.error(f"The comma before {key} splits a number in two. Write decimals with a point, as in `0.5`.")
        if key.words in seen:
            raise key.error(
                f"{key} is given twice, first on line {seen[key.words].line}. Merge the two, or rename one."
            )
        seen[key.words] = key
    return entries
