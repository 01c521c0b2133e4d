import shutil
import subprocess
from dataclasses import replace

import pytest

from game import Maze, export, generate
from game.analysis.proof import prove
from game.formats.printing.book import Book, BookPuzzle
from game.formats.printing.options import ExportOptions
from game.generators import Recipe, generate_series
from game.generators.series import sort_by_difficulty
from game.maze import tiles
from game.runtime.i18n import set_language
from tests.formats.pdf_reading import extract_page_texts, read_page_sizes, render_greyscale_page

FIVE_MAZES = generate_series(Recipe(11, 11, seed=1), 5)
TITLE = "迷宫 </text><script>"


def render_page_texts(mazes, **options):
    return extract_page_texts(export.render(mazes, "pdf", **options))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_answers_are_at_the_back(paper, size):
    content = export.render(FIVE_MAZES, "pdf", paper=paper, per_page=2, solution=True)
    assert read_page_sizes(content) == [size] * 5
    assert ["Answers" in text for text in extract_page_texts(content)] == [False] * 3 + [True] * 2


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_no_page_names_the_generator(language):
    set_language(language)
    mazes = [
        *FIVE_MAZES[:1],
        generate(11, 11, seed=987),
        replace(FIVE_MAZES[0], title="The seed vault"),
    ]
    text = " ".join(render_page_texts(mazes, solution=True, cover=True))
    assert "3. The seed vault" in text
    assert "Backtracker" not in text
    assert "987" not in text


def test_a_cover_replaces_the_name_line_unless_both_are_asked_for():
    assert "Name" in render_page_texts(FIVE_MAZES)[0]
    cover, first, *_ = render_page_texts(
        FIVE_MAZES, cover=True, title="Rainy days", author="Class 3"
    )
    assert all(text in cover for text in ("Rainy days", "5 mazes", "Class 3"))
    assert "Name" not in first
    assert "Name" in render_page_texts(FIVE_MAZES, cover=True, name_line=True)[1]
    assert "Name" not in render_page_texts(FIVE_MAZES, name_line=False)[0]


def test_only_a_wide_maze_turns_its_page():
    mazes = [generate(21, 61, seed=1), generate(31, 31, seed=1)]
    assert read_page_sizes(export.render(mazes, "pdf")) == [(842, 595), (595, 842)]
    assert read_page_sizes(export.render(mazes, "pdf", orientation="portrait")) == [(595, 842)] * 2


def test_thicker_lines_take_more_ink():
    thin, medium, thick = (
        (render_greyscale_page(export.render(FIVE_MAZES[0], "pdf", line_width=width)) < 128).sum()
        for width in ("thin", "medium", "thick")
    )
    assert thin < 0.8 * medium < 0.64 * thick


def test_the_answer_collects_the_gems_that_the_page_asks_for():
    maze = generate(21, 21, "quest", 1)
    gems = tiles.find_tiles(maze.terrain, tiles.GEM)
    assert f"Collect the {len(gems)} gems" in render_page_texts(maze)[0]
    assert set(gems) <= set(map(tuple, BookPuzzle(maze, 1).answer.solution.path.tolist()))


def test_a_page_never_asks_for_gems_that_cannot_be_had():
    assert "gem" not in render_page_texts(Maze.from_text("*#S*E"))[0]


def test_no_path_is_an_answer():
    assert (
        "No path"
        in render_page_texts([FIVE_MAZES[0], Maze.from_text("S#E")], solution=True, per_page=2)[1]
    )


def test_sorting_puts_the_easiest_first():
    mazes = generate_series(Recipe(31, 31, seed=1), 6, (7, 7))
    scores = [prove(maze).difficulty.score for maze in sort_by_difficulty(mazes)]
    assert scores == sorted(scores) != [prove(maze).difficulty.score for maze in mazes]


def test_one_page_looks_as_it_does_in_the_whole_book():
    book = Book(FIVE_MAZES, ExportOptions(solution=True, cover=True))
    assert (render_greyscale_page(book.write(6)) == render_greyscale_page(book.write(), 6)).all()


@pytest.mark.skipif(not shutil.which("pdffonts"), reason="needs Poppler")
def test_a_chinese_title_needs_no_font_on_the_printer(tmp_path):
    export.save(replace(FIVE_MAZES[0], title=TITLE), path := tmp_path / "sheet.pdf")
    assert TITLE in subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")
    fonts = subprocess.check_output(["pdffonts", path], text=True).splitlines()[2:]
    assert {font.split()[-5] for font in fonts} == {"yes"}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("count", "last"), [(6, 31), (12, 21), (24, 17)])
def test_a_book_that_grows_rises_in_difficulty_too(seed, count, last):
    mazes = generate_series(Recipe(11, 11, seed=seed), count, (last, last), rising=True)
    plain = generate_series(Recipe(11, 11, seed=seed), count, (last, last))
    assert [maze.rows for maze in mazes] == [maze.rows for maze in plain]
    assert sort_by_difficulty(mazes) == mazes
