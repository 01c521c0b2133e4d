"""Every simple path, against plain backtracking on the reference's rules."""

from itertools import islice

from game.gameplay.campaign import list_textbook_levels
from game.maze import Maze
from game.teaching import all_paths
from game.teaching.all_paths import AllPaths
from tests import reference
from tests.search.levels import generate_mixed_levels


def enumerate_paths(level, path):
    if level.is_exit(path[-1]):
        yield [list(state.position) for state in path]
        return
    for state in dict.fromkeys(after for _direction, after in level.neighbours(path[-1])):
        if state not in path:
            yield from enumerate_paths(level, [*path, state])


def test_the_paths_and_their_order_are_those_of_backtracking(jit_mode):
    several = 0
    for maze, level in generate_mixed_levels(120, largest=4):
        if len(reference.build_graph(level)) > 14:
            continue
        expected = list(islice(enumerate_paths(level, [level.start]), 31))
        paths = AllPaths(maze, limit=30)
        assert [paths.get_path(n).path.tolist() for n in range(paths.count)] == expected[:30]
        assert paths.complete == (len(expected) <= 30)
        several += paths.count > 3
    assert several > 10


def test_the_textbook_maze_has_84():
    maze = list_textbook_levels()[0].maze
    assert [(p.count, p.complete) for p in (AllPaths(maze, limit=n) for n in (83, 84))] == [
        (83, False),
        (84, True),
    ]


def test_a_large_room_that_leads_nowhere_is_searched_once():
    paths = AllPaths(Maze.from_text("SE" + "#" * 18 + "\n." + "#" * 19 + ("\n" + "." * 20) * 20))
    assert (paths.count, paths.complete) == (1, True)


def test_listing_stops_at_the_iteration_limit(monkeypatch):
    monkeypatch.setattr(all_paths, "_MAX_ITERATIONS", 100)
    paths = AllPaths(Maze.from_text("S...\n....\n....\n...E"))
    assert 0 < paths.count < 184
    assert not paths.complete


def test_a_search_that_is_suspended_between_paths_resumes_correctly():
    """Before the only path, the search exhausts a room that takes several kernel calls."""
    maze = Maze.from_text("SE" + "#" * 118 + "\n." + "#" * 119 + ("\n" + "." * 120) * 120)
    assert all_paths._ITERATIONS_PER_CALL < 5 * 120**2
    paths = AllPaths(maze)
    assert (paths.count, paths.complete) == (1, True)
    assert paths.get_path(0).path.tolist() == [[0, 0], [0, 1]]
