"""A worked solution as Markdown, or as a whole LaTeX document."""

import re
from collections.abc import Iterable

from kktcheck.report.text import MARKDOWN_DOLLAR, printable
from kktcheck.report.worked.document import (
    Block,
    Display,
    Heading,
    Inline,
    Items,
    Line,
    Math,
    Paragraph,
    Strong,
    is_empty,
)
from kktcheck.report.worked.markdown_math import display_math, inline_math
from kktcheck.report.worked.tex_text import tex_text

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage{amsmath, longtable}
\addtolength{\hoffset}{-18mm}
\addtolength{\textwidth}{36mm}
\addtolength{\voffset}{-20mm}
\addtolength{\textheight}{36mm}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\renewcommand{\arraystretch}{1.3}
\sloppy
\begin{document}"""
_WIDEST_DISPLAY = 70
"""A formula of more symbols is set in the running text, where it can break."""


def _markdown_inline(part: Inline) -> str:
    if isinstance(part, Math):
        return inline_math(part.tex)
    text = printable(part.text if isinstance(part, Strong) else part)
    text = re.sub(r"[\\`*_\[\]<>&#|~]|(?<=\w)(:(?=//)|@|(?<=www)\.)", r"\\\g<0>", text).replace("$", MARKDOWN_DOLLAR)
    return f"**{text}**" if isinstance(part, Strong) else text


def _markdown_line(line: Line) -> str:
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", "".join(map(_markdown_inline, line)).strip())


def _markdown_block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_markdown_inline(block.text)}"
    if isinstance(block, Paragraph):
        return _markdown_line(block.line)
    if isinstance(block, Display):
        return "\n\n".join(display_math(one.tex) for one in block.formulas)
    if isinstance(block, Items):
        return "\n".join(f"- {_markdown_line(line)}" for line in block.lines)
    header, *rows = (list(map(_markdown_line, row)) for row in (block.header, *block.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_markdown_block(block) for block in blocks if not is_empty(block)) + "\n"


def _latex_line(line: Line) -> str:
    return "".join(
        rf"\({part.tex}\)"
        if isinstance(part, Math)
        else rf"\textbf{{{tex_text(part.text)}}}"
        if isinstance(part, Strong)
        else tex_text(part)
        for part in line
    )


def _width(line: Line) -> int:
    """Estimate the width in symbols."""
    texts = (re.sub(r"\\(left|right|frac|mathit|,)|[{}_^ ]", "", p.tex) if isinstance(p, Math) else p[0:] for p in line)
    return sum(len(re.sub(r"\\[A-Za-z]+", "x", "".join(text))) for text in texts)


def _latex_block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"\\{'sub' * (block.level - 1)}section*{{{tex_text(block.text)}}}"
    if isinstance(block, Paragraph):
        return _latex_line(block.line)
    if isinstance(block, Display):
        if all(_width([one]) <= _WIDEST_DISPLAY for one in block.formulas):
            return "\\begin{gather*}\n" + " \\\\{}\n".join(one.tex for one in block.formulas) + "\n\\end{gather*}"
        return "\n".join(rf"\begin{{quote}}\raggedright\({one.tex}\)\end{{quote}}" for one in block.formulas)
    if isinstance(block, Items):
        items = "".join(f"\\item {_latex_line(line)}\n" for line in block.lines)
        return f"\\begin{{itemize}}\\setlength{{\\itemsep}}{{0pt}}\n{items}\\end{{itemize}}"
    widths = [min(max(map(_width, column)), 45) + 4 for column in zip(block.header, *block.rows, strict=True)]
    room = max(sum(widths), 80) * 1.18
    columns = "".join(f"p{{{width / room:.2f}\\textwidth}}" for width in widths)
    header, *rows = (
        " & ".join(rf"\raggedright {_latex_line(cell)}" for cell in row) + " \\tabularnewline\n"
        for row in (block.header, *block.rows)
    )
    return f"\\begin{{longtable}}{{{columns}}}\n{header}\\hline\n{''.join(rows)}\\end{{longtable}}"


def latex(blocks: Iterable[Block]) -> str:
    return "\n\n".join([_PREAMBLE, *(_latex_block(b) for b in blocks if not is_empty(b)), "\\end{document}\n"])
