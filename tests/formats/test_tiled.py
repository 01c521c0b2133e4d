import base64
import gzip
import json
import os
import shutil
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
import pytmx
from PIL import Image

from game import Maze, MazeError, export, generate, load
from game.cli import main
from game.formats import AmbiguousError, read
from game.maze import tiles
from game.maze.blueprint import get_details
from tests.formats.drawing import get_wall_mask

STORED = Path(__file__).parents[1] / "stored"
EVERY_TILE = Maze.from_text(
    "S.#*~abcdABCD\n112233445566.\n778899^v<>!=-\n,M_|$x.....EE",
    title='迷宫 <&> "data": []',
    author="a\nb",
    tip="Go on.",
    fog=3,
    taut=True,
    mud=7,
    pen=4,
    world="glacier",
)
WALLS = get_wall_mask(generate(7, 9, seed=1))
FIELD = np.zeros((5, 6), int)
FIELD[1:4, 2] = FIELD[0, 4] = 1


def build_layer(ids, name="Ground", encoding="csv"):
    packed = ids.astype("<u4").tobytes()
    if encoding == "csv":
        data = f'<data encoding="csv">{",".join(map(str, ids.ravel()))}</data>'
    elif encoding == "xml":
        data = "<data>" + "".join(f'<tile gid="{id}"/>' for id in ids.ravel()) + "</data>"
    else:
        text = base64.b64encode({"zlib": zlib, "gzip": gzip}[encoding].compress(packed)).decode()
        data = f'<data encoding="base64" compression="{encoding}">\n {text}\n</data>'
    return f'<layer name="{name}" width="{ids.shape[1]}" height="{len(ids)}">{data}</layer>'


def build_map(ids, encoding="csv", extra_xml=""):
    size = f'width="{ids.shape[1]}" height="{len(ids)}" tilewidth="16" tileheight="16"'
    layer = build_layer(ids, encoding=encoding)
    return f'<map orientation="orthogonal" {size}>{layer}{extra_xml}</map>'


def assert_parsed_walls(content, walls, **options):
    maze = read(content, **options).maze
    assert get_wall_mask(maze).tolist() == walls.astype(bool).tolist()
    return maze


@pytest.mark.parametrize("format", ["tmx", "tmj"])
def test_nothing_is_lost(format):
    assert set(EVERY_TILE.symbols.tobytes()) == set(tiles.ALL)
    copy = read(export.render(EVERY_TILE, format)).maze
    assert (str(copy), get_details(copy)) == (str(EVERY_TILE), get_details(EVERY_TILE))


@pytest.mark.parametrize("name", ["map-1.tmx", "map-1.tmj"])
def test_stored_maps_still_open(name):
    assert str(load(STORED / name)) == str(load(STORED / "level-1.toml"))


def test_pytmx_finds_each_tile_s_kind_and_the_picture(tmp_path):
    export.save(EVERY_TILE, tmp_path / "level.tmx")
    tiled = pytmx.TiledMap(str(tmp_path / "level.tmx"))
    for (row, col), symbol in np.ndenumerate(EVERY_TILE.symbols):
        assert tiled.get_tile_properties(col, row, 0)["kind"] == tiles.TILES[symbol].family
    (tileset,) = tiled.tilesets
    with Image.open(tmp_path / tileset.source) as picture:
        assert picture.size == (tileset.width, tileset.height)


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize("name", ["level.tmx", "level.tmj"])
def test_tiled_itself_draws_every_tile(tmp_path, name):
    export.save(EVERY_TILE, tmp_path / name)
    command = ["tmxrasterizer", tmp_path / name, tmp_path / "drawn.png"]
    subprocess.run(command, check=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
    drawn, sheet = (
        np.asarray(Image.open(tmp_path / file).convert("RGB"))
        for file in ("drawn.png", "clew-tiles-glacier-light.png")
    )
    for (row, col), symbol in np.ndenumerate(EVERY_TILE.symbols):
        y, x = divmod(tiles.ALL.index(symbol), 8)
        assert np.array_equal(
            drawn[32 * row :, 32 * col :][:32, :32], sheet[32 * y :, 32 * x :][:32, :32]
        )


def test_the_command_writes_the_picture_and_keeps_a_repainted_one(tmp_path):
    source, picture = str(STORED / "level-1.toml"), tmp_path / "clew-tiles-courtyard-light.png"
    assert main(["convert", source, str(tmp_path / "a.tmx")]) == 0
    assert picture.read_bytes().startswith(b"\x89PNG")
    picture.write_bytes(b"mine")
    assert main(["convert", source, str(tmp_path / "a.tmx"), "--force"]) == 0
    assert picture.read_bytes() == b"mine"


@pytest.mark.parametrize(("flips", "symbol"), [(0x8, "<"), (0xA, "v"), (0x6, "^"), (0x4, ">")])
def test_an_arrow_that_was_turned_in_tiled_turns(flips, symbol):
    document = json.loads(export.render(Maze.from_text("S>E"), "tmj"))
    document["layers"][0]["data"][1] |= flips << 28
    assert str(read(json.dumps(document)).maze) == f"S{symbol}E\n"


@pytest.mark.parametrize("encoding", ["csv", "xml", "zlib", "gzip"])
@pytest.mark.parametrize(("floor", "wall"), [(1, 2), (40, 7), (0, 3), (3, 0)])
def test_the_tile_that_encloses_a_maze_is_the_wall(floor, wall, encoding):
    assert_parsed_walls(build_map(np.where(WALLS, wall, floor), encoding), WALLS)


def test_where_no_wall_is_evident_ids_name_it():
    ids = np.where(FIELD, 10 + np.arange(6), 1)
    ids[2, 2] |= 2**31  # flipped
    with pytest.raises(AmbiguousError, match=r"--wall, by id \(1, 12, 14\)"):
        read(build_map(ids))
    assert_parsed_walls(build_map(ids), FIELD, wall="12,14")
    assert_parsed_walls(build_map(ids), FIELD, wall="10-15")


def test_a_layer_may_hold_the_walls():
    ground = np.ones_like(FIELD)
    assert_parsed_walls(
        build_map(ground, extra_xml=f"<group>{build_layer(5 * FIELD, 'Collision')}</group>"), FIELD
    )
    assert_parsed_walls(
        build_map(ground, extra_xml=build_layer(5 * FIELD, "Trees")), FIELD, wall="trees"
    )


def test_a_tileset_beside_the_map_may_say_what_is_solid(tmp_path):
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    (tmp_path / "set.tsx").write_text(f'<tileset><tile id="1">{solid}</tile></tileset>')
    link = '<tileset firstgid="1" source="set.tsx"/>'
    (tmp_path / "map.tmx").write_text(build_map(FIELD + 1, extra_xml=link))
    assert np.array_equal(get_wall_mask(load(tmp_path / "map.tmx")), FIELD)
    (tmp_path / "set.tsx").unlink()
    with pytest.raises(AmbiguousError):
        load(tmp_path / "map.tmx")


def test_objects_mark_the_ends():
    objects = '<object name="Player start" x="56" y="56"/>'
    objects += '<object type="exit" gid="9" x="16" y="96" width="16" height="16"/>'
    maze = assert_parsed_walls(
        build_map(WALLS + 1, extra_xml=f"<objectgroup>{objects}</objectgroup>"), WALLS
    )
    assert (maze.entry, maze.exits) == ((3, 3), ((5, 1),))


@pytest.mark.parametrize(
    ("old", "new", "expected_message"),
    [
        ("orthogonal", "isometric", "isometric"),
        ("<map ", '<map infinite="1" ', "no visible tiles"),
        ('width="9"', 'width="9000"', "2001"),
        ('height="7"', 'height="2"', "damaged"),  # more data than tiles, which is not inflated
        ('"zlib"', '"zstd"', "Zstandard"),
        ("</map>", "", "damaged"),
    ],
)
def test_faults_are_named(old, new, expected_message):
    with pytest.raises(MazeError, match=expected_message):
        read(build_map(WALLS + 1, "zlib").replace(old, new))


@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
def test_a_round_trip_keeps_the_comments_and_takes_the_edits(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    text = "# 说明 <&>\nformat = 1\ntitle = 'Old'  # the name\ngrid = '''\nS#.E\n'''\n# the end\n"
    Path("a.toml").write_text(text, "utf-8")
    assert main(["convert", "a.toml", name]) == 0
    Path(name).write_text(Path(name).read_text("utf-8").replace("3,1,2,4", "3,2,2,4"), "utf-8")
    assert main(["convert", name, "b.toml"]) == 0
    assert Path("b.toml").read_text("utf-8") == text.replace("S#.E", "S..E")


def test_a_tileset_image_with_fewer_tiles_gains_the_missing_ones(tmp_path):
    export.save(EVERY_TILE, tmp_path / "a.tmx")
    expected = Image.open(path := tmp_path / "clew-tiles-glacier-light.png").copy()
    expected.paste("red", (0, 0, 32, 32))
    old = expected.crop((0, 0, 256, 160))
    old.paste((0, 0, 0, 0), (192, 128, 256, 160))
    old.save(path)
    export.save(EVERY_TILE, tmp_path / "b.tmx")
    assert Image.open(path).tobytes() == expected.tobytes()


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_a_round_trip_in_python_keeps_the_comments_and_the_pen(tmp_path, name):
    text = "# note\nformat = 3\ntitle = 'A'\npen = 2  # small\ngrid = '''\nS$_|xME\n'''\n"
    (tmp_path / "a.toml").write_text(text)
    export.save(load(tmp_path / "a.toml"), tmp_path / name)
    assert export.render(load(tmp_path / name), "level").decode() == text
    export.save(load(tmp_path / name), tmp_path / "walls.toml", walls_only=True)
    assert load(tmp_path / "walls.toml").pen == 0


def test_a_missing_field_is_named():
    text = (STORED / "map-1.tmj").read_text("utf-8").replace('"firstgid"', '"first"')
    with pytest.raises(MazeError, match="the field 'firstgid' is missing"):
        read(text)
