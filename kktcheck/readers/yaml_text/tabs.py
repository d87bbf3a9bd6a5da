"""How deep a line is that is indented with tabs, which YAML forbids."""

import re
from itertools import groupby

_LINE = re.compile(r"^([ \t]*)([^\s#].*)", re.MULTILINE)
_OPENS_BLOCK = re.compile(r":[ \t]*(?:#.*)?$")


def tab_depths(text: str) -> dict[int, int]:
    """The spaces that stand for each indentation with a tab in it, by the offset of its line.

    A tab is one step of the file's own indentation. But where spaces indent to several depths, a tab has no fixed
    width, and its line joins the block that it stands in.
    """
    lines = list(_LINE.finditer(text)) if "\t" in text else []
    depths = [len(line[1]) for line in lines if line[1] and "\t" not in line[1]]
    step = min(depths, default=4)
    if len(set(depths)) < 2:
        return {line.start(): len(line[1].expandtabs(step)) for line in lines if "\t" in line[1]}
    found, above = {}, 0
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line[1])]
    for run, after in zip(runs, [*runs[1:], None], strict=False):
        depth, opens = len(run[0][1]), bool(_OPENS_BLOCK.search(run[-1][2]))
        if "\t" in run[0][1]:
            below = len(after[0][1]) if after and "\t" not in after[0][1] else 0
            depth = below - step if opens and below > step else max(above, below)
            found.update({line.start(): depth for line in run})
        above = depth + step * opens
    return found
