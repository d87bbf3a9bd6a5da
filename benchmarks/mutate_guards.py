"""Deletes one guard of the trusted core at a time, and checks that a test then fails.

A guard is a statement in `kktcheck/proof/` that calls `require`, or a function such as `require_fact`. One pass over
the tests records where each guard fires. A deletion can change only those tests, so only they are run again, in a
forked process. No file is changed. Exits with 1 if a guard survives.
"""

import argparse
import ast
import os
import re
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).resolve().parent.parent
CORE = ROOT / "kktcheck" / "proof"
GUARD_NAME = re.compile(r"_?require(_\w+)?")
SECONDS_FOR_A_TEST = 60


def is_guard(node: ast.AST) -> bool:
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    function = node.value.func
    return bool(GUARD_NAME.fullmatch(getattr(function, "id", None) or getattr(function, "attr", "")))


def place(path: Path, node: ast.stmt) -> str:
    return f"{path.relative_to(ROOT).as_posix()}:{node.lineno}"


def guards() -> dict[str, str]:
    """Returns the source text of each guard, by its place."""
    found = {}
    for path in sorted(CORE.rglob("*.py")):
        nodes = filter(is_guard, ast.walk(ast.parse(path.read_bytes())))
        found |= {place(path, node): ast.unparse(node) for node in sorted(nodes, key=lambda node: node.lineno)}
    return found


class Switchable(ast.NodeTransformer):
    """Rewrites each guard so that it can be watched and turned off."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        if not is_guard(node):
            return node
        (wrapper,) = ast.parse(f"with __guard__({place(self.path, node)!r}) as __on__:\n if __on__: pass").body
        for part in ast.walk(wrapper):
            ast.copy_location(part, node)
        wrapper.body[0].body = [node]
        return wrapper


class Mutation:
    """This pytest plugin takes over the loop that runs the tests. It is also the import hook for the core."""

    def __init__(self, pattern: str) -> None:
        self.guards = {where: text for where, text in guards().items() if re.search(pattern, where)}
        self.survivors: dict[str, str] = {}
        self.is_finished = False
        self._deleted: str | None = None
        self._fired: set[str] = set()

    @contextmanager
    def guard(self, where: str) -> Iterator[bool]:
        try:
            yield where != self._deleted
        except Exception:
            self._fired.add(where)
            raise

    def find_spec(self, name: str, folders: Sequence[str] | None, target: object = None) -> object:
        spec = PathFinder.find_spec(name, folders) if name.startswith("kktcheck.proof.") else None
        if spec is not None:
            spec.loader = Loader(name, spec.origin, self)
        return spec

    def _passes(self, test: pytest.Item, deleted: str | None) -> bool:
        """A fork keeps what a broken rule leaves in caches from the next run."""
        sys.stdout.flush()
        child = os.fork()
        if not child:
            try:
                self._deleted = deleted
                signal.alarm(SECONDS_FOR_A_TEST)
                os._exit(any(report.failed for report in runtestprotocol(test, log=False)))
            finally:
                os._exit(1)
        return os.waitpid(child, 0)[1] == 0

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        fired_in = defaultdict(list)
        for test, following in zip(session.items, [*session.items[1:], None], strict=True):
            self._fired.clear()
            seconds = sum(report.duration for report in runtestprotocol(test, nextitem=following))
            for where in self._fired:
                fired_in[where].append((seconds, test))
        if session.testsfailed:
            return True
        for where in self.guards:
            tests = [test for _, test in sorted(fired_in[where], key=lambda pair: pair[0])]
            # The second run shows that it was the deletion which made the test fail.
            if not any(not self._passes(test, where) and self._passes(test, None) for test in tests):
                self.survivors[where] = "not missed" if tests else "never fires"
        self.is_finished = True
        return True


class Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, mutation: Mutation) -> None:
        super().__init__(name, path)
        self.mutation = mutation

    def get_code(self, name: str) -> CodeType:
        """It neither reads nor writes cached bytecode."""
        path = Path(self.path)
        return compile(Switchable(path).visit(ast.parse(path.read_bytes())), self.path, "exec")

    def exec_module(self, module: ModuleType) -> None:
        module.__guard__ = self.mutation.guard
        super().exec_module(module)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="*", default=[str(ROOT / "tests/proof")], help="tests/proof by default")
    parser.add_argument("--only", default="", help="a pattern for the guards' places, such as 'rules/conic'")
    options = parser.parse_args()
    mutation = Mutation(options.only)
    sys.path.insert(0, str(ROOT))
    sys.meta_path.insert(0, mutation)
    # pytest's own import hook would take a module such as `ray_test.py` for a test.
    arguments = ["-q", "-n0", "--tb=line", "--assert=plain", *options.tests]
    if pytest.main(arguments, plugins=[mutation]) or not mutation.is_finished:
        sys.exit("The tests must pass before a guard is deleted.")
    for where, why in mutation.survivors.items():
        print(f"{where}: {why}: {mutation.guards[where]}")
    count = len(mutation.guards)
    print(f"Deleting a guard fails a test for {count - len(mutation.survivors)} of {count} guards.")
    return int(bool(mutation.survivors))


if __name__ == "__main__":
    sys.exit(main())
