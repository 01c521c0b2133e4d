"""The searches beside their peers. Both sides get their grid or graph first and return the path."""

import random
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pyastar2d
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from scipy.sparse import csgraph, csr_array

import game
from game.analysis import proof
from game.analysis.shortest_paths import ShortestPaths
from game.maze import Maze, tiles
from game.runtime import jit
from game.search import search
from tests.benchmarks.harness import Row, measure_best_time
from tests.samples import SHARED_MAZES
from tests.search.scenarios import read_problems

FRAME = 1 / 60
PROBLEMS_PER_MAP = 30
MEMORY_SCRIPT = """
import numpy, game
game.solve(game.Maze.from_matrix(numpy.zeros((999, 999), "u1"))).path
grid = numpy.full((4001, 4001), ord("."), "u1")
grid.flags.writeable = False
maze = game.Maze(grid, (0, 0), ((4000, 4000),))
with open("/proc/self/clear_refs", "w") as peak:
    peak.write("5")
def kilobytes(name):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if name in line)
before = kilobytes("VmRSS")
game.solve(maze).path
print((kilobytes("VmHWM") - before) * 1024 / grid.size)
"""


def run(seed):
    with jit.force_mode("compiled"):
        for side in (1001, 4001):
            for name, maze in iterate_mazes(side, seed):
                yield from measure_shortest_paths(
                    f"{name} {side}²", maze, repeats=5 if side < 2000 else 3
                )
        yield from measure_moving_ai(seed)
        yield from measure_analysis(seed)
    if sys.platform == "linux":
        used = float(subprocess.check_output([sys.executable, "-c", MEMORY_SCRIPT]))
        yield Row("memory of a BFS", "open 4001²", used, max_cost=12, unit="bytes a tile")


def iterate_mazes(side, seed):
    yield "perfect", game.generate(side, side, seed=seed)
    yield "looped", game.generate(side, side, seed=seed, loops=0.1)
    yield "30% scatter", game.generate(side, side, algorithm="scatter", seed=seed, density=0.3)
    yield "open", Maze.from_matrix(np.zeros((side, side), np.uint8))


def measure_shortest_paths(on, maze, repeats):
    floor, entry, (exit,) = maze.terrain != tiles.WALL, maze.entry, maze.exits
    graph, costs = SciPyGraph(floor, diagonals=False), floor.astype(np.int8)
    weights = np.where(floor, 1, np.inf).astype(np.float32)
    solvers = {
        "bfs": lambda: search(maze, "bfs").path,
        "astar": lambda: search(maze, "astar").path,
        "SciPy BFS": lambda: graph.run_breadth_first(entry, exit),
        "tcod Dijkstra": lambda: find_tcod_path(costs, entry, exit, greed=0),
        "tcod A*": lambda: find_tcod_path(costs, entry, exit, greed=1),
        "pyastar2d": lambda: pyastar2d.astar_path(weights, entry, exit),
    }
    steps, times = len(solvers["bfs"]()), {}
    solvers["astar"]()
    for name, solver in solvers.items():
        times[name], path = measure_best_time(solver, repeats)
        assert len(path) == steps, f"{name} found {len(path)} tiles on {on}, not {steps}"
    peer = min(["SciPy BFS", "tcod Dijkstra"], key=times.get)
    yield Row("BFS", on, times["bfs"], times[peer], peer, min_speedup=4)
    ours = min(["bfs", "astar"], key=times.get)
    peer = min([peer, "tcod A*", "pyastar2d"], key=times.get)
    yield Row(f"shortest path ({ours})", on, times[ours], times[peer], peer, min_speedup=2)


def measure_moving_ai(seed):
    """The targets are for the problems as a whole; each map's share is shown too."""
    scenarios = sorted(SHARED_MAZES.glob("movingai/*.scen"))
    times = {path.name.split(".")[0]: time_problems(path, seed) for path in scenarios}
    for name, (ours, _, scipy) in times.items():
        yield Row("A*, 8-strict", name, ours, scipy, "SciPy Dijkstra")
    if times:
        ours, pathfinding, scipy = np.mean(list(times.values()), axis=0)
        row = partial(Row, "A*, 8-strict", "Moving AI problems", ours)
        yield row(pathfinding, "python-pathfinding", min_speedup=20)
        yield row(scipy, "SciPy Dijkstra", min_speedup=2)


def time_problems(scenario, seed):
    """Seconds a problem for us, python-pathfinding and SciPy. Ours includes moving the ends."""
    terrain = game.load(scenario.with_suffix(""))
    floor = terrain.terrain != tiles.WALL
    graph, grid = SciPyGraph(floor, diagonals=True), Grid(matrix=floor.tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    ours = scipy = pathfinding = 0
    for entry, exit, length in random.Random(seed).sample(
        list(read_problems(scenario)), PROBLEMS_PER_MAP
    ):
        seconds, path = measure_best_time(partial(find_clew_path, terrain, entry, exit), 2)
        ours += seconds
        check_length(path, length)
        seconds, path = measure_best_time(partial(graph.run_dijkstra, entry, exit), 2)
        scipy += seconds
        check_length(path, length)
        grid.cleanup()
        grid.dirty = False  # or the finder would clean it again, on the clock
        start_time = time.process_time()
        nodes, _ = finder.find_path(grid.node(*entry[::-1]), grid.node(*exit[::-1]), grid)
        pathfinding += time.process_time() - start_time
        check_length([(node.y, node.x) for node in nodes], length)
    return np.divide([ours, pathfinding, scipy], PROBLEMS_PER_MAP)


def find_clew_path(maze, entry, exit):
    return game.solve(maze, "astar", entry=entry, exit=exit).path


def measure_analysis(seed):
    proof.precompile_kernels()
    for algorithm in ("backtracker", "quest"):
        level = game.generate(101, 101, algorithm=algorithm, seed=seed).to_blueprint()
        seconds, _ = measure_best_time(partial(proof.prove, level))
        yield Row("live proof", f"{algorithm} 101²", seconds, max_cost=2 * FRAME)
    room = Maze.from_matrix(np.zeros((1001, 1001), np.uint8))
    yield Row(
        "count shortest paths", "open 1001²", measure_best_time(partial(ShortestPaths, room), 2)[0]
    )


def check_length(path, published):
    length = np.hypot(*np.diff(path, axis=0).T).sum()
    assert abs(length - published) < 0.01, f"a length of {length}, not {published}"


def find_tcod_path(costs, entry, exit, greed):
    if not greed:
        distances = tcod.path.maxarray(costs.shape)
        distances[entry] = 0
        tcod.path.dijkstra2d(distances, costs, 1, 0, out=distances)
        return tcod.path.hillclimb2d(distances, exit, True, False)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=1, diagonal=0))
    finder.add_root(entry)
    return finder.path_to(exit)


class SciPyGraph:
    """A node for each open tile, in the sparse form that SciPy takes without converting."""

    def __init__(self, floor, diagonals):
        self.positions = np.argwhere(floor).astype(np.int32)
        self.nodes = np.full(np.add(floor.shape, 2), -1, np.int32)
        self.nodes[1:-1, 1:-1][floor] = np.arange(len(self.positions))
        rows, cols = self.positions.T + 1
        offsets = [(1, 0), (0, 1), (-1, 0), (0, -1)]
        offsets += [(1, 1), (1, -1), (-1, 1), (-1, -1)] if diagonals else []
        targets = np.stack([self.nodes[rows + down, cols + across] for down, across in offsets], 1)
        for column, (down, across) in enumerate(offsets[4:], 4):
            cut = (self.nodes[rows + down, cols] < 0) | (self.nodes[rows, cols + across] < 0)
            targets[cut, column] = -1
        linked = targets >= 0
        lengths = np.broadcast_to(np.hypot(*np.transpose(offsets)), linked.shape)[linked]
        firsts = np.append(0, linked.sum(axis=1).cumsum()).astype(np.int32)
        self.graph = csr_array((lengths, targets[linked], firsts), shape=(len(rows), len(rows)))
        self.graph.sort_indices()  # its BFS is a third faster so

    def run_breadth_first(self, entry, exit):
        return self._reconstruct_path(
            csgraph.breadth_first_order(self.graph, self._get_node(entry))[1], exit
        )

    def run_dijkstra(self, entry, exit):
        tree = csgraph.dijkstra(
            self.graph, indices=self._get_node(entry), return_predecessors=True
        )[1]
        return self._reconstruct_path(tree, exit)

    def _get_node(self, position):
        return int(self.nodes[position[0] + 1, position[1] + 1])

    def _reconstruct_path(self, predecessors, exit):
        node, nodes, predecessors = self._get_node(exit), [], predecessors.data
        while node >= 0:
            nodes.append(node)
            node = predecessors[node]
        return self.positions.take(nodes[::-1], axis=0)
