"""A requested setup, and the outcome that a background job computes from it."""

from dataclasses import replace
from typing import NamedTuple

from game.maze import Maze
from game.scenes.solve.panels.marked_path import MarkedPath
from game.scenes.solve.panels.search_panels import MAX_PANELS, SearchPanels
from game.teaching.marking.answers import Answer
from game.teaching.marking.mark import Convention
from game.teaching.marking.pasted import PastedMark, mark_pasted
from game.teaching.queries import Comparison, Query, add_solver_run, compare_engines
from game.teaching.solvers.solver import Solver


class SearchSetup(NamedTuple):
    query: Query
    engines: tuple[str, ...]
    answer: Answer | None = None
    convention: Convention = Convention()
    solver: Solver | None = None
    solver_version: object = None  # makes the setup unequal once the solver's file is saved

    def replace_solver(self, solver: Solver | None) -> "SearchSetup":
        """Return a copy with the current version of `solver`, and the last engines that fit."""
        engines = self.engines[-(MAX_PANELS - bool(solver)) :]
        version = solver and solver.get_file_version()
        return self._replace(engines=engines, solver=solver, solver_version=version)


class SearchOutcome:
    """The panels and the marked answer for `setup`. Construction is slow, so use a job."""

    def __init__(self, setup: SearchSetup, comparison: Comparison) -> None:
        self.setup, self.comparison, self.panels = setup, comparison, SearchPanels(comparison)
        self.pasted: PastedMark | None = None
        self.pasted_path: MarkedPath | None = None
        if setup.answer is not None:
            searches = comparison.searches.values()
            self.pasted = mark_pasted(comparison.maze, searches, setup.answer, setup.convention)
            self.pasted_path = MarkedPath(
                self.pasted.mark, comparison.maze, joined=not self.pasted.order_of
            )


def run_setup(maze: Maze, setup: SearchSetup, previous: SearchOutcome | None) -> SearchOutcome:
    """Run the engines and solver of `setup` on `maze`, reusing the valid runs of `previous`."""
    comparison = compare_engines(
        maze, setup.query, setup.engines, previous.comparison if previous else None
    )
    if previous and previous.setup._replace(engines=setup.engines, answer=setup.answer) == setup:
        comparison = replace(comparison, solver=previous.comparison.solver)
    elif setup.solver:
        comparison = add_solver_run(comparison, setup.solver)
    return SearchOutcome(setup, comparison)
