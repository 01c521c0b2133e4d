"""Levels that are hard on the searches and the proof, and sizes near the compiler's threshold.

Commands are timed as whole processes, by processor time, with the compiler's cache warm.
"""

import resource
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from game import export
from game.analysis.proof import prove, prove_in_stages
from game.analysis.reachability import enumerate_states, explore_states
from game.maze import Maze, TooManyStatesError, tiles
from game.runtime import jit
from tests import reference
from tests.benchmarks.harness import Row, measure_best_time

SIDES = [round(60 * 1.18**step) for step in range(18)]  # 60 to 1,000
CHECK_SIDE = 1001


def run(seed):
    with tempfile.TemporaryDirectory() as name:
        level = Path(name) / "level.toml"
        for kind, make in {
            "open": create_open_room,
            "8-strict": create_strict_room,
            "ice rows": create_ice_rows,
        }.items():
            times = [time_command("solve", make(side), level) for side in SIDES]
            ratios = [(time / min(times[index:]), index) for index, time in enumerate(times)]
            index = max(ratios)[1]
            on = f"{kind}, worst at {SIDES[index]}²"
            yield Row(
                "clew solve", on, times[index], min(times[index:]), "a larger one", max_cost=2
            )
        room = time_command("check", create_open_room(CHECK_SIDE), level)
        for kind, maze in {
            "gem chain": create_gem_chain(""),
            "with keys": create_gem_chain("abcd"),
        }.items():
            time = time_command("check", maze, level)
            yield Row("clew check", kind, time, room, f"open {CHECK_SIDE}²", max_cost=2)
    yield from measure_large_puzzles(seed)


def create_open_room(side):
    return Maze.from_matrix(np.zeros((side, side), np.uint8))


def create_strict_room(side):
    return create_open_room(side).copy_with(moves="8-strict")


def create_ice_rows(side):
    """Floor, ice and wall in turn, so that every tile of ice is the start of a long slide."""
    grid = np.resize(np.frombuffer(b".~#", np.uint8), side)[:, None].repeat(side, axis=1)
    grid[:, 0] = grid[-1] = tiles.FLOOR
    return Maze(grid, (0, 0), ((side - 1, side - 1),))


def create_gem_chain(keys):
    """Gems behind one-ways, and then a fork at which no run can take both."""
    chain = "S." + ">*." * 133
    top = "".join(f"#{key}#" for key in keys).ljust(len(chain) - 1, "#")
    rows = [top + ".>*>.", chain + "###E", "#" * (len(chain) - 1) + ".>*>."]
    return Maze.from_text("\n".join(rows))


def time_command(command, maze, path):
    export.save(maze, path, replace=True)
    timings = []
    for _ in range(2):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-m", "game", command, path], capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        timings.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(timings)


def measure_large_puzzles(seed):
    """The peer is one plain Python BFS over all states, under the tests' reference rules."""
    rng = np.random.default_rng(seed)
    tasks = {
        "BFS over all states": visit_all,
        "proof of par and traps": lambda maze: next(prove_in_stages(maze)),
        "whole proof, with luck": prove,
    }
    for kind in ("minotaur", "taut thread", "crates"):
        maze, states = _generate_large_puzzle(rng, kind)
        level = reference.Level(str(maze), taut=maze.taut)
        peer = measure_best_time(partial(run_plain_bfs, level), 1)[0]
        with jit.force_mode("compiled"):
            for what, work in tasks.items():
                ours = measure_best_time(partial(work, maze), 3)[0]
                on = f"{kind}, {states:,} states"
                yield Row(
                    what, on, ours, peer, "plain Python BFS", min_speedup=10 if maze.taut else 20
                )


def visit_all(maze):
    board = maze.create_board()
    enumerate_states(board, board.pack_state(maze.start))


def run_plain_bfs(level):
    seen, queue = {level.start}, [level.start]
    for state in queue:
        for _, after in level.neighbours(state):
            if after not in seen:
                seen.add(after)
                queue.append(after)


def _generate_large_puzzle(rng, kind):
    """A solvable field of scattered walls, grown or shrunk until it has enough states.

    With crates, bars shut off the exit until one of two crates is on a plate.
    """
    side = 7
    while True:
        grid = np.where(rng.random((side, side)) < 0.2, tiles.WALL, tiles.FLOOR).astype("u1")
        grid[0, 0] = grid[-1, -1] = tiles.FLOOR
        middle = side // 2
        grid[middle, middle] = tiles.MINOTAUR if kind == "minotaur" else tiles.FLOOR
        if kind == "crates":
            grid[2, 2] = grid[middle, middle] = tiles.CRATE
            grid[-2, 1], grid[-1, -2], grid[-2, -1] = tiles.PLATE, tiles.BARS, tiles.BARS
        maze = Maze(grid, (0, 0), ((side - 1, side - 1),), taut=kind == "taut thread")
        try:
            reach = explore_states(maze, max_states=2**19)
        except TooManyStatesError:
            side -= 1
            continue
        if reach.par and len(reach.states) >= 100_000:
            return maze, len(reach.states)
        side += 1
