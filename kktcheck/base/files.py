"""Files that a command writes."""

import os
from contextlib import suppress

from kktcheck.base.errors import InputError, Place


def check_writable(path: str, source: str = "") -> None:
    """Refuse a bad path before the work, so that none is lost. `source` names the problem's file."""
    if os.path.exists(path) and os.path.exists(source) and os.path.samefile(path, source):
        raise InputError("this is the problem file itself; name another to write", Place(path))
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not os.path.basename(path):
        raise InputError("this is a folder; name a file to write", Place(path))
    if not _is_device(path) and not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise InputError("cannot write this file: its folder is missing or read-only", Place(path))


def write_file(path: str, content: str | bytes) -> None:
    """A reader finds the old file or the whole new one, even if this process is killed."""
    target = path if _is_device(path) else os.path.realpath(path)
    draft = target if _is_device(path) else os.path.join(os.path.dirname(target), f".kktcheck-{os.getpid()}.tmp")
    try:
        with open(draft, "wb") as file:
            if draft != target and os.path.exists(target):  # Marks that were private stay so.
                os.chmod(draft, os.stat(target).st_mode & 0o777)
            file.write(content.encode() if isinstance(content, str) else content)
        if draft != target:
            os.replace(draft, target)
    except OSError as error:
        if draft != target:
            with suppress(OSError):
                os.remove(draft)
        raise InputError(f"cannot write this file: {error.strerror or error}", Place(path)) from None


def _is_device(path: str) -> bool:
    """Tell whether the path is a device or a pipe, such as /dev/stdout, which must not be replaced."""
    return os.path.exists(path) and not os.path.isfile(path)
