import pytest

from kktcheck.readers.source import Source
from kktcheck.readers.yaml_text.document import Mapping, read_document

LINES = ["answers:", "  a:", "    b: 1", "    c:", "      d: 2", "    e: 3", "  f:", "    g: 4", "    h: 5"]


def tree(node):
    return {key.text: tree(value) for key, value in node.pairs} if isinstance(node, Mapping) else node.text


@pytest.mark.parametrize("index", [1, 2, 3, 4, 6, 7, 8])
def test_a_tab_among_spaces_joins_its_block(index):
    lines = [*LINES[:index], "\t" + LINES[index].lstrip(), *LINES[index + 1 :]]
    found = tree(read_document(Source("\n".join(lines), "a.yaml")))
    assert found == {"answers": {"a": {"b": "1", "c": {"d": "2"}, "e": "3"}, "f": {"g": "4", "h": "5"}}}
