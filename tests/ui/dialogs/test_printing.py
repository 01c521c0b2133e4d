from PIL import Image

import game
from game.ui import Ui
from game.ui.dialogs.book import BookDialog
from game.ui.dialogs.export import ExportDialog
from game.ui.dialogs.homework import HomeworkDialog
from tests.formats.pdf_reading import extract_page_texts, read_page_sizes, render_greyscale_page

MAZES = [game.generate(side, side, seed=1) for side in (21, 7, 11)]


def open_dialog(launch, dialog, *arguments):
    driver = launch(size=(800, 600))
    driver.app.stack.apply(dialog(driver.session, *arguments))
    driver.wait_until_idle()
    return driver


def test_the_preview_follows_the_form_and_is_what_gets_saved(launch, tmp_path):
    driver = open_dialog(launch, BookDialog, lambda: MAZES, "Three")
    preview = driver.screen.preview
    assert preview.pages == 5
    driver.click("A cover")
    driver.click("Easiest first, with stars")
    driver.click("Previous page")
    assert (preview.page, preview.pages) == (3, 4)
    driver.click("Save…")
    driver.type(str(tmp_path / "book") + "\n")
    assert (tmp_path / "book.pdf").read_bytes() == preview.document.write()


def test_a_maze_too_large_to_print_says_so_and_cannot_be_saved(launch):
    driver = open_dialog(launch, BookDialog, [game.Maze.from_text("S" + "." * 600 + "E")])
    assert "501" in str(driver.screen.preview.error)
    assert driver.find_widget("Save…").press is None


def test_walls_only_must_be_chosen(launch, tmp_path):
    driver = open_dialog(launch, ExportDialog, game.Maze.from_text("S~a.E"))
    driver.click("CSV table")
    assert driver.find_widget("Export…").press is None
    driver.click("Walls only: turn all other pieces into floor")
    driver.click("Export…")
    driver.type(str(tmp_path / "walls") + "\n")
    assert str(game.load(tmp_path / "walls.csv")) == "S...E\n"


def test_homework_is_set_in_the_window(launch, tmp_path):
    driver = open_dialog(launch, HomeworkDialog)
    driver.click(driver.find_widget("Exercises").rect.midleft)
    driver.press("2")
    driver.click("Order: S,E,N,W")
    driver.type("RDLU\n")
    driver.click("Save…")
    driver.type(str(tmp_path / "week") + "\n")
    assert len(list((tmp_path / "week" / "mazes").iterdir())) == 2
    assert "E,S,W,N" in extract_page_texts((tmp_path / "week" / "key.pdf").read_bytes())[0]


def test_a_gamepad_turns_the_pages(launch):
    driver = open_dialog(launch, BookDialog, MAZES)
    driver.press_buttons("right", "right", "right", "a")
    assert driver.screen.preview.page == 1


def test_a_book_names_its_mazes_that_have_no_way_out(launch, monkeypatch):
    drawn, paragraph = [], Ui.draw_paragraph
    monkeypatch.setattr(
        Ui,
        "draw_paragraph",
        lambda ui, at, text, *more, **named: (
            drawn.append(text) or paragraph(ui, at, text, *more, **named)
        ),
    )
    open_dialog(launch, BookDialog, [*MAZES, game.Maze.from_text("S#E", title="Shut")]).step()
    assert "There is no way out of: Shut" in drawn


def test_a_bound_book_with_a_cover_picture_is_laid_out_in_the_window(launch, tmp_path):
    Image.new("RGB", (60, 90), "black").save(tmp_path / "cover.png")
    driver = open_dialog(launch, BookDialog, MAZES)
    driver.click("Picture: A round maze")
    driver.click("Picture…")
    driver.type(str(tmp_path / "cover.png") + "\n")
    driver.click("It fills the cover, with no title")
    driver.click("Paper: A4")
    driver.click("Another size…")
    driver.type("5x8in\n")
    driver.click("Gutter: 0")
    driver.type("0.25in\n")
    driver.click("Save…")
    driver.type(str(tmp_path / "book") + "\n")
    content = (tmp_path / "book.pdf").read_bytes()
    assert read_page_sizes(content) == [(360, 576)] * 6
    assert render_greyscale_page(content)[5, 5] == 0


def test_the_window_saves_an_svg_for_each_maze(launch, tmp_path):
    driver = open_dialog(launch, BookDialog, MAZES)
    driver.click("Save as")
    driver.click("Save…")
    driver.type(str(tmp_path / "mazes") + "\n")
    assert len(list((tmp_path / "mazes").glob("maze-0[123]*.svg"))) == 6


def test_the_editor_exports_a_map_with_the_comments_of_its_file(launch, tmp_path):
    (path := tmp_path / "a.toml").write_text("# my note\nformat = 1\ngrid = '''\nS..\n'''\n")
    driver = open_dialog(launch, ExportDialog, game.Maze.from_text("S.E"), None, path)
    driver.click("Tiled map (XML)")
    driver.click("Export…")
    driver.type(str(tmp_path / "b") + "\n")
    assert "# my note" in game.load(tmp_path / "b.tmx").source_text
