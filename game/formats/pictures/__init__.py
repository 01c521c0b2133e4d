"""Reads images of square-grid mazes, in stages that `picture` runs in order.

`ink` classifies the pixels, `margins` locates the maze, `thick_tiles` and `thin_walls` fit a grid
using the run lengths from `runs`, and `patches` finds the ends.
"""
