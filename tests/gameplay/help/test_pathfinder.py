import threading

from game.gameplay.help.pathfinder import Pathfinder
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.run import Run
from game.maze import Maze
from game.runtime import jobs
from game.search import find_shortest_path


def test_a_search_that_ends_late_does_not_replace_the_path_on_show():
    maze, may_end = Maze.from_text("S..E"), threading.Event()
    known, late = (MoveSequence.from_result(find_shortest_path(maze)) for _ in range(2))
    finder = Pathfinder(Run(maze), "bfs", lambda _state: may_end.wait() and late)
    finder.update(requested=True)
    finder.set_initial_path(known)
    finder.update(requested=True)
    may_end.set()
    for job in jobs.list_running_jobs():
        job.join()
    finder.update(requested=True)
    assert finder.path is known
