"""The goal that a hint names in each state, derived in advance since the viewer has no rules."""

import math
from functools import cache
from typing import Any

import numpy as np

from game.analysis.goals import derive_goal
from game.analysis.graph import StateGraph
from game.maze import Move
from game.runtime.jobs import checkpoint
from game.search.buffers import NONE

# The total length of the paths from which one level's goals are derived. The states on the shortest
# detours come first, and the rest get hints of moves alone.
_MAX_SCANNED_MOVES = 10_000
_MAX_PAR = 140  # the states of one solution then use up the limit


def export_hints(graph: StateGraph) -> dict[str, Any] | None:
    """Return the `HintData` of `graph`, or None if the level is only walking or very long."""
    maze, reach, board = graph.maze, graph.reach, graph.reach.board
    if not (maze.tile_types or maze.taut) or not 0 < (reach.par or 0) <= _MAX_PAR:
        return None
    actions = _choose_actions(graph)

    @cache
    def list_moves(node: int) -> tuple[Move, ...]:
        if actions[node] == NONE:
            return ()
        move = board.move(board.unpack_state(reach.states[node]), board.actions[actions[node]])
        return move, *list_moves(int(graph.successors[node, actions[node]]))

    nodes = np.flatnonzero(graph.to_exit > 0)
    run_lengths = reach.steps_from_start[reach.states[nodes]] + graph.to_exit[nodes]
    nodes = nodes[np.argsort(run_lengths, kind="stable")]
    nodes = nodes[np.cumsum(graph.to_exit[nodes]) <= _MAX_SCANNED_MOVES]
    goals: dict[tuple[Any, ...], int] = {}
    node_goals = [NONE] * graph.size
    for node in nodes[graph.to_exit[nodes] <= _MAX_PAR].tolist():
        checkpoint()
        if goal := derive_goal(maze, list_moves(node), board):
            heading = None if goal.direction is None else goal.direction.offset
            node_goals[node] = goals.setdefault((goal.text, goal.tiles, heading), len(goals))
    if not goals:
        return None
    return {
        "goals": [dict(zip(("text", "tiles", "heading"), goal, strict=True)) for goal in goals],
        "nodeGoals": node_goals,
        "nodeActions": actions,
    }


def _choose_actions(graph: StateGraph) -> list[int]:
    """Return for each node the first action of a short, straight winning path, or `NONE`.

    The viewer follows these, so that the moves that it shows lead to the goal that it named.
    """
    distances, successors = graph.to_exit.tolist(), graph.successors.tolist()
    lengths = [math.hypot(*action.offset) or 1 for action in graph.reach.board.actions]
    actions, costs = [NONE] * graph.size, [0.0] * graph.size
    for node in sorted(np.flatnonzero(graph.to_exit > 0).tolist(), key=distances.__getitem__):
        costs[node], actions[node] = min(
            (costs[target] + lengths[action] + 1e-6 * (action != actions[target]), action)
            for action, target in enumerate(successors[node])
            if target != NONE and distances[target] == distances[node] - 1
        )
    return actions
