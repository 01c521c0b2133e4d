"""The edit map: what the current brush would do on each tile, computed in the background."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from game.analysis.edits import Edit, EditEvaluator, Evaluation
from game.editing.changes import TileChange
from game.editing.draft import Draft
from game.editing.tools.mirror import Mirror
from game.editing.unique_tiles import is_unique
from game.maze import Blueprint, Position
from game.runtime.errors import MazeError
from game.runtime.jit import force_mode
from game.runtime.jobs import JobSlot, checkpoint

# The values of `EditMapResult.kinds`.
NO_RESULT, UNCHANGED, LONGER, SHORTER, UNWINNABLE, NOT_CHECKED = range(6)

_MAX_STATES = 2**18  # in the search for one edit
_MIN_BATCH_SIZE = 24  # tiles


def create_brush_edit(draft: Draft, position: Position, tile: int, mirror: Mirror) -> Edit:
    """Return what painting `tile` at `position` would change. `draft` is left as it was."""
    if not is_unique(tile) and mirror is Mirror.OFF:
        return {} if draft.symbols[position] == tile else {position: tile}
    try:
        if is_unique(tile):
            mirror.paint_unique(draft, position, tile)
        else:
            mirror.paint_tiles(draft, np.array([position]), tile)
        changes = [change for change in draft.last_stroke if isinstance(change, TileChange)]
        positions = [at for change in changes for at in zip(*change.index, strict=True)]
        return {(int(row), int(col)): int(draft.symbols[row, col]) for row, col in positions}
    except MazeError:
        return {}
    finally:
        draft.revert_stroke()


@dataclass(eq=False)
class EditMapResult:
    """Filled in by a job. A tile's `evaluations` entry is written before its `kinds` entry."""

    kinds: np.ndarray
    evaluations: dict[Position, Evaluation]  # those that differ from `base`
    base: Evaluation | None = None  # of the level as it is; None if that is not playable
    done_count: int = 0

    def get_evaluation(self, position: Position) -> Evaluation | None:
        return self.evaluations.get(position, self.base) if self.kinds[position] else None


class EditMap:
    def __init__(self, draft: Draft) -> None:
        self.result: EditMapResult | None = None
        self._draft, self._job = draft, JobSlot[None]()
        self._inputs: object = None
        self._centre: Position = (0, 0)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def update(self, tile: int, mirror: Mirror, cursor: Position) -> None:
        """Restart if the draft, `tile` or `mirror` changed. The work spreads from `cursor`."""
        draft = self._draft
        self._centre = draft.box.clamp(cursor)
        if (inputs := (draft.version, tile, mirror)) != self._inputs:
            self.stop()
            if not draft.has_open_stroke:
                self._inputs = inputs
                self.result = EditMapResult(np.zeros(draft.symbols.shape, np.uint8), {})
                level = draft.to_blueprint()
                self._job.start(partial(self._fill, level, tile, mirror, self.result))
        self._job.poll(lambda _result: None, lambda _error: None)

    def stop(self) -> None:
        self._job.cancel()
        self.result = self._inputs = None

    @force_mode("background_compile")
    def _fill(self, level: Blueprint, tile: int, mirror: Mirror, result: EditMapResult) -> None:
        """Fill `result` with the evaluation of painting `tile` at each position of `level`."""
        evaluator, scratch = EditEvaluator(level, _MAX_STATES), Draft(level)
        result.base, pending = evaluator.base, np.ones(level.symbols.shape, np.bool_)
        while positions := _take_nearest(pending, self._centre):
            checkpoint()
            edits = {at: create_brush_edit(scratch, at, tile, mirror) for at in positions}
            edits = {position: edit for position, edit in edits.items() if edit}
            evaluations = evaluator.evaluate_all(list(edits.values()))
            for position, evaluation in zip(edits, evaluations, strict=True):
                if evaluation:
                    if evaluation != result.base:
                        result.evaluations[position] = evaluation
                    result.kinds[position] = _classify_result(evaluation, result.base)
            result.done_count += len(positions)


def _take_nearest(pending: np.ndarray, centre: Position) -> list[Position]:
    """Clear and return the next batch of the true positions of `pending`, nearest `centre`."""
    radius, (row, col) = 4, centre
    while True:
        corner = max(row - radius, 0), max(col - radius, 0)
        window = pending[corner[0] : row + radius + 1, corner[1] : col + radius + 1]
        if window.any() or window.size == pending.size:
            break
        radius += radius // 4
    positions = np.argwhere(window) + corner
    nearest = positions[np.argsort(((positions - centre) ** 2).sum(axis=1), kind="stable")]
    nearest = nearest[: max(_MIN_BATCH_SIZE, 2 * radius)]  # so that selecting remains cheap
    pending[tuple(nearest.T)] = False
    return [(row, col) for row, col in nearest.tolist()]


def _classify_result(evaluation: Evaluation, base: Evaluation | None) -> int:
    """Return the kind of `evaluation`. Making an unsolvable level solvable counts as `SHORTER`."""
    is_base_unknown = base is not None and not base.checked
    if not evaluation.checked or (evaluation.par and is_base_unknown):
        return NOT_CHECKED
    if evaluation.par is None:
        return UNWINNABLE if is_base_unknown or (base and base.par) else NO_RESULT
    if not (base and base.par) or evaluation.par < base.par:
        return SHORTER
    return LONGER if evaluation.par > base.par else UNCHANGED
