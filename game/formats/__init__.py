"""Reading and writing mazes.

`source` decodes a file, and `reading` selects its reader: `native`, `text`, `pictures` or `tiled`.
A reader returns a `parsed_maze`, and leaves every ambiguity to `candidates`. `export` saves in one
of the formats of `writers`; `plain`, `printing` and `web` only write. `pack` handles level sets.
"""

from game.formats.candidates import AmbiguousError
from game.formats.reading import (
    ReadResult,
    load,
    load_blueprint,
    load_draft,
    read,
    read_all,
    read_source,
)

__all__ = [
    "AmbiguousError",
    "ReadResult",
    "load",
    "load_blueprint",
    "load_draft",
    "read",
    "read_all",
    "read_source",
]
