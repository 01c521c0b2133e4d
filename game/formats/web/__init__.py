"""Writes levels as one playable web page. The viewer, in assets/web/, has no move rule.

    graph.py     every reachable state of a level, and the result of every move from it
    hints.py     the goal that a hint names in each state
    sprites.py   the drawings
    texts.py     the messages in each language
    page.py      assembles the file

`formats.native.embedded` reads the levels back.
"""
