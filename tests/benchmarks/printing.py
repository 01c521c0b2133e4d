"""Books and homework: growth with their length and size, and the wait for a preview."""

from functools import partial

import game
from game import export
from game.formats.printing.book import Book
from game.formats.printing.options import ExportOptions
from game.formats.printing.preview import render_first_page
from game.generators import Recipe, generate_series
from game.teaching.homework.exercises import Assignment, generate_exercises
from game.teaching.homework.sheets import AnswerKey, StudentSheets
from tests.benchmarks.harness import Row, measure_best_time


def run(seed):
    for kind in ("backtracker", "quest"):
        mazes = generate_series(Recipe(31, 31, kind, seed), 120)
        yield _measure_scaling(
            "book with answers", f"120 × 31² {kind}", _render_book, mazes, mazes[:12]
        )
    large, small = ([game.generate(side, side, seed=seed, mask="heart")] for side in (501, 159))
    yield _measure_scaling("page with answer", "501² heart", _render_book, large, small)
    yield _measure_scaling("homework", "300 exercises", partial(_render_homework, seed), 300, 30)
    yield _measure_scaling(
        "preview of a page", "a book of 120", _render_preview, mazes, mazes[:12], max_cost=2
    )


def _measure_scaling(what, on, work, large, small, max_cost=15):
    ours, tenth = (measure_best_time(partial(work, size), 2)[0] for size in (large, small))
    return Row(what, on, ours, tenth, "at a tenth", max_cost=max_cost)


def _render_book(mazes):
    return export.render(mazes, "pdf", solution=True, sort=True)


def _render_homework(seed, count):
    exercises = generate_exercises(Recipe(6, 6, "scatter", seed), count, Assignment())
    return StudentSheets(exercises).write(), AnswerKey(exercises).write()


def _render_preview(mazes):
    return render_first_page(Book(mazes, ExportOptions(solution=True)).write(1), (500, 600))
