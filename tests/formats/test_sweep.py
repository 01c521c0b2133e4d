"""Random mazes parse as written or raise `MazeError`. They never parse as another maze.

For a longer run: python -m tests.formats.test_sweep COUNT
"""

import sys
from collections import Counter

import numpy as np
import pytest

from game import MazeError
from game.formats import read
from tests.formats.drawing import get_wall_mask

STYLES = {
    "spaced digits": ("1", "0", " "),
    "digits": ("1", "0", ""),
    "csv": ("1", "0", ","),
    "hash and dot": ("#", ".", ""),
    "hash and space": ("#", " ", ""),
    "hash and equals": ("#", "=", ""),
    "csv with empty floor": ("1", "", ","),
    "tsv with empty floor": ("X", "", "\t"),
}
BORDERS = ("any", "open", "walled")


def create_random_maze(rng, style, border, marked):
    """Return the text, wall mask and ends of a random maze. An unmarked corner may be a wall."""
    walls = rng.random(rng.integers(4, 13, 2)) < rng.uniform(0.15, 0.55)
    if border != "any":
        walls = np.pad(walls[1:, 1:], 1, constant_values=border == "walled")
    depth = int(border == "walled")
    ends = [(depth, depth), (len(walls) - 1 - depth, walls.shape[1] - 1 - depth)]
    if marked:
        positions = np.argwhere(np.ones(np.subtract(walls.shape, 2 * depth))) + depth
        ends = list(map(tuple, rng.choice(positions, 2, replace=False).tolist()))
    if marked or rng.random() < 0.8:
        walls[ends[0]] = walls[ends[1]] = False
    wall, floor, separator = STYLES[style]
    rows = np.where(walls, wall, floor).tolist()
    for (row, col), mark in zip(ends, "SE" if marked else "", strict=False):
        rows[row][col] = mark
    return "".join(separator.join(row) + "\n" for row in rows), walls, ends


def has_outer_wall(walls, border):
    """Return whether the random border forms an outer wall, which moves the default ends."""
    ring = walls[1:-1, 1:-1] if border == "walled" else walls
    edges = np.concatenate([ring[0], ring[-1], ring[:, 0], ring[:, -1]])
    return ring[[0, 0, -1, -1], [0, -1, 0, -1]].all() and edges.mean() > 0.7


def iter_outcomes(style, border, count):
    rng = np.random.default_rng([list(STYLES).index(style), BORDERS.index(border)])
    for index in range(count):
        text, walls, ends = create_random_maze(rng, style, border, marked=index % 2)
        try:
            maze = read(text).maze
        except MazeError:
            yield "rejected", text
            continue
        same_ends = [maze.entry, *maze.exits] == ends or has_outer_wall(walls, border)
        yield "right" if np.array_equal(get_wall_mask(maze), walls) and same_ends else "wrong", text


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize("style", STYLES)
def test_no_silent_misread(style, border):
    results = list(iter_outcomes(style, border, 120))
    assert [text for outcome, text in results if outcome == "wrong"] == []
    if border != "open" or STYLES[style][1]:  # a ring of empty cells may always be a margin
        assert (
            sum(outcome == "right" for outcome, _text in results) > 40
        )  # it must not reject everything


if __name__ == "__main__":
    for style in STYLES:
        for border in BORDERS:
            found = list(iter_outcomes(style, border, int(sys.argv[1])))
            print(style, border, dict(Counter(outcome for outcome, _text in found)), sep="\t")
            for text in [text for outcome, text in found if outcome == "wrong"][:3]:
                print(text.replace("\n", "|\n"))
