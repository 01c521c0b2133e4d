"""Generators of mazes with exactly one path between any two cells.

growing.py   backtracker, Prim, growing tree, and hunt and kill
joining.py   Kruskal, and opening dead ends into loops
walks.py     Wilson and Aldous–Broder
sweeps.py    Eller, sidewinder and binary tree
division.py  recursive division
"""
