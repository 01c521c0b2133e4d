"""Edits that break an unintended solution, and keep the designer's own."""

import math
from collections.abc import Iterator
from itertools import islice

from game.analysis.edits import apply_edit
from game.analysis.mechanics import Shortcut, find_shortcut
from game.analysis.route import HeroRoute
from game.analysis.suggestions.candidates import (
    SUGGESTION_COUNT,
    Constraints,
    Suggestion,
    evaluate_edits,
    has_no_new_warning,
    list_edits,
    rate_thought,
)
from game.maze import Maze
from game.runtime.i18n import N_

_MAX_FIX_EDITS = 4


def find_fixes(base: Suggestion, constraints: Constraints, intended: HeroRoute) -> list[Suggestion]:
    """Return edits that keep the solution `intended`, and break the shortcut that bypasses it.

    Where one edit leaves another shortcut, more are added. Complete fixes come first.
    """

    def iterate_fixes(parent: Suggestion, shortcut: Shortcut) -> Iterator[Suggestion]:
        """Yield each edit of `parent` that breaks `shortcut` and keeps `intended`."""
        edits = list_edits(parent, constraints, 1, shortcut.route)
        results = evaluate_edits(base, parent, edits)
        results.sort(key=lambda pair: (-(pair[1].par or 0), pair[1].solutions or math.inf))
        for edit, _evaluation in results:
            maze = Maze.from_blueprint(apply_edit(parent.level, edit))
            if intended.is_solution_of(maze) and not shortcut.route.is_solution_of(maze):
                fix = parent.extend(edit, N_("Another shortcut remains"))
                if fix.proof.states and has_no_new_warning(fix.proof, base.proof):
                    yield fix

    def complete_fix(fix: Suggestion, edit_count: int) -> Suggestion:
        if not (shortcut := find_shortcut(Maze.from_blueprint(fix.level), intended)):
            return Suggestion(fix.edit, fix.level, fix.proof)
        following = next(iterate_fixes(fix, shortcut), None) if edit_count else None
        return complete_fix(following, edit_count - 1) if following else fix

    if not (shortcut := find_shortcut(Maze.from_blueprint(base.level), intended)):
        return []
    first_edits = islice(iterate_fixes(base, shortcut), 2 * SUGGESTION_COUNT)
    fixes = [complete_fix(fix, _MAX_FIX_EDITS - 1) for fix in first_edits]
    distinct = list({frozenset(fix.edit.items()): fix for fix in fixes}.values())
    distinct.sort(key=lambda fix: (bool(fix.label), len(fix.edit), -rate_thought(fix.proof)))
    return distinct[:SUGGESTION_COUNT]
