import pytest

from game.formats.text.matrix import MatrixError, read_matrix


@pytest.mark.parametrize(
    "text",
    [
        "0001\n1001\n1010",
        "0 0 0 1\r\n\r\n1 0 0 1\r\n1 0 1 0\r\n",
        "0001 / 1001 / 1010",
        "0;0;0;1\n1;0;0;1\n1;0;1;0",
        "0\uff0c0\uff0c0\uff0c1\n1\t0\t0\t1\n1,0,1,0,",
        "[0 0 0 1; 1 0 0 1; 1 0 1 0]",
        "int maze[3][4] = {{0,0,0,1},{1,0,\n0,1},{1,0,1,0}};",
    ],
)
def test_any_separators(text):
    maze, has_border = read_matrix(text)
    assert (str(maze), has_border) == ("######\n#S..##\n##..##\n##.#E#\n######\n", False)


@pytest.mark.parametrize(("border", "rows"), [(None, 3), (False, 3), (True, 5)])
def test_a_wall_is_added_unless_there_is_one(border, rows):
    maze, has_border = read_matrix("1111\n1001\n1111", border)
    assert (maze.rows, has_border) == (rows, True)


@pytest.mark.parametrize(
    ("text", "location"),
    [
        ("0 0 0\n1 7 1", (1, 1, 8)),
        ("000\n\n10x", (1, 2, 7)),
        ("0 10 0", (0, 1, 2)),
        ("0 0 0\n1 0\n0 0 0", (1, 2, 9)),
        ("00\n010", (1, 2, 5)),
        (" \n", (0, 0, 0)),
    ],
)
def test_an_error_has_its_row_column_and_offset(text, location):
    with pytest.raises(MatrixError) as caught:
        read_matrix(text)
    assert (caught.value.row, caught.value.col, caught.value.offset) == location
