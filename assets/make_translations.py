"""Updates each catalogue with the game's messages, and compiles it.

Run `python -m assets.make_translations`, fill in the empty entries, and run it again.
"""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import game
from game.gameplay.campaign import list_shipped_packs
from game.runtime.resources import ASSETS

CATALOGUES = sorted((ASSETS / "locale").glob("*/LC_MESSAGES/clew.po"))


def extract_messages() -> Catalog:
    """Return every user-visible message with the files that contain it."""
    messages = Catalog()
    for file, _line, text, _comments, context in extract_from_dir(Path(game.__file__).parent):
        messages.add(text, locations=[(f"game/{file}", 0)], context=context)
    for pack in list_shipped_packs():
        in_levels = (text for maze in pack.load_mazes() for text in (maze.title, maze.tip))
        for text in filter(None, (pack.title, pack.description, *in_levels)):
            messages.add(text, locations=[(f"levels/{pack.id}", 0)])
    return messages


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as stream:
        return read_po(stream)


def main() -> None:
    for path in CATALOGUES:
        catalogue = read_catalogue(path)
        catalogue.update(extract_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as stream:
            write_po(stream, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        with path.with_suffix(".mo").open("wb") as stream:
            write_mo(stream, catalogue)


if __name__ == "__main__":
    main()
