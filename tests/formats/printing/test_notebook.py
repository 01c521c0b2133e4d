import base64
import io
from xml.etree import ElementTree

from PIL import Image

import game


def extract_svg_texts(value):
    picture = ElementTree.fromstring(value._repr_mimebundle_()["image/svg+xml"])
    return [element.text for element in picture.iter() if element.tag.endswith("}text")]


def test_a_small_maze_shows_with_its_row_and_column_numbers():
    assert extract_svg_texts(game.Maze.from_matrix([[0, 0, 1], [1, 0, 0]])) == [
        "0",
        "1",
        "2",
        "0",
        "1",
    ]


def test_a_result_says_how_the_search_went():
    assert "BFS: 2 steps, 3 visited" in extract_svg_texts(game.solve(game.Maze.from_text("S.E")))
    assert "DFS: No path, 1 visited" in extract_svg_texts(
        game.solve(game.Maze.from_text("S#E"), "dfs")
    )


def test_a_large_maze_shows_as_a_picture_of_modest_size():
    bundle = game.solve(game.generate(61, 301, seed=1))._repr_mimebundle_(
        include=None, exclude=None
    )
    assert Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).width == 1000
