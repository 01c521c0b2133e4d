"""Finds the walls of a map.

Every candidate is named by a value of the `wall` option: a comma-separated list of tile ids, id
ranges, labels (see `Tags`) and the word `MARKED`. `build_walls` turns such a value into a mask, and
`choose_wall_option` picks the value when the user gave none.
"""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from game.formats.candidates import AmbiguousError, Evidence, ParseCandidate, choose_candidate
from game.formats.text.walls import score_enclosure
from game.formats.tiled import MAX_MAP_TILES, tags
from game.formats.tiled.geometry import GID_MASK, Indices, Points, rasterize_outline
from game.formats.tiled.parsing import MapLayer, Tags, TiledMap
from game.maze import Position
from game.maze.masks import Mask
from game.runtime import jobs
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.text import to_single_line

MARKED = "marked"  # whatever the map itself marks as solid

_MAX_CANDIDATES = 8  # of each kind
_DEFAULT_LAYER_NAME = re.compile(r"(Object Layer|对象层) ?\d*")


class _WallOption:
    """The parsed value `text` of the `wall` option."""

    def __init__(self, text: str) -> None:
        self._text = self._normalize(text)
        self.includes_marked = self.has_label(MARKED)
        self._id_ranges = [
            range(int(first), int(last or first) + 1)
            for first, last in re.findall(r",([0-9]{1,9})(?:-([0-9]{1,9}))?(?=,)", self._text)
        ]

    @staticmethod
    def _normalize(text: str) -> str:
        return ",".join(["", *(word.strip() for word in text.casefold().split(",")), ""])

    def has_id(self, gid: int) -> bool:
        return any(gid & GID_MASK in id_range for id_range in self._id_ranges)

    def has_label(self, label: str) -> bool:
        return not label.isdigit() and self._normalize(label) in self._text

    def has_tag(self, candidates: Tags) -> bool:
        return any(value and self.has_label(label) for label, value in candidates)


class _WallRaster:
    """Accumulates tiles and shapes on a grid of `shape`."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.tiles = np.zeros(shape, np.bool_)
        self._span_edges = np.zeros((shape[0], shape[1] + 1), np.int32)  # +1 starts, -1 stops
        self._cuts: list[tuple[str, Indices]] = []
        self._cut_count = 0

    def add_outline(self, name: str, outline: Points, anchors: Indices | None = None) -> None:
        """Add `outline`, translated to each `(row, col)` of `anchors`. `name` is for messages."""
        jobs.checkpoint()
        anchors = np.zeros((1, 2), np.int64) if anchors is None else anchors
        spans, cuts = rasterize_outline(outline)
        if any(row == 0 and start <= 0 < stop for row, start, stop in spans.tolist()):
            cuts = cuts[cuts[:, :2].any(axis=1) & cuts[:, 2:].any(axis=1)]  # the anchor is a wall
        self._cut_count += len(anchors) * len(cuts)
        if self._cut_count > MAX_MAP_TILES:
            raise MazeError(_("The map has too many collision shapes. Name the walls with --wall."))
        row_count, col_count = self.tiles.shape
        spans = (anchors[:, None, [0, 1, 1]] + spans).reshape(-1, 3)
        rows, starts, stops = spans[(spans[:, 0] >= 0) & (spans[:, 0] < row_count)].T
        np.add.at(self._span_edges, (rows, starts.clip(0, col_count)), 1)
        np.add.at(self._span_edges, (rows, stops.clip(0, col_count)), -1)
        cuts = (anchors[:, None, [0, 1, 0, 1]] + cuts).reshape(-1, 4)
        is_inside = ((cuts >= 0) & (cuts < self.tiles.shape * 2)).all(axis=1)
        self._cuts.append((name, cuts[is_inside]))

    def build_mask(self) -> Mask:
        """Return the walls. Raise `MazeError` if a shape separates two tiles that are both open."""
        walls: Mask = self.tiles | (self._span_edges.cumsum(axis=1)[:, :-1] > 0)
        for name, cuts in self._cuts:
            for cut in cuts[~walls[tuple(cuts.T[:2])] & ~walls[tuple(cuts.T[2:])]][:1].tolist():
                message = _(
                    "The collision shape of {name} passes between the open tiles {first} and "
                    "{second}. Make it cover whole tiles, or name the walls with --wall."
                )
                first, second = tuple(cut[:2]), tuple(cut[2:])
                raise MazeError(message.format(name=name, first=first, second=second))
        return walls


def build_walls(tiled: TiledMap, wall: str, *, skip_native: bool = False) -> Mask:
    """Return the walls that the option value `wall` selects. Hidden layers count only by name.

    With `skip_native`, tile layers and Clew's tile objects are ignored, as their symbols decide.
    """
    option, raster = _WallOption(wall), _WallRaster(tiled.shape)
    visible_names = {layer.name.casefold() for layer in tiled.visible_layers}
    for layer in tiled.layers:
        is_requested = option.has_label(layer.name) and layer.name.casefold() not in visible_names
        if not (layer.is_visible or is_requested):
            continue
        if option.has_tag(layer.tags) or (option.includes_marked and _is_wall_layer(layer)):
            layer.check_usable()
        if not skip_native:
            _add_tiles(raster, tiled, layer, option)
        _add_objects(raster, layer, option, skip_native)
    if option.has_id(0):
        grids = [layer.gids for layer in tiled.visible_layers if layer.gids is not None]
        raster.tiles |= ~np.any(grids, axis=0)
    return raster.build_mask()


def choose_wall_option(tiled: TiledMap, ends: list[Position]) -> str:
    """Return the `wall` option for `tiled`, or raise `AmbiguousError`. `ends` must be open."""
    hidden = [
        layer.name
        for layer in tiled.layers
        if not layer.is_visible and _is_wall_layer(layer) and (layer.gid_counts or layer.objects)
    ]
    walls = build_walls(tiled, MARKED)
    if not walls.any():
        wall = _choose_unmarked_walls(tiled, ends, ",".join(hidden))
        return confirm_floor(tiled, wall, [])
    suspects = hidden
    if score_enclosure(walls) is Evidence.NONE:  # a few solid props may stand in an unmarked maze
        suspects += [
            candidate.options["wall"]
            for candidate in _list_candidates(tiled, ends).values()
            if candidate.evidence is Evidence.PROOF
        ]
    return confirm_floor(tiled, MARKED, suspects)


def describe_walls(wall: str) -> str:
    if wall == MARKED:
        return _("The walls are what the map marks as solid.")
    return _("The wall is {symbols}.").format(symbols=to_single_line(wall, 60))


def describe_contents(tiled: TiledMap) -> dict[str, str]:
    """Return the commonest tile `ids` and the layers' `names`, as fields for a message."""
    ids = ", ".join(str(gid) for gid, _count in count_ids(tiled).most_common(12))
    return {"ids": ids, "names": to_single_line(", ".join(layer.name for layer in tiled.layers))}


def count_ids(tiled: TiledMap) -> Counter[int]:
    """Return the number of occurrences of each tile id in the visible layers."""
    counts: Counter[int] = Counter()
    for layer in tiled.visible_layers:
        for gid, count in layer.gid_counts.items():
            counts[gid & GID_MASK] += count
    return counts


def _is_wall_layer(layer: MapLayer) -> bool:
    """A tile layer without an empty tile holds the floor too, whatever its name."""
    return bool(tags.classify_wall(layer.tags)) and (layer.gids is None or not layer.gids.all())


def _add_tiles(raster: _WallRaster, tiled: TiledMap, layer: MapLayer, option: _WallOption) -> None:
    """Add to `raster` the tiles of `layer` that `option` selects, and their collision shapes."""
    if layer.gids is None:
        return
    inherited = layer.tags if _is_wall_layer(layer) or not tags.classify_wall(layer.tags) else ()
    wall_gids = []
    for gid in layer.gid_counts:
        tile = tiled.get_tile(gid)
        is_wall = tags.classify_wall(inherited + tile.tags)
        is_marked = option.includes_marked and is_wall is not False and not tags.is_end(tile.tags)
        if option.has_id(gid) or option.has_tag(layer.tags + tile.tags) or (is_marked and is_wall):
            layer.check_usable()
            wall_gids.append(gid)
        for shape in tiled.transform_tile_shapes(gid) if is_marked else ():
            layer.check_usable()
            name = _("tile {id}").format(id=gid & GID_MASK)
            raster.add_outline(name, shape, np.argwhere(layer.gids == gid))
    raster.tiles |= np.isin(layer.gids, wall_gids)


def _add_objects(
    raster: _WallRaster, layer: MapLayer, option: _WallOption, skip_native: bool
) -> None:
    """Add to `raster` the objects of `layer` that `option` selects. See `build_walls`."""
    for item in layer.objects:
        if skip_native and item.tile and item.tile.symbol:
            continue
        is_wall = tags.classify_wall(layer.tags + item.tags)
        is_marked = option.includes_marked and (bool(item.shapes) if is_wall is None else is_wall)
        if (is_marked or option.has_tag(layer.tags + item.tags)) and not tags.is_end(item.tags):
            layer.check_usable()
            for shape in item.shapes or [item.outline]:
                raster.add_outline(_("object {name}").format(name=item.name), shape)


def _create_candidate(wall: str, evidence: Evidence) -> ParseCandidate:
    return ParseCandidate(describe_walls(wall), {"wall": wall}, evidence)


def _list_candidates(tiled: TiledMap, ends: list[Position]) -> dict[bytes, ParseCandidate]:
    """Return each tile id and tile layer that could be the walls and leaves `ends` open.

    The key is the mask's bytes, since a layer and its only tile are the same candidate.
    """
    ids = [str(gid) for gid, _count in count_ids(tiled).most_common(_MAX_CANDIDATES)]
    names = [layer.name for layer in tiled.visible_layers if layer.name and layer.gid_counts]
    candidates = {}
    for wall in (*ids, "0", *names[:_MAX_CANDIDATES]):
        walls = build_walls(tiled, wall)
        if walls.any() and not walls.all() and not any(walls[end] for end in ends):
            candidates[walls.tobytes()] = _create_candidate(wall, score_enclosure(walls))
    return candidates


def _choose_unmarked_walls(tiled: TiledMap, ends: list[Position], hidden: str) -> str:
    """Choose between the visible tiles that enclose a maze, and the `hidden` wall layers."""
    candidates = _list_candidates(tiled, ends)
    if hidden:  # a collision layer is often hidden; it decides unless something visible competes
        candidates.pop(key := build_walls(tiled, hidden).tobytes(), None)
        evidence = max([Evidence.CONVENTION, *(other.evidence for other in candidates.values())])
        candidates[key] = _create_candidate(hidden, evidence)
    question = _(
        "Nothing shows which tiles are walls. Name them with --wall, by id ({ids}) "
        "or by layer ({names})."
    ).format(**describe_contents(tiled))
    if not candidates:
        raise MazeError(question)
    first, *others = candidates.values()
    if ends and not others and first.evidence is Evidence.HINT:  # the ends rule out all else
        return str(first.options["wall"])
    return str(choose_candidate(question, [first, *others])["wall"])


def confirm_floor(tiled: TiledMap, wall: str, suspects: list[str]) -> str:
    """Return `wall`, or raise `AmbiguousError` if something that it leaves open may be solid."""
    labels = list(dict.fromkeys([*suspects, *_iterate_suspect_labels(tiled)]))[:_MAX_CANDIDATES]
    walls = build_walls(tiled, wall) if labels else None
    labels = [label for label in labels if (build_walls(tiled, f"{wall},{label}") != walls).any()]
    if not labels:
        return wall
    question = _(
        "The map does not say whether “{names}” blocks the path. "
        'Add --wall "{open}" if it is floor, or --wall "{closed}" if it is a wall.'
    )
    names = to_single_line(",".join(labels))
    candidates = [
        ParseCandidate(_("{symbols}: read as floor.").format(symbols=names), {"wall": wall}),
        *(
            ParseCandidate(
                _("{name}: read as wall.").format(name=to_single_line(label)),
                {"wall": f"{wall},{label}"},
            )
            for label in dict.fromkeys([",".join(labels), *labels])
        ),
    ]
    raise AmbiguousError(
        question.format(names=names, open=wall, closed=f"{wall},{names}"), candidates
    )


def _iterate_suspect_labels(tiled: TiledMap) -> Iterator[str]:
    """Yield the labels of doors and portals other than Clew's, and of layers of unnamed shapes."""
    for layer in tiled.visible_layers:
        tiles = [(tile.tags, tile) for tile in map(tiled.get_tile, layer.gid_counts)]
        for own_tags, tile in [*tiles, *((item.tags, item.tile) for item in layer.objects)]:
            all_tags = layer.tags + own_tags
            if (
                (tile and tile.symbol)
                or tags.is_end(own_tags)
                or tags.classify_wall(all_tags) is False
            ):
                continue
            if label := tags.find_label(all_tags, tags.MECHANISM):
                yield label
            elif not (tile or own_tags) and _DEFAULT_LAYER_NAME.fullmatch(layer.name):
                yield layer.name
