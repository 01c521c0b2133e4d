"""A drawn path starts at the hero in every frame, also while its replacement is computed."""

import pytest

from game.gameplay.help.assistance import Assistance
from game.gameplay.help.level_analysis import LevelAnalysis
from game.gameplay.run.run import Run
from game.gameplay.run.walker import Walker
from game.maze import Direction, Maze
from game.scenes.play.board.lines import HelpLines
from tests.view.boards import create_camera, find_changed_tiles, render_frame

MAZE = Maze.from_text("#######\n#..S.E#\n#######")


@pytest.mark.parametrize(
    ("moves", "is_restarted", "expected_cols"), [("W", False, range(1, 5)), ("EWWW", True, ())]
)
def test_a_stale_path_is_connected_to_the_hero_or_hidden(moves, is_restarted, expected_cols):
    run, analysis = Run(MAZE), LevelAnalysis(MAZE)
    walker = Walker(run)
    assistance = Assistance(walker, analysis)
    finder, lines = assistance.shortest, HelpLines(walker, assistance)
    analysis.wait(gems=False)
    run.move(Direction.W)
    finder.set_initial_path(analysis.find_shortest_path(run.state))
    finder.toggle()
    finder.update(requested=False)
    assert lines.collect_layers()
    if is_restarted:
        run.restart()
    for move in moves:
        run.move(Direction[move])
    finder.update(requested=False)  # no search starts, so the path stays stale
    assert not finder.ready
    camera = create_camera(MAZE.symbols, 20)
    without_path = render_frame(MAZE.symbols, camera)
    with_path = render_frame(MAZE.symbols, camera, layers=lines.collect_layers())
    expected = {(1, col) for col in expected_cols}
    assert find_changed_tiles(without_path, with_path, camera) - set(MAZE.exits) == expected
