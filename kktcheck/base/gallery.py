"""The example problems. A wheel has them inside the package, and a clone beside it."""

from pathlib import Path

from kktcheck.base.errors import InputError

PREFIX = "example:"
_PACKAGE = Path(__file__).parents[1]
FOLDER = _PACKAGE / "problems" if (_PACKAGE / "problems").is_dir() else _PACKAGE.parent / "problems"


def examples() -> dict[str, Path]:
    """Without the sample course, whose files are not all problems."""
    paths = sorted(FOLDER.rglob("*.yaml"), key=lambda path: (len(path.parts), path))
    names = ((path.relative_to(FOLDER).with_suffix("").as_posix(), path) for path in paths)
    return {name: path for name, path in names if not name.startswith("course/")}


def example(name: str) -> Path:
    """The folder may be left out where the rest names one example."""
    known, name = examples(), name.removesuffix(".yaml")
    matches = [name] if name in known else [other for other in known if other.endswith(f"/{name}")]
    if len(matches) != 1:
        advice = f"it may be {' or '.join(matches)}" if matches else "'kktcheck examples' lists them"
        raise InputError(f"there is no example named {name}; {advice}")
    return known[matches[0]]


def located(file: str) -> str:
    return str(example(file.removeprefix(PREFIX))) if file.startswith(PREFIX) and not Path(file).exists() else file
