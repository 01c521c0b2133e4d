"""Plates, crates, scissors and the pen on paper."""

import pytest

from game import Maze, export
from game.formats.printing import piece_marks
from game.formats.printing.drawing import Drawing
from game.formats.printing.shapes import Polyline
from game.search import find_shortest_path
from tests.formats.pdf_reading import extract_page_texts

CRATE = Maze.from_text("S$._\n#|##\n#E##")
SCISSORS = Maze.from_text("xaS.AE", taut=True)
PEN = Maze.from_text("......\n#.#.#.\nMS.#..\n#E#.#.\n......", taut=True, pen=2)


@pytest.mark.parametrize(
    ("maze", "rules", "answers"),
    [
        (CRATE, ["A crate.", "A plate.", "Bars."], ["push right ×2, left, down ×2", "pushed to"]),
        (SCISSORS, ["until scissors cut"], ["left, left (cut), right ×5", "cut this part"]),
        (PEN, ["2 tiles or fewer", "cannot cross"], ["up (penned), up, right", "penned here"]),
    ],
)
def test_the_page_states_the_rules_and_the_answer_names_their_effects(maze, rules, answers):
    puzzle_text, answer_text = extract_page_texts(export.render(maze, "pdf", solution=True))
    assert [text for text in rules if text not in puzzle_text] == []
    assert [text for text in answers if text not in answer_text] == []
    assert ("never enter a tile twice" in puzzle_text) == (maze is PEN)


def test_the_marks_are_where_the_crate_and_the_minotaur_end():
    assert piece_marks.find_crate_points(find_shortest_path(CRATE)) == [(3, 0)]
    assert piece_marks.find_pen_points(find_shortest_path(PEN)) == [(0, 2)]


def test_only_the_part_that_is_cut_away_is_dashed():
    shapes = Drawing(SCISSORS, find_shortest_path(SCISSORS)).create_path_shapes()
    spans = [
        (line.points[0][0], line.points[-1][0]) for line in shapes if isinstance(line, Polyline)
    ]
    assert spans[-1] == (0, 5)
    assert len(spans) > 3
    assert all(0 < end < start < 2 for start, end in spans[:-1])
