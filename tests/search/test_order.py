import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import MazeError
from game.maze import COMPASS, Maze
from game.search import search
from game.search.order import format_order, parse_order


@pytest.mark.parametrize(
    "text",
    [
        *["E,S,W,N", "right down left up", "RDLU", "eswn", " East; South; West; North. "],
        *["R-D-L-U", "E -> S -> W -> N", "→↓←↑", "右\uff0c下\uff0c左\uff0c上", "东南西北"],
        "E → S → W → N",
    ],
)
def test_spellings_of_one_order(text):
    assert format_order(parse_order(text)) == "E,S,W,N"


@pytest.mark.parametrize(
    "text",
    [
        "N NE E SE S SW W NW",
        "N-NE-E-SE-S-SW-W-NW",
        "up, up-right, right, down-right, down, down-left, left, up-left",
        "north, north east, east, south east, south, south west, west, north west",
        "north northeast east southeast south southwest west northwest",
        "↑↗→↘↓↙←↖",
        "北、东北、东、东南、南、西南、西、西北",
    ],
)
def test_spellings_with_diagonals(text):
    assert format_order(parse_order(text, "8-strict")) == "N,NE,E,SE,S,SW,W,NW"


@pytest.mark.parametrize(
    ("text", "moves", "cause"),
    [
        ("", "4", "each of the 4 directions"),
        ("E,S,W", "4", "each of the 4 directions"),
        ("E,S,W,N,E", "4", "each of the 4 directions"),
        ("E,S,W,NE", "4", "each of the 4 directions"),
        ("RDLU", "8", "each of the 8 directions"),
        ("E,S,W,sideways", "4", "'sideways' is not a direction"),
        ("E,S,W,NS", "4", "'ns' is not a direction"),
    ],
)
def test_a_wrong_order_is_refused_with_its_cause(text, moves, cause):
    with pytest.raises(MazeError, match=cause):
        parse_order(text, moves)


@given(st.permutations(COMPASS))
def test_a_spelt_order_reads_back(order):
    assert parse_order(format_order(order), "8") == tuple(order)


def test_a_search_cannot_be_given_directions_that_the_rule_lacks():
    with pytest.raises(MazeError, match="each of the 4 directions"):
        search(Maze.from_text("S#\n#E"), order=COMPASS)
