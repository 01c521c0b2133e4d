"""The suite, the input template, reading output and shrinking, without any process."""

from itertools import pairwise, permutations, product

import pytest

from game.maze import Maze
from game.runtime.errors import MazeError
from game.search import solve
from game.teaching.grading import shrinking
from game.teaching.grading.input_format import InputFormat
from game.teaching.grading.output import iterate_candidates
from game.teaching.grading.suite import MIN_MAX_SIZE, create_suite
from game.teaching.marking.mark import Convention
from game.teaching.marking.paths import PathMarker

MAZE = Maze.from_text("S.#\n#.E")


@pytest.mark.parametrize(
    ("template", "convention", "expected"),
    [
        (InputFormat.template, Convention(), "2 3|0 0 1|1 0 0|0 0 1 2"),
        (InputFormat.template, Convention(1, xy=True), "2 3|0 0 1|1 0 0|1 1 3 2"),
        ("{cols},{rows} {exit_col:1}\n{grid:01}", Convention(), "3,2 3|001|100"),
        ("{grid:.#SE}", Convention(), "S.#|#.E"),
        ("{grid: #}", Convention(), "  #|#  "),
        ("{grid:1,0}\n{entry:0}", Convention(1), "1,1,0|0,1,1|0 0"),
        ("{rows}\n{bordered_grid:01}\n{exit}", Convention(), "4|11111|10011|11001|11111|2 3"),
    ],
)
def test_a_template_gives_the_courses_input(template, convention, expected):
    input_format = InputFormat(template, convention)
    text = input_format.format_maze(input_format.prepare_maze(MAZE))
    assert text == expected.replace("|", "\n") + "\n"


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{rows}", "needs the field {grid}"),
        ("{grid} {width}", "unknown field {width}"),
        ("{grid", "brace"),
        ("{grid:##}", "“##”"),
        ("{grid} {entry:2}", "{entry:2}"),
    ],
)
def test_an_invalid_template_is_rejected_with_its_cause(template, cause):
    with pytest.raises(MazeError) as error:
        InputFormat(template)
    assert cause in str(error.value)


@pytest.mark.parametrize("seed", range(4))
def test_each_maze_has_the_property_that_it_is_named_for(seed):
    mazes = {case.name: case.maze for case in create_suite(seed, InputFormat(), "4", 61)}
    paths = {name: solve(maze, "bfs").path.tolist() for name, maze in mazes.items()}
    offsets = {
        name: {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}
        for name, path in paths.items()
    }
    blocked = {"no-path", "entry-walled-in", "exit-walled-in", "diagonal-gap"}
    assert {name for name, path in paths.items() if not path} == blocked
    assert {name for name, maze in mazes.items() if maze.rows != maze.cols} == {
        "wide",
        "tall",
        "one-row",
    }
    assert offsets["must-go-up"] == {(1, 0), (0, 1), (-1, 0)}
    assert offsets["must-go-left"] == {(1, 0), (0, 1), (0, -1)}
    assert offsets["simple"] == offsets["wide"] == offsets["tall"] == {(1, 0), (0, 1)}
    assert (len(paths["exit-next-to-entry"]), mazes["large"].rows) == (2, 61)
    assert len(paths["long-corridor"]) > 1000
    for order in ("SENW", "ESWN"):
        assert solve(mazes["loops"], "dfs", order=order).steps >= len(paths["loops"])


def test_a_seed_repeats_its_suite_and_another_changes_it():
    first, again, other = (
        [str(case.maze) for case in create_suite(seed, InputFormat(), "4", 21)]
        for seed in (1, 1, 2)
    )
    assert first == again
    assert sum(a != b for a, b in zip(first, other, strict=True)) > 10


@pytest.mark.parametrize("max_size", range(MIN_MAX_SIZE, MIN_MAX_SIZE + 4))
def test_the_suite_contains_only_mazes_that_the_template_can_express(max_size):
    input_format = InputFormat("{size}\n{bordered_grid}")
    mazes = {
        case.name: input_format.prepare_maze(case.maze)
        for case in create_suite(2, input_format, "4", max_size)
    }
    for maze in mazes.values():
        assert maze.rows == maze.cols <= max_size
        assert (maze.entry, maze.exits) == ((1, 1), ((maze.rows - 2, maze.cols - 2),))
    assert solve(mazes["long-corridor"]).found


def format_outputs(maze, path):
    """Yield a right answer in each style, with prompts and drawings."""
    matrix = "\n".join(" ".join(map(str, row)) for row in maze.to_matrix())
    moves = "".join("UL RD"[2 * (b[0] - a[0]) + b[1] - a[1] + 2] for a, b in pairwise(path))
    lines = "\n".join(f"{row} {col}" for row, col in path)
    answers = [str(path), lines, f"{len(path)}\n{lines}", moves] if path else ["-1", "No path!"]
    for answer in answers:
        yield answer
        yield f"Enter size (x y): Enter the maze (0 = open, 1 = wall):\n{answer}"
        yield f"Rows: Start: End: {answer}"
        yield f"请输入迷宫\uff1a{answer}"
        yield f"{matrix}\n{answer}"
        yield f"{answer}\n{maze}"


@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (3, 2)])
def test_a_right_output_is_right_in_every_tiny_maze(shape):
    """Shrinking ends in such mazes, where a misreading would pass for the student's mistake."""
    positions = list(product(*map(range, shape)))
    for entry, exit in list(permutations(positions, 2))[:: 1 + len(positions) // 5 * 4]:
        for wall in {None, *positions} - {entry, exit}:
            rows = [[(row, col) == wall for col in range(shape[1])] for row in range(shape[0])]
            maze = Maze.from_matrix(rows, entry, exit)
            marker, path = PathMarker(maze), list(map(tuple, solve(maze, "bfs").path.tolist()))
            for output in format_outputs(maze, path):
                candidates = iterate_candidates(output, maze)
                answers = [answer for answer in candidates if not isinstance(answer, MazeError)]
                assert any(marker.mark(answer).is_correct for answer in answers), output


def find_smallest_failure(maze, is_failure, suite, template=InputFormat.template):
    tried = []

    def record_and_check(candidate):
        tried.append(candidate)
        return is_failure(candidate)

    shrinking.shrink_maze(
        maze, record_and_check, shrinking.list_constraints(suite, InputFormat(template))
    )
    assert len(tried) <= shrinking.MAX_RUNS
    return [candidate for candidate in tried if is_failure(candidate)][-1]


def has_upward_step(maze):
    return any(b[0] < a[0] for a, b in pairwise(solve(maze, "bfs").path.tolist()))


def test_a_failure_shrinks_as_far_as_the_courses_mazes_allow():
    maze = Maze.from_text("S#....\n.#.##.\n.#.#..\n.#.#.#\n.#.#..\n...#.E")
    assert str(find_smallest_failure(maze, has_upward_step, [maze, MAZE])).split() == ["E", "S"]
    assert find_smallest_failure(maze, has_upward_step, [maze]).grid.shape == (2, 2)
    smallest = find_smallest_failure(maze, has_upward_step, [maze, MAZE], "{rows} {cols} {grid}")
    assert (smallest.entry, smallest.exits) == ((0, 0), ((smallest.rows - 1, smallest.cols - 1),))
    assert smallest.grid.size <= 15
