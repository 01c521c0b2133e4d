import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.maze import COMPASS, tiles
from game.search import solve
from game.view import BoardView, PathLayer
from game.view.path_index import PathIndex
from tests.view.boards import QUEST, STYLE, create_camera, find_changed_tiles, render_frame

ROOM = np.full((24, 24), tiles.FLOOR, np.uint8)
WALKS = st.lists(st.tuples(st.sampled_from(COMPASS), st.integers(1, 4)), min_size=2, max_size=30)


def walk(moves):
    """Return the position after each move and every tile passed, clamped to the grid."""
    points, passed = [(8, 8)], [(8, 8)]
    for direction, distance in moves:
        for _ in range(distance):
            ahead = tuple(np.add(passed[-1], direction.offset).tolist())
            if 0 <= min(ahead) <= max(ahead) < len(ROOM):
                passed.append(ahead)
        if passed[-1] != points[-1]:
            points.append(passed[-1])
    return points, passed


def list_nodes(index):
    return [index.get_tile(node) for node in range(index.node_count)]


@given(WALKS, st.integers(0, 30))
def test_a_track_passes_every_tile_of_a_slide(moves, split):
    points, passed = walk(moves)
    index = PathIndex(ROOM)
    index.extend(points[:split])
    index.extend(points[split:])
    assert list_nodes(index) == passed
    inside = [i for i, (row, col) in enumerate(passed) if 5 <= row < 12 and 7 <= col < 20]
    assert index.find_nodes((5, 7, 12, 20), 1).tolist() == inside


def test_a_hop_goes_into_one_portal_and_out_of_its_twin():
    index = PathIndex(QUEST.terrain)
    index.extend(solve(QUEST).path)
    assert list_nodes(index)[-4:] == [(3, 8), (3, 9), (1, 8), (1, 9)]
    assert ((3, 9), (1, 8)) in index.hops
    index.truncate(2)
    assert not any(index.hops.values())


def test_a_hop_is_drawn_across_the_walls_only_while_it_is_in_range():
    camera = create_camera(QUEST.symbols, 40)
    plain = render_frame(QUEST.symbols, camera)
    path = PathLayer([(3, 8), (1, 8), (1, 9)], "bfs", QUEST.terrain)
    assert find_changed_tiles(
        plain, render_frame(QUEST.symbols, camera, layers=[path]), camera
    ) >= {(2, 9)}
    path.show(start=1)
    assert (2, 9) not in find_changed_tiles(
        plain, render_frame(QUEST.symbols, camera, layers=[path]), camera
    )


@pytest.mark.parametrize("scale", [4, 24])
def test_only_the_range_shows(scale):
    camera = create_camera(ROOM, scale)
    path = PathLayer([(3, col) for col in range(20)], "bfs", centred=True)
    path.show(5, 12)
    rendered = find_changed_tiles(
        render_frame(ROOM, camera), render_frame(ROOM, camera, layers=[path]), camera
    )
    assert rendered == {(3, col) for col in range(5, 13)}


@settings(max_examples=20)
@given(
    WALKS, st.lists(st.tuples(st.integers(0, 30), st.floats(0, 9), st.floats(0, 30)), max_size=5)
)
def test_a_changing_path_shows_as_a_fresh_one_would(moves, changes):
    points = walk(moves)[0]
    board, camera, path = BoardView(ROOM), create_camera(ROOM, 20), PathLayer([], "dfs")
    for count, start, stop in changes:
        path.truncate(count)
        path.extend(points[len(path) : count])
        fresh = PathLayer(points[:count], "dfs")
        for each in (path, fresh):
            each.show(start, stop)
        assert np.array_equal(
            render_frame(board, camera, layers=[path]), render_frame(ROOM, camera, layers=[fresh])
        )


def test_a_gliding_end_shows_as_a_fresh_path_would():
    points = [(7, col) for col in range(5, 12)] + [(8, col) for col in range(11, 4, -1)]
    board, camera, path = BoardView(ROOM), create_camera(ROOM, 24), PathLayer(points, "bfs")
    for start, stop in [(0, n / 2) for n in range(27)] + [(n / 2, 13) for n in range(27)]:
        fresh = PathLayer(points, "bfs")
        for each in (path, fresh):
            each.show(start, stop)
        assert np.array_equal(
            render_frame(board, camera, layers=[path]), render_frame(ROOM, camera, layers=[fresh])
        )


def test_paths_that_share_a_corridor_both_ways_all_show():
    there = [(5, col) for col in range(2, 12)]
    styles = ("bfs", "dfs", "astar")
    camera = create_camera(ROOM, 48)
    rendered = render_frame(
        ROOM, camera, layers=[PathLayer(there + there[-2::-1], style) for style in styles]
    )
    for style in styles:
        inked = (rendered[:, 200:400] == STYLE.get_colour(style)[:3]).all(axis=2).any(axis=1)
        assert inked[: 5 * 48 + 24].any()
        assert inked[5 * 48 + 24 :].any()


def test_a_wait_on_a_portal_is_no_hop():
    index = PathIndex(QUEST.terrain)
    index.extend([(3, 3), (4, 7), (4, 7)])
    assert list_nodes(index) == [(3, 3), (3, 4), (4, 7), (4, 7)]


def render_layer(layer, scale=40):
    return render_frame(ROOM[:6, :12], create_camera(ROOM[:6, :12], scale), layers=[layer])


def test_waits_are_marked_and_counted():
    routes = [[(2, 1), *[(2, 2)] * stay, (2, 3)] for stay in (1, 2, 3, 4)]
    above = [render_layer(PathLayer(route, "bfs"))[70:92, 80:130].tobytes() for route in routes]
    assert len(set(above)) == 4


def test_a_guiding_path_is_faint_from_where_it_doubles_back():
    there = [(2, col) for col in range(1, 9)]
    points = [*there, (2, 7), (2, 6), (3, 6), (4, 6)]
    plain, guiding = PathLayer(points, "bfs"), PathLayer(points, "bfs")
    camera = create_camera(ROOM[:6, :12], 40)
    board = BoardView(ROOM[:6, :12])

    def find_faint_tiles(start):
        plain.show(start)
        guiding.show(start, guiding=True)
        return find_changed_tiles(
            render_layer(plain), render_frame(board, camera, layers=[guiding]), camera
        )

    assert find_faint_tiles(0) == {(2, 7), (2, 6), (3, 6), (4, 6)}
    assert find_faint_tiles(7) == set()
