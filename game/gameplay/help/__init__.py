"""Player assistance.

assistance.py      handles requests for hints, drawn paths, auto-solve and click-to-walk
hints.py           the next goal, and the moves that reach it
pathfinder.py      keeps one path up to date as the hero moves
click_walk.py      plans the walk to a clicked tile
level_analysis.py  computes par, trap states and the best all-gems route
review.py          evaluates a finished run
warm_up.py         compiles kernels ahead of use
"""
