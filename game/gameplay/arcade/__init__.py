"""The arcade: one generated maze after another, in which the hero lassos the hunters.

arcade_run.py  a run: the fixed tick, the sequence of mazes, perk choices, resuming and replay
chase.py       the rules and scoring within one maze
lasso.py       the thread, and the loops that it closes
movement.py    movement from tile to tile, and the hero's steering
hunters.py     the three hunters, each a search
arena.py       generates a maze and its graph
schedule.py    the content and speeds of each maze
perks.py       the perks and their parameters
saved.py       the stored run, the checkpoints and the daily bests
"""
