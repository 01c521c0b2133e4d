"""Plays exported pages in a real browser."""

import random
import re
from contextlib import ExitStack
from functools import cache

import pytest

import game
from game import export
from game.analysis.goals import derive_goal
from game.formats.native import share
from game.formats.printing.options import ExportOptions
from game.formats.web.page import Section, write_page
from game.gameplay import campaign
from game.gameplay.run.run import Run
from game.maze import Direction, Maze
from game.search import find_shortest_path
from game.ui.actions import Walk
from game.ui.actions.play import PlayAction
from tests.browser import PHONE, find_chromium, launch_browser
from tests.search import levels

pytestmark = pytest.mark.skipif(not find_chromium(), reason="there is no chromium on PATH")
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)  # milliseconds; other tests load the machine

NUMPAD = dict(zip(Direction, (f"Numpad{digit}" for digit in "632147895"), strict=True))
CORRIDOR = Maze.from_text("S.E", title="Probe")

# Opens a level, and presses each key without waiting for its animation.
PLAY_KEYS = """async ([index, codes]) => {
  const viewer = await app;
  await viewer.show(index);
  const { play } = viewer;
  const path = play.getPath();
  const steps = codes.map((code, press) => {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
    viewer.input.flushPending();
    if (press % 6 === 1) viewer.drawFrame(0.05, false);
    const isCaught = play.animator.isShowingCatch;
    play.animator.finish();
    const { count, hero, minotaur, scene, thread } = play.step;
    const tiles = [];
    for (let vertex = thread; vertex && play.level.taut; vertex = vertex.previous) {
      tiles.push(vertex.hero);
      if (vertex.previous) tiles.push(...listLineTiles(vertex.previous.hero, vertex.stop));
    }
    const { crates, pressed, penSize, penned, switched } = scene;
    return {
      count, hero, minotaur, isCaught, crates, pressed, penSize, penned,
      barsRaised: switched.includes("|"),
      flipped: switched.includes("!"),
      keys: switched.replace(/[^A-D]/g, "").toLowerCase(),
      thread: [...new Set(tiles.map(String))].sort(),
      gemCount: play.gemCount,
      hasWon: play.hasWon,
    };
  });
  return { steps, path: path.map((step) => play.graph.data.actions[step.action].name) };
}"""


@pytest.fixture(scope="module")
def get_window():
    """`get_window(is_phone)` returns a page. Tests share two, as a window is slow to open."""
    phone = PHONE | {"locale": "zh-CN", "reduced_motion": "reduce"}
    desktop = {"viewport": {"width": 720, "height": 480}, "locale": "en"}
    with launch_browser() as browser:
        yield cache(lambda is_phone: browser.new_page(**(phone if is_phone else desktop)))


@pytest.fixture
def open_page(get_window, tmp_path):
    """`open_page(content, is_phone)` opens mazes or HTML bytes from a file.

    The test fails if the page raises an error or requests anything but a file of the test.
    """
    problems = []
    listeners = {
        "pageerror": lambda error: problems.append(error),
        "console": lambda message: message.type == "error" and problems.append(message),
        "request": lambda sent: tmp_path.as_uri() in sent.url or problems.append(sent),
    }

    def open_content(content, is_phone=False):
        page, path, empty_path = get_window(is_phone), tmp_path / "page.html", tmp_path / "0.html"
        path.write_bytes(content if isinstance(content, bytes) else export.render(content, "html"))
        empty_path.write_text("<script>localStorage.clear()</script>")
        for event, listener in listeners.items():
            page.on(event, listener)
            stack.callback(page.remove_listener, event, listener)
        stack.callback(page.goto, empty_path.as_uri())
        page.goto(path.as_uri())
        page.wait_for_selector("main:not([hidden]), iframe")
        return page

    with ExitStack() as stack:
        yield open_content
    assert problems == []


def render_first_world():
    section = Section.from_pack(campaign.load_worlds()[0], is_translated=True)
    section = section._replace(entries=section.entries[:3])
    return write_page([section], ExportOptions()), [entry.maze for entry in section.entries]


def list_solution(maze):
    return [Direction(direction) for direction in find_shortest_path(maze).directions]


def press_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def describe_run(run, is_caught):
    state, derived = run.state, run.board.derive_state(run.state)
    return {
        "count": run.steps,
        "hero": list(state.position),
        "minotaur": state.minotaur and list(state.minotaur),
        "isCaught": is_caught,
        "crates": sorted(map(list, state.crates)),
        "pressed": sorted(map(list, derived.pressed_plates)),
        "penSize": len(run.board.get_pen_tiles(state)),
        "penned": derived.penned,
        "barsRaised": derived.bars_raised,
        "flipped": state.flipped,
        "keys": state.keys,
        "thread": sorted(f"{row},{col}" for row, col in run.board.get_thread_tiles(state)),
        "gemCount": len(run.gems),
        "hasWon": run.won,
    }


def play_randomly(maze, rng, press_count=25):
    """Return random directions, and a description of the window's run after each."""
    run, directions, descriptions = Run(maze), [], []
    while len(directions) < press_count and not run.won:
        moves = [run.try_move(action) for action in maze.actions]
        [move] = rng.choices(moves, [4 if move.made else 1 for move in moves])
        if (step := run.find_wind_in_step(move)) is not None:
            run.rewind(step)
        elif move.made:
            run.move(move.direction)
        directions.append(move.direction)
        descriptions.append(describe_run(run, move.caught))
    return directions, descriptions


def test_random_levels_of_every_mechanic_follow_the_python_rule(open_page):
    pairs = [
        *levels.generate_levels(9, largest=6),
        *levels.generate_puzzles(9),
        *levels.generate_format_3_levels(18),
    ]
    mazes, rng = [maze for maze, _reference in pairs], random.Random(1)
    assert set(b"~1!,M_|$xA>*") <= {tile for maze in mazes for tile in maze.tile_types}
    page = open_page(mazes)
    for index, maze in enumerate(mazes):
        directions, expected = play_randomly(maze, rng)
        actual = page.evaluate(PLAY_KEYS, [index, [NUMPAD[direction] for direction in directions]])
        assert actual["steps"] == expected, str(maze)
        run = Run(maze)
        for name in actual["path"]:
            assert run.move(Direction[name])
        assert (run.won, run.steps) == (find_shortest_path(maze).found, len(list_solution(maze)))


def test_campaign_levels_are_finished_by_keys_and_progress_survives_a_reload(open_page):
    content, mazes = render_first_world()
    page = open_page(content)
    page.keyboard.press("Enter")
    for maze in mazes[:2]:
        expect(page).to_have_title(f"{maze.title} - Play - Clew")
        press_keys(page, *(NUMPAD[direction] for direction in list_solution(maze)))
        expect(page).to_have_title(
            f"{maze.title} - Solved in {len(list_solution(maze))} moves - Clew"
        )
        page.keyboard.press("Enter")
    expect(page).to_have_title(f"{mazes[2].title} - Play - Clew")
    page.keyboard.press(NUMPAD[list_solution(mazes[2])[0]])
    page.reload()
    expect(page.locator("#moves b")).to_have_text("1")
    page.keyboard.press("Escape")
    stars = page.locator(".card .stars")
    expect(stars).to_have_count(3)
    assert [card.locator(".earned").count() >= 2 for card in stars.all()] == [True, True, False]


def test_a_phone_finishes_a_level_by_swipes_and_buttons_in_chinese(open_page):
    content, mazes = render_first_world()
    page = open_page(content, is_phone=True)
    page.locator(".card").first.tap()
    expect(page.locator("#moves")).to_have_text("步数0")
    assert page.locator("#title").inner_text() != mazes[0].title
    touchscreen = page.context.new_cdp_session(page)
    first, *others = list_solution(mazes[0])
    page.locator(f"#pad [data-action={first.name}]").tap()
    # A slow machine must not turn a swipe into a held direction.
    page.evaluate("() => { performance.now = () => 0; }")
    for down, across in (direction.offset for direction in others):
        start, end = {"x": 180, "y": 300}, {"x": 180 + 60 * across, "y": 300 + 60 * down}
        for kind, points in (("Start", [start]), ("Move", [end]), ("End", [])):
            event = {"type": f"touch{kind}", "touchPoints": points}
            touchscreen.send("Input.dispatchTouchEvent", event)
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("#moves b")).to_have_text(str(1 + len(others)))


def test_controls_are_large_labelled_and_in_view_on_a_phone(open_page):
    page = open_page(Maze.from_text("S._*\n.#|#\n.#E#\n###M", taut=True, pen=3), is_phone=True)
    for width, height in ((640, 360), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        buttons = page.locator("button:visible").evaluate_all(
            "all => all.map(one => [one.ariaLabel || one.innerText, one.getBoundingClientRect()])"
        )
        assert len({(box["x"], box["y"]) for _label, box in buttons}) == len(buttons) == 12
        for label, box in buttons:
            assert label
            assert min(box["width"], box["height"]) >= 44, label
            assert 0 <= box["left"] < box["right"] <= width, label
            assert 0 <= box["top"] < box["bottom"] <= height, label
        board = page.locator("#board")
        expect(board).to_have_js_property("width", 2 * board.evaluate("one => one.clientWidth"))


def test_help_has_the_keys_of_the_window_and_costs_the_par_star(open_page):
    def press_action(action):
        page.keyboard.press(action.defaults[0].title().replace("Ctrl", "Control").replace("Y", "y"))

    page = open_page(Maze.from_text("S..E\n#.##\n#.##", title="Probe"))
    status, moves = page.locator("#status"), page.locator("#moves b")
    press_keys(page, *(f"Arrow{walk.defaults[0].title()}" for walk in (Walk.E, Walk.S, Walk.S)))
    for action, move_count in (
        (PlayAction.UNDO, 2),
        (PlayAction.REDO, 3),
        (PlayAction.RESTART, 0),
        (PlayAction.UNDO, 3),
    ):
        press_action(action)
        expect(moves).to_have_text(str(move_count))
    press_action(PlayAction.SHORTEST)
    expect(status).to_have_text("Shortest: 4 moves")
    press_action(PlayAction.AUTO_SOLVE)
    expect(page).to_have_title("Probe - Solved in 7 moves - Clew")
    assert page.evaluate("app.then(({ play }) => loadRecord(play.summary).stars)") == 0
    press_action(PlayAction.RESTART)
    press_action(PlayAction.HINT)
    press_keys(page, "d", "d", "d")
    expect(page.locator("#result .stars")).to_have_accessible_name("2 of 3 stars")


def test_the_first_hint_names_the_goal_and_auto_solve_asks_before_it_spoils(open_page):
    maze = Maze.from_text("##.#..\n.#.|..\n_..#E#\n_.._#.\n.S....", taut=True)
    run = Run(maze)
    moves = [run.move(direction) for direction in list_solution(maze)]
    page = open_page(maze)
    page.keyboard.press("h")
    expect(page.locator("#status")).to_have_text(derive_goal(maze, moves).text)
    path_length = "app.then(({ play }) => play.overlay.path.length)"
    assert page.evaluate(path_length) == 0
    page.keyboard.press("h")
    assert page.evaluate(path_length) == 1
    page.keyboard.press("Space")
    expect(page.locator("#status")).to_contain_text("spoils")
    expect(page.locator("#moves b")).to_have_text("0")


def test_a_lost_run_rewinds_to_the_last_winnable_move(open_page):
    page = open_page(Maze.from_text("E.S>..", title="Probe"))
    press_keys(page, "d", "d", "d", "a")
    expect(page.locator("#status")).to_have_text("You can no longer win.")
    page.get_by_role("button", name="Undo to the last winnable move").click()
    expect(page.locator("#moves b")).to_have_text("1")


def test_a_held_key_scrolls_a_large_maze_and_two_arrows_make_a_diagonal(open_page):
    page = open_page(
        Maze.from_text("\n".join(["S" + "." * 99, *["." * 100] * 40, "." * 99 + "E"]), moves="8")
    )
    page.evaluate(
        """() => ["ArrowDown", "ArrowRight"].map(
             (code) => dispatchEvent(new KeyboardEvent("keydown", { code })))"""
    )
    expect(page.locator("#board")).to_have_accessible_name(re.compile(r"row (\d\d), column \1"))
    assert page.evaluate("app.then(({ play }) => play.board.origin.y)") < -32


def test_user_text_stays_text_and_the_share_code_is_offered(open_page):
    text = "</script><b>$data {title}</b><!--"
    maze = Maze.from_text("S.E", title=text, author=text, tip=text)
    page = open_page(maze)
    expect(page).to_have_title(f"{text} - Play - Clew")
    assert page.locator("#title, #subtitle, #status").all_inner_texts() == [
        text,
        f"by {text}",
        text,
    ]
    page.get_by_role("button", name="Help and settings").click()
    expect(page.get_by_role("textbox", name="Share code")).to_have_value(share.encode(maze))
    page.get_by_role("button", name="High contrast").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")


def test_a_pack_plays_in_a_sandboxed_frame_without_storage(open_page, tmp_path):
    export.save([CORRIDOR, game.generate(5, 5, seed=1)], tmp_path / "inner.html")
    page = open_page(
        b'<iframe sandbox="allow-scripts" src="inner.html" width=400 height=440></iframe>'
    )
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Probe").click()
    expect(frame.locator("#title")).to_have_text("Probe")
    press_keys(page, "d", "d")
    frame.locator("#result").get_by_role("button", name="Levels").click()
    expect(frame.locator("#map header .total")).to_have_text("3 / 6")
