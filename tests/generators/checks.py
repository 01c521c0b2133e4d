"""Properties of a maze's open tiles, computed independently of the game's searches."""

import numpy as np

from game.generators import ALGORITHMS

ANY_SIZE = [name for name in ALGORITHMS if name != "puzzle"]
PERFECT = [name for name in ANY_SIZE if name not in ("scatter", "caves", "rooms", "quest")]


def find_open_tiles(maze):
    return set(map(tuple, np.argwhere(maze.terrain != ord("#")).tolist()))


def neighbours(tiles, tile):
    row, col = tile
    return tiles & {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}


def compute_distances(tiles, start):
    found, queue = {start: 0}, [start]
    for tile in queue:
        for other in neighbours(tiles, tile) - found.keys():
            found[other] = found[tile] + 1
            queue.append(other)
    return found


def is_connected(maze):
    tiles = find_open_tiles(maze)
    return compute_distances(tiles, maze.entry).keys() == tiles


def count_loops(maze):
    """Return the cycle rank of a connected `maze`: its passages beyond those of a spanning tree."""
    tiles = find_open_tiles(maze)
    return sum(len(neighbours(tiles, tile)) for tile in tiles) // 2 - len(tiles) + 1


def count_dead_ends(maze):
    tiles = find_open_tiles(maze)
    return sum(len(neighbours(tiles, tile)) == 1 for tile in tiles)


def is_walled_in(maze):
    return all(
        0 < row < maze.rows - 1 and 0 < col < maze.cols - 1 for row, col in find_open_tiles(maze)
    )
