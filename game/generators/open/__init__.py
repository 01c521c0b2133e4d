"""Generators of mazes with open space.

noise.py  scatter and caves
rooms.py  a dungeon of rooms and corridors
"""
