"""Tours of every screen and dialog.

Each is a generator that yields a name at each state to check.
"""

from dataclasses import replace
from datetime import date
from functools import cache
from unittest.mock import Mock, patch

from game import load
from game.editing import library
from game.formats import export
from game.formats.writers import FORMATS
from game.gameplay.arcade.saved import ArcadeTally, SavedArcade
from game.gameplay.campaign import (
    list_campaign_levels,
    list_shipped_packs,
    list_textbook_levels,
    load_worlds,
)
from game.generators import ALGORITHMS, generate
from game.maze import Maze, TooManyStatesError
from game.runtime.i18n import _, ngettext
from game.scenes.play.arcade.dialogs import PerkDialog
from game.scenes.routes import Arcade, Edit, Ending, Menu, Play, Solve
from game.search import search
from game.teaching.solvers.solver import Solver
from game.ui import Leave, ReplaceScene
from game.ui.actions.groups import ACTION_GROUPS
from tests.gameplay.arcade.helpers import roll_to_exit
from tests.gameplay.play_helpers import press_in_one_frame, wait_for_result, walk_to_exit

LONG_TITLE = "W" * 200
EVERY_TILE = Maze.from_text(
    """\
#############
#Sabcd*.1#1.#
#.~~~.>..#..#
#.ABCD...#.E#
#############""",
    title="Test",
)


def click_translated(game, label):
    game.click(_(label))


def open_tool(game, label):
    click_translated(game, "Tools")
    click_translated(game, label)


def visit_dialog(game, name, *keys):
    """Open a dialog with `keys`, yield `name`, and close the dialog."""
    below = game.screen
    game.press(*keys)
    assert game.screen is not below, f"{keys} did not open {name}"
    yield name
    game.press("escape")


def visit_menu(game):
    yield "title"
    yield from visit_dialog(game, "menu help", "f1")
    click_translated(game, "Levels")
    yield "level map"
    for page in (*(pack.title for pack in list_shipped_packs()), "My levels", "Yarn"):
        click_translated(game, page)
        yield page
        game.press("escape")
    game.press("escape")
    for label in ("Arcade run", "Tools", "Watch a search", "Open a file"):
        (click_translated if _(label) in game.labels else open_tool)(game, label)
        yield label
        game.press("escape")
    open_tool(game, "Type a matrix")
    yield "empty matrix"
    game.type("0 1\n0 2")
    game.wait(0.5, frame=0.25)
    game.wait_until_idle()
    yield "faulty matrix"
    game.press_buttons("a")
    yield "on-screen keyboard"
    game.press("escape", "escape")
    game.paste("1 1 1 1\n1 0 0 1\n1 1 0 1\n1 1 1 1")
    yield "import"
    game.press("escape")
    game.paste("1 0 1 1\n1 1 1 0\n0 0 1 1")
    yield "import with rivals"
    game.press("escape")
    game.paste("0 0\n0 1")
    yield "import without an exit"
    game.press("escape")
    game.paste("clew1-damaged")
    yield "failure"


def visit_settings(game):
    game.press("f10")
    yield "settings"
    click_translated(game, "Keys and buttons")
    for page in ACTION_GROUPS:
        click_translated(game, page)
        yield f"keys for {page}"
    game.click(f"{_('Up')}: {_('Keyboard')}")
    yield "listening"
    game.press("f1")
    yield "conflict"
    click_translated(game, "Reset all")
    yield "reset"


def visit_random_mazes(game):
    click_translated(game, "Random maze")
    yield "presets"
    click_translated(game, "More options…")
    game.click(_("Shape: {name}").format(name=_("Rectangle")))
    yield "shape"
    game.press("escape")
    for name, algorithm in ALGORITHMS.items():
        click_translated(game, algorithm.title)
        yield f"generator {name}"
    click_translated(game, "Print or export…")
    yield "worksheet"
    click_translated(game, "Lay out…")
    yield "book"
    game.screen.values["cover"] = True
    game.wait_until_idle()
    game.click(_("Picture: {name}").format(name=_("A round maze")))
    yield "cover picture"
    game.press("escape")
    game.press("escape", "escape")
    open_tool(game, "Watch a search")
    click_translated(game, "Homework sheets…")
    yield "homework"
    game.press("escape")
    open_tool(game, "Watch a search")
    click_translated(game, "A maze being carved…")
    click_translated(game, "Watch")
    yield "carving"
    game.press("end")
    yield "carved"
    yield from visit_dialog(game, "carving help", "f1")


def visit_user_levels(game):
    library.get_library_directory().mkdir(parents=True, exist_ok=True)
    export.save(replace(EVERY_TILE, title=LONG_TITLE), library.choose_level_path("long"))
    click_translated(game, "Levels")
    click_translated(game, "My levels")
    yield "own levels"
    click_translated(game, "More")
    yield "own level"
    click_translated(game, "Rename…")
    yield "rename"
    game.press("escape")
    click_translated(game, "More")
    click_translated(game, "Export…")
    for kind in (kind for name, kind in FORMATS.items() if name != "pack"):
        click_translated(game, kind.title)
        yield f"export {kind.title}"


def visit_packs(game):
    library.get_library_directory().mkdir(parents=True, exist_ok=True)
    for name in "abc":
        export.save(replace(EVERY_TILE, title=name), library.choose_level_path(name))
    for label in ("Levels", "My levels", "New pack…"):
        click_translated(game, label)
    game.type("Set")
    yield "pack details"
    click_translated(game, "OK")
    click_translated(game, "Choose all")
    yield "level picker"
    click_translated(game, "Make the pack")
    click_translated(game, "More")
    click_translated(game, "Make it a bonus level")
    yield "pack editor"
    click_translated(game, "Play")
    yield "pack"
    for pack in (game.screen.pack, load_worlds()[0], load_worlds()[-1]):
        game.app.stack.apply(Ending(pack))
        game.wait(9, frame=0.25)
        yield f"end of {pack.title}"


def visit_play(game):
    yield "level"
    yield from visit_dialog(game, "pause", "escape")
    game.press("f1")
    yield "play help"
    click_translated(game, "Tiles")
    yield "tiles"
    game.press("escape", "h", "b", "f")
    yield "helped"
    game.press_buttons("back")
    yield "level by gamepad"
    game.press_buttons("back")
    walk_to_exit(game)
    wait_for_result(game)
    yield "result"


def visit_puzzle(game):
    yield "minotaur"
    game.press_key("q")
    game.press("right")
    yield "looking ahead"
    game.release_key("q")
    game.press("f1")
    click_translated(game, "Tiles")
    yield "puzzle rules"
    game.press("escape", "e", "down", "up")
    game.wait(1, frame=0.25)
    yield "puzzle under way"
    walk_to_exit(game)
    wait_for_result(game)
    click_translated(game, "Show me")
    yield "best route"
    game.press("p", "space", "right")
    yield "replay"


def visit_campaign(game):
    yield "first level"
    walk_to_exit(game)
    wait_for_result(game)
    yield "first result"
    click_translated(game, "Next level")
    yield from visit_dialog(game, "spoiler warning", "space")
    game.press("h")
    yield "goal"
    game.press("right", "down", "escape")
    click_translated(game, "Leave")
    yield "continue"
    click_translated(game, "Daily maze")
    yield "calendar"
    click_translated(game, "Play today's")
    yield "daily"
    press_in_one_frame(game, search(game.screen.run.maze, "bfs").directions[:1].tolist())
    game.press("escape")
    click_translated(game, "Leave")
    click_translated(game, "Half-played mazes")
    yield "half-played"


def visit_arcade(game):
    yield "arcade"
    roll_to_exit(game)
    yield "cleared"
    game.press("escape")
    yield "arcade pause"
    click_translated(game, "End the run")
    yield "arcade result"
    click_translated(game, "Watch the best")
    yield "arcade replay"
    game.press("escape")
    click_translated(game, "Leave")
    click_translated(game, "Arcade run")
    yield "arcade table"


def visit_arcade_perks(game):
    game.step()
    while isinstance(game.screen, PerkDialog):
        yield "perks"
        game.press("return")
        game.step()
    yield "new hunter"
    game.press("escape")
    click_translated(game, "Hunters and perks")
    yield "hunters and perks"
    game.press("escape")
    game.step()
    click_translated(game, "Save and leave")
    click_translated(game, "Arcade run")
    yield "arcade to continue"


def visit_editor(game):
    yield "editor"
    for name, key in {
        "editor help": "f1",
        "file": "/",
        "new": "ctrl+n",
        "resize": "ctrl+r",
        "details": "d",
        "generate": "g",
        "save as": "ctrl+shift+s",
    }.items():
        yield from visit_dialog(game, name, key)
    game.press("tab")
    yield "edit map"
    game.press("tab", ".", "right")
    yield "solution viewer"
    game.press("escape")
    yield from visit_dialog(game, "suggestions", "shift+s")
    game.press("ctrl+a", "ctrl+c", "ctrl+v")
    yield "pasting"
    game.press("escape", "8", "b", "right", "return")
    yield "findings"
    game.quit()
    yield "unsaved"
    game.app.save_unsaved_work()
    game.app.stack.apply(Leave())  # as after a crash, the draft stays behind
    game.wait_until_idle()
    assert _("Recover") in game.labels
    yield "recovery"


def visit_large_editor(game):
    level = Maze.from_text("\n".join(["S" + "." * 39, *["#" * 40] * 28, "." * 39 + "E"]))
    # Really running into the limit on states would take seconds.
    too_many = Mock(side_effect=TooManyStatesError(""))
    with patch.multiple(
        "game.analysis.proof", explore_states=too_many, find_shortest_path=too_many
    ):
        game.app.stack.apply(Edit(level))
        game.wait_until_idle()
    assert _("Too large to check") in game.labels
    yield "too large to check"
    game.scroll_wheel(game.app.window.surface.get_rect().center, 6)
    game.wait(1, frame=0.25)
    yield "minimap"


def visit_editor_after_crash(game):
    path = library.choose_level_path("crashed")
    library.get_library_directory().mkdir(parents=True, exist_ok=True)
    export.save(replace(EVERY_TILE, title=LONG_TITLE), path)
    game.app.stack.apply(Edit(load(path), path))
    game.wait_until_idle()
    game.press("5", "right", "return")
    game.app.save_unsaved_work()
    game.app.stack.apply(ReplaceScene(Edit(load(path), path)))
    game.wait_until_idle()
    assert _("Recover") in game.labels
    yield "draft offer"


def visit_solve(game):
    game.press("space", *["right"] * 6)
    yield "search"
    for name, key in {
        "search help": "f1",
        "more": "/",
        "order": "o",
        "history": "h",
        "variants": "v",
        "own solver": "y",
    }.items():
        yield from visit_dialog(game, name, key)
    game.press("t")
    yield "typing the ends"
    game.press("escape", "3")
    yield "three engines"
    game.press("end")
    yield "results"
    game.click(_("{engine} path").format(engine="BFS"))
    yield "path"
    game.press("escape", "home", "1", "2", "right", "right")
    yield "one engine"
    game.press("1", "3", "q")
    yield "quiz"


def visit_path_count(game):
    game.press("end")
    game.click(ngettext("{count} shortest path", "{count} shortest paths", 6).format(count=6))
    yield "count"
    click_translated(game, "Go to a path…")
    game.type("0\n")
    yield "no such path"


def visit_marking(game):
    game.paste("(1,1) (1,2) (2,2) (2,3) (3,3)")
    yield "marked answer"
    game.press("escape", "a")
    yield "all paths"
    game.press("w", "right", "return")
    yield from visit_dialog(game, "unsaved walls", "n")


def visit_user_solver(game):
    game.press("x")
    yield "faulty solver"
    yield from visit_dialog(game, "solver's output", "shift+y")
    game.press("end")
    yield "solver's results"


def solve_with_error(maze):
    print(maze.entry)
    return maze.neighbours(maze.entry)[9]


def visit_large_results(game):
    game.press("3", "end")
    yield "large results"
    yield from visit_dialog(game, "large history", "h")
    game.press("1", "2", "end", "left")
    yield "large scores"


@cache
def generate_large_quest():
    return generate(61, 61, "quest", seed=1, moves="8-strict")


def list_tours():
    """Return each tour with its initial route."""
    first = list_campaign_levels()[0]
    return {
        visit_menu: Menu(),
        visit_settings: Menu(),
        visit_random_mazes: Menu(),
        visit_user_levels: Menu(),
        visit_packs: Menu(),
        visit_play: Play(EVERY_TILE),
        visit_puzzle: Play(Maze.from_text("S.!=*E\n.#####\n##..M.", taut=True)),
        visit_campaign: Play(first.maze, first.path),
        visit_arcade: Arcade(day=date(2027, 1, 8)),
        visit_arcade_perks: Arcade(saved=SavedArcade(ArcadeTally(1, number=9, score=28_000))),
        visit_editor: Edit(EVERY_TILE),
        visit_large_editor: Menu(),
        visit_editor_after_crash: Menu(),
        visit_solve: Solve(list_textbook_levels()[0].maze),
        visit_large_results: Solve(generate_large_quest()),
        visit_marking: Solve(
            list_textbook_levels()[0].maze, engines=("dfs-push-all", "bfs-late", "greedy")
        ),
        visit_user_solver: Solve(
            list_textbook_levels()[0].maze,
            engines=("bfs",),
            solver=Solver.from_source(solve_with_error),
        ),
        visit_path_count: Solve(Maze.from_text("S..\n...\n..E")),
    }
