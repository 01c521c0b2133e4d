"""The arcade's screens. Its rules are in `game.gameplay.arcade`.

arcade_screen.py  playing a run, and watching a replay
arcade_hud.py     the counters and meters around the board
chase_view.py     the board: beads, thread, predicted loop, hero and hunters
chase_effects.py  the sound and animation of each event
dialogs.py        the choice of a perk, and the guide to hunters and perks
arcade_result.py  the end of a run
"""
