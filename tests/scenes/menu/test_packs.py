"""Creating a pack in My levels, and installing and playing it."""

import json
import shutil
from contextlib import closing

import pypdfium2
import pytest

from game import cli
from game.editing import library
from game.formats.pack import read_pack
from game.gameplay import installed_packs, rewards
from game.scenes.routes import OpenPack, Play
from tests.formats.test_pack import format_level, read_titles, write_directory, write_zip
from tests.gameplay.play_helpers import SMALL_WINDOW, wait_for_result, walk_to_exit

LEVELS = {f"{name}.toml": format_level(name, f"S{'.' * n}E") for n, name in enumerate("ABC", 1)}


def open_user_levels(launch, files):
    write_directory(library.get_library_directory(), files)
    game = launch(size=SMALL_WINDOW)
    game.click("Levels")
    game.click("My levels")
    return game


def click_card_button(game, title, label):
    """Click one of the small buttons on a level's card."""
    card = game.find_widget(title).rect
    hotspots = game.screen.focus.hotspots
    game.click(
        next(it for it in hotspots if it.label == label and card.contains(it.rect)).rect.center
    )


def finish_level(game):
    walk_to_exit(game)
    wait_for_result(game)


@pytest.fixture
def editor(launch):
    files = {f"set/0{n}-{name}": text for n, (name, text) in enumerate(LEVELS.items(), 1)}
    game = open_user_levels(launch, files)
    game.click("set")
    return game


def test_a_pack_is_made_exported_and_played_in_order_from_another_user_folder(
    launch, tmp_path, monkeypatch
):
    game = open_user_levels(launch, LEVELS)
    game.click("New pack…")
    game.type("Rainy day")
    for label in ("The Glacier", "OK", "C", "A", "Make the pack", "Add levels…", "B", "Add"):
        game.click(label)
    click_card_button(game, "B", "Move earlier")
    game.click("Export zip…")
    game.type(f"{tmp_path / 'set'}\n")
    game.close()

    monkeypatch.setenv("CLEW_HOME", str(tmp_path / "friend"))
    game = launch(size=SMALL_WINDOW)
    game.drop(tmp_path / "set.zip")
    for title in "CBA":
        game.press("return")
        assert game.title == f"{title} - Play - Clew"
        assert game.screen.context.world == "glacier"
        finish_level(game)
    game.click("Finish the pack")
    assert game.title == "Rainy day - Clew"
    game.press("return", "escape")
    assert "Rainy day" in game.labels
    assert (
        rewards.sum_results(read_pack(tmp_path / "set.zip").levels, game.session.progress).stars
        == 9
    )


def test_a_newer_copy_replaces_the_old_and_keeps_the_stars_of_unchanged_levels(launch, tmp_path):
    game = launch(OpenPack(write_zip(tmp_path / "set.zip", LEVELS)), SMALL_WINDOW)
    for _level in "AB":
        game.press("return")
        finish_level(game)
    game.drop(write_zip(tmp_path / "set.zip", LEVELS | {"B.toml": format_level("B", "S*....E")}))
    [installed] = installed_packs.list_files()
    stars = [
        sum(game.session.progress.get_stars(maze)) for maze in read_pack(installed).load_mazes()
    ]
    assert stars == [3, 0, 0]


def test_another_pack_of_the_same_name_is_kept_beside_it(tmp_path):
    for files in (LEVELS, {"A.toml": format_level("A", "S*E")}):
        installed_packs.install(read_pack(write_zip(tmp_path / "levels.zip", files)))
    assert [read_titles(path) for path in installed_packs.list_files()] == [["A", "B", "C"], ["A"]]


def install_pack(tmp_path, *lengths, titles="ABCD"):
    """Install Ada's "Set", whose levels are corridors of `lengths` tiles."""
    levels = zip(titles, lengths, strict=False)
    files = {f"{title}.toml": format_level(title, f"S{'.' * n}E") for title, n in levels}
    files["pack.toml"] = 'title = "Set"\nauthor = "Ada"\n'
    return installed_packs.install(read_pack(write_zip(tmp_path / "set.zip", files)))


@pytest.mark.parametrize(
    ("old", "new", "titles", "is_update"),
    [
        ((1, 2, 3), (4, 5, 6), "ABC", False),
        ((1, 2, 3), (1, 5, 6), "ABC", False),
        ((1, 2), (1, 5), "AX", False),
        ((1, 2), (1, 5), "AB", True),
        ((1, 2, 3), (2, 1, 6, 7), "WXYZ", True),
    ],
)
def test_only_an_update_replaces_a_pack_and_that_can_be_undone(
    tmp_path, old, new, titles, is_update
):
    old_content = install_pack(tmp_path, *old).source.read_bytes()
    for _ in range(2):
        install_pack(tmp_path, *new, titles=titles)
        assert len(installed_packs.list_files()) == (1 if is_update else 2)
    if is_update:
        library.restore(library.find_last_deleted())
    contents = [path.read_bytes() for path in installed_packs.list_files()]
    assert (len(contents), old_content in contents, library.find_last_deleted()) == (2, True, None)


def test_a_faulty_copy_leaves_the_installed_one(launch, tmp_path):
    game = launch(OpenPack(write_zip(tmp_path / "set.zip", LEVELS)), SMALL_WINDOW)
    game.drop(write_zip(tmp_path / "set.zip", LEVELS | {"B.toml": format_level("B", "S..")}))
    assert "B.toml" in game.screen.text
    assert [read_titles(path) for path in installed_packs.list_files()] == [["A", "B", "C"]]


def test_a_half_played_level_goes_on_after_the_zip_has_gone(launch, tmp_path):
    source = write_directory(tmp_path / "set", LEVELS)
    game = launch(OpenPack(source), SMALL_WINDOW)
    game.click("B")
    game.press("right")
    game.close()
    shutil.rmtree(source)
    game = launch(size=SMALL_WINDOW)
    game.click("Continue")
    assert (game.screen.run.steps, game.screen.context.next_pack_level.maze.title) == (1, "C")


def test_a_removed_pack_leaves_the_map(launch, tmp_path):
    game = launch(OpenPack(write_zip(tmp_path / "set.zip", LEVELS)), SMALL_WINDOW)
    for label in ("More", "Remove from the map…", "Remove"):
        game.click(label)
    assert "Textbook" in game.labels
    assert "set" not in game.labels


def test_stars_open_a_bonus_level(launch, tmp_path):
    files = LEVELS | {"pack.toml": 'optional = ["B", "C"]'}
    game = launch(OpenPack(write_zip(tmp_path / "set.zip", files)), SMALL_WINDOW)
    game.click("B")
    assert game.toasts[-1] == "Earn 2 more stars here to open this level."
    game.click("A")
    finish_level(game)
    game.click("Finish the pack")
    game.click("Play a bonus level")
    assert game.title == "B - Play - Clew"


def test_a_renamed_level_keeps_its_number_and_its_place(editor):
    click_card_button(editor, "B", "More")
    editor.click("Rename…")
    editor.type("Zebra\n")
    assert read_titles(library.get_library_directory() / "set") == ["A", "Zebra", "C"]
    assert (library.get_library_directory() / "set" / "02-zebra.toml").exists()


def test_a_deleted_level_comes_back_to_its_place(editor):
    click_card_button(editor, "A", "Move later")
    click_card_button(editor, "A", "More")
    editor.click("Delete")
    assert read_titles(library.get_library_directory() / "set") == ["B", "C"]
    editor.click("Undo delete")
    assert read_titles(library.get_library_directory() / "set") == ["B", "A", "C"]


def test_a_deleted_pack_comes_back_whole(editor):
    editor.click("Delete the pack")
    assert not library.list_packs()
    editor.click("Undo delete")
    assert read_titles(library.get_library_directory() / "set") == ["A", "B", "C"]


def test_levels_are_copied_taken_out_and_made_a_bonus(editor):
    for title, label in (
        ("A", "Duplicate"),
        ("A", "Make it a bonus level"),
        ("B", "Take out of the pack"),
    ):
        click_card_button(editor, title, "More")
        editor.click(label)
    pack = read_pack(library.get_library_directory() / "set")
    levels = [(it.maze.title, it.optional) for it in pack.levels]
    assert levels == [("A (copy)", False), ("C", False), ("A", True)]
    assert [path.name for path in library.list_levels()] == ["02-B.toml"]


def test_the_manifest_keeps_its_comments(launch):
    files = {f"deep/er/{name}": text for name, text in LEVELS.items()}
    game = open_user_levels(
        launch, files | {"deep/er/pack.toml": '# mine\ntitle = "Old"  # short\n'}
    )
    game.click("Old")
    game.click("Details…")
    game.type("New\n")
    text = (library.get_library_directory() / "deep/er/pack.toml").read_text()
    assert text.startswith('# mine\ntitle = "New"  # short\n')


def test_exporting_warns_of_a_level_with_no_way_out(launch):
    game = open_user_levels(launch, {"set/a.toml": format_level("Walled in", "S#E")})
    game.click("set")
    game.click("Export zip…")
    assert "Walled in" in game.screen.text


def test_check_proves_every_level_and_gives_the_worst_status(tmp_path, capsys):
    source = str(write_zip(tmp_path / "set.zip", LEVELS))
    assert cli.main(["check", source, "--json"]) == 0
    assert [json.loads(line)["par"] for line in capsys.readouterr().out.splitlines()] == [2, 3, 4]
    write_zip(source, LEVELS | {"B.toml": format_level("B", "S#E")})
    assert cli.main(["check", source]) == 1
    assert "2 of 3 levels" in capsys.readouterr().out
    write_zip(source, LEVELS | {"A.toml": format_level("A", "S?E")})
    assert cli.main(["check", source]) == 2
    assert "C.toml: solvable" in capsys.readouterr().out


def test_a_command_that_takes_one_maze_says_that_this_is_a_pack(tmp_path, capsys):
    assert cli.main(["solve", str(write_zip(tmp_path / "set.zip", LEVELS))]) == 2
    assert "a pack of levels" in capsys.readouterr().err


def test_play_refuses_a_faulty_pack_before_a_window_opens(tmp_path, capsys):
    (tmp_path / "set.zip").write_text("not a zip")
    assert cli.main(["play", str(tmp_path / "set.zip")]) == 2
    assert "damaged" in capsys.readouterr().err


def test_chosen_levels_are_printed_as_a_book_in_the_order_chosen(launch, tmp_path):
    game = open_user_levels(launch, LEVELS)
    for label in ("Print as a book…", "C", "A", "Print…"):
        game.click(label)
    game.click(next(hotspot.label for hotspot in game.screen.focus.hotspots if hotspot.preferred))
    game.type(f"{tmp_path / 'book'}\n")
    with closing(pypdfium2.PdfDocument(tmp_path / "book.pdf")) as book:
        words = [word for page in book for word in page.get_textpage().get_text_bounded().split()]
    assert [word for word in words if word in "ABC"][:2] == ["C", "A"]
    assert "B" not in words


def test_a_pack_is_offered_for_printing_whole(launch):
    game = open_user_levels(launch, LEVELS)
    game.click("New pack…")
    game.type("Set\n")
    for label in ("Choose all", "Make the pack", "Print as a book…", "Print…"):
        game.click(label)
    assert game.screen.snapshot["title"] == "Set"


@pytest.mark.parametrize("button_label", ["Next level", "Skip this level"])
@pytest.mark.parametrize(
    "second", [format_level("B", "S.."), format_level("B", "S?E")], ids=["draft", "damaged"]
)
def test_going_on_to_a_level_that_cannot_be_played(launch, button_label, second):
    write_directory(
        library.get_library_directory(),
        {"set/1.toml": format_level("A", "S.E"), "set/2.toml": second},
    )
    first = read_pack(library.get_library_directory() / "set").levels[0]
    game = launch(Play(first.maze, first.path), SMALL_WINDOW)
    finish_level(game) if button_label == "Next level" else game.press("escape")
    game.click(button_label)
    if second == format_level("B", "S.."):
        assert "Edit" in game.title
    else:
        assert game.screen.heading == "That did not work"
