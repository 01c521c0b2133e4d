"""The generator `puzzle`, which searches for small levels that take thought.

mechanics.py      the mechanics, their prerequisites and their pieces
arrangement.py    a candidate's walls and pieces, and their random mutations
evaluation.py     the targets of each difficulty, and a candidate's penalty
hill_climbing.py  the search, and the simplification of its result

Any change to a constant here changes every puzzle, the daily ones included.
"""
