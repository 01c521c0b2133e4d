"""Maps of the Tiled editor, as XML (.tmx) and as JSON (.tmj).

`writing` exports a level. Reading runs one way, through these stages:

    document    XML or JSON text to nodes of one structure, and layer data to arrays
    parsing     nodes to layers and objects on one grid, with all inheritance resolved
    tags        what their names, classes and properties mean
    walls       which of them are walls (`geometry` rasterizes the shapes)
    reading     the walls, Clew's own tiles and the ends to a maze
"""

MAX_MAP_SIDE = 2001  # tiles; Tiled itself is slow beyond that
MAX_MAP_TILES = 4 * MAX_MAP_SIDE**2  # in all layers
SYMBOL_PROPERTY = "symbol"  # of a tile: its symbol in a level file
SOURCE_PROPERTY = "level_file"  # of a map: its level file without the grid, for the comments
