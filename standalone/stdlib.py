"""The standard-library modules that the stand-alone app bundles for students' solvers."""

import pkgutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

# Large, or of no use to a solver. docs/install.md lists them.
EXCLUDED_MODULES = [
    *("_ssl", "_sqlite3", "_tkinter", "antigravity", "curses", "dbm", "distutils", "ensurepip"),
    *("idlelib", "lib2to3", "pydoc_data", "readline", "shelve", "sqlite3", "ssl", "test", "this"),
    *("tkinter", "turtle", "turtledemo", "venv"),
]


def list_modules() -> list[str]:
    """Return every module and submodule of this Python, except `EXCLUDED_MODULES` and tests.

    PyInstaller follows only import statements, so it misses a submodule such as `logging.handlers`
    that its package does not import.
    """
    names = []
    for name in sorted(sys.stdlib_module_names.difference(EXCLUDED_MODULES)):
        if spec := find_spec(name):
            names += [name, *_iterate_submodules(name, spec.submodule_search_locations or [])]
    return names


def _iterate_submodules(package: str, directories: list[str]) -> Iterator[str]:
    """Yield the modules of `package` in `directories`, recursively and without importing them."""
    for _finder, name, is_package in pkgutil.iter_modules(directories):
        if name not in ("__main__", "test", "tests"):
            yield f"{package}.{name}"
            if is_package:
                yield from _iterate_submodules(
                    f"{package}.{name}", [str(Path(directories[0], name))]
                )
