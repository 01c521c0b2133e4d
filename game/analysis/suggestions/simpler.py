"""Removes the pieces, walls and floor that a level's solution does not need."""

import math
from contextlib import suppress

import numpy as np

from game.analysis.edits import Edit, apply_edit, evaluate_maze
from game.analysis.route import HeroRoute
from game.analysis.suggestions.candidates import (
    SUGGESTION_COUNT,
    SWEEP_WORK,
    Constraints,
    Suggestion,
    estimate_work,
    find_inner_walls,
    get_ground,
    get_state_limit,
    has_no_new_warning,
    list_positions,
)
from game.maze import Maze, tiles
from game.maze.masks import Mask
from game.runtime.errors import MazeError
from game.runtime.i18n import N_
from game.runtime.jobs import checkpoint


def find_simpler(
    base: Suggestion, constraints: Constraints, edit_count: int | None = None
) -> list[Suggestion]:
    """Return up to five simplifications of `base`, each of at most `edit_count` edits.

    Each keeps par, the shown solution and the all-gems route, and adds no solution.
    """
    symbols, proof, ground = base.level.symbols, base.proof, get_ground(base.level)
    assert proof.solution
    routes = [
        HeroRoute.from_result(result) for result in (proof.solution, proof.gem_route) if result
    ]
    is_plain = np.isin(symbols, [tiles.WALL, ground, tiles.FLOOR, *b"SE*", tiles.MUD])
    unreachable = np.zeros(symbols.shape, np.bool_)
    for finding in proof.findings:
        unreachable[tuple(finding.positions.T)] |= finding.kind == "unreachable-floor"
    unused = (symbols == ground) | (symbols == tiles.FLOOR)
    for route in routes:
        unused[tuple(route.positions.T)] = False
    pieces, pockets = (~is_plain, ground), (unreachable, tiles.WALL)
    floor, walls = (unused, tiles.WALL), (find_inner_walls(base.level), ground)
    plans = {
        N_("Remove what does nothing"): (pieces, pockets),
        N_("Remove unneeded pieces"): (pieces,),
        N_("Remove unneeded walls"): (walls,),
        N_("Fill in unused floor"): (floor,),
        N_("Remove pieces and walls"): (pieces, walls, pieces),
        N_("Keep only the solution"): (floor, pieces, floor),
    }
    suggestions: list[Suggestion] = []
    for index, (label, steps) in enumerate(plans.items()):
        checkpoint(index / len(plans))
        simplifier = _Simplifier(base, constraints, routes, edit_count)
        for mask, tile in steps:
            simplifier.replace_tiles(mask, tile)
        if (edit := simplifier.edit) and all(edit != other.edit for other in suggestions):
            suggestion = base.extend(edit, label)
            suggestions += [suggestion] * has_no_new_warning(suggestion.proof, proof)
    return suggestions[:SUGGESTION_COUNT]


class _Simplifier:
    """Accumulates in `edit` the changes that keep `routes` winning, and par as it is."""

    def __init__(
        self, base: Suggestion, constraints: Constraints, routes: list[HeroRoute], limit: int | None
    ) -> None:
        self.edit: Edit = {}
        self._base, self._level = base, base.level
        self._constraints, self._routes = constraints, routes
        self._edits_left = base.level.symbols.size if limit is None else limit
        self._trials_left = SWEEP_WORK // estimate_work(base)

    def replace_tiles(self, mask: Mask, tile: int) -> None:
        """Write `tile` on as many tiles of `mask` as possible."""
        positions = [at for at in list_positions(mask) if at not in self.edit]
        edits = (self._constraints.create_edit(self._level, at, tile) for at in positions)
        groups: dict[object, Edit] = {}
        for edit in filter(None, edits):  # a portal is removed together with its twin
            symbol = int(self._level.symbols[min(edit)])
            key = symbol if symbol in tiles.PORTALS else min(edit)
            groups[key] = groups.get(key, {}) | edit
        self._apply_edits(list(groups.values()))

    def _apply_edits(self, edits: list[Edit]) -> None:
        """Apply all of `edits` if that keeps the solution, and otherwise try each half."""
        if not (edits and self._edits_left and self._trials_left):
            return
        merged = {position: tile for edit in edits for position, tile in edit.items()}
        if len(edits) <= self._edits_left and self._keeps_solution(merged):
            self._level = apply_edit(self._level, merged)
            self.edit |= merged
            self._edits_left -= len(edits)
        elif len(edits) > 1:
            self._apply_edits(edits[: len(edits) // 2])
            self._apply_edits(edits[len(edits) // 2 :])

    def _keeps_solution(self, edit: Edit) -> bool:
        self._trials_left -= 1
        proof = self._base.proof
        with suppress(MazeError):
            maze = Maze.from_blueprint(apply_edit(self._level, edit))
            if all(route.is_solution_of(maze) for route in self._routes):
                par, solutions, _checked = evaluate_maze(maze, get_state_limit(self._base))
                return par == proof.par and (solutions or math.inf) <= (proof.solutions or 0)
        return False
