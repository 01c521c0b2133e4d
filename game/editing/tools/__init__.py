"""The drawing tools.

- `toolbox`: the active tool and tile, and the handling of press, drag and release.
- `selection`: selecting, moving and pasting a block of tiles.
- `shapes`: the tiles of a line.
- `mirror`: symmetric painting. `transforms`: flips and rotations.
"""
