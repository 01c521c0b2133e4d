from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Maze, generate
from game.formats.printing import icons, legend
from game.formats.printing.drawing import Drawing
from game.formats.printing.shapes import Label, Polygon, Polyline
from game.formats.printing.solution import create_wait_badges, describe_moves
from game.generators import SHAPES
from game.maze import Direction, tiles
from game.search import find_shortest_path

WAIT_REQUIRED_MAZE = Maze.from_text("#######\n##..S.#\n#E#.###\n#...#.#\n#M....#\n#######")


def list_path_lines(maze):
    return [
        shape.points
        for shape in Drawing(maze, find_shortest_path(maze)).create_path_shapes()
        if type(shape) is Polyline
    ]


def find_reachable(blocked, start):
    """The tiles that a pencil can reach, with a margin of one round the grid."""
    blocked, seen = np.pad(blocked, 1), [start]
    for row, col in seen:
        for position in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            on_page = 0 <= position[0] < len(blocked) and 0 <= position[1] < len(blocked[0])
            if on_page and not blocked[position] and position not in seen:
                seen.append(position)
    return {(row - 1, col - 1) for row, col in seen}


@given(
    algorithm=st.sampled_from(["backtracker", "prim", "rooms", "quest"]),
    shape=st.sampled_from([None, *SHAPES]),
    ends=st.sampled_from(["corners", "outer"]),
    size=st.tuples(st.integers(15, 20), st.integers(15, 20)),
    seed=st.integers(0, 99),
)
@settings(max_examples=25)
def test_the_outer_wall_is_open_at_the_arrows_and_nowhere_else(algorithm, shape, ends, size, seed):
    maze = generate(*size, algorithm, seed, mask=shape, ends=ends)
    drawing = Drawing(maze, arrows="near")
    drawn = np.zeros(size, bool)
    for x, y, to_x, to_y in (
        np.array(drawing.list_wall_lines(), int) if drawing.has_thin_walls else []
    ):
        drawn[y : to_y + 1, x : to_x + 1] = True
    drawn |= drawing.walls & (not drawing.has_thin_walls)
    assert not (drawn & (maze.terrain != tiles.WALL)).any()
    assert maze.entry in drawing.gaps
    assert maze.entry in find_reachable(drawn, (0, 0))
    for gap in drawing.gaps.values():
        drawn[gap.tile] = True
    assert all(
        not maze.contains(position) or maze.terrain[position] == tiles.WALL
        for position in find_reachable(drawn, (0, 0))
    )


@pytest.mark.parametrize("shape", [None, *SHAPES])
def test_ends_in_the_outer_wall_are_arrows(shape):
    drawing = Drawing(generate(41, 41, seed=1, mask=shape, ends="outer"), arrows="in")
    assert (len(drawing.create_end_arrows()), drawing.list_marked_ends()) == (2, [])


def test_an_end_in_the_middle_keeps_its_mark():
    maze = generate(11, 11, seed=1).copy_with(exits=[(5, 5)])
    drawing = Drawing(maze, arrows="near")
    assert (list(drawing.gaps), drawing.list_marked_ends()) == ([(1, 1)], [(5, 5)])


def test_nothing_is_drawn_round_a_shape():
    drawing = Drawing(generate(41, 61, seed=1, mask="circle"))
    assert not drawing.list_blocks()
    assert drawing.extent[2] < 45


def test_a_lone_wall_is_a_block():
    drawing = Drawing(Maze.from_text("#####\n#S..#\n#.#.#\n#..E#\n#####"))
    assert next(drawing.iterate_item_icons())[:2] == (icons.get_icon(tiles.WALL), [(2, 2)])


@pytest.mark.parametrize("tile", sorted(set(tiles.TILES) - set(b"#.SE")), ids=chr)
def test_every_piece_has_a_picture_and_a_line_in_the_legend(tile):
    assert any(type(shape) is not Label for shape in icons.get_icon(tile))
    twice = 2 if tile in tiles.PORTALS else 1
    (row,) = legend.build_tile_legend([Maze.from_text(f"S{chr(tile) * twice}E")])
    assert row.icons == [icons.get_icon(tile)]
    assert row.text


def test_a_path_is_not_drawn_from_portal_to_portal():
    assert list_path_lines(Maze.from_text("S~~1#1.E")) == [[(0, 0), (3, 0)], [(5, 0), (7, 0)]]


def test_a_path_that_doubles_back_never_runs_over_itself():
    maze = Maze.from_text("a..S.AE")
    (points,) = list_path_lines(maze)
    rows = [y for (_x, y), (_to_x, to_y) in pairwise(points) if y == to_y]
    assert len(rows) == len(set(rows)) == 2
    assert max(map(abs, rows)) < 0.4
    assert (
        sum(
            type(shape) is Polygon
            for shape in Drawing(maze, find_shortest_path(maze)).create_path_shapes()
        )
        == 2
    )


def test_waits_are_marked_and_spelt_out():
    solution = find_shortest_path(WAIT_REQUIRED_MAZE)
    waits = solution.path[1:][solution.directions == Direction.WAIT].tolist()
    assert waits
    assert set(create_wait_badges(solution)) == {(col, row) for row, col in waits}
    assert "wait" in describe_moves(solution)
