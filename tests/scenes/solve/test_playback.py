"""Playback, the frontier display and the quiz, through real events."""

import pygame
import pytest

from game.formats import read
from game.generators import Recipe, generate
from game.maze import Maze
from game.scenes.routes import Carve, Solve
from game.scenes.solve.panels import explanation
from game.teaching.lessons import LESSONS
from game.ui.widgets.painter import Painter
from tests import reference
from tests.scenes.solve.helpers import (
    capture_pixels,
    get_comparison,
    get_drawn_frontier,
    get_path,
    get_score,
    get_tile_centre,
)


def test_it_plays_by_itself_and_ends_on_both_paths(launch, textbook):
    driver = launch(Solve(textbook))
    assert driver.title == "Textbook 10×10 - Solve - Clew"
    driver.wait(20, frame=0.25)
    assert {"DFS path", "BFS path"} <= set(driver.labels)
    assert get_score(driver, "dfs") == (14, 14, 17, 15)
    assert not driver.screen.animating
    driver.click("DFS path")
    assert driver.labels[-15:] == [str(position) for position in get_reference_path(textbook)]


def get_reference_path(maze):
    return [state.position for state in reference.dfs(reference.Level(str(maze))).path]


@pytest.mark.parametrize(("engine", "other"), [("dfs", "2"), ("bfs", "1")])
def test_the_structure_on_screen_is_the_reference_one_in_both_directions(
    open_solve_scene, engine, other
):
    maze = Maze.from_text("S..#\n.#a.\n..#A\n#.#E")
    driver, steps = (
        open_solve_scene(maze),
        getattr(reference, engine)(reference.Level(str(maze))).steps,
    )
    driver.press(other)
    expected = [[str(state[0]) for state, _more in step.structure] for step in steps]
    if engine == "dfs":
        expected = [stack[::-1] for stack in expected]
    for key, structures in (("right", expected), ("left", expected[::-1])):
        for index, structure in enumerate(structures):
            if index:
                driver.press(key)
            shown = get_drawn_frontier(driver, engine)
            assert (shown[:7], shown[-1:]) == (structure[:7], structure[-1:])


def test_a_step_looks_the_same_however_it_was_reached(open_solve_scene):
    driver = open_solve_scene(generate(9, 13, "quest", seed=2, mechanics="keys,portals"))
    driver.session.update_settings(reduced_motion=True)
    driver.press("3")
    boards = driver.screen.model.outcome.panels.viewports[0].unionall(
        driver.screen.model.outcome.panels.viewports
    )
    stepped = []
    for _ in range(24):
        stepped.append(capture_pixels(driver, boards))
        driver.press("right")
    for step in range(23, 16, -1):
        driver.press("left")
        assert capture_pixels(driver, boards) == stepped[step]
    for step in (3, 21, 0, 12):
        driver.press("end")
        driver.screen.seek(step)
        driver.step()
        assert capture_pixels(driver, boards) == stepped[step]
    assert len(set(stepped)) == len(stepped)


def test_the_slider_seeks_and_the_keys_change_the_speed(open_solve_scene):
    driver = open_solve_scene()
    clock, slider = driver.screen.clock, driver.find_widget("Time").rect
    driver.drag(slider.midleft, slider.center)
    assert abs(clock.step - clock.last_step / 2) <= 1
    driver.press("home", *["down"] * 5, "space")
    driver.wait(3.1, frame=0.1)
    assert clock.step == 3


def test_pointing_works_both_ways(open_solve_scene):
    driver = open_solve_scene(generate(15, 15, seed=1))
    driver.press("end", "left")
    shown, deep = get_drawn_frontier(driver, "dfs"), get_path(driver, "dfs")[3]
    assert str(deep) not in shown
    driver.move_mouse(get_tile_centre(driver, deep, board=1))
    driver.step()
    assert str(deep) in get_drawn_frontier(driver, "dfs")

    top = get_path(driver, "dfs")[-2]
    driver.move_mouse((0, 0))
    driver.step()
    cell = pygame.Rect(get_tile_centre(driver, top), (0, 0)).inflate(
        [driver.screen.pointing.camera.scale] * 2
    )
    baseline = capture_pixels(driver, cell)
    driver.move_mouse(driver.find_widget(f"DFS {top}").rect.center)
    driver.step()
    assert driver.screen.model.outcome.panels.hovered_position == top
    assert capture_pixels(driver, cell) != baseline


def test_the_wheel_reaches_every_entry_of_a_deep_stack(open_solve_scene):
    driver = open_solve_scene(generate(11, 11, seed=1), size=(800, 600))
    driver.press("end", "left")
    point, seen = (
        driver.find_widget(f"DFS {get_drawn_frontier(driver, 'dfs')[-1]}").rect.center,
        set(),
    )
    for _ in get_path(driver, "dfs"):
        seen.update(get_drawn_frontier(driver, "dfs"))
        driver.scroll_wheel(point, -1)
    assert seen == set(map(str, get_path(driver, "dfs")))


def test_no_entry_in_a_strip_is_cut_short(open_solve_scene):
    driver = open_solve_scene(Maze.from_matrix([[0] * 7] * 7, moves="8"), size=(1120, 630))
    driver.press("3")
    widths = {}
    for step in range(40):
        driver.screen.seek(step)
        driver.step()
        for hotspot in driver.screen.focus.hotspots:
            if hotspot.label.startswith(("DFS (", "BFS (", "A* (")):
                assert widths.setdefault(hotspot.label.split()[0], hotspot.rect.w) == hotspot.rect.w
    assert len(widths) == 3


@pytest.fixture
def drawn_texts(monkeypatch):
    """Every text that is drawn, as it would be before any shortening."""
    texts, draw = [], Painter.draw_text

    def record_text(painter, area, text, *rest, **options):
        texts.append(text)
        return draw(painter, area, text, *rest, **options)

    monkeypatch.setattr(Painter, "draw_text", record_text)
    monkeypatch.setattr(
        explanation, "_render_listing", explanation._render_listing.__wrapped__
    )  # uncached
    return texts


@pytest.mark.parametrize(
    ("size", "keys", "lines"),
    [
        ((1280, 720), [], slice(None)),
        ((800, 600), [], slice(2, 6)),
        ((800, 600), ["3"], slice(2, 6)),
    ],
)
def test_side_by_side_there_is_at_least_the_loop_of_each_listing(
    open_solve_scene, drawn_texts, size, keys, lines
):
    driver = open_solve_scene(size=size)
    driver.press(*keys, "right")
    drawn_texts.clear()
    driver.press("right")
    for engine in get_comparison(driver).searches:
        assert {line.code for line in LESSONS[engine].pseudocode[lines]} <= set(drawn_texts)


def test_an_engine_that_is_done_before_the_others_says_when(open_solve_scene, drawn_texts):
    driver = open_solve_scene()
    driver.press("end", "left")
    assert {text for text in drawn_texts if text.startswith("ended")} == {"ended at step 19"}


def test_what_was_assumed_on_reading_is_shown(open_solve_scene, drawn_texts):
    maze = read("0 0 1\n1 0 0").maze
    open_solve_scene(maze)
    assert maze.notes
    assert all(note in " ".join(drawn_texts) for note in maze.notes)


def test_a_quiz_explains_the_step_that_was_answered(open_solve_scene, drawn_texts):
    driver = open_solve_scene()
    driver.press("q", "down", "return")
    assert "Right! Which cell is pushed or popped next?" in drawn_texts
    assert "Push (2,1): the first unvisited neighbour of (1,1), going down." in " ".join(
        drawn_texts
    )


def test_the_camera_follows_a_key_but_not_the_slider(open_solve_scene):
    driver = open_solve_scene(Maze.from_text("S" + "." * 200 + "E"))
    driver.press("2", *"=======", "home")
    camera = driver.screen.pointing.camera
    at_start = camera.get_visible_slices()
    driver.click("Time")
    assert camera.get_visible_slices() == at_start
    driver.press("right")
    assert camera.get_visible_slices() != at_start


def test_the_last_engine_cannot_be_hidden(open_solve_scene):
    driver = open_solve_scene()
    driver.press("3", "1", "2", "3")
    assert list(get_comparison(driver).searches) == ["astar"]


def test_a_quiz_by_mouse(open_solve_scene):
    driver = open_solve_scene()
    driver.click("Quiz")
    driver.click(get_tile_centre(driver, (1, 2)))
    assert driver.screen.clock.step == 0
    driver.click(get_tile_centre(driver, (2, 1)))
    driver.click(get_tile_centre(driver, (3, 1)))
    assert driver.screen.clock.step == 2
    assert "Quiz: 1 of 2" in driver.labels
    driver.press("escape")
    assert list(get_comparison(driver).searches) == ["dfs", "bfs"]
    assert len(driver.screen.model.history.scores) == 1


def test_a_whole_quiz_by_keyboard(open_solve_scene):
    driver = open_solve_scene(Maze.from_text("#####\n#S..#\n#.#E#\n#####"))
    driver.press("q", "down", "return", "return", "up", "right", "return", "right", "return")
    driver.press("down", "return", "return")
    assert "Quiz: 5 of 5" in driver.labels


def test_a_gamepad_steps_and_reaches_the_buttons(open_solve_scene):
    driver = open_solve_scene()
    driver.press_buttons("rb", "right", "lb")
    assert driver.screen.clock.step == 1
    driver.press_buttons("back")
    for _ in driver.labels:
        if driver.screen.focus.current.label != "A*":
            driver.press_buttons("rb")
    driver.press_buttons("a")
    assert "astar" in get_comparison(driver).searches


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_every_widget_stays_in_the_window_and_clear_of_the_boards(open_solve_scene, size):
    driver = open_solve_scene(
        generate(21, 31, "quest", seed=1, moves="8-strict", loops=1), size=size
    )
    window = driver.app.window.surface.get_rect()
    for keys in (["3"], ["1"], ["2"]):
        driver.press(*keys)
        for step in (60, driver.screen.clock.last_step):
            driver.screen.seek(step)
            driver.press("f12")
            for hotspot in driver.screen.focus.hotspots:
                assert window.contains(hotspot.rect)
                assert hotspot.rect.collidelist(driver.screen.model.outcome.panels.viewports) == -1


def test_a_carving_plays_both_ways_and_leads_to_its_search(launch):
    recipe = Recipe(11, 15, "kruskal", seed=5)
    driver, carving = launch(Carve(recipe)), recipe.carve()
    grid = driver.screen.panel.grid
    driver.wait(30, frame=0.25)
    assert (grid == recipe.generate().symbols).all()
    driver.press("left", "left", "left")
    assert (grid == carving.grid_at(len(carving) - 3)).all()
    driver.press("home")
    assert (grid == carving.start).all()
    driver.click("Search it")
    assert str(get_comparison(driver).maze) == str(carving.maze)
