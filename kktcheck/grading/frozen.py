"""Nodes as hashable plain data, with no place in a file."""

from typing import Any

from kktcheck.readers.source import Source
from kktcheck.readers.yaml_text.document import Mapping, Node, Scalar, Sequence


def freeze(node: Node) -> tuple[Any, ...]:
    if isinstance(node, Scalar):
        return "scalar", node.text, node.quoted
    if isinstance(node, Sequence):
        return "sequence", node.typed.rstrip(), tuple(map(freeze, node.items))
    return "mapping", node.typed.rstrip(), tuple((freeze(key), freeze(value)) for key, value in node.pairs)


def thaw(frozen: tuple[Any, ...]) -> Any:
    kind, text, rest = frozen
    source = Source(text, "")
    if kind == "scalar":
        return Scalar(source, 0, len(source.text), quoted=rest)
    if kind == "sequence":
        sequence = Sequence(source, 0, len(source.text))
        sequence.items = list(map(thaw, rest))
        return sequence
    mapping = Mapping(source, 0, len(source.text))
    mapping.pairs = [(thaw(key), thaw(value)) for key, value in rest]
    return mapping
