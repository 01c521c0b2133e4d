"""The display hook for Jupyter. Low layers inherit it, and the top package sets its renderer."""

from collections.abc import Callable
from typing import Any, ClassVar


class NotebookDisplay:
    """A base class whose instances a notebook displays through the registered renderer."""

    _render_bundle: ClassVar[Callable[[Any], dict[str, str]]]

    @staticmethod
    def register(renderer: Callable[[Any], dict[str, str]]) -> None:
        NotebookDisplay._render_bundle = renderer

    def _repr_mimebundle_(self, **_filters: object) -> dict[str, str]:
        return NotebookDisplay._render_bundle(self)
