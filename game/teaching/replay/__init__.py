"""A finished search, indexed for random access to any step.

- `timeline`: the events of an engine or a solver. Start here.
- `search_timeline`, `frontiers`: an engine's timeline, and its stack, queue or open set.
- `tile_index`: a timeline's nodes by tile. `playback`: the current step and the speed.
"""
