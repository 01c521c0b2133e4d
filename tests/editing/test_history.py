import tracemalloc
from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from game import MazeError
from game.analysis.flood_fill import flood_fill
from game.editing import layout
from game.editing.changes import Margins
from game.editing.draft import Draft
from game.editing.tools.mirror import Mirror
from game.editing.tools.toolbox import Tool, Toolbox
from game.editing.tools.transforms import Transform
from game.maze import tiles
from game.maze.blueprint import get_details
from tests.editing.boards import create_toolbox, drag, format_board

START = "####### #S.1.>#  #.#a#.# #1.A.E# #######"
positions = st.tuples(st.integers(-2, 8), st.integers(-2, 8))
margins = st.builds(Margins, *[st.integers(-3, 3)] * 4)


def paint(tools, tool, tile, mirror, path, shift):
    tools.choose_tile(tile)
    tools.choose_tool(tool)
    tools.mirror = mirror
    drag(tools, *path, shift=shift)


def select(tools, first, second):
    tools.choose_tool(Tool.SELECT)
    drag(tools, first, second)


def paste(tools, position):
    tools.release()
    tools.selection.commit()
    if (block := tools.selection.copy()) is not None:
        tools.selection.paste(block, position)


def resize(tools, margins, move_wall):
    tools.choose_tool(Tool.BRUSH)
    layout.resize(tools.draft, margins, move_wall=move_wall)


def set_details(tools, title):
    tools.release()
    tools.selection.commit()
    with tools.draft.record_stroke():
        tools.draft.set_details(title=title)


edits = st.one_of(
    st.tuples(
        st.just(paint),
        st.sampled_from(Tool),
        st.sampled_from(tiles.ALL),
        st.sampled_from(Mirror),
        st.lists(positions, min_size=1, max_size=3),
        st.booleans(),
    ),
    st.tuples(st.just(select), positions, positions),
    st.tuples(st.just(paste), positions),
    st.tuples(st.just(Toolbox.transform), st.sampled_from(Transform), positions),
    st.tuples(st.just(resize), margins, st.booleans()),
    st.tuples(st.just(set_details), st.text(max_size=3)),
    st.tuples(st.sampled_from([Toolbox.undo, Toolbox.redo, Toolbox.cancel])),
)


def capture_state(draft):
    return format_board(draft), get_details(draft.details)


@settings(max_examples=150)
@given(st.lists(edits, min_size=4, max_size=20))
def test_any_edits_keep_the_unique_tiles_valid_and_can_be_undone_and_redone(edits):
    tools = create_toolbox(START)
    draft = tools.draft
    first = capture_state(draft)
    for edit, *arguments in edits:
        with suppress(MazeError):
            edit(tools, *arguments)
        counts = Counter(draft.symbols.tobytes())
        assert counts[tiles.ENTRY] <= 1
        assert all(counts[portal] <= 2 for portal in tiles.PORTALS)
        assert set(counts) <= set(tiles.ALL)
    tools.release()
    tools.selection.commit()
    states = []
    while draft.can_undo:
        states.append(capture_state(draft))
        draft.undo()
    assert capture_state(draft) == first
    for expected in reversed(states):
        draft.redo()
        assert capture_state(draft) == expected


def test_a_stroke_that_changes_nothing_is_no_step_and_keeps_the_redo():
    tools = create_toolbox("#..")
    drag(tools, (0, 1))
    tools.undo()
    drag(tools, (0, 0))
    assert (tools.draft.can_undo, tools.draft.can_redo) == (False, True)


def test_history_takes_memory_by_the_change_and_not_by_the_maze():
    draft = Draft(layout.create_blank_level(1001, 1001))
    tools = Toolbox(draft)
    flood_fill(draft.symbols == draft.symbols[0, 0], (0, 0))  # loads the compiler before tracing
    tracemalloc.start()
    layout.resize(draft, Margins(left=1))
    before = tracemalloc.get_traced_memory()[0]
    drag(tools, (0, 0), (1000, 1000))
    tools.choose_tool(Tool.FILL)
    drag(tools, (0, 0), erase=True)
    layout.resize(draft, Margins(top=-2, right=1))
    kept = tracemalloc.get_traced_memory()[0] - before
    tracemalloc.stop()
    assert kept < draft.symbols.size / 5
