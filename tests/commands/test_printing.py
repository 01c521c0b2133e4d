import pytest

import game
from game.formats.native import share
from game.formats.pack import read_pack
from tests.formats.pdf_reading import extract_page_texts

LEVEL = "# my notes\nformat = 1\ntitle = 'Old'  # the name\ngrid = '''\nS.a.A.E\n'''\n"


@pytest.fixture(autouse=True)
def level(tmp_path):
    (path := tmp_path / "a.toml").write_text(LEVEL)
    return path


@pytest.mark.parametrize("target", ["a.toml", "b.toml"])
def test_a_level_keeps_its_comments(clew, tmp_path, target):
    assert clew(f"convert a.toml {target} --force --title X --to 0,5")[0] == 0
    text, maze = (tmp_path / target).read_text(), game.load(target)
    assert "# my notes" in text
    assert "# the name" in text
    assert (maze.title, maze.exits) == ("X", ((0, 5),))


def test_several_mazes_make_a_pack_and_a_pack_makes_a_book(clew, tmp_path):
    assert clew("convert a.toml maze.txt set.zip --title Two --author Me")[0] == 0
    assert [maze.title for maze in read_pack("set.zip").load_mazes()] == ["Old", "maze"]
    assert clew("convert set.zip book.pdf --cover --solution")[0] == 0
    cover, first, *_ = extract_page_texts((tmp_path / "book.pdf").read_bytes())
    assert "Two 2 mazes Me" in cover
    assert "1. Old" in first


def test_a_folder_is_zipped_with_its_comments(clew, tmp_path):
    assert clew("convert . set.zip --title New")[0] == 0
    pack = read_pack("set.zip")
    assert (pack.title, pack.levels[0].content) == ("New", (tmp_path / "a.toml").read_bytes())


@pytest.mark.parametrize("option", ["", "--sort", "--walls-only"])
def test_levels_keep_their_comments_in_a_pack(clew, option):
    assert clew(f"convert maze.txt a.toml set.zip {option}")[0] == 0
    (level,) = (level for level in read_pack("set.zip").levels if level.maze.title == "Old")
    assert b"# my notes" in level.content
    assert bool(level.maze.tile_types) == (option != "--walls-only")


def test_a_sorted_pack_keeps_its_details_and_bonus_levels(clew, tmp_path):
    (tmp_path / "b.toml").write_text(LEVEL.replace("S.a.A.E", "SE").replace("Old", "Short"))
    (tmp_path / "c.toml").write_text(LEVEL.replace("Old", "Bonus"))
    (tmp_path / "pack.toml").write_text('description = "Wet"\nworld = "loom"\noptional = ["c"]')
    assert clew("convert . set.zip --sort")[0] == 0
    pack = read_pack("set.zip")
    assert (pack.description, pack.world) == ("Wet", "loom")
    assert [level.maze.title for level in pack.main_levels] == ["Short", "Old"]
    assert all(b"# my notes" in level.content for level in pack.levels)


def test_an_unknown_world_is_named(clew, tmp_path):
    (tmp_path / "a.toml").write_text('world = " Glacier"\n' + LEVEL)
    assert game.load("a.toml").world == "glacier"
    (tmp_path / "a.toml").write_text('world = "ice/age"\n' + LEVEL)
    status, report, _errors = clew("check a.toml")
    assert (status, "no such world" in report) == (0, True)
    for target in ("a.tmx", "a.svg", "a.png"):
        assert "glacier" in clew(f"convert a.toml {target}")[2]
    (tmp_path / "pack.toml").write_text('world = "glaicer"')
    errors = clew("check .")[2]
    assert "must be one of courtyard" in errors
    assert "got “glaicer”" in errors


@pytest.mark.parametrize("target", ["book.pdf", "set.zip"])
def test_a_maze_with_no_way_out_is_named_in_a_book_or_pack(clew, tmp_path, target):
    (tmp_path / "b.toml").write_text(LEVEL.replace("a.A", "A.a").replace("Old", "Shut"))
    status, _output, errors = clew(f"convert a.toml b.toml {target}")
    assert (status, errors.splitlines()[-1]) == (0, "There is no way out of: Shut")


def test_a_level_is_drawn_in_its_packs_world(clew, tmp_path):
    (tmp_path / "pack.toml").write_text('world = "loom"')
    assert clew("convert a.toml a.tmx")[0] == 0
    assert (tmp_path / "clew-tiles-loom-light.png").exists()
    assert game.load("a.tmx").world == ""


def test_a_long_share_code_is_not_taken_for_a_file(clew):
    code = share.encode(maze := game.generate(101, 101, seed=1))
    assert clew(f"convert {code} long.toml")[0] == 0
    assert (game.load("long.toml").terrain == maze.terrain).all()


def test_a_generated_pack_grows(clew):
    assert clew("generate --size 7x7 --grow-to 15x23 --count 3 --sort -o set.zip")[0] == 0
    assert sorted(maze.cols for maze in read_pack("set.zip").load_mazes()) == [7, 15, 23]


def test_mechanics_are_dropped_only_when_asked(clew):
    assert "--walls-only" in clew("convert a.toml - --format csv")[2]
    assert clew("convert a.toml - --format csv --walls-only")[1].endswith("0,0,0,0,0,0,0\n")


def test_homework_fills_a_folder_and_replaces_only_with_force(clew, tmp_path):
    assert clew("homework --count 2 --seed 1 --border --order RDLU -o week")[0] == 0
    assert game.load("week/mazes/exercise-02.toml").entry == (1, 1)
    path = game.solve(game.load("week/mazes/exercise-02.toml")).path.tolist()
    (tmp_path / "ada-02.txt").write_text(str(path))
    assert clew("mark week/mazes ada-02.txt")[0] == 0
    assert "--force" in clew("homework maze.txt -o week")[2]
    assert clew("homework maze.txt -o week --force")[0] == 0
    assert "No path" in extract_page_texts((tmp_path / "week" / "key.pdf").read_bytes())[0]


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("convert a.toml maze.txt b.csv", "several"),
        ("convert a.toml maze.txt - --format svg", "file name"),
        ("convert a.toml b.pdf --paper 6x9", "with a unit"),
        ("convert a.toml b.pdf --paper 6x9mm", "75 to 1200"),
        ("convert a.toml b.pdf --gutter 0.5", "with a unit"),
        ("convert a.toml b.pdf --gutter 5in", "a quarter"),
        ("convert a.toml b.pdf --cover-picture a.toml", "as a picture"),
        ("convert a.toml b.pdf --full-cover", "cover picture"),
        ("convert maze.txt a.toml a.toml --force --format pack", "overwrite"),
        ("convert . b.pdf --moves 8", "pack"),
        ("convert a.toml b.png --no-name-line", "does not apply"),
        ("generate --size 9x9 --grow-to 21x21 -o b.pdf", "--count"),
        ("generate --size 9x9 --grow-to 999x9 --count 2 -o b.pdf", "501"),
        ("homework -o out --count 0", "1 to 500"),
        ("homework -o out --size 99x99", "4 to 20"),
        ("homework -o out --count 2 --no-path 3", "0 to 2"),
        ("homework -o out maze.txt --count 2", "random"),
        ("homework -o a.toml --count 1 --seed 1", "Cannot write"),
    ],
)
def test_bad_input(clew, level, command, expected_message):
    status, _out, err = clew(command)
    assert (status, level.read_text()) == (2, LEVEL)
    assert expected_message in err


def test_a_generated_pack_numbers_its_levels(clew):
    assert clew("generate --size 7x7 --count 2 --seed 1 -o set.zip")[0] == 0
    assert [maze.title for maze in read_pack("set.zip").load_mazes()] == ["Maze 1", "Maze 2"]


@pytest.mark.parametrize("inputs", ["set.zip maze.txt", "maze.txt set.zip"])
def test_a_pack_that_gains_a_level_keeps_its_manifest(clew, tmp_path, inputs):
    manifest = 'title = "Rain"\nauthor = "Jo"\ndescription = "Wet"\nworld = "loom"'
    (tmp_path / "pack.toml").write_text(manifest)
    assert clew("convert . set.zip")[0] == 0
    assert clew(f"convert {inputs} new.zip")[0] == 0
    pack = read_pack("new.zip")
    assert (pack.title, pack.author, pack.description, pack.world) == ("Rain", "Jo", "Wet", "loom")
    assert len(pack.levels) == 2
    assert clew("convert set.zip other.zip --world garden")[0] == 0
    assert clew("convert set.zip other.zip both.zip --title Both")[0] == 0
    both = read_pack("both.zip")
    assert (both.title, [level.world for level in both.levels]) == ("Both", ["loom", "garden"])
