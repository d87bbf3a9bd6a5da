"""Any text as LaTeX that shows it, with no package and in any engine."""

import re
import unicodedata

from kktcheck.report.text import printable

_SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", '"': "''", "`": r"\`{}", "[": "{[}", "]": "{]}"},
    **{"<": "$<$", ">": "$>$", "|": "$|$", "<=": r"$\le$", ">=": r"$\ge$", "≻": r"$\succ$", "≺": r"$\prec$"},
    **{"–": "--", "—": "---", "--": "-{}-", "’": "'", "‘": "`", "“": "``", "”": "''"},
}
_ACCENTED = "àáâãäåæçčèéêëěìíîïłñńòóôõöøőřšśùúûüűýÿžż"
_SMALL = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
_CAPITAL = "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
GREEK = frozenset(f"{_SMALL} {_CAPITAL}".split())


def greek_name(character: str) -> str | None:
    match = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
    word = match[2].lower().replace("lamda", "lambda") if match else ""
    word = word.title() if match and match[1] == "CAPITAL" else word
    return word if word in GREEK else None


def _spelt(match: re.Match[str]) -> str:
    text = match[0]
    if text in _SPECIAL or text.lower() in _ACCENTED or text == "ß":
        return _SPECIAL.get(text, text)
    name = greek_name(text)
    return f"$\\{name}$" if name else f"(U+{ord(text):04X})"


def tex_text(text: str) -> str:
    return re.sub(r"[<>]=|--|[^ !'()*+,\-./0-9:;=?@A-Za-z]", _spelt, printable(text))
