import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from game import MazeError
from game.editing.draft import Draft
from game.editing.tools import shapes
from game.editing.tools.mirror import Mirror
from game.editing.tools.toolbox import Fill, Tool
from game.editing.tools.transforms import Transform
from game.maze import Blueprint, tiles
from tests.editing.boards import create_toolbox, drag, format_board

EMPTY = "..... ..... ....."
positions = st.tuples(st.integers(-30, 30), st.integers(-30, 30))


@given(positions, positions)
def test_a_line_joins_its_ends_side_by_side_and_stays_near_the_straight_way(start, end):
    line = shapes.rasterize_line(start, end)
    assert (tuple(line[0]), tuple(line[-1])) == (start, end)
    assert (np.abs(np.diff(line, axis=0)).sum(axis=1) == 1).all()
    down, across = np.subtract(end, start)
    offsets = line - start
    assert (np.abs(offsets[:, 0] * across - offsets[:, 1] * down) <= np.hypot(down, across)).all()


@given(arrays(np.uint8, (6, 7), elements=st.sampled_from(b"#.~")))
def test_a_flood_is_what_growing_by_neighbours_reaches(jit_mode, symbols):
    reached = {(2, 3)}
    for _ in range(symbols.size):
        reached |= {
            (row, col)
            for (row, col), tile in np.ndenumerate(symbols)
            if tile == symbols[2, 3]
            and reached & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        }
    assert (
        set(
            map(
                tuple,
                np.argwhere(Fill(Draft(Blueprint(symbols)), (2, 3), tiles.ICE, Mirror.OFF).find()),
            )
        )
        == reached
    )


def test_a_fast_drag_leaves_no_gap_and_is_one_step_of_history():
    tools = create_toolbox(EMPTY)
    drag(tools, (0, -3), (0, 4), (9, 4))
    assert format_board(tools.draft) == "##### ....# ....#"
    tools.undo()
    assert format_board(tools.draft) == EMPTY


def test_shift_draws_a_line_from_the_last_tile_painted():
    tools = create_toolbox(EMPTY)
    drag(tools, (1, 0))
    drag(tools, (1, 3), shift=True)
    assert format_board(tools.draft) == "..... ####. ....."


@pytest.mark.parametrize(
    ("tool", "shift", "expected"),
    [
        (Tool.LINE, False, "##... .##.. ..##."),
        (Tool.RECTANGLE, False, "####. ####. ####."),
        (Tool.RECTANGLE, True, "####. #..#. ####."),
    ],
)
def test_a_shape_keeps_nothing_of_where_the_pointer_passed(tool, shift, expected):
    tools = create_toolbox(EMPTY)
    tools.choose_tool(tool)
    drag(tools, (0, 0), (0, 4), (2, 4), (2, 3), shift=shift)
    assert format_board(tools.draft) == expected


def test_fill_stops_at_other_tiles_and_at_corners():
    tools = create_toolbox("..#.. .#... #....")
    tools.choose_tool(Tool.FILL)
    tools.choose_tile(tiles.ICE)
    drag(tools, (0, 0))
    assert format_board(tools.draft) == "~~#.. ~#... #...."


def test_the_picker_takes_a_tile_and_returns_to_the_last_tool():
    tools = create_toolbox("..B..")
    tools.choose_tool(Tool.LINE)
    tools.choose_tool(Tool.PICKER)
    drag(tools, (0, 2))
    assert (tools.tool, chr(tools.tile)) == (Tool.LINE, "B")


def test_choosing_a_family_again_steps_through_it():
    tools = create_toolbox(EMPTY)
    chosen = []
    for _ in range(5):
        tools.choose_family(tiles.KEYS)
        chosen.append(tools.tile)
    assert bytes(chosen) == b"abcda"


def test_the_entry_moves_rather_than_doubles():
    tools = create_toolbox("S...E")
    tools.mirror = Mirror.BOTH
    tools.choose_tile(tiles.ENTRY)
    drag(tools, (0, 1))
    assert format_board(tools.draft) == ".S..E"


def test_portals_pair_up_and_a_lone_one_gets_the_next_twin():
    tools = create_toolbox(".......")
    tools.choose_tile(ord("7"))
    for col in range(4):
        drag(tools, (0, col))
    drag(tools, (0, 0), erase=True)
    drag(tools, (0, 6))
    assert format_board(tools.draft) == ".122..1"


def test_a_tenth_pair_of_portals_is_refused():
    tools = create_toolbox("123456789. 123456789.")
    tools.choose_tile(ord("1"))
    with pytest.raises(MazeError, match="nine pairs"):
        tools.press((0, 9))
    assert not tools.draft.can_undo


@pytest.mark.parametrize(
    ("mirror", "tile", "expected"),
    [
        (Mirror.ACROSS, ">", ">...< ..... ....."),
        (Mirror.DOWN, "v", "v.... ..... ^...."),
        (Mirror.BOTH, "#", "#...# ..... #...#"),
        (Mirror.ACROSS, "1", "1...1 ..... ....."),
    ],
)
@pytest.mark.parametrize("tool", [Tool.BRUSH, Tool.LINE, Tool.RECTANGLE])
def test_the_mirror_reflects_tiles_and_arrows(tool, mirror, tile, expected):
    tools = create_toolbox(EMPTY)
    tools.mirror = mirror
    tools.choose_tool(tool)
    tools.choose_tile(ord(tile))
    drag(tools, (0, 0))
    assert format_board(tools.draft) == expected


def create_selection(text, first, second):
    tools = create_toolbox(text)
    tools.choose_tool(Tool.SELECT)
    drag(tools, first, second)
    return tools


def test_a_moved_selection_spares_what_it_passes_over_and_stays_on_the_board():
    tools = create_selection("S1*.. 1#*.. .....", (0, 0), (1, 1))
    drag(tools, (0, 0), (0, 2), (7, 9))
    assert format_board(tools.draft) == "..*.. ..*S1 ...1#"
    tools.undo()
    assert format_board(tools.draft) == "S1*.. 1#*.. ....."


def test_a_pasted_copy_gets_portals_of_its_own_and_no_second_entry():
    tools = create_selection("1S1 ... ...", (0, 0), (0, 2))
    tools.selection.paste(tools.selection.copy(), (1, 1))
    tools.move((2, 1))
    tools.press((2, 1))
    assert format_board(tools.draft) == "1S1 ... 2.2"


def test_cut_and_paste_keeps_the_entry_and_a_portal_s_number():
    tools = create_selection("3S. ... ..3", (0, 0), (0, 1))
    block = tools.selection.copy()
    tools.selection.clear()
    tools.selection.paste(block, (1, 1))
    tools.selection.commit()
    assert format_board(tools.draft) == "... 3S. ..3"


def test_a_cancelled_paste_leaves_no_trace():
    tools = create_selection("##. ...", (0, 0), (0, 1))
    tools.selection.paste(tools.selection.copy(), (1, 2))
    assert tools.cancel()
    assert (format_board(tools.draft), tools.draft.can_undo) == ("##. ...", False)


@pytest.mark.parametrize(
    ("transform", "expected"),
    [
        (Transform.FLIP_ACROSS, "#<* .^*"),
        (Transform.FLIP_DOWN, "v.* >#*"),
        (Transform.CLOCKWISE, ">v* .#*"),
        (Transform.ANTICLOCKWISE, "#.* ^<*"),
    ],
)
def test_arrows_turn_with_the_selection(transform, expected):
    tools = create_selection(">#* ^.*", (0, 0), (1, 1))
    tools.transform(transform, (0, 0))
    assert format_board(tools.draft) == expected


def test_turning_an_oblong_selection_destroys_nothing_on_the_way_round():
    tools = create_selection("*** S>E ***", (1, 0), (1, 2))
    tools.transform(Transform.CLOCKWISE, (1, 1))
    assert format_board(tools.draft) == "*S* .v. *E*"
    tools.transform(Transform.CLOCKWISE, (1, 1))
    tools.selection.commit()
    assert format_board(tools.draft) == "*** E<S ***"


def test_turning_the_whole_board_changes_its_shape():
    tools = create_selection("S>E", (0, 0), (0, 2))
    tools.transform(Transform.CLOCKWISE, (0, 0))
    assert format_board(tools.draft) == "S v E"
