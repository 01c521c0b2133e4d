"""Runs a student's code in a child process, so that it can always be stopped.

- `solver`: which Python code to run, the result of a run, and the starter file.
- `process`: starts any program, enforces its limits, and kills its process tree.
- `runner`: runs a Python solver in such a process, and marks the result. `child` is its other end.
- `recording`: the maze that a solver is given, which logs its steps to a shared file.
"""

CHILD_OPTION = "--run-solver"  # makes `clew` the child process
CHILD_ENVIRONMENT_VARIABLE = "CLEW_IN_SOLVER"  # set in students' processes, which open no window
