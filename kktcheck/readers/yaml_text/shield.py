"""Hides mathematics from the YAML parser.

YAML splits `{x: max(1, 2)}` at the comma, and rejects `[1, 2] @ x` and `|x|`. So it is given a copy of the file with a
placeholder for each such stretch. It finds the structure, and the values are then cut from the file itself. Rows of
numbers are hidden too, which spares a large matrix one YAML event for each entry.
"""

import re
from bisect import bisect_right

from kktcheck.base import limits
from kktcheck.readers.source import Source, Span
from kktcheck.readers.yaml_text.tabs import tab_depths

_QUOTED = r""""[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'"""
_PROPERTIES = r"(?:[&!]\S*[ \t]+)*"
_LINE_START = re.compile(
    r"(?P<indent>[ \t]*(?:-(?:[ \t]+|$))*)"
    rf"""(?:(?:{_QUOTED}|[^\s\[{{"'#][^\n#:{{]*):(?:[ \t]+|$)|(?P<tight>[^\W\d][\w.]*:))?{_PROPERTIES}""",
    re.MULTILINE,
)
# Values that are YAML's own: nothing, an anchor or alias, the head of a block scalar, a document's bounds, a quotation.
_YAML_VALUE = re.compile(rf"(?:[&*!][\w-]+|[|>][-+0-9]*|---|\.\.\.|%YAML.*|{_QUOTED})?[ \t]*(?:#.*)?$", re.MULTILINE)
_COMMENT = re.compile(r"[ \t]#")
_ROW = r"\[[-+0-9.eE/,\s]*\]|\[(?=float\()[-+0-9.e,\sfloat()]*\)\]"
_FLOW_TOKEN = re.compile(rf"(?P<row>{_ROW})|[\[\](){{}},:]|(?<!\S)#.*|&[\w-]+|[^\s\[\](){{}},:]+")
_FLOW_QUOTED = re.compile(_QUOTED)
_NODE_END = re.compile(r"[ \t]*(?:[,\]}#]|$)", re.MULTILINE)
_UNREADABLE = re.compile(r"[^\n -~]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Shield:
    """`text` is the copy for YAML, and `offset` leads from a position in it back to the source."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._edits: list[tuple[int, int, str]] = []
        self._tab_depths = tab_depths(source.text)
        position = 0
        while position < len(source.text):
            position = self._line_end(self._line(position)) + 1

        pieces: list[str] = []
        self._copy_marks, self._source_marks = [0], [0]
        for start, end, replacement in self._edits:
            pieces.append(source.text[self._source_marks[-1] : start] + replacement)
            self._copy_marks.append(self._copy_marks[-1] + len(pieces[-1]))
            self._source_marks.append(end)
        copy = "".join(pieces) + source.text[self._source_marks[-1] :]
        self.text = _UNREADABLE.sub("x", copy.replace("\t", " "))

    def offset(self, index: int) -> int:
        mark = bisect_right(self._copy_marks, index) - 1
        return min(self._source_marks[mark] + index - self._copy_marks[mark], len(self._source.text))

    def _line_end(self, position: int) -> int:
        end = self._source.text.find("\n", position)
        return len(self._source.text) if end < 0 else end

    def _hide(self, start: int, end: int) -> None:
        while self._edits and self._edits[-1][1] > start:
            self._edits.pop()
        self._edits.append((start, end, "x"))

    def _line(self, start: int) -> int:
        """Shield the line that begins here, and return a position on the last line that it runs into."""
        text = self._source.text
        if text.startswith("```", start):  # The fence of a Markdown block that was copied whole.
            self._edits.append((start, self._line_end(start), ""))
            return start
        head = _LINE_START.match(text, start)
        assert head
        if "\t" in head["indent"]:
            dashes = head["indent"].lstrip()
            depth = self._tab_depths.get(start, len(head["indent"]) - len(dashes))
            self._edits.append((start, head.end("indent"), " " * depth + dashes))
        if head["tight"]:
            self._edits.append((head.end("tight"), head.end("tight"), " "))
        start = position = head.end()
        if own := _YAML_VALUE.match(text, start):
            return own.end()
        if text[start] in "[{":
            position = self._flow(start)
            if text[start] == "{" or _YAML_VALUE.match(text, position):
                return position
        end = self._line_end(position)
        comment = _COMMENT.search(text, position, end)
        self._hide(start, start + len(text[start : comment.start() if comment else end].rstrip()))
        return end

    def _flow(self, position: int) -> int:
        """Shield the bracket that opens here, and return its end."""
        text = self._source.text
        opened: list[tuple[int, bool]] = []  # Each open bracket, and whether it may be a YAML collection.
        fresh = True  # Whether a YAML node may begin here.
        while token := _FLOW_TOKEN.search(text, position):
            start, position = token.span()
            first = text[start]
            if token["row"]:
                self._hide(start, position)
            elif first in _CLOSERS:
                opened.append((start, fresh and first != "("))
                if len(opened) > limits.NESTING:
                    raise self._span(start).error(f"Brackets are nested past the limit of {limits.NESTING} levels.")
            elif first in ")]}":
                opener, collection = opened.pop()
                if first != _CLOSERS[text[opener]]:
                    raise (
                        self._unclosed(opener) if first != ")" else self._span(start).error("This `)` closes nothing.")
                    )
                if not collection or (first == "]" and not _NODE_END.match(text, position)):
                    self._hide(opener, position)
            elif first == ":" and text[position : position + 1].strip():
                self._edits.append((position, position, " "))
            elif fresh and (quoted := _FLOW_QUOTED.match(text, start)):
                position = quoted.end()
            elif fresh and (first in "|>@`%?" or token[0] == "-"):
                self._hide(start, position)
            if not opened:
                return position
            if first not in "#&":
                fresh = first in "[{,:" and not token["row"]
        raise self._unclosed(opened[-1][0])

    def _span(self, start: int) -> Span:
        return Span(self._source, start, self._line_end(start))

    def _unclosed(self, opener: int) -> Exception:
        span, bracket = self._span(opener), self._source.text[opener]
        return span.error(f"The `{bracket}` of {span} is never closed. Add `{_CLOSERS[bracket]}`.")
