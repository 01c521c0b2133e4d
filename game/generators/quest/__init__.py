"""The generator of levels with keys, ice, portals and one-ways.

The *main path* leads from the entry to the exit. *Barriers* on it (doors, portals, one-ways and
ice rinks) cut the maze into *zones*.

    build.py       the steps in order, and what each difficulty asks for
    main_path.py   the main path, and where each branch leaves it
    zones.py       placing doors, keys, portals, one-ways, gems and loops
    ice.py         ice rinks and icy corridors
"""
