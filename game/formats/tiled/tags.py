"""Classifies a map's tiles, layers and objects by their names, classes and properties."""

import re
from functools import lru_cache

from game.formats.tiled.parsing import Tags

ENTRY = re.compile(r"(?!point$)((player|hero|start|entry|entrance|spawn|point) ?)+|起点")
EXIT = re.compile(r"(?!point$)((exit|goal|end|finish|point) ?)+|终点")
MECHANISM = re.compile(r"(.* )?(door|gate|portal|teleport\w*)s?( .*)?|.*门.*")

_WALL_WORDS = r"walls?|solids?|colli[ds]\w*|block(ed|ing)|obstacles?|impassable"
_WALL = re.compile(rf"\b({_WALL_WORDS})\b|墙")
_WALL_FLAG = re.compile(rf"((is|has) )?({_WALL_WORDS})")
_FLOOR_FLAG = re.compile(rf"(is )?(walkable|passable)|(no|non|not) ?({_WALL_WORDS})")
_DECORATION = re.compile(r"\b(deco\w*|shadows?)\b")


def classify_wall(tags: Tags) -> bool | None:
    """Return whether `tags` mark a wall, or None if unspecified. The last match decides."""
    for label, value in reversed(tags):
        words = _split_words(label)
        if _FLOOR_FLAG.fullmatch(words):
            return not value
        if _WALL_FLAG.fullmatch(words):
            return value
        if value and _WALL.search(words) and not _DECORATION.search(words):
            return True
    return None


def find_label(tags: Tags, pattern: re.Pattern[str]) -> str:
    """Return the first true label of `tags` whose words match `pattern`, or ""."""
    matches = (label for label, value in tags if value and pattern.fullmatch(_split_words(label)))
    return next(matches, "")


def is_end(tags: Tags) -> bool:
    return bool(find_label(tags, ENTRY) or find_label(tags, EXIT))


@lru_cache(4096)
def _split_words(label: str) -> str:
    """Return `label` as lower-case words without digits: "isSolid_2" gives "is solid"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:60])
    return " ".join(re.findall(r"[^\W\d_]+", spaced.lower()))
