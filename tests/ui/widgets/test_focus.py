import pygame

from game.ui.widgets.focus import Focus, Hotspot


def test_arrow_keys_stay_in_their_row_where_two_rows_touch():
    focus = Focus(has_board=False)
    positions = {"here": (0, 34), "next in the row": (106, 34), "nearer, but above": (101, 0)}
    focus.hotspots = [
        Hotspot(pygame.Rect(position, (100, 34)), key=key) for key, position in positions.items()
    ]
    focus.move_to("here")
    focus.move_in_direction(1, 0)
    assert focus.key == "next in the row"
