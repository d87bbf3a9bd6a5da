"""Undeclared names that may be products with their signs left out, as `xy` is in `2xy + y^2`.

Any name of several letters could be one, so a name is doubted only on evidence. The doubt is never settled here: the
file is refused, with both readings.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

_LONGEST = 40
_LETTER = re.compile(r"[^\W\d_](?:_?[0-9]+)?")
_UNKNOWNS = "xyz"
_MEASURES = ("rh", "lwh", "KL", "XYZ")
"""Letters that may occur in products alone, as in `2lw + 2wh + 2lh`."""
_FAMILIES = ("xyzw", "abcd", "uvw", "pq", "st", "mn", "αβγ", "ABC", *_MEASURES)
"""Letters that textbooks use side by side."""
_FUNCTION = re.compile(r"(.*?)((?:arc)?(?:sin|cos|tan)(?:h(?=.))?|sqrt|abs|exp|log|ln)(.+)")
_WORD = re.compile(
    r"(?:alpha|beta|gamma|delta|eps|epsilon|zeta|eta|theta|iota|kappa|lam|lambda|mu|nu|xi|rho|sigma|tau|phi|chi|psi"
    r"|omega|cost|costs|sink|tank)(?:_?[0-9]+)?",
    re.IGNORECASE,
)


class Use(NamedTuple):
    """How a name was used: straight after a number, as in `2xy`, and under an exponent that is not a number."""

    after_number: bool = False
    as_base: bool = False


def product_reading(name: str, use: Use, known: Collection[str], idle: Collection[str]) -> str | None:
    """Return what else `name` may mean, with its signs. `idle` has the parameters that no formula uses."""
    if whole := factors(name, known):
        return "*".join(whole)
    if len(name) > _LONGEST or _WORD.fullmatch(name):
        return None
    if use.as_base and name.endswith("e") and _product(name[:-1], {*known, *_UNKNOWNS}):
        return f"{name[:-1]}*e"
    if call := _call(name, use, known):
        return call
    pieces = factors(name, known, letters=True)
    if not pieces or len(set(pieces)) < len(pieces):
        return None
    new = [piece for piece in pieces if piece not in known]
    if len(new) == 1 and (use.after_number or any(piece in idle for piece in pieces)):
        return "*".join(pieces)
    initials = {piece[0] if _LETTER.fullmatch(piece) else piece for piece in pieces if piece != "pi"}
    # With no letter of its own elsewhere, `ab` is as likely an edge of a network, and `xy1` a point.
    families = _FAMILIES if len(new) < len(pieces) else (_UNKNOWNS, *(_MEASURES if use.after_number else ()))
    is_alike = len({len(piece) > 1 for piece in pieces if piece != "pi"}) == 1
    is_several = len(pieces) - pieces.count("pi") > 1 or pieces == ["pi", "r"]
    is_family = is_several and any(initials <= set(family) for family in families)
    return "*".join(pieces) if is_alike and is_family else None


def _call(name: str, use: Use, known: Collection[str]) -> str | None:
    """Read `sinx` and `xlnx`. A lone `logx` is a usual name for a variable on a logarithmic scale."""
    if not (match := _FUNCTION.fullmatch(name)):
        return None
    factor, function, argument = match.groups()
    is_usual = not factor and not use.after_number and function in ("abs", "exp", "log", "ln")
    inside = _product(argument, known if is_usual else {*known, *_UNKNOWNS})
    if inside and (not factor or factor in {*known, *_UNKNOWNS, argument}):
        return f"{factor}*{function}({inside})".removeprefix("*")
    return None


def _product(text: str, known: Collection[str]) -> str | None:
    """Spell `2xy` with its signs, if it is one or more known names after an optional whole number."""
    names = text.lstrip("0123456789")
    pieces = [names] if names in known else factors(names, known)
    return "*".join(filter(None, [text.removesuffix(names), *pieces])) if pieces else None


def factors(name: str, known: Collection[str], letters: bool = False) -> list[str] | None:
    """Return the fewest known names, two or more, that spell `name`. With `letters`, any letter serves too."""
    if len(name) > _LONGEST:
        return None
    spellings: dict[int, list[str]] = {0: []}
    for end in range(1, len(name) + 1):
        for start in list(spellings):
            piece = name[start:end]
            is_factor = piece != name and (piece in known or (letters and _LETTER.fullmatch(piece)))
            if is_factor and (end not in spellings or len(spellings[start]) + 1 < len(spellings[end])):
                spellings[end] = [*spellings[start], piece]
    return spellings.get(len(name))
