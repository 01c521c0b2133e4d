"""Each feature of Tiled's format that can change a maze."""

import json
import os
import random
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from game import Maze, MazeError, export, load, solve
from game.formats import AmbiguousError, read
from game.formats.tiled.document import parse_document
from game.formats.tiled.parsing import TiledMap
from game.maze import tiles
from tests.formats.drawing import get_wall_mask
from tests.formats.test_tiled import WALLS, assert_parsed_walls, build_layer, build_map
from tests.samples import SHARED_MAZES, needs_shared

ROOM = np.pad(np.zeros((4, 5), int), 1, constant_values=1)
DIVIDED = ROOM.copy()
DIVIDED[1:4, 3] = 1
DIVIDER = 'x="48" y="16" width="16" height="48"'
FULL_SHAPE = '<objectgroup><object width="16" height="16"/></objectgroup>'


def build_flag(name, value="true"):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def build_tileset(content="", attributes=""):
    return f'<tileset firstgid="1" tilewidth="16" tileheight="16" {attributes}>{content}</tileset>'


def build_room(extra_xml):
    return build_map(np.ones_like(ROOM), extra_xml=build_layer(2 * ROOM, "Walls") + extra_xml)


def build_objects(content, attributes='name="Things"'):
    return f"<objectgroup {attributes}>{content}</objectgroup>"


def build_collision(content):
    return build_objects(content, 'name="Collision"')


def build_divider_layer(attributes="", content="", shift=0):
    layer = build_layer(np.roll(3 * (DIVIDED - ROOM), -shift, axis=1), "Extra")
    return layer.replace("<layer ", f"<layer {attributes} ").replace("<data", f"{content}<data")


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED_MAZES.glob("reported/*.tmx")), ids=lambda p: p.name)
def test_reported_maps(path):
    rows = (line.split("\t") for line in path.with_name("answers.tsv").read_text().splitlines())
    (expected,) = (row[3:] for row in rows if row[0] == path.name)
    maze = load(path)
    assert [maze.rows, maze.cols, solve(maze).steps] == list(map(int, expected))


@pytest.mark.parametrize(
    "extra_xml",
    [
        build_divider_layer('class="Obstacle"'),
        build_divider_layer(content=build_flag("isSolid")),
        build_divider_layer(content=build_flag("walkable", "false")),
        '<group name="Walls" offsetx="48">'
        + build_divider_layer('offsetx="-14"', shift=2)
        + "</group>",
        build_divider_layer() + build_tileset(f'<tile id="2">{FULL_SHAPE}</tile>'),
        build_collision(f"<object {DIVIDER}/>"),
        build_collision('<object x="47" y="18" width="19" height="45"/>'),
        build_collision('<object x="64" y="16" width="48" height="16" rotation="90"/>'),
        build_collision(f"<object {DIVIDER}><ellipse/></object>"),
        build_collision(f"<object {DIVIDER}><capsule/></object>"),
        build_collision('<object x="48" y="16"><polygon points="0,0 16,0 16,48 0,48"/></object>'),
        build_objects(f'<object type="wall" {DIVIDER}/>'),
        build_objects(f"<object {DIVIDER}>{build_flag('solid')}</object>"),
        build_objects('<object gid="3" x="48" y="64" width="16" height="48"/>')
        + build_tileset('<tile id="2" type="wall"/>'),
        build_objects(f'<object gid="3" {DIVIDER}/>')
        + build_tileset(f'<tile id="2">{FULL_SHAPE}</tile>', 'objectalignment="topleft"'),
    ],
)
def test_each_kind_of_wall_is_read(extra_xml):
    assert_parsed_walls(build_room(extra_xml), DIVIDED)


@pytest.mark.parametrize(
    "extra_xml",
    [
        build_divider_layer('parallaxx="0.5" offsetx="8"'),
        build_divider_layer('class="Wall shadows"'),
        build_divider_layer('class="Wall"', build_flag("collides", "false")),
        build_divider_layer('visible="0"') + build_tileset('<tile id="2" type="wall"/>'),
        build_collision(f'<object visible="0" {DIVIDER}/>'),
        build_objects(f'<object gid="3" type="poster" {DIVIDER}/>')
        + build_tileset('<tile id="2" type="wall"/>'),
        build_collision('<object x="16" y="16"><polyline points="0,0 80,0 80,64"/></object>'),
        '<imagelayer name="Sky"/>',
    ],
)
def test_what_blocks_nothing_is_ignored(extra_xml):
    assert_parsed_walls(build_room(extra_xml), ROOM)


@pytest.mark.parametrize(
    ("extra_xml", "expected_message"),
    [
        (build_divider_layer('class="Wall" offsetx="8"'), "“Extra” is offset by half"),
        (build_divider_layer('class="Wall" parallaxy="2"'), "“Extra” has a parallax"),
        (build_collision('<object name="Fence" x="47" width="2" height="64"/>'), "object Fence"),
        (
            build_divider_layer()
            + build_tileset(f'<tile id="2">{FULL_SHAPE.replace("16", "2", 1)}</tile>'),
            "tile 3",
        ),
        ('<imagelayer name="Collision"/>', "“Collision” holds no tiles"),
        (build_objects('<object template="gone.tx"/>'), "gone.tx"),
        (build_objects('<object name="Start" x="8" y="8"/>'), "“Start” marks an end"),
        (build_objects('<object name="Exit" x="-80" y="24"/>'), "“Exit” marks an end"),
    ],
)
def test_what_does_not_fit_the_grid_is_refused_by_name(extra_xml, expected_message):
    with pytest.raises(MazeError, match=expected_message):
        read(build_room(extra_xml))


@pytest.mark.parametrize(
    ("extra_xml", "name"),
    [
        (build_divider_layer('class="Collision" visible="0"'), "Extra"),
        (build_objects(f'<object type="Locked door" {DIVIDER}/>'), "Locked door"),
        (build_objects(f"<object {DIVIDER}/>", 'name="Object Layer 1"'), "Object Layer 1"),
    ],
)
def test_what_may_be_solid_is_asked_about(extra_xml, name):
    with pytest.raises(AmbiguousError, match=name) as error:
        read(content := build_room(extra_xml))
    for candidate, expected in zip(error.value.candidates, (ROOM, DIVIDED), strict=True):
        assert_parsed_walls(content, expected, **candidate.options)


def test_a_hidden_collision_layer_counts_if_nothing_else_does():
    hidden = f'<group visible="0">{build_layer(DIVIDED, "Collision")}</group>'
    assert_parsed_walls(build_map(np.ones_like(ROOM), extra_xml=hidden), DIVIDED)


def test_one_solid_prop_does_not_hide_an_unmarked_maze():
    prop = build_objects('<object type="obstacle" x="48" y="48" width="16" height="16"/>')
    with pytest.raises(AmbiguousError):
        read(build_map(WALLS + 1, extra_xml=prop))


def test_a_tall_flipped_tile_blocks_the_tiles_under_its_shape():
    tileset = build_tileset(
        '<tile id="2"><objectgroup><object width="16" height="48"/></objectgroup></tile>'
    )
    tileset = tileset.replace('"16" tileheight="16"', '"32" tileheight="48"')
    gids = np.zeros_like(ROOM)
    gids[3, 2] = 3 | 2**31
    assert_parsed_walls(
        build_room(tileset + build_layer(gids, "Trees")), DIVIDED, entry=(1, 1), exit=(1, 5)
    )


def test_templates_and_project_classes_are_inherited(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "set.tsx").write_text(build_tileset('<tile id="4" type="Rock"/>'))
    link = '<tileset firstgid="1" source="set.tsx"/>'
    rock = f'<template>{link}<object gid="5" width="16" height="48"/></template>'
    (tmp_path / "parts" / "rock.tx").write_text(rock)
    (tmp_path / "parts" / "end.tj").write_text('{"object": {"name": "start", "point": true}}')
    members = [{"name": "solid", "type": "bool", "value": True}]
    project = {"propertyTypes": [{"name": "Rock", "members": members}]}
    (tmp_path / "game.tiled-project").write_text(json.dumps(project))
    objects = '<object template="parts/rock.tx" x="48" y="64"/>'
    objects += '<object template="parts/end.tj" x="40" y="40"/>'
    objects += '<object template="parts/end.tj" name="goal" x="64" y="16" width="32" height="16"/>'
    (tmp_path / "map.tmx").write_text(build_room(build_objects(objects)))
    maze = load(tmp_path / "map.tmx")
    assert np.array_equal(get_wall_mask(maze), DIVIDED)
    assert (maze.entry, maze.exits) == ((2, 2), ((1, 4), (1, 5)))


def test_an_infinite_map_is_cropped_to_its_tiles():
    padded = np.pad(WALLS + 1, ((13, 12), (10, 13)))
    chunks = "".join(
        f'<chunk x="{col - 16}" y="{row - 16}" width="16" height="16">'
        f"{','.join(map(str, padded[row : row + 16, col : col + 16].ravel()))}</chunk>"
        for row in (0, 16)
        for col in (0, 16)
    )
    content = (
        '<map orientation="orthogonal" infinite="1" width="2" height="2" tilewidth="16" '
        f'tileheight="16"><layer><data encoding="csv">{chunks}</data></layer>'
        f"""{build_objects('<object name="start" x="-40" y="8"/>')}</map>"""
    )
    assert assert_parsed_walls(content, WALLS).entry == (3, 3)


def test_clews_tiles_may_be_placed_as_objects():
    document = json.loads(export.render(Maze.from_text("S...\n...E"), "tmj"))
    gem, arrow = (
        {"gid": tiles.ALL.index(symbol) + 1, "width": 32, "height": 32} for symbol in b"*>"
    )
    objects = [gem | {"x": 35, "y": 30}, arrow | {"x": 64, "y": 0, "rotation": 90}]
    objects += [{"type": "wall", "x": 0, "y": 32, "width": 64, "height": 32}]
    document["layers"].append({"type": "objectgroup", "objects": objects})
    assert str(read(json.dumps(document)).maze) == "S*v.\n##.E\n"
    objects[2]["type"] = "door"
    with pytest.raises(AmbiguousError, match="door"):
        read(json.dumps(document))
    objects[1]["rotation"] = 45
    with pytest.raises(MazeError, match="multiple of 90"):
        read(json.dumps(document))


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
def test_collision_shapes_lie_where_tiled_draws_their_tiles(tmp_path):
    image = Image.new("RGBA", (32, 16))
    image.paste("red", (0, 0, 16, 8))
    image.save(tmp_path / "set.png")
    rng, tilesets, objects = random.Random(1), "", ""
    for gid, alignment in enumerate(["unspecified", "topleft", "center", "right", "bottom"], 1):
        tilesets += (
            f'<tileset firstgid="{gid}" tilewidth="32" tileheight="16" '
            f'objectalignment="{alignment}">'
            '<tileoffset x="3" y="-2"/><image source="set.png" width="32" height="16"/>'
            '<tile id="0"><objectgroup><object width="16" height="8"/></objectgroup></tile>'
            "</tileset>"
        )
        for column in range(4):
            objects += (
                f'<object gid="{gid | column << 30}" x="{160 * column + 80}" y="{160 * gid - 80}" '
                f'width="48" height="32" rotation="{rng.randrange(360)}"/>'
            )
    gids = np.zeros((54, 40), np.uint32)
    gids[52, 2::5] = 1 | np.arange(8) << 29
    content = build_map(gids, extra_xml=build_objects(objects)).replace(
        "<layer", tilesets + "<layer"
    )
    (tmp_path / "map.tmx").write_text(content)
    command = ["tmxrasterizer", tmp_path / "map.tmx", tmp_path / "map.png"]
    subprocess.run(command, check=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    alpha = np.asarray(Image.open(tmp_path / "map.png"))[..., 3]
    tiled = TiledMap(parse_document(content), None)
    shapes = [item.shapes[0] for item in tiled.layers[1].objects]
    shapes += [
        tiled.transform_tile_shapes(int(gids[52, col]))[0] + complex(col, 52)
        for col in range(2, 40, 5)
    ]
    for shape in shapes:
        points = 16 * (0.7 * shape + 0.3 * shape.mean()) + 8 + 8j  # just inside each corner
        assert alpha[points.imag.astype(int), points.real.astype(int)].all()
