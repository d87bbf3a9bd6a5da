"""What the results share: loading from JSON by their annotations, and display."""

import html
import io
import math
from collections.abc import Iterable
from dataclasses import asdict, fields
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast, get_args, get_origin, get_type_hints

from kktcheck.grading.gradebook import Gradebook, grading_status
from kktcheck.report.duality import Duality
from kktcheck.report.enumeration import Enumeration
from kktcheck.report.exit_status import ExitStatus, exit_status
from kktcheck.report.json import to_json
from kktcheck.report.model import Report
from kktcheck.report.recheck import Recheck

if TYPE_CHECKING:
    from kktcheck.report.worked.document import Block

R = TypeVar("R", bound="Record")
_WIDTH = 100


class Record:
    """This is a JSON object. Its keys are attributes, and may be used as keys too."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __getitem__(self, key: str) -> Any:
        if key not in self.__dataclass_fields__:
            raise KeyError(key)
        return getattr(self, key)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--format json` gives."""
        return asdict(self)


class Numeric(Record):
    """`float` takes it, and it is shown by its exact value where that is short."""

    exact: str | None
    approx: float | None

    def __float__(self) -> float:
        if self.exact in ("inf", "-inf"):
            return float(self.exact)
        return math.nan if self.approx is None else self.approx

    def __repr__(self) -> str:
        return (
            self.exact if self.exact is not None and (len(self.exact) <= 80 or not self.approx) else f"~{self.approx}"
        )


class Result(Record):
    """`print` gives the command's table."""

    _report: Report | Enumeration | Duality | Recheck | Gradebook

    def __bool__(self) -> bool:
        """Tell whether the command's exit status would be 0, so that `assert verify(...)` means what it says."""
        report = self._report
        return (grading_status(report) if isinstance(report, Gradebook) else exit_status(report)) == ExitStatus.PROVED

    def __repr__(self) -> str:
        from kktcheck.api.summaries import summary
        from kktcheck.report.text import printable

        return f"<{type(self).__name__}: {printable(summary(self))[:200]}>"

    def __str__(self) -> str:
        from kktcheck.grading.formats.pages import gradebook_page
        from kktcheck.report.tables.recheck_page import recheck_page
        from kktcheck.report.tables.table import TablePrinter

        out, report = io.StringIO(), self._report
        printer = TablePrinter(out, out, width=_WIDTH, colour=False)
        if isinstance(report, Gradebook):
            printer.sections(gradebook_page(report, False))
        elif isinstance(report, Recheck):
            printer.sections(recheck_page(report, False))
        elif isinstance(report, Report):
            printer.reports([report])
        elif isinstance(report, Enumeration):
            printer.enumeration(report)
        else:
            printer.duality(report)
        return out.getvalue()

    def _repr_html_(self) -> str:
        """Jupyter shows this, and looks for mathematics in all but `pre`."""
        return f"<pre>{html.escape(str(self))}</pre>"


class Solution(Result):
    """The derivation is whole only if the function was called with `worked=True`."""

    def _blocks(self, full: bool) -> Iterable["Block"]:
        from kktcheck.report.worked import dual_solution, enumerate_solution, verify_solution

        report = self._report
        if isinstance(report, Report):
            return verify_solution.verify_solution([report], full)
        if isinstance(report, Enumeration):
            return enumerate_solution.enumerate_solution(report, full)
        assert isinstance(report, Duality)
        return dual_solution.dual_solution(report, full)

    def markdown(self, full: bool = False) -> str:
        from kktcheck.report.worked.writers import markdown

        return markdown(self._blocks(full))

    def latex(self, full: bool = False) -> str:
        """Return a whole document."""
        from kktcheck.report.worked.writers import latex

        return latex(self._blocks(full))


@cache
def annotations(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def result_of(kind: type[R], report: object) -> R:
    return _load(kind, to_json(report), report)


def _load(kind: type[R], data: dict[str, Any], report: Any) -> R:
    """`report` is what `data` was made from. Its parts that are results have the same names."""
    hints = annotations(cast(Any, kind))
    record = kind(**{key: _loaded(hints[key], value, getattr(report, key, None)) for key, value in data.items()})
    if isinstance(record, Result):
        object.__setattr__(record, "_report", report)
    return record


@cache
def _arm(hint: Any, container: type) -> Any:
    """Return the part of a union that a list, or a map, belongs to."""
    arms = (hint,) if get_origin(hint) in (list, dict, None) else get_args(hint)
    return next(arm for arm in arms if (get_origin(arm) or (arm is not type(None) and dict)) is container)


def _loaded(hint: Any, value: Any, report: Any) -> Any:
    if not isinstance(value, list | dict):
        return value
    arm = _arm(hint, type(value))
    if isinstance(value, list):
        reports = report if isinstance(report, tuple) and len(report) == len(value) else [None] * len(value)
        return [_loaded(get_args(arm)[0], x, getattr(r, "report", r)) for x, r in zip(value, reports, strict=True)]
    if get_origin(arm) is dict:
        return {key: _loaded(get_args(arm)[1], x, None) for key, x in value.items()}
    return _load(arm, value, report)
