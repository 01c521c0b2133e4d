"""What the searches share: constraints, the edits to try, and how a result is rated."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from game.analysis.edits import Edit, EditEvaluator, Evaluation, apply_edit
from game.analysis.findings import Severity
from game.analysis.proof import Proof, prove
from game.analysis.route import HeroRoute
from game.maze import Blueprint, Position, tiles
from game.maze.limits import MAX_TABLE_STATES
from game.maze.masks import Mask
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.search.buffers import find_positions

SUGGESTION_COUNT = 5
MAX_TILES = 2**21  # in a level whose edits are searched
# The work of one round of a search, in states or tiles.
SWEEP_WORK, PROOF_WORK, MAX_PROOFS = 2**24, 2**20, 280
_STATE_GROWTH, _MIN_STATE_LIMIT = 4, 8192  # an edited level must remain quick to check
_MAX_SHIFT = 2  # rows and columns by which an edit moves a piece
_MAX_LUCK_BITS, _BITS_PER_DECISION = 24, 0.25
_MIN_FRAME_FRACTION = 0.6  # of the outermost tiles that are walls, if they count as a frame
_ACCEPTED_WARNINGS = {"traps", "conditional-traps"}


@dataclass(frozen=True)
class Constraints:
    locked: Mask | None = None  # the tiles that must not change
    # Returns a position followed by its mirror images, which must change with it.
    list_reflections: Callable[[Position], list[Position]] = field(default=lambda at: [at])

    def create_edit(self, level: Blueprint, position: Position, tile: int) -> Edit:
        """Return the edit that writes `tile` at `position` and its images; empty if forbidden.

        An image may replace only a wall, the ground, or a tile of the same family.
        """
        symbols, family = level.symbols, tiles.TILES[int(level.symbols[position])].family
        edit = {at: tile for at in self.list_reflections(position) if symbols[at] != tile}
        replaceable = {family, "wall", "floor", "ice"}
        if any(tiles.TILES[int(symbols[at])].family not in replaceable for at in edit):
            return {}
        return edit if self.permits(edit) else {}

    def permits(self, edit: Edit) -> bool:
        return self.locked is None or not any(self.locked[position] for position in edit)


@dataclass(frozen=True, eq=False)
class Suggestion:
    edit: Edit
    level: Blueprint  # with `edit` applied
    proof: Proof  # of `level`
    label: str = ""  # untranslated; what the edit does, if its figures do not show that

    def extend(self, edit: Edit, label: str = "") -> "Suggestion":
        level = apply_edit(self.level, edit)
        return Suggestion(self.edit | edit, level, prove(level), label)


class UnsolvableError(MazeError):
    """The level has no solution to start from."""


def check_size(symbols: tiles.Grid) -> None:
    """Raise `MazeError` if `symbols` has more than `MAX_TILES` tiles."""
    if symbols.size > MAX_TILES:
        message = _("Edits are evaluated only in a level of at most {limit:,} tiles.")
        raise MazeError(message.format(limit=MAX_TILES))


def create_baseline(level: Blueprint) -> Suggestion:
    """Return `level` as a suggestion without edits.

    Raises `UnsolvableError`, or another `MazeError` if `level` is too large to search.
    """
    check_size(level.symbols)
    proof = prove(level)
    if not (proof.solvable and proof.states):
        error_type = UnsolvableError if proof.solvable is False else MazeError
        raise error_type(proof.findings[0].message)
    return Suggestion({}, level, proof)


def rate_thought(proof: Proof) -> float:
    """Return how much thought a solvable level needs, roughly in bits. Par itself earns nothing."""
    assert proof.difficulty
    if proof.luck is None:  # a large maze; such a rating is comparable only with another's
        luck_bits = _BITS_PER_DECISION * proof.difficulty.decision_count
    else:
        luck_bits = -math.log2(max(proof.luck, 2**-_MAX_LUCK_BITS))
    choice_bits = math.log2(proof.solutions) if proof.solutions else 64
    unneeded = 4 * len(get_skippable_kinds(proof)) + 1.5 * count_redundant_pieces(proof)
    return luck_bits + proof.difficulty.score - min(choice_bits, 8) - unneeded


def evaluate_edits(
    base: Suggestion, parent: Suggestion, edits: list[Edit]
) -> list[tuple[Edit, Evaluation]]:
    """Return those of `edits` that leave `parent` solvable, each with its evaluation."""
    results = EditEvaluator(parent.level, get_state_limit(base)).evaluate_all(edits)
    return [pair for pair in zip(edits, results, strict=True) if pair[1] and pair[1].par]  # type: ignore[misc]


def list_edits(
    parent: Suggestion, constraints: Constraints, beam_width: int, route: HeroRoute | None = None
) -> list[Edit]:
    """Return the edits that add or remove an inner wall, or move a piece nearby.

    A large level gets a sample. Half of it lies on `route`, by default its solution.
    """
    level, symbols, ground = parent.level, parent.level.symbols, get_ground(parent.level)
    assert parent.proof.solution
    limit = max(SWEEP_WORK // estimate_work(parent) // beam_width, 8)
    is_ground = (symbols == ground) | (symbols == tiles.FLOOR)
    editable, on_route = is_ground | find_inner_walls(level), np.zeros(symbols.shape, np.bool_)
    on_route[tuple((route.positions if route else parent.proof.solution.path).T)] = True
    edits = [
        constraints.create_edit(level, at, tiles.WALL if is_ground[at] else ground)
        for mask in (editable & on_route, editable & ~on_route)
        for at in list_positions(mask, limit)
    ]
    is_piece = ~is_ground & ~np.isin(symbols, [tiles.WALL, tiles.GEM, tiles.ICE, tiles.MUD])
    for source in list_positions(is_piece, limit // 16 + 1):
        top, left = max(source[0] - _MAX_SHIFT, 0), max(source[1] - _MAX_SHIFT, 0)
        nearby = is_ground[top : source[0] + _MAX_SHIFT + 1, left : source[1] + _MAX_SHIFT + 1]
        for row, col in list_positions(nearby):
            target = top + row, left + col
            shift = {source: int(symbols[target]), target: int(symbols[source])}
            has_images = any(set(constraints.list_reflections(at)) != {at} for at in shift)
            edits += [shift] * (constraints.permits(shift) and not has_images)
    distinct = {frozenset(edit.items()): edit for edit in edits if edit}
    return [edit for edit in distinct.values() if not edit.keys() & parent.edit.keys()]


def has_no_new_warning(child: Proof, parent: Proof) -> bool:
    """Return whether `child` has no error or warning, except traps, that `parent` lacks."""
    kinds = {finding.kind for finding in child.findings if finding.severity < Severity.NOTE}
    return kinds <= {finding.kind for finding in parent.findings} | _ACCEPTED_WARNINGS


def get_skippable_kinds(proof: Proof) -> set[str]:
    return {finding.kind for finding in proof.findings if finding.kind.startswith("skippable")}


def count_redundant_pieces(proof: Proof) -> int:
    return len(proof.redundant_finding.positions) if proof.redundant_finding else 0


def get_ground(level: Blueprint) -> int:
    """Return ice if `level` has more of it than of floor, and otherwise floor."""
    return max(tiles.FLOOR, tiles.ICE, key=lambda tile: np.count_nonzero(level.symbols == tile))


def find_inner_walls(level: Blueprint) -> Mask:
    """Return the walls of `level` except its outline: its frame, and the shaping of its corners.

    A corner's wall is joined to the edge by walls alone, both along its row and along its column.
    """
    walls, inner = level.symbols == tiles.WALL, np.zeros(level.symbols.shape, np.bool_)
    inner[1:-1, 1:-1] = True
    if walls[~inner].mean() < _MIN_FRAME_FRACTION:
        return np.asarray(walls)
    in_column, in_row = (
        np.logical_and.accumulate(walls, axis)
        | np.flip(np.logical_and.accumulate(np.flip(walls, axis), axis), axis)
        for axis in (0, 1)
    )
    return np.asarray(walls & inner & ~(in_column & in_row))


def list_positions(mask: Mask, limit: int | None = None) -> Sequence[Position]:
    """Return the true positions of `mask`, or an evenly spaced sample of at most `limit`."""
    positions = find_positions(mask)
    stride = max(math.ceil(len(positions) / limit), 1) if limit else 1
    return [(row, col) for row, col in positions[::stride].tolist()]


def estimate_work(suggestion: Suggestion) -> int:
    return max(suggestion.proof.states or 0, suggestion.level.symbols.size)


def get_state_limit(base: Suggestion) -> int:
    return min(max(_STATE_GROWTH * (base.proof.states or 0), _MIN_STATE_LIMIT), MAX_TABLE_STATES)
