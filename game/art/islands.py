"""The islands of the level map, one for each world."""

from game.art.svg import apply_palette, get_part

# Turf, edge and rock colours by world. They do not depend on the theme.
_GROUND_COLOURS = {
    "courtyard": ("#8590cc", "#5f6aa8", "#4a5083"),
    "labyrinth": ("#dba465", "#b47a42", "#7d4a34"),
    "garden": ("#6dbd68", "#408f4c", "#6e4c38"),
    "glacier": ("#eef8ff", "#b4dcf5", "#4a7fb3"),
    "loom": ("#b8648c", "#8c4469", "#5e3550"),
    "observatory": ("#6659b8", "#4b4094", "#39326e"),
    "clockwork": ("#94806a", "#6e5c4a", "#54443a"),
    "depths": ("#3d5c68", "#2c444f", "#39354d"),
    "palace": ("#e3c27e", "#bd9650", "#7d4650"),
}


def draw_island(world: str) -> str:
    """Return the SVG of the island of `world`. An unknown `world` gets the first island."""
    world = world if world in _GROUND_COLOURS else next(iter(_GROUND_COLOURS))
    colours = dict(zip(("turf", "edge", "rock"), _GROUND_COLOURS[world], strict=True))
    land = apply_palette(get_part("sprites/islands", "land"), colours)
    return land + get_part("sprites/islands", world)
