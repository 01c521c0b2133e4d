"""Layout, painting and widgets. A screen's `ui` is a `Ui`, the last of three classes in a chain:

painter.py       `Painter`: shapes, text and images
canvas.py        `WidgetCanvas`: adds hotspots, scrolling grids and the draw cache
widgets.py       `Ui`: adds buttons, toggles, sliders and the other controls

area.py          `Area`: layout by cutting parts off a rectangle
focus.py         the last frame's hotspots, and keyboard focus among them
form.py          a scrolling list of widgets that edit named values
key_bar.py       the key hints at the bottom of a screen
notices.py       tooltips, toasts and the parser's notes on a maze
text_field.py    a text box's editing model; text_box.py draws it

maze_preview.py, page_preview.py and arcade.py are composite widgets that several screens share.
"""
