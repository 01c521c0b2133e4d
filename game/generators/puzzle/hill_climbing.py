"""Searches for a puzzle by hill climbing: a random mutation is kept if it is no worse."""

from collections.abc import Iterator

import numpy as np

from game.generators.carving import CarveRecorder, GeneratorOutput
from game.generators.options import GeneratorRequest
from game.generators.puzzle.arrangement import ROUNDED_CORNERS, Arranger
from game.generators.puzzle.evaluation import MAX_PENALTY, Evaluator, PuzzleCandidate
from game.generators.puzzle.mechanics import choose_world, resolve_mechanics
from game.maze import tiles
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _

# In the units of `Evaluator.work`. After the first the search settles for its best acceptable
# candidate, and after the second for any valid one.
_SOFT_WORK_LIMIT, _HARD_WORK_LIMIT = 220_000, 1_200_000
_RESTART_INTERVAL = 300  # mutations without an improvement


def generate_puzzle(request: GeneratorRequest) -> GeneratorOutput:
    rng, difficulty = request.rng, request.options.difficulty
    mechanics = resolve_mechanics(rng, request.options.mechanics)
    parameters = (request.rows, request.cols, mechanics, difficulty)
    arranger, evaluator = Arranger(rng, *parameters), Evaluator(*parameters)
    best = _simplify(_search(arranger, evaluator), evaluator)
    maze = best.maze
    recorder = CarveRecorder(arranger.ground.copy(), request.recording)
    recorder.set_grid(maze.terrain.copy())
    if best.gem_index is not None:
        recorder.paint(best.gem_index, tiles.GEM)
    world = choose_world(mechanics)
    return GeneratorOutput(recorder, maze.entry, maze.exits[0], maze.taut, world, maze.pen)


def _search(arranger: Arranger, evaluator: Evaluator) -> PuzzleCandidate:
    """Return the best candidate within the work limits, or raise `MazeError` if none is valid."""
    best, best_rank = None, (True, MAX_PENALTY)
    for candidate, penalty in _run_hill_climb(arranger, evaluator):
        jobs.checkpoint(min(evaluator.work / _SOFT_WORK_LIMIT, 0.99))
        if candidate.is_valid and (rank := (not candidate.is_acceptable, penalty)) < best_rank:
            best, best_rank = candidate, rank
        exceeds_max_luck, best_penalty = best_rank
        if not best_penalty or evaluator.work > (
            _HARD_WORK_LIMIT if exceeds_max_luck else _SOFT_WORK_LIMIT
        ):
            break
    if best is None:
        raise MazeError(_("No such puzzle was found. Try the size 9x11, or fewer mechanics."))
    return best


def _run_hill_climb(
    arranger: Arranger, evaluator: Evaluator
) -> Iterator[tuple[PuzzleCandidate, int]]:
    """Yield the current candidate and its penalty after each mutation, endlessly."""
    while True:
        arrangement, penalty, stale_count = arranger.create_random(), MAX_PENALTY, 0
        current = PuzzleCandidate(arranger.render_symbols(arrangement), evaluator)
        while stale_count < _RESTART_INTERVAL:
            trial = (
                arranger.mutate(arrangement) if penalty < MAX_PENALTY else arranger.create_random()
            )
            candidate = PuzzleCandidate(arranger.render_symbols(trial), evaluator)
            if candidate.graph and (candidate.par or 0) < evaluator.par - penalty // 4:
                # Too short. Every tile's distance is known by now, so try the exit at the farthest.
                moved = arranger.move_exit_farthest(trial, candidate.graph.reach.distances)
                if moved != trial:
                    trial, candidate = (
                        moved,
                        PuzzleCandidate(arranger.render_symbols(moved), evaluator),
                    )
            new_penalty = candidate.compute_penalty(penalty)
            stale_count = 0 if new_penalty < penalty else stale_count + 1
            if new_penalty <= penalty:
                arrangement, current, penalty = trial, candidate, new_penalty
            yield current, penalty


def _simplify(candidate: PuzzleCandidate, evaluator: Evaluator) -> PuzzleCandidate:
    """Remove tiles from `candidate` for as long as par is unchanged and luck does not rise."""
    for simpler in _iterate_simplifications(candidate, evaluator):
        if (
            simpler.par == candidate.par
            and simpler.is_valid
            and simpler.is_acceptable >= candidate.is_acceptable
            and simpler.luck_level <= candidate.luck_level
        ):
            return _simplify(simpler, evaluator)
    return candidate


def _iterate_simplifications(
    candidate: PuzzleCandidate, evaluator: Evaluator
) -> Iterator[PuzzleCandidate]:
    """Yield copies of `candidate` with one piece or rock removed, or unreached floor filled."""
    yield from candidate.remove_each_piece()
    symbols, unreached = candidate.symbols, candidate.unreached_floor
    if evaluator.has_ice:
        removable = (symbols == tiles.WALL) | unreached
        removable[[0, -1]] = removable[:, [0, -1]] = removable[ROUNDED_CORNERS] = False
        yield from candidate.remove_each_piece(removable)
    elif unreached.any():
        # The minotaur may need some of it, and then par changes and the floor stays.
        yield PuzzleCandidate(np.where(unreached, np.uint8(tiles.WALL), symbols), evaluator)
