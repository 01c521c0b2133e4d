"""A level's reachable states and moves, in the form that `assets/web/run.js` walks.

A *node* is an index into the states in BFS order. The graph stores no positions: each edge names a
*move type*, which describes the move relative to where the hero and the minotaur stand. A level has
few move types, so its edges deflate to a few bits each. A *scene* is the rest of what is drawn.
"""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.analysis.graph import StateGraph
from game.analysis.reachability import Reachability
from game.formats.web.hints import export_hints
from game.maze import Board, Maze, Outcome, Position, State, TooManyStatesError, tiles
from game.maze.move import (
    CAUGHT,
    HIT_TILE,
    MINOTAUR,
    MOVED,
    WAIT,
    Rules,
    execute_turn,
    get_hero_cell,
    is_exit,
)
from game.maze.state_table import StateTable, get_cell
from game.runtime.i18n import _
from game.runtime.jit import Buffer, kernel
from game.runtime.jobs import checkpoint
from game.runtime.text import to_single_line
from game.search.buffers import NONE, to_direction_array

MAX_STATES = 2**17  # `tests/benchmarks/web.py` measures the time to open a page at this limit

_MAX_COUNTED_STATES = 4 * MAX_STATES  # counting further would delay the error
_MAX_PEN_TILES = 99  # a larger pen is exported as its size alone
_OUTCOME_NAMES = {Outcome.MOVED: "moved", Outcome.CAUGHT: "caught", Outcome.HIT_THREAD: "thread"}
_FLIPPING = (tiles.get_family_symbols("lever") + tiles.get_family_symbols("gate")).decode()
_COLLECTIBLES = list(tiles.select_symbols(tiles.Trait.COLLECTIBLE))

T = TypeVar("T", bound=Hashable)


class Interner(Generic[T]):
    """Numbers distinct values from 0, in the order of their first use."""

    def __init__(self) -> None:
        self.indices: dict[T, int] = {}

    def intern(self, value: T) -> int:
        return self.indices.setdefault(value, len(self.indices))


class _Scene(msgspec.Struct, frozen=True, rename="camel"):
    """The fields of `Scene` in `assets/web/types.js`."""

    switched: str
    pressed: tuple[Position, ...]
    crates: tuple[Position, ...]
    pen: tuple[Position, ...]
    pen_size: int
    penned: bool


class _Turns(NamedTuple):
    """The result of each edge, with offsets in cells. Every edge from an exit is a bump."""

    outcome: Buffer
    distance: Buffer  # in tiles, up to any jump
    end: Buffer  # the hero's cell after the move
    jumps: Buffer
    first_step: Buffer  # the offset of the minotaur's first step, or 0
    second_step: Buffer


def export_graph(maze: Maze) -> dict[str, Any]:
    """Return the `GraphData` of `maze`; raise `TooManyStatesError` above `MAX_STATES`."""
    graph = StateGraph(maze, _explore_states(maze))
    board, successors = graph.reach.board, graph.successors
    turns = _Turns(*np.zeros((len(_Turns._fields), successors.size), np.int32))
    directions = to_direction_array(board.actions)
    arguments = board.rules.table, directions, graph.reach.states, turns
    board.run_kernel(_record_turns, *arguments, state_count=2 * graph.size)
    scenes, node_scenes, midway_scenes = _list_scenes(graph, turns)
    move_types, edges = _classify_moves(graph, turns, midway_scenes)
    return {
        "actions": [{"name": action.name, "offset": action.offset} for action in board.actions],
        "hero": maze.entry,
        "minotaur": maze.start.minotaur,
        "exits": np.flatnonzero(graph.to_exit == 0).tolist(),
        "moveTypes": move_types,
        "edges": edges,
        "targets": _encode_targets(successors),
        "scenes": scenes,
        "nodeScenes": node_scenes,
        "hints": export_hints(graph),
    }


def _explore_states(maze: Maze) -> Reachability:
    """Return the states of `maze`, or raise `TooManyStatesError` above `MAX_STATES`."""
    board, reach = maze.create_board(), None
    with suppress(TooManyStatesError):
        reach = Reachability(board, maze.start, _MAX_COUNTED_STATES)
    if reach and len(reach.states) <= MAX_STATES:
        return reach
    if reach:
        count = len(reach.states)
        message = _("“{title}” has {count:,} states; the limit for a web page is {limit:,}.")
    elif (count := board.state_count) >= MAX_STATES:
        message = _("“{title}” has over {count:,} states; the limit for a web page is {limit:,}.")
    else:
        message = _("“{title}” has over {count:,} states, too many for a board of its size.")
    title = to_single_line(maze.title) or _("Maze")
    problem = message.format(title=title, count=count, limit=MAX_STATES)
    advice = _("{problem} Make it smaller, or send its share code.")
    raise TooManyStatesError(advice.format(problem=problem))


def _list_scenes(graph: StateGraph, turns: _Turns) -> tuple[list[_Scene], list[int], NDArray[Any]]:
    """Return the distinct scenes, each node's scene, and each edge's midway scene.

    A midway scene is shown between the hero's move and the minotaur's. It is `NONE` if it equals
    the scene of the edge's target or, after a catch, that of its source.
    """
    maze, board, scenes = graph.maze, graph.reach.board, Interner[_Scene]()
    midway_scenes = np.full(len(turns.outcome), NONE)
    has_plates = tiles.PLATE in maze.tile_types
    has_pieces = tiles.CRATE in maze.tile_types or board.rules.flag_bits > 0
    if not (has_plates or has_pieces or maze.pen):
        return [_create_scene(board, maze.start)], [0] * graph.size, midway_scenes
    states = list(map(board.unpack_state, graph.reach.states.tolist()))
    node_scenes = []
    for state in states:
        checkpoint()
        node_scenes.append(scenes.intern(_create_scene(board, state)))
    may_differ = (turns.outcome == CAUGHT) & (has_plates or has_pieces)
    may_differ |= has_plates & (turns.first_step != 0)
    for edge in np.flatnonzero(may_differ).tolist():
        checkpoint()
        node, action = divmod(edge, len(board.actions))
        target = graph.successors[node, action]
        after = states[target] if target != NONE else None
        after = after or board.move(states[node], board.actions[action]).after
        scene = scenes.intern(_create_scene(board, after._replace(minotaur=states[node].minotaur)))
        if scene != node_scenes[node if target == NONE else target]:
            midway_scenes[edge] = scene
    return list(scenes.indices), node_scenes, midway_scenes


def _create_scene(board: Board, state: State) -> _Scene:
    """Return all that is drawn for `state` except the hero, the minotaur and the thread."""
    derived, pen = board.derive_state(state), board.get_pen_tiles(state)
    switched = state.keys.upper() + _FLIPPING * state.flipped
    switched += chr(tiles.BARS) * derived.bars_raised + chr(tiles.EXIT) * derived.exits_open
    return _Scene(
        switched,
        tuple(sorted(derived.pressed_plates)),
        tuple(sorted(state.crates)),
        tuple(sorted(pen)) if len(pen) <= _MAX_PEN_TILES else (),
        len(pen),
        derived.penned,
    )


def _classify_moves(
    graph: StateGraph, turns: _Turns, midway_scenes: NDArray[Any]
) -> tuple[list[dict[str, Any]], list[int]]:
    """Return the distinct move types, and the index of each edge's type."""
    maze, board = graph.maze, graph.reach.board
    end_tiles = np.pad(maze.terrain, 1).ravel()[turns.end] * (turns.distance > 0)
    columns = (
        turns.outcome,
        turns.distance,
        turns.end * turns.jumps,
        turns.first_step,
        turns.second_step,
        np.where(end_tiles == tiles.MUD, maze.mud, 1),
        np.isin(end_tiles, _COLLECTIBLES),
        (end_tiles == tiles.SCISSORS) & maze.taut,
        midway_scenes,
    )
    rows = Interner[tuple[int, ...]]()
    edges = list(map(rows.intern, zip(*(column.tolist() for column in columns), strict=True)))
    offsets = {int(board.rules.offsets[action]): action.offset for action in board.actions}
    move_types = [
        {
            "outcome": _OUTCOME_NAMES.get(Outcome(outcome), "blocked"),
            "distance": distance,
            "landing": board.to_position(landing) if landing else None,
            "reply": [offsets[step] for step in (first, second) if step],
            "cost": cost,
            "collects": collects,
            "cuts": cuts,
            "midwayScene": None if scene == NONE else scene,
        }
        for outcome, distance, landing, first, second, cost, collects, cuts, scene in rows.indices
    ]
    return move_types, edges


def _encode_targets(successors: NDArray[Any]) -> list[int | None]:
    """Return the target of each move that is made, in the order of edges.

    It is None for the edge that discovers a node, as BFS numbers those consecutively. Any other is
    relative to the parent of its source, so that walking back is 0.
    """
    sources, targets = np.nonzero(successors != NONE)[0], successors[successors != NONE]
    is_new = targets > np.maximum.accumulate(np.append(0, targets))[:-1]
    parents = np.append(0, sources[is_new])
    encoded = (targets - parents[sources]).astype(object)
    encoded[is_new] = None
    return list(encoded)


@kernel
def _record_turns(
    rules: Rules, table: StateTable | None, directions: Buffer, states: Buffer, turns: _Turns
) -> None:
    """Fill `turns` with the result of each of `directions` from each of `states`."""
    edge = 0
    for state in states:
        start = get_hero_cell(rules, state)
        for direction in directions:
            outcome, after, stop, halfway = execute_turn(rules, table, state, direction)
            turns.outcome[edge] = outcome = HIT_TILE if is_exit(rules, state) else outcome
            if outcome in (MOVED, CAUGHT):
                turns.end[edge] = get_hero_cell(rules, after)
                turns.jumps[edge] = turns.end[edge] != stop
                if direction != WAIT:
                    turns.distance[edge] = (stop - start) // rules.offsets[direction]
                if table is not None:
                    turns.first_step[edge] = halfway - get_cell(table, state, MINOTAUR)
                    turns.second_step[edge] = get_cell(table, after, MINOTAUR) - halfway
            edge += 1
