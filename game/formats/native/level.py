"""Level files: TOML with the grid as a multi-line string. A file may hold an unplayable draft."""

import re
from dataclasses import fields
from typing import Any

from game.formats.source import decode_text
from game.maze import Blueprint, Maze, tiles
from game.maze.blueprint import Details, format_symbols, get_details, parse_symbols
from game.maze.directions import parse_move_rule
from game.maze.limits import MAX_SIDE, MUD_COSTS, PEN_SIZES, create_range_error
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line

FORMAT = 3  # the newest version; see `find_min_format`
MAX_SETTINGS_LENGTH = 2**20  # characters, for everything but the grid

_DETAIL_DEFAULTS = {field.name: field.default for field in fields(Details)}
_DETAIL_FORMATS = {"taut": 2, "mud": 2, "world": 2, "pen": 3}  # the oldest that can store each
_OPTIONAL_DETAILS = ("tip", *_DETAIL_FORMATS)  # written only if they are set
_INTEGER_DETAILS = {"fog": range(MAX_SIDE + 1), "mud": MUD_COSTS, "pen": PEN_SIZES}
_SPACES = r"[^\S\n]*"  # also the no-break spaces of text copied from a web page
_FORMAT_KEY = re.compile(rf"""^{_SPACES}format{_SPACES}={_SPACES}["']?[0-9]""", re.MULTILINE)
_LEADING_GRID_KEY = re.compile(r"""\A(?>(?:\s|#.*\n|(?!grid)\w+ = .*\n)*)grid = '''""")
_GRID_KEY = re.compile(rf"""^{_SPACES}grid{_SPACES}={_SPACES}('''|\"\"\")""", re.MULTILINE)
# Group 1 is a TOML string or comment. Any other match is a non-ASCII space, which TOML rejects.
_STRING_OR_SPACE = re.compile(
    r"""(('|")\2\2[\s\S]*?(?:\2{3}|\Z)|"(?:\\.|[^"\n])*+"?|'[^'\n]*'?|#.*)|[^\S\0-\x7f]"""
)
# tomllib needs gigabytes of memory to parse a dotted key of this length.
_OVERLONG_KEY = re.compile(r"^[^=#\n]{1000}", re.MULTILINE)


def is_level(text: str) -> bool:
    """Return whether `text` has a `format` key near either end, or starts with a `grid` key."""
    head, tail = text[:20_000], text[-20_000:]
    return bool(
        _FORMAT_KEY.search(head) or _FORMAT_KEY.search(tail) or _LEADING_GRID_KEY.match(head)
    )


def read_blueprint(content: bytes | str) -> Blueprint:
    """Parse the level file `content`, playable or not; raise `MazeError` if it is malformed."""
    _rest, settings = _parse_level(decode_text(content))
    _check_format(settings.pop("format", None))
    grid = settings.pop("grid", None)
    details = validate_details(settings)
    if not isinstance(grid, str):
        raise MazeError(_("A level needs a grid: write grid = ''' and draw it on the next lines."))
    return Blueprint(parse_symbols(grid), **details)


def write_level(level: Blueprint | Maze) -> bytes:
    """Serialize `level` as a UTF-8 level file, in the oldest format that can represent it."""
    blueprint = to_blueprint(level)
    settings = {"format": find_min_format(blueprint)} | {
        name: value
        for name, value in get_details(blueprint).items()
        if name not in _OPTIONAL_DETAILS or value != _DETAIL_DEFAULTS[name]
    }
    text = f"{_dump_toml(settings)}grid = '''\n{format_symbols(blueprint.symbols)}'''\n"
    return text.encode(errors="replace")


def has_comments(text: str) -> bool:
    """Return whether the level file `text` has a # outside its grid."""
    return "#" in _parse_level(text)[0]


def rewrite_level(text: str, level: Blueprint) -> bytes:
    """Return the level file `text` updated to match `level`, preserving its comments."""
    import tomlkit
    from tomlkit.items import String, StringType, Trivia

    stored = get_details(read_blueprint(text))
    document = tomlkit.parse(_parse_level(text)[0])
    for name, value in get_details(level).items():
        if name == "pen" and not value:  # 0 is not a valid value in a file
            document.pop(name, None)
        elif value != stored[name]:
            document[name] = tomlkit.parse(_dump_toml({name: value})).item(name)
    if find_min_format(level) > _parse_level(text)[1]["format"]:
        document["format"] = find_min_format(level)
    grid = format_symbols(level.symbols)
    document["grid"] = String(StringType.MLL, grid, f"\n{grid}", Trivia())
    return document.as_string().encode(errors="replace")


def find_min_format(level: Blueprint) -> int:
    """Return the oldest format version that represents `level`, for older releases to open."""
    versions = [tiles.TILES[tile].file_format for tile in tiles.find_tile_types(level.symbols)]
    versions += [
        version
        for name, version in _DETAIL_FORMATS.items()
        if getattr(level, name) != _DETAIL_DEFAULTS[name]
    ]
    return max(versions, default=1)


def to_blueprint(level: Blueprint | Maze) -> Blueprint:
    """Return `level` with its ends written into the grid.

    Raise `MazeError` if an end would overwrite a tile or the other end.
    """
    if isinstance(level, Blueprint):
        return level
    if level.entry in level.exits:
        message = _("The entry and an exit are both at {position}. Move one of them first.")
        raise MazeError(message.format(position=level.entry))
    for position in (level.entry, *level.exits):
        if (tile := int(level.terrain[position])) != tiles.FLOOR:
            message = _(
                "The entry or exit at {position} would overwrite a tile ({tile}). Move it to a "
                "floor tile."
            )
            raise MazeError(message.format(position=position, tile=_(tiles.TILES[tile].name)))
    return level.to_blueprint()


def validate_details(settings: dict[str, Any]) -> dict[str, Any]:
    """Return the stored `settings` as `Details` keywords.

    Raise `MazeError` for an unknown key or an invalid value.
    """
    for key, value in settings.items():
        value_text = to_single_line(repr(value), 40)
        if key not in _DETAIL_DEFAULTS:
            message = _("{key} is not a setting of a level. Use one of: {known}.")
            known = ", ".join(["format", *_DETAIL_DEFAULTS, "grid"])
            raise MazeError(message.format(key=to_single_line(repr(key), 40), known=known))
        allowed = _INTEGER_DETAILS.get(key)
        if allowed and not (type(value) is int and value in allowed):
            raise create_range_error(key, allowed, value)
        if key == "taut" and not isinstance(value, bool):
            raise MazeError(_("taut must be true or false; got {value}.").format(value=value_text))
        if key not in ("moves", "taut", *_INTEGER_DETAILS) and not isinstance(value, str):
            message = _("{key} must be a quoted string; got {value}.")
            raise MazeError(message.format(key=key, value=value_text))
    if "world" in settings:
        settings = {**settings, "world": settings["world"].strip().casefold()}
    return {**settings, "moves": parse_move_rule(settings.get("moves", _DETAIL_DEFAULTS["moves"]))}


def _check_format(number: object) -> None:
    """Raise `MazeError` unless `number`, the value of `format`, is a supported version."""
    if number is None:
        raise MazeError(_("A level file needs the line format = {number}.").format(number=1))
    if type(number) is not int or number < 1:
        raise create_range_error("format", range(1, FORMAT + 1), number)
    if number > FORMAT:
        raise MazeError(_("This level is from a newer Clew. Update Clew to open it."))


def _dump_toml(settings: dict[str, Any]) -> str:
    import tomlkit

    return tomlkit.dumps(settings)


def _parse_level(text: str) -> tuple[str, dict[str, Any]]:
    """Return `text` with its grid blanked, and all settings.

    The grid bypasses the TOML parser, which is slow on long strings.
    """
    opening = _GRID_KEY.search(text)
    if not opening or (end := text.find(opening[1], opening.end())) < 0:
        return _parse_toml(text)
    grid = text[opening.end() : end]
    blank = "\n" * grid.count("\n")  # preserves line numbers in TOML errors
    rest, settings = _parse_toml(text[: opening.end()] + blank + text[end:])
    if settings.get("grid") != blank[1:]:
        return _parse_toml(text)
    return rest, {**settings, "grid": grid}


def _parse_toml(text: str) -> tuple[str, dict[str, Any]]:
    """Return `text` with ASCII spaces between its tokens, and its settings.

    Raise `MazeError` if it is invalid or too long to parse quickly.
    """
    import tomllib

    if len(text) > MAX_SETTINGS_LENGTH or _OVERLONG_KEY.search(text):
        raise MazeError(_("The level's settings are too long. Put the grid between ''' and '''."))
    text = _STRING_OR_SPACE.sub(lambda match: match[1] or " ", text)
    try:
        return text, tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        message = _("The level is not valid TOML: {reason}.")
        raise MazeError(message.format(reason=to_single_line(str(error), 160))) from None
