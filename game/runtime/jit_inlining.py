"""Compiles the helper functions of a kernel to LLVM IR only. Importing this imports Numba.

By default Numba optimises every function and generates its machine code, together with all that it
calls. The move rule is eight calls deep, so its innermost functions would be compiled eight times,
although only the copy that is inlined into the kernel ever runs.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _InlineOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Keep the unoptimised IR for callers to link, and exclude it from code generation."""
        self._shared_module = self._final_module.clone()
        for module, linkage in (
            (self._shared_module, "linkonce_odr"),
            (self._final_module, "available_externally"),
        ):
            for function in module.functions:
                if not function.is_declaration and function.linkage.name in (
                    "external",
                    "linkonce_odr",
                ):
                    function.linkage = linkage


class HelperCompiler(Compiler):  # type: ignore[misc]
    """The `pipeline_class` of a function that only compiled code calls."""

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _InlineOnlyLibrary(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)
