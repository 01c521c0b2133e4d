"""The rules of play. This package does not import pygame.

run/                one run through a maze, with its input handling and animation timing
help/               hints, drawn paths, auto-solve, click-to-walk and level analysis
attempt.py          combines those two, and adds awards and autosave
saves/              persistent progress and saved runs
arcade/             the arcade mode
campaign.py         the shipped worlds, and lookups of levels in any pack
rewards.py          star totals, and the levels and yarns that they unlock
daily.py            the daily maze
similar.py          the recipe of a new maze that resembles a given one
installed_packs.py  the packs in the user data directory
"""
