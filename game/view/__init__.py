"""The board as every scene shows it.

Positions are `(row, col)`, and may be fractions between tiles. `time` is seconds on any clock.

    style = BoardStyle(world=maze.world)
    camera = Camera(symbols.shape)           # boards of one size can share it
    board = BoardView(symbols)               # `maze.symbols`, or an array that is being edited
    shortest = PathLayer(result.path, "bfs", maze.terrain)

    # each frame
    camera.viewport = rect                   # it fits the maze until it is zoomed or panned
    camera.track(hero, seconds)
    board.show_state(run.board, state)       # doors, gates, plates, bars, crates, pen and exits
    shortest.show(start=moves_walked)
    board.draw(target, camera, style, time, layers=[heat, shortest], fog=fog)
    draw_marks(target, camera, "cross", dead_ends, style.get_colour("danger"))
    draw_hero(target, camera, style, time, hero, facing=(0, 1))

The board:

    style.py         `BoardStyle`: the theme, world and yarn, and all colours
    backdrop.py      a world's scenery, behind the board and the HUD
    camera.py        `Camera`: which tiles are in view, and at how many pixels
    board.py         `BoardView`: keeps the image in patches, and repaints those that change
    patches.py       what a patch is, and the `Layer` that is painted into one
    painted_patch.py the cached images of one patch
    terrain.py       paints a patch's tiles
    items.py         draws the tiles that move: keys, doors, gates, exits
    pieces.py        `Pieces`: what is shown of one state; and the sliding crates
    placeholder.py   a low-resolution image for patches that exceed the frame's budget

Layers, which are painted into the patches, so keep them from frame to frame:

    path_layer.py    `PathLayer`: a path or the thread (path_index.py finds its tiles, and
                     strokes.py has its styles)
    tint_layer.py    `TintLayer`: a colour over each tile
    pen_layer.py     `PenLayer`: the outline of the minotaur's pen
    fog.py           `Fog`: hides what has not been seen

Drawn over the board in each frame:

    actors.py        the hero and the hunters
    marks.py         marks, numbers and sprites on single tiles
    preview.py       what a previewed move would do to the pieces
    particles.py     sparks and confetti
    minimap.py       the whole maze in a corner

Shared with the widgets:

    display_list.py  records a frame, so that only what changed is repainted
    sprites.py       the SVG of `game.art` as surfaces
    fonts.py         text as surfaces
    cache.py         the one cache of surfaces
    snapshots.py     images of a whole maze, which need no window
    tileset.py       every tile in one image, for map editors
"""

from game.view.actors import draw_fleece, draw_hero, draw_minotaur, draw_minotaur_preview
from game.view.backdrop import draw_backdrop
from game.view.board import BoardView
from game.view.camera import Camera
from game.view.display_list import Target
from game.view.fog import Fog
from game.view.marks import LABEL_SCALE, MARK_SCALE, draw_labels, draw_marks, draw_sprite
from game.view.minimap import Minimap
from game.view.particles import Particles
from game.view.patches import Layer
from game.view.path_layer import PathLayer
from game.view.snapshots import render_lantern_thumbnail, render_maze, render_thumbnail
from game.view.strokes import draw_path_sample
from game.view.style import BoardStyle
from game.view.tint_layer import TintLayer, create_gradient

__all__ = [
    "LABEL_SCALE",
    "MARK_SCALE",
    "BoardStyle",
    "BoardView",
    "Camera",
    "Fog",
    "Layer",
    "Minimap",
    "Particles",
    "PathLayer",
    "Target",
    "TintLayer",
    "create_gradient",
    "draw_backdrop",
    "draw_fleece",
    "draw_hero",
    "draw_labels",
    "draw_marks",
    "draw_minotaur",
    "draw_minotaur_preview",
    "draw_path_sample",
    "draw_sprite",
    "render_lantern_thumbnail",
    "render_maze",
    "render_thumbnail",
]
