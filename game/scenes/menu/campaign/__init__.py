"""The menu's screens for the campaign and for packs.

map_view, islands              the level map's layout and images
pack_page, cards               the levels of one world or pack
pack_install                   installs a pack on the map
ending, finale, celebration    the ending of a world or pack, that of the campaign, and their base
yarn_chooser                   the hero's colours and patterns, which stars unlock
"""
