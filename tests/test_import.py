import subprocess
import sys


def test_the_manuals_modules_are_there_after_a_bare_import():
    script = (
        "import game; maze = game.formats.read('S.E').maze;"
        "print(maze.cols, game.generators.carve.__name__, game.export.save.__name__)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "3 carve save\n"
