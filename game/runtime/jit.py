"""Runs a kernel interpreted while its workload is small, and JIT-compiled once that is faster.

Numba makes a loop over arrays a hundred times as fast. But importing it takes a third of a second,
and compiling a function takes about a second the first time, while most mazes are solved sooner
than that by the interpreter. Always compiling would make every small command slow, and a fast and
a slow version of each search would drift apart. So a *kernel* is written once:

    @kernel
    def count_walls(cells: Buffer) -> int:
        count = 0
        for cell in cells:
            count += cell == WALL
        return count

    count_walls(len(cells), cells)   # the first argument estimates the work

The decision to compile follows the ski rental problem: interpret until the accumulated work,
including this call, equals the cost of compiling, and then compile. That costs at most about twice
the optimum, provided that the estimates are proportional to the real work.

What a kernel may do:

- take integers, flat arrays, and tuples or named tuples of those;
- call plain functions that keep to these rules, by their bare names; they are inlined;
- allocate nothing. Its caller passes every buffer, so the compiled code needs no reference counts.

Compiled kernels release the GIL, so the window keeps drawing while one runs in a job. Compiled code
is cached in the user's cache directory. If Numba is missing or fails to import, as it does beside a
NumPy newer than it supports, every kernel is interpreted.
"""

import functools
import inspect
import sys
import threading
import zlib
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FunctionType
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeAlias, TypeVar

import numpy as np

from game.runtime import jobs

P = ParamSpec("P")
R = TypeVar("R")
Buffer: TypeAlias = Any  # an array when compiled, a memoryview when interpreted
# Masking an index with this preserves its value and removes Numba's negative-index check.
UNSIGNED = 2**31 - 1

JitMode = Literal["interpreted", "compiled", "background_compile"]

# A unit of work is about a microsecond of interpreting, such as one state of a plain search.
COMPILE_THRESHOLD = 300_000  # the cost of loading Numba; each further kernel costs a tenth
MIN_COMPILED_WORK = 5_000  # smaller calls never trigger compilation, however frequent

# No reference counts, no division checks, and no entry point for C.
_NUMBA_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_compiler_lock = threading.Lock()


class _TypeMismatchError(Exception):
    """A compiled kernel was called with argument types other than its own."""


class _ThreadSettings(threading.local):
    mode: JitMode | None = None


_thread_settings = _ThreadSettings()


@contextmanager
def force_mode(mode: JitMode) -> Iterator[None]:
    """Run this thread's kernels in `mode`, whatever their workload.

    `background_compile` is for latency-sensitive threads: it compiles in a job, and interprets
    until that job ends.
    """
    previous, _thread_settings.mode = _thread_settings.mode, mode
    try:
        yield
    finally:
        _thread_settings.mode = previous


class Kernel(Generic[P, R]):
    _all_interpreted_work = 0  # a proof runs a dozen kernels, which share the cost of loading

    def __init__(self, function: Callable[P, R]) -> None:
        self._function: Callable[..., R] = function
        self._compiled: dict[Hashable, Callable[..., R]] = {}  # by argument types
        self._interpreted_work = 0

    def run(self, work: int, /, *args: P.args, **kwargs: P.kwargs) -> R:
        jobs.checkpoint()
        values = inspect.signature(self._function).bind(*args, **kwargs).args if kwargs else args
        if _thread_settings.mode != "interpreted":
            for compiled in self._compiled.values():
                try:
                    return compiled(*values)
                except _TypeMismatchError:
                    continue
            if newly_compiled := self._compile_if_worthwhile(work, values):
                jobs.checkpoint()
                return newly_compiled(*values)
            self._interpreted_work += work
            Kernel._all_interpreted_work += work if work >= MIN_COMPILED_WORK else 0
        return self._interpret(*values)

    def _interpret(self, *args: Any) -> R:
        return self._function(*map(to_memoryview, args))

    def _compile_if_worthwhile(self, work: int, args: tuple[Any, ...]) -> Callable[..., R] | None:
        mode = _thread_settings.mode
        if mode != "compiled" and work < COMPILE_THRESHOLD:
            if "numba" in sys.modules:
                total_work = 10 * (self._interpreted_work + work)
            else:
                total_work = Kernel._all_interpreted_work + work
            # Interpreting this call is faster than waiting for another thread's compilation.
            if (
                total_work < COMPILE_THRESHOLD
                or work < MIN_COMPILED_WORK
                or _compiler_lock.locked()
            ):
                return None
            if mode == "background_compile":
                jobs.Job(lambda: self._compile(args), initial_wait=0)
                return None
        return self._compile(args)

    def _compile(self, args: tuple[Any, ...]) -> Callable[..., R]:
        with _compiler_lock:
            if not has_compiler():
                self._compiled = {(): self._interpret}
                return self._interpret
            signature = tuple(map(sys.modules["numba"].typeof, args))
            if signature not in self._compiled:  # other threads iterate over it, so replace it
                compiled = _compile_function(self._function, signature)
                self._compiled = self._compiled | {signature: compiled}
            return self._compiled[signature]


def kernel(function: Callable[P, R]) -> Callable[Concatenate[int, P], R]:
    """Wrap `function` as a kernel, whose extra first argument is the estimated work."""
    return Kernel(function).run


@functools.cache
def has_compiler() -> bool:
    """Import Numba, and return whether that succeeded."""
    try:
        import numba  # noqa: F401
    except Exception:  # an incompatible NumPy or LLVM raises more than ImportError
        return False
    return True


def to_memoryview(value: Any) -> Any:
    """Replace the arrays in `value` with memoryviews, which the interpreter indexes faster."""
    if isinstance(value, np.ndarray):
        return value.data
    if hasattr(value, "_make"):  # a named tuple
        return value._make(map(to_memoryview, value))
    return value


def _raise_type_mismatch(*_args: Any) -> None:
    raise _TypeMismatchError


def _compile_function(function: Any, types: tuple[Any, ...]) -> Any:
    """Compile `function` for the argument `types`, using the disk cache if it is writable."""
    import numba

    helpers = set(_iter_helpers(function))
    for helper in helpers:
        _register_helper(helper)
    # Numba notices changes to the kernel's own file only, so key the cache by the helpers' too.
    files = sorted({helper.__code__.co_filename for helper in helpers})
    checksum = zlib.crc32(b"".join(Path(file).read_bytes() for file in files))
    function.__qualname__ = f"{function.__name__}_{checksum:08x}"
    try:
        with _use_cache_directory(numba.config):
            compiled = numba.njit(function, cache=True, nogil=True, **_NUMBA_OPTIONS)
        try:
            compiled.compile(types)
        except OSError:
            raise
        except Exception:  # unpickling a corrupt cache file can raise any exception
            compiled.recompile()  # empties this kernel's cache index
            compiled.compile(types)
    except (RuntimeError, OSError):  # no cache directory is writable, or the disk is full
        compiled = numba.njit(function, nogil=True, **_NUMBA_OPTIONS)
        compiled.compile(types)
    # Numba checks the types in C, and would compile at once for others. `Kernel` decides that.
    compiled._compile_for_args = _raise_type_mismatch
    return compiled


@contextmanager
def _use_cache_directory(config: Any) -> Iterator[None]:
    """Default `config.CACHE_DIR` to the user's cache directory, and restore it afterwards.

    Numba would first try the source directory, which can hang in a read-only install on Windows.
    The setting is restored because a program that imports Clew may use Numba too.
    """
    from platformdirs import user_cache_path

    configured = config.CACHE_DIR
    config.CACHE_DIR = configured or str(user_cache_path("clew", appauthor=False) / "kernels")
    try:
        yield
    finally:
        config.CACHE_DIR = configured


def _iter_helpers(function: FunctionType) -> Iterator[FunctionType]:
    """Yield the plain functions that `function` calls by global name, transitively."""
    for name in function.__code__.co_names:
        helper = function.__globals__.get(name)
        if isinstance(helper, FunctionType):
            yield helper
            yield from _iter_helpers(helper)


@functools.cache
def _register_helper(helper: FunctionType) -> None:
    from numba.extending import register_jitable

    from game.runtime.jit_inlining import HelperCompiler

    register_jitable(forceinline=True, pipeline_class=HelperCompiler, **_NUMBA_OPTIONS)(helper)
