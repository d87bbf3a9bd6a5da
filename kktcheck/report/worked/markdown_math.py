"""LaTeX respelt so that GitHub, Jupyter and VS Code all show the same formula.

GitHub reads the text between dollars as Markdown first, and the others do not. So no escaping serves them all, and a
formula must hold nothing that Markdown reads. The spellings here are known to both MathJax and KaTeX.
"""

import re

_SPELLINGS = {
    r"\\": r"\cr ",
    r"\,": r"\thinspace ",
    r"\{": r"\lbrace ",
    r"\}": r"\rbrace ",
    r"\|": r"\Vert ",
    r"\_": r"\underline{\ }",
    "*": r"\ast ",
    "<": r"\lt ",
    ">": r"\gt ",
    "|": r"\vert ",
    "[": r"\lbrack ",
    "]": r"\rbrack ",
    "_": " _ ",  # After a letter or a digit, or between spaces, it cannot start an emphasis.
}
_MARKUP = re.compile(r"\\[\\,{}|_]|[*<>|\[\]]|(?<![A-Za-z0-9])_")
_INNERMOST_MATRIX = re.compile(r"\\begin\{pmatrix\}((?:(?!\\begin).)*?)\\end\{pmatrix\}")


def display_math(tex: str) -> str:
    return f"$${_respelt(tex)}$$"


def inline_math(tex: str) -> str:
    """GitHub shows no environment within a line, so a matrix becomes the list of its rows."""
    while _INNERMOST_MATRIX.search(tex):
        tex = _INNERMOST_MATRIX.sub(lambda match: _rows(match[1]), tex)
    return f"${_respelt(tex)}$"


def _rows(body: str) -> str:
    def listed(items: list[str]) -> str:
        return r"\left[" + r",\ ".join(item.strip() for item in items) + r"\right]"

    return listed([listed(row.split("&")) for row in body.split(r"\\")])


def _respelt(tex: str) -> str:
    tex = re.sub(r"\\operatorname(\{[^{}]*\})", r"\\mathop{\\mathrm\1}", tex)  # GitHub bans this macro.
    return re.sub(" +", " ", _MARKUP.sub(lambda match: _SPELLINGS[match[0]], tex)).strip()
