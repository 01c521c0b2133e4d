import numpy as np
import pytest

from game import MazeError, generate, solve
from game.generators import ALGORITHMS, SHAPES, Recipe, carve, generate_series

WITH_ENDS = [name for name, kind in ALGORITHMS.items() if "ends" in kind.options]


@pytest.mark.parametrize("name", sorted(set(WITH_ENDS) - {"scatter"}))
@pytest.mark.parametrize(("size", "shape"), [((11, 14), None), ((21, 21), "heart")])
def test_outer_ends_open_two_walls_of_the_same_maze(name, size, shape):
    usual, opened = (
        generate(*size, name, 3, mask=shape, ends=ends) for ends in ("corners", "outer")
    )
    changed = set(map(tuple, np.argwhere(usual.terrain != opened.terrain).tolist()))
    assert changed == {opened.entry, *opened.exits}
    assert solve(opened).steps == solve(usual).steps + 2
    assert (opened.terrain[: opened.entry[0], opened.entry[1]] == ord("#")).all()


def test_the_carving_includes_the_outer_ends():
    carving = carve(9, 9, seed=1, ends="outer")
    assert (carving.maze.entry, carving.maze.exits) == ((0, 1), ((8, 7),))
    assert np.array_equal(carving.grid_at(len(carving)), carving.maze.symbols)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_built_in_shape_leaves_the_corners_empty(shape):
    maze = generate(41, 41, seed=1, mask=shape)
    assert (maze.terrain[-2:, :3] == ord("#")).all()
    assert maze.terrain[21, 21] == ord(".")


def test_an_unknown_shape_names_the_known_ones():
    with pytest.raises(MazeError, match="heart, circle, star"):
        generate(21, 21, mask="moon")


def test_a_series_grows_through_odd_sizes_with_seeds_counting_up():
    mazes = generate_series(Recipe(11, 11, seed=5), 4, (23, 17))
    assert [maze.terrain.shape for maze in mazes] == [(11, 11), (15, 13), (19, 15), (23, 17)]
    assert str(mazes[2]) == str(generate(19, 15, seed=7))
