"""The result screen.

result_screen.py  the board with the run's route, and the buttons
scorecard.py      the achievement, stars, medal and statistics
"""
