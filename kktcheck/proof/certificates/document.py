"""A certificate's file."""

import json
from typing import Any, NoReturn

from kktcheck.base import limits
from kktcheck.base.errors import InputError, Place
from kktcheck.proof.certificates.records import FORMAT, VERSION, Certificate
from kktcheck.proof.certificates.schema import Reader, SchemaError, as_json
from kktcheck.readers.source import Source

_SPREAD = ("problem", "tables", "proofs", "claims", "steps")
"""The parts of these get a line each."""


def certificate_text(certificate: Certificate) -> str:
    return _laid_out({"format": FORMAT, "version": certificate.version, **as_json(certificate)}, "") + "\n"


def _laid_out(value: Any, indent: str, spread: bool = True) -> str:
    if not (spread and value):
        return json.dumps(value)
    inner = indent + "  "
    if isinstance(value, list):
        lines, (opening, closing) = [_laid_out(item, inner, "witness" not in item) for item in value], "[]"
    else:
        lines, (opening, closing) = [f'"{k}": {_laid_out(x, inner, k in _SPREAD)}' for k, x in value.items()], "{}"
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"


def read_certificate(source: Source) -> Certificate:
    """Raise InputError for what is not a certificate. Nothing that it says is checked here."""

    def refuse(cause: str, place: Place | None = None) -> NoReturn:
        advice = "Write one with `kktcheck verify FILE --certificate OUT.json`."
        raise InputError(f"This is not a certificate: {cause}. {advice}", place or Place(source.name)) from None

    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = dict(pairs)
        return found if len(found) == len(pairs) else refuse("an object has a key twice")

    def whole(text: str) -> int:
        return int(text) if len(text) < 19 else refuse("a whole number outside quotes has more than 18 digits")

    try:
        data = json.loads(source.raw.removeprefix("\ufeff"), object_pairs_hook=once, parse_int=whole)
        if _is_deeper(data, limits.NESTING):
            raise RecursionError
    except json.JSONDecodeError as error:
        line = error.doc[error.pos - error.colno + 1 :].partition("\n")[0]
        refuse(f"it is not JSON ({error.msg})", Place(source.name, error.lineno, error.colno, line))
    except RecursionError:
        refuse(f"it is nested deeper than the limit of {limits.NESTING} levels")
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        refuse(f'it lacks `"format": "{FORMAT}"`')
    version = data.get("version")
    if type(version) is not int or version < 1:
        refuse("it has no version")
    if version > VERSION:
        message = f"This certificate has version {version}, and this kktcheck reads up to {VERSION}. Upgrade kktcheck."
        raise InputError(message, Place(source.name))
    try:
        certificate: Certificate = Reader().read(Certificate, data)
    except SchemaError as fault:
        refuse(str(fault))
    return certificate


def _is_deeper(data: Any, levels: int) -> bool:
    parts = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return levels < 0 or any(_is_deeper(part, levels - 1) for part in parts if isinstance(part, dict | list))
