"""Persistent player data.

progress.py    stars, records, ghosts, daily results and arcade scores
saved_runs.py  the unfinished runs that Continue resumes
saved_maze.py  the stored form of a saved run's maze
recording.py   a run's moves and timestamps
identity.py    the content digest by which records are keyed
"""
