"""One run through a maze.

run.py             the moves made so far, with undo and redo
move_sequence.py   any sequence of moves, with the state after each
move_text.py       a sequence of moves as text, for the clipboard
trail.py           the thread behind the hero
visibility.py      the tiles seen in fog
growable_array.py  the per-step storage of the above
steering.py        converts key events into moves
junctions.py       junction detection and dashes
walker.py          applies moves over time, and emits their events
animation.py       the timing of a move's animations, and the ghost
"""
