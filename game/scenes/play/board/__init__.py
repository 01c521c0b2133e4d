"""Rendering and sounds of a run.

play_board.py  combines the parts below, and controls the camera
thread.py      the hero's thread
lines.py       the drawn paths and the hint
minotaur.py    the minotaur's poses, and the preview of its reply
effects.py     the sounds and particles of each event
explored.py    limits the camera to the explored region in fog
"""
