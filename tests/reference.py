"""The rules and the searches again, written plainly and sharing no code with the game.

A level is `Level(text, moves)`. A direction is a compass name such as "SE", or "WAIT".
"""

import heapq
import itertools
import math
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

COMPASS = {
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
    "N": (-1, 0),
    "NE": (-1, 1),
}
ARROWS = {"^": "N", "v": "S", "<": "W", ">": "E"}
CRATE_TILES = ".SM$*,~_=-|"  # gates and bars only while they are open


class State(NamedTuple):
    position: tuple
    keys: str = ""  # sorted
    flipped: bool = False  # whether the gates are inverted from their initial state
    minotaur: tuple | None = None
    thread: frozenset = frozenset()  # the tiles under a taut thread; empty if it is not taut
    crates: frozenset = frozenset()


def step_towards(position, direction):
    return position[0] + COMPASS[direction][0], position[1] + COMPASS[direction][1]


class Level:
    def __init__(self, text, moves="4", order=None, *, taut=False, mud=5, pen=0):
        lines = text.split()
        self.tiles = {(r, c): tile for r, line in enumerate(lines) for c, tile in enumerate(line)}
        self.moves, self.taut, self.mud, self.pen = moves, taut, mud, pen
        self.plates = self.find_tiles("_")
        self.order = list(order or (["S", "E", "N", "W"] if moves == "4" else COMPASS))
        entry, minotaur = self.find_tiles("S")[0], next(iter(self.find_tiles("M")), None)
        if minotaur:
            self.order.append("WAIT")
        thread, crates = frozenset([entry] if taut else []), frozenset(self.find_tiles("$"))
        self.start = State(entry, minotaur=minotaur, thread=thread, crates=crates)

    def find_tiles(self, symbol):
        return [position for position, tile in self.tiles.items() if tile == symbol]

    def get_tile(self, position):
        return self.tiles.get(position, "#")

    def find_twin(self, portal):
        (twin,) = (other for other in self.find_tiles(self.get_tile(portal)) if other != portal)
        return twin

    def is_exit(self, state):
        return self.get_tile(state.position) == "E"

    def find_pressed_plates(self, state):
        return {state.position, state.minotaur, *state.crates, *state.thread} & set(self.plates)

    def are_bars_raised(self, state):
        return len(self.find_pressed_plates(state)) == len(self.plates)

    def is_closed(self, position, state):
        """Whether `position` is a wall, a locked door, a shut gate or lowered bars."""
        tile = self.get_tile(position)
        return (
            tile == "#"
            or (tile in "ABCD" and tile.lower() not in state.keys)
            or tile == ("-" if state.flipped else "=")
            or (tile == "|" and not self.are_bars_raised(state))
        )

    def is_solid(self, position, state):
        """Whether `position` stops the hero, the minotaur and a crate alike."""
        return (
            self.is_closed(position, state) or position in state.thread or position in state.crates
        )

    def find_pen(self, state):
        """The tiles that the minotaur could walk to in `state`, including his own."""
        pen = {state.minotaur}
        while more := {
            target
            for target in {step_towards(tile, direction) for tile in pen for direction in "NESW"}
            if target not in pen and not self.is_solid(target, state)
        }:
            pen |= more
        return pen

    def is_penned(self, state):
        if not self.pen:
            return False
        pen = self.find_pen(state)
        return len(pen) <= self.pen and all(math.dist(tile, state.position) > 1 for tile in pen)

    def find_push(self, state, direction):
        """The position of the crate that a move pushes, before and after, or None."""
        if direction == "WAIT":
            return None
        source = crate = step_towards(state.position, direction)
        if source not in state.crates or self.is_closed(source, state):
            return None
        while crate == source or self.get_tile(crate) == "~":
            target = step_towards(crate, direction)
            if (
                self.get_tile(target) not in CRATE_TILES
                or self.is_solid(target, state)
                or target == state.minotaur
            ):
                break
            crate = target
        return None if crate == source else (source, crate)

    def can_enter(self, position, state, direction):
        """Whether the hero can enter the tile next to `position` from it."""
        (row, col), (down, across) = position, COMPASS[direction]
        target = (row + down, col + across)
        if (
            self.is_solid(target, state)
            or ARROWS.get(self.get_tile(target), direction) != direction
        ):
            return False
        if target == state.minotaur:
            return False
        if self.get_tile(target) == "E" and self.pen and not self.is_penned(state):
            return False
        if self.get_tile(target).isdigit() and self.find_twin(target) == state.minotaur:
            return False
        if self.moves == "8-strict" and down and across:
            sides = [(row + down, col), (row, col + across)]
            return not any(self.is_solid(side, state) for side in sides)
        return True

    def list_entered_tiles(self, state, direction):
        """The tiles that a move enters, in order."""
        if push := self.find_push(state, direction):
            return [push[0]]
        position, (down, across) = state.position, COMPASS.get(direction, (0, 0))
        entered = []
        while direction != "WAIT" and self.can_enter(position, state, direction):
            position = (position[0] + down, position[1] + across)
            entered.append(position)
            if self.get_tile(position) != "~":
                break
        return entered

    def move_hero(self, state, direction):
        """The state after the hero's move and before the minotaur's, or None for a bump."""
        if direction == "WAIT":
            return state if state.minotaur else None
        entered = self.list_entered_tiles(state, direction)
        if not entered:
            return None
        position, tile = entered[-1], self.get_tile(entered[-1])
        if push := self.find_push(state, direction):
            state = state._replace(crates=state.crates - {push[0]} | {push[1]})
        if tile in "abcd":
            state = state._replace(keys="".join(sorted({*state.keys, tile})))
        if tile == "!":
            state = state._replace(flipped=not state.flipped)
        if tile.isdigit():
            position = self.find_twin(position)
        if self.taut:
            kept = set() if tile == "x" else {*state.thread, *entered}
            state = state._replace(thread=frozenset({*kept, position}))
        return state._replace(position=position)

    def step_minotaur(self, state, midway=None):
        """The state after one of the minotaur's steps: sideways if he can, else up or down.

        He sees the bars as they are in `midway`, the state after the hero's move.
        """
        midway = midway or state
        (row, col), (hero_row, hero_col) = state.minotaur, state.position
        towards = []
        if col != hero_col:
            towards.append((row, col + 1 if hero_col > col else col - 1))
        if row != hero_row:
            towards.append((row + 1 if hero_row > row else row - 1, col))
        for target in towards:
            is_obstacle = self.is_closed if target == state.position else self.is_solid
            if not is_obstacle(target, midway):
                return state._replace(minotaur=target)
        return state

    def play_turn(self, state, direction):
        """The state after the hero's move and the minotaur's reply, even if that is a catch."""
        after = self.move_hero(state, direction)
        if after is None or after.minotaur is None or self.is_exit(after):
            return after
        return self.step_minotaur(self.step_minotaur(after), after)

    def is_caught(self, state, direction):
        after = self.play_turn(state, direction)
        return after is not None and after.minotaur == after.position

    def move(self, state, direction):
        """The state after a move, or None for a bump or for being caught."""
        after = self.play_turn(state, direction)
        return after if after and after.minotaur != after.position else None

    def get_move_length(self, state, direction, diagonal=2**0.5):
        """What a move adds to a path's length."""
        if direction == "WAIT":
            return 1
        in_mud = self.get_tile(self.list_entered_tiles(state, direction)[-1]) == ","
        return (diagonal if len(direction) == 2 else 1) * (self.mud if in_mud else 1)

    def neighbours(self, state):
        """Each direction that is a move, with where it leads. A run ends on an exit."""
        moves = [] if self.is_exit(state) else [(d, self.move(state, d)) for d in self.order]
        return [(direction, after) for direction, after in moves if after]


@dataclass
class Step:
    action: str  # "add" or "remove"
    state: tuple
    # Afterwards: the stack as (state, index of its next direction), bottom first, or the queue as
    # (state, predecessor), front first. BFS removes a state before it adds that one's neighbours.
    structure: list


@dataclass
class Search:
    path: list = field(default_factory=list)  # of states; empty if there is none
    added: list = field(default_factory=list)
    steps: list = field(default_factory=list)

    def record(self, action, state, structure):
        if action == "add":
            self.added.append(state)
        self.steps.append(Step(action, state, [tuple(entry) for entry in structure]))


def dfs(level, start=None):
    search, start = Search(), start or level.start
    stack, marked = [[start, 0]], {start}
    search.record("add", start, stack)
    while stack and not level.is_exit(stack[-1][0]):
        state, tried = stack[-1]
        if tried == len(level.order):
            stack.pop()
            search.record("remove", state, stack)
            continue
        stack[-1][1] += 1
        after = level.move(state, level.order[tried])
        if after and after not in marked:
            marked.add(after)
            stack.append([after, 0])
            search.record("add", after, stack)
    search.path = [state for state, _ in stack]
    return search


def bfs(level, start=None):
    search, start = Search(), start or level.start
    queue, paths = deque([(start, None)]), {start: [start]}
    search.record("add", start, queue)
    if level.is_exit(start):
        search.path = [start]
        return search
    while queue:
        state, _ = queue.popleft()
        search.record("remove", state, queue)
        for _, after in level.neighbours(state):
            if after not in paths:
                paths[after] = [*paths[state], after]
                queue.append((after, state))
                search.record("add", after, queue)
                if level.is_exit(after):
                    search.path = paths[after]
                    return search
    return search


def dijkstra(level, start=None, diagonal=2**0.5):
    """The least length to every reachable state. Without mud, `diagonal=1` counts steps."""
    lengths, heap, arrivals = {}, [(0, 0, start or level.start)], itertools.count(1)
    while heap:
        length, _, state = heapq.heappop(heap)
        if state not in lengths:
            lengths[state] = length
            for direction, after in level.neighbours(state):
                longer = length + level.get_move_length(state, direction, diagonal)
                heapq.heappush(heap, (longer, next(arrivals), after))
    return lengths


def find_min_length(level, start=None, diagonal=2**0.5):
    """The least length to an exit, or infinity."""
    lengths = dijkstra(level, start, diagonal)
    return min((n for state, n in lengths.items() if level.is_exit(state)), default=math.inf)


def compute_par(level, start=None):
    """The fewest steps to an exit, or None."""
    path = bfs(level, start).path
    return len(path) - 1 if path else None


def build_graph(level):
    """Every reachable state, with the state that each of its moves leads to."""
    successors, frontier = {}, [level.start]
    while frontier:
        state = frontier.pop()
        if state not in successors:
            successors[state] = [after for _, after in level.neighbours(state)]
            frontier += successors[state]
    return successors


def find_traps(level):
    """The reachable states from which no exit can be reached."""
    successors = build_graph(level)
    lost = {state for state in successors if not level.is_exit(state)}
    while saved := {state for state in lost if not lost.issuperset(successors[state])}:
        lost -= saved
    return lost


def compute_luck(level):
    """Return the probability that a random walker wins within five times par.

    The walker chooses uniformly among the moves that change the state, but avoids its previous
    state while it has another choice.
    """
    steps = compute_par(level)
    if not steps:
        return float(steps == 0)
    successors, won = build_graph(level), 0.0
    probabilities = {(level.start, None): 1.0}
    for _ in range(5 * steps):
        following = Counter()
        for (state, previous), probability in probabilities.items():
            choices = [after for after in successors[state] if after != state]
            choices = [after for after in choices if after != previous] or choices
            for after in choices:
                if level.is_exit(after):
                    won += probability / len(choices)
                else:
                    following[after, state] += probability / len(choices)
        probabilities = following
    return won
