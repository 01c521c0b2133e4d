from collections import deque

import pytest

from game.analysis import gems
from game.analysis.graph import StateGraph
from game.analysis.proof import prove
from game.analysis.reachability import explore_states
from game.maze import Direction, Maze
from tests.search.levels import generate_mixed_levels


def compute_reference_gem_par(level):
    """A search over every state with every set of gems left."""
    start = (level.start, frozenset(level.find_tiles("*")))
    steps, queue = {start: 0}, deque([start])
    while queue:
        state, remaining = node = queue.popleft()
        if level.is_exit(state) and not remaining:
            return steps[node]
        for _, after in level.neighbours(state):
            if (successor := (after, remaining - {after.position})) not in steps:
                steps[successor] = steps[node] + 1
                queue.append(successor)
    return None


def build_graph(maze):
    return StateGraph(maze, explore_states(maze))


def assert_collects_all(route, level):
    walked = [level.start]
    for direction in route.directions:
        walked.append(dict(level.neighbours(walked[-1]))[Direction(direction).name])
    assert level.is_exit(walked[-1])
    assert set(level.find_tiles("*")) <= {state.position for state in walked}


def test_routes_are_found_exactly_when_there_are_any(monkeypatch, jit_mode):
    outcomes = set()
    for maze, level in generate_mixed_levels(900, largest=6):
        if not 1 <= len(level.find_tiles("*")) <= 5:
            continue
        graph, expected = build_graph(maze), compute_reference_gem_par(level)
        best = gems.find_optimal_gem_route(graph)
        assert (best.steps if best else None) == expected, str(maze)
        assert gems.can_collect_all(graph) == (expected is not None), str(maze)
        outcomes.add(expected is None)
        if best:
            assert_collects_all(best, level)
            with monkeypatch.context() as patch:
                patch.setattr(gems, "_MAX_ROUTED_GEMS", 0)
                assert_collects_all(gems.find_gem_route(graph), level)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("S.E", 2),
        ("*....S>*E", 13),  # the nearest gem is past the point of no return
        ("*.S>.AE\n#a#####", 10),
        ("S" + ">*" * 30 + "E", 61),
        ("SE*", None),
        ("E*<S>*E", None),
    ],
)
def test_known_routes(text, steps):
    route = gems.find_gem_route(build_graph(Maze.from_text(text)))
    assert (route.steps if route else None) == steps


def test_rival_gems_are_found_among_very_many():
    text = "E*<S" + ".*" * 2000 + ">*E"
    assert "rival-gems" in [finding.kind for finding in prove(Maze.from_text(text)).findings]


def test_a_check_that_is_skipped_says_so(monkeypatch):
    monkeypatch.setattr(gems, "_MAX_SEARCH_NODES", 0)
    proof = prove(Maze.from_text("E*<S>*E"))
    assert [finding.kind for finding in proof.findings] == ["gems-not-checked"]
    assert proof.gem_par is None
