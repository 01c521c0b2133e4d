import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.generators import ALGORITHMS, carve, generate
from tests.generators.checks import ANY_SIZE, neighbours

WALL = ord("#")
EXTRAS = {"loops": 0.6, "mask": np.eye(3), "ends": "farthest"}


@pytest.mark.parametrize("name", ANY_SIZE)
@pytest.mark.parametrize(("size", "extras"), [((13, 15), {}), ((14, 16), {}), ((21, 20), EXTRAS)])
def test_replaying_the_record_gives_the_maze(name, size, extras):
    options = ALGORITHMS[name].filter_options(extras)
    carving = carve(*size, name, 3, **options)
    grid = carving.start.ravel().tolist()
    for tile, before, after in zip(carving.tiles, carving.before, carving.after, strict=True):
        assert grid[tile] == before != after
        grid[tile] = after
    assert bytes(grid) == generate(*size, name, 3, **options).symbols.tobytes()
    assert bytes(grid) == carving.maze.symbols.tobytes()


@given(st.lists(st.floats(0, 1), max_size=5))
def test_seeking_from_either_side_equals_stepping(fractions):
    carving = carve(12, 12, "caves", 1)  # which changes a tile more than once
    grid, current_step = carving.start.copy(), 0
    for step in (round(fraction * len(carving)) for fraction in fractions):
        stepped, before = carving.start.copy(), grid.copy()
        for index in range(step):
            stepped.flat[carving.tiles[index]] = carving.after[index]
        touched = carving.seek(grid, current_step, step)
        current_step = step
        assert np.array_equal(grid, stepped)
        assert np.array_equal(carving.grid_at(step), stepped)
        assert set(np.flatnonzero(grid != before)) <= set(touched)


@pytest.mark.parametrize("name", ["backtracker", "prim", "aldous-broder", "hunt-and-kill"])
def test_a_maze_that_grows_is_seen_to_grow(name):
    first, *rest = (divmod(tile, 15) for tile in carve(15, 15, name, 1).tiles.tolist()[:-2])
    dug = {first}
    for tile in rest:
        assert neighbours(dug, tile)
        dug.add(tile)


def test_division_adds_walls_to_an_empty_room_from_the_longest_on():
    carving = carve(21, 15, "division", 1)
    assert (carving.start[1:-1, 1:-1] != WALL).all()
    assert (carving.after[:-2] == WALL).all()
    assert len(set(carving.tiles[:12] // 15)) == 1


def test_division_starts_with_its_first_wall_at_an_even_size_too():
    assert len(set(carve(22, 14, "division", 1).tiles[:11] // 14)) == 1
