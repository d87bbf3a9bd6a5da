"""Bad input, as the command line reports it in JSON."""

from kktcheck.base.errors import InputError
from kktcheck.report.keys import key, record


@record()
class Fault:
    message: str = key("What is wrong, and how to mend it.")
    file: str | None = key("The file that has the fault.")
    line: int | None = key("Its line, from 1.")
    column: int | None = key("Its column, from 1.")


@record()
class Refusal:
    """The command line gives this for bad input. The Python functions raise InputError instead."""

    error: Fault = key("The fault in the input.")

    @classmethod
    def of(cls, error: InputError) -> "Refusal":
        return cls(Fault(error.message, error.place.file, error.place.line, error.place.column))
