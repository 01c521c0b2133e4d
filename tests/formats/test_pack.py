"""Packs as people really zip them, their limits, and what is written."""

import io
import unicodedata
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.formats import pack as packs
from game.formats.native import share
from game.formats.pack import is_pack, read_pack, zip_mazes
from game.runtime.errors import MazeError


def format_level(title, grid="S.E"):
    return f"# about {title}\nformat = 1\ntitle = \"{title}\"\ngrid = '''\n{grid}\n'''\n"


THREE_LEVELS = {
    "level-10.toml": format_level("Ten"),
    "Level-2.TOML": format_level("Two"),
    "level-1.toml": format_level("One"),
}


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def write_directory(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def read_titles(source):
    return [maze.title for maze in read_pack(source).load_mazes()]


@pytest.fixture(params=["zip", "directory"])
def create_pack(request, tmp_path):
    if request.param == "zip":
        return lambda files: write_zip(tmp_path / "set.zip", files)
    return lambda files: write_directory(tmp_path / "set", files)


@pytest.mark.parametrize("inside", ["", "set/"])
def test_without_a_manifest_levels_are_sorted_and_other_files_are_ignored(create_pack, inside):
    unrelated_files = {
        "readme.txt": "hi",
        "._level-1.toml": "\0",
        "old/level-0.toml": format_level("Old"),
    }
    files = {inside + name: text for name, text in (THREE_LEVELS | unrelated_files).items()}
    source = create_pack(files | {"__MACOSX/._level-1.toml": "\0"})
    assert is_pack(source)
    assert read_titles(source) == ["One", "Two", "Ten"]
    assert read_pack(source).title == "set"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manifest_orders_levels_however_their_names_are_typed(create_pack, encoding):
    manifest = (
        'title = "雨天"\r\nauthor = "Jo"\r\norder = ["LEVEL-10"]\r\noptional = ["level-1.toml"]'
    )
    pack = read_pack(create_pack(THREE_LEVELS | {"pack.toml": manifest.encode(encoding)}))
    entries = [(level.number, level.maze.title, level.optional) for level in pack.levels]
    assert entries == [(1, "Ten", False), (2, "Two", False), (3, "One", True)]
    assert (pack.title, pack.author) == ("雨天", "Jo")


@pytest.mark.parametrize(
    ("files", "expected_message"),
    [
        ({"notes.txt": "hi"}, "no level files"),
        ({"a/1.toml": format_level("A"), "b/1.toml": format_level("B")}, "several folders"),
        (THREE_LEVELS | {"pack.toml": 'order = ["gone.toml"]'}, "gone.toml"),
        (THREE_LEVELS | {"pack.toml": 'titel = "x"'}, "titel"),
        (THREE_LEVELS | {"pack.toml": "title = Rainy day"}, "line 1"),
        (THREE_LEVELS | {"pack.toml": "order = 3"}, "order"),
        (THREE_LEVELS | {"pack.toml": "format = 2\nmusic = true"}, "newer Clew"),
        (THREE_LEVELS | {"pack.toml": "a." * 50_000 + "a = 1"}, "too long"),
        (THREE_LEVELS | {"pack.toml": '"a".' * 50_000 + "a = 1"}, "too long"),
        ({"a.toml": format_level("A"), "pack.toml": 'optional = ["a"]'}, "main level"),
        ({"code.toml": share.encode(game.generate(5, 5, seed=1))}, "not a level file"),
        ({"bad.toml": format_level("Bad", "S?E")}, "bad.toml"),
    ],
)
def test_an_invalid_pack_raises_an_error_with_its_cause(create_pack, files, expected_message):
    with pytest.raises(MazeError, match=expected_message):
        read_titles(create_pack(files))


def test_limits_apply_to_reading_and_writing(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "MAX_ZIP_BYTES", 2**20)
    oversized = write_zip(tmp_path / "a.zip", {"a.toml": format_level("A") + "#" * 2**20})
    assert oversized.stat().st_size < 2000
    with pytest.raises(MazeError, match="larger than 1 MB"):
        read_pack(oversized)
    monkeypatch.setattr(packs, "MAX_LEVELS", 2)
    with pytest.raises(MazeError, match="3 levels"):
        read_pack(write_zip(tmp_path / "b.zip", THREE_LEVELS))
    with pytest.raises(MazeError, match="3 levels"):
        zip_mazes([game.generate(5, 5, seed=1)] * 3)


@pytest.mark.parametrize("name", ["../a.toml", "/a.toml", "..\\..\\a.toml", "C:/x/a.toml"])
def test_a_member_name_cannot_escape_the_zip(tmp_path, name):
    source = write_zip(tmp_path / "set.zip", {name: format_level("Stray")})
    try:
        paths = [level.path for level in read_pack(source).levels]
    except MazeError:
        paths = []
    assert all(path.resolve().parent == source.resolve() for path in paths)
    assert list(tmp_path.iterdir()) == [source]


@given(st.integers(0, 10**6), st.binary(max_size=4), st.booleans())
def test_a_damaged_zip_gives_levels_or_a_clear_error(tmp_path, offset, inserted_bytes, cut):
    content = write_zip(io.BytesIO(), THREE_LEVELS).getvalue()
    offset %= len(content)
    (tmp_path / "set.zip").write_bytes(
        content[:offset] + inserted_bytes + (b"" if cut else content[offset + 4 :])
    )
    try:
        assert set(read_titles(tmp_path / "set.zip")) <= {"One", "Two", "Ten"}
    except MazeError as error:
        assert "set.zip" in str(error)  # noqa: PT017 (either outcome is right)


def test_zipping_keeps_the_order_the_details_and_the_comments(tmp_path):
    manifest = 'world = "garden"\norder = ["level-10"]\noptional = ["level-1"]'
    pack = read_pack(
        write_directory(tmp_path / "Rainy day", THREE_LEVELS | {"pack.toml": manifest})
    )
    (tmp_path / "download").write_bytes(pack.to_zip())
    assert is_pack(tmp_path / "download")
    copy = read_pack(tmp_path / "download")
    assert (copy.title, copy.world) == ("Rainy day", "garden")
    assert [(level.content, level.optional) for level in copy.levels] == [
        (level.content, level.optional) for level in pack.levels
    ]


def test_mazes_with_one_title_get_distinct_file_names(tmp_path):
    mazes = [replace(game.generate(7, 9, seed=seed), title="../pack") for seed in range(12)]
    (tmp_path / "set.zip").write_bytes(zip_mazes(mazes))
    assert list(map(str, read_pack(tmp_path / "set.zip").load_mazes())) == list(map(str, mazes))


def test_a_level_that_is_called_pack_is_still_a_level(tmp_path):
    (tmp_path / "pack.toml").write_text(format_level("Pack"))
    assert not is_pack(tmp_path / "pack.toml")


def test_the_stored_sample_opens():
    pack = read_pack(Path(__file__).parents[1] / "stored" / "pack-1")
    assert (pack.title, pack.author, pack.world) == ("Sample", "Clew", "glacier")
    assert [(level.maze.title, level.optional) for level in pack.levels] == [
        ("First", False),
        ("Hard", True),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("第一关", "utf-8"),
        ("第一关", "gbk"),
        ("めいろ表", "cp932"),  # the last byte is that of a backslash
        ("Лабиринт", "cp866"),
        ("café", "cp437"),
        ("cafe\u0301", "utf-8"),
    ],
)
def test_names_without_the_utf8_flag_are_decoded(tmp_path, name, encoding):
    encoded, composed = name.encode(encoding), unicodedata.normalize("NFC", name)
    placeholder = "Q" * len(encoded)
    files = {"a.toml": format_level("A"), f"{placeholder}.toml": format_level("First")}
    path = write_zip(tmp_path / "set.zip", files | {"pack.toml": f'order = ["{composed}"]'})
    path.write_bytes(path.read_bytes().replace(placeholder.encode(), encoded))
    assert read_titles(path) == ["First", "A"]
    assert read_pack(path).levels[0].name == f"{composed}.toml"
