"""Tracing exercises for a class.

exercises   the assignment, and the selection of instructive mazes
sheets      the page layout of the students' sheets and the answer key
output      writes all the files of one homework, or none
"""
