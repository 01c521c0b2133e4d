"""Edits that make a level harder or simpler, or that remove an unintended solution.

Each search proposes edits, filters them with the fast sweep of `edits.py`, and proves the few that
remain. So every figure of a `Suggestion` comes from the same proof that the editor shows. The
searches count their work and not their time, so the same level always gives the same suggestions.
"""

from game.analysis.suggestions.candidates import (
    MAX_TILES,
    Constraints,
    Suggestion,
    UnsolvableError,
    check_size,
    create_baseline,
    rate_thought,
)
from game.analysis.suggestions.fixes import find_fixes
from game.analysis.suggestions.harder import DEFAULT_EDIT_COUNT, iterate_harder
from game.analysis.suggestions.simpler import find_simpler

__all__ = [
    "DEFAULT_EDIT_COUNT",
    "MAX_TILES",
    "Constraints",
    "Suggestion",
    "UnsolvableError",
    "check_size",
    "create_baseline",
    "find_fixes",
    "find_simpler",
    "iterate_harder",
    "rate_thought",
]
