"""The problems of a Moving AI `.scen` file."""

from typing import NamedTuple


class Problem(NamedTuple):
    entry: tuple[int, int]
    exit: tuple[int, int]
    length: float


def read_problems(scenario):
    for line in scenario.read_text().splitlines()[1:]:
        *_, x, y, goal_x, goal_y, length = line.split()
        yield Problem((int(y), int(x)), (int(goal_y), int(goal_x)), float(length))
