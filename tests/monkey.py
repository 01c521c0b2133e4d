"""Seeded random input for the whole app: `python -m tests.monkey [EVENTS] [SEED]`."""

import ctypes
import gc
import os
import random
import sys
import tempfile
from collections import Counter
from datetime import date
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pygame

import game
from game.editing import library
from game.formats import export
from game.formats.native import share
from game.formats.pack import zip_mazes
from game.gameplay.arcade.arcade_run import ArcadeRun
from game.gameplay.campaign import load_worlds
from game.gameplay.run.move_sequence import MoveSequence
from game.gameplay.run.move_text import format_moves
from game.generators import Recipe
from game.scenes.menu.user_levels.pack_editor import PackEditor
from game.scenes.routes import (
    Arcade,
    Carve,
    Daily,
    Edit,
    Ending,
    Menu,
    OpenPack,
    Play,
    Replay,
    Solve,
)
from game.teaching.solvers.solver import STARTER_SOURCE, Solver
from game.ui import Dialog
from game.ui.actions.groups import ACTION_GROUPS
from game.ui.dialogs.book import BookDialog
from game.ui.dialogs.browser import _FileBrowser
from game.ui.dialogs.homework import HomeworkDialog
from game.ui.input.gamepad import BUTTONS
from tests.driver import Driver

HOSTILE_TEXT = "<img src=x>{0}{title}%s%(a)d\0\x1b[31m\u202e迷宫" + "W" * 10_000
CHORDS = sorted(
    {
        name.replace("@", "")
        for page in ACTION_GROUPS.values()
        for action in page
        for name in action.defaults
        if not name.startswith("pad:") and not name.endswith(("+", "[+]"))
    }
)
SIZES = [(800, 600), (1280, 720), (801, 900), (1500, 600)]
TYPED_TEXTS = ["0", "1", "0 1 ", "3,1", "abc", "迷", " ", "<b>{}%", "a/b"]


class Monkey:
    def __init__(self, directory, seed):
        self.random = random.Random(seed)
        self.directory = directory
        self.screen_counts = Counter()
        self.events = 0
        self._starts = []
        self.mazes = [
            game.generate(13, 17, "quest", seed),
            game.generate(9, 12, "scatter", seed, "8", solvable=False, density=0.5),
            game.generate(45, 61, "caves", seed, "8-strict"),
            game.Maze.from_text(
                "S*>~~.\n#1a#A1\nE.^...", title=HOSTILE_TEXT, author=HOSTILE_TEXT, fog=2
            ),
            game.Maze.from_matrix([[0]]),
            game.Maze.from_text("S.~~!.#M\n.#,#=.#.\n*1-.1..E", fog=3),
            game.Maze.from_text("S~~.!\n.~~#=\nM#*.E", taut=True),
        ]
        self.files = [directory, directory / "missing.txt", directory / "junk.bin"]
        self.files[-1].write_bytes(self.random.randbytes(300))
        for name in ("a.toml", "b.csv", "c.png"):
            export.save(self.mazes[1], directory / name, replace=True)
            self.files.append(directory / name)
        self.solver = Solver.from_source(directory / "solver.py")
        self.solver.path.write_text(STARTER_SOURCE + "print('{x} \\0')")
        self.files += [self.solver.path, directory / "pack.zip"]
        self.files[-1].write_bytes(
            zip_mazes(self.mazes[:4], title=HOSTILE_TEXT, author=HOSTILE_TEXT)
        )
        self.pastes = [*map(share.encode, self.mazes[:4]), "0 0\n1 0", "0 7", "", "{x}" * 99]
        self.pastes += ["(0,0) (0,1) (1,1) (9,-9)", "RRDW", "no path", "(1,1) (2,1) (3"]
        self.pastes += ["\n".join(self.pastes[:4]), "0 0\n0 1", "1111\n1IQ1\n1111", "101\n111"]
        self.pastes += [format_moves(MoveSequence.from_result(game.solve(self.mazes[0])))]

    def run(self, events):
        restricted_methods = {
            name: self._restrict_to_directory(getattr(_FileBrowser, name))
            for name in ("_open_directory", "_open_path")
        }
        with patch.multiple(_FileBrowser, **restricted_methods):
            self._run(events)

    def _run(self, events, launch_every=400):
        while self.events < events:
            driver = self._launch()
            stop = min(self.events + launch_every, events)
            try:
                while self.events < stop and driver.app.running:
                    self._send_random_input(driver)
            finally:
                driver.close()

    def _list_starts(self):
        """Return each initial route, with a function that opens a screen from it, or None."""
        maze, worlds = self.random.choice(self.mazes), load_worlds()
        puzzle = self.random.choice(self.random.choice(worlds[:3]).levels).maze
        solution = MoveSequence.from_result(game.solve(puzzle))
        arcade = ArcadeRun.start(day=date(2027, 1, 8))
        for direction in self.random.choices(arcade.chase.arena.maze.directions, k=8):
            arcade.apply_input(direction)
            arcade.update(0.5)
        routes = [Menu(), Play(maze), Edit(maze), Edit(), Solve(maze), Arcade(), Daily()]
        routes += [Solve(maze, engines=("greedy", "dfs-push-all"), solver=self.solver)]
        routes += [Arcade(first=self.random.choice([4, 10, 20]))]
        routes += [Arcade(saved=arcade.create_snapshot(), replay=True), Replay(solution)]
        routes += [OpenPack(self.files[-1]), Ending(self.random.choice(worlds)), Ending(worlds[-1])]
        routes += [Carve(Recipe(9, 11, "division", 1))]
        return [
            *((route, None) for route in routes),
            (Edit(puzzle), lambda driver: driver.press("tab")),  # the edit map
            (Edit(puzzle), lambda driver: driver.press(".")),  # the solution viewer
            (Edit(self.mazes[5]), lambda driver: driver.press("shift+s")),  # the suggestions
            (Menu(), self._open_pack_editor),
        ]

    def _open_pack_editor(self, driver):
        directory = library.create_pack("Set")
        for index, maze in enumerate(self.mazes[3::2]):
            export.save(maze, directory / f"{index}.toml")
        driver.app.stack.apply(PackEditor(driver.session, directory))

    def _launch(self):
        """Open the next start. All are used, in random order, before any is used again."""
        if not self._starts:
            self._starts = self._list_starts()
            self.random.shuffle(self._starts)
        route, open_screen = self._starts.pop()
        driver = Driver(route, SIZES[0])
        if open_screen:
            open_screen(driver)
        post = driver.post

        def count_and_post(kind, **fields):
            self.events += 1
            post(kind, **fields)

        driver.post = count_and_post
        return driver

    def _restrict_to_directory(self, method):
        """Wrap the file browser's `method` so that it cannot leave `self.directory`."""

        def call_restricted(browser, path):
            inside = Path(os.path.realpath(path)).is_relative_to(self.directory.resolve())
            return method(browser, path if inside else self.directory)

        return call_restricted

    def _send_random_input(self, driver):
        self._in_dialog = isinstance(driver.screen, Dialog)
        weights = {
            self._press_key: 50,
            self._click: 20,
            self._drag: 8,
            self._press_button: 12,
            self._send_other_event: 6,
        }
        self.random.choices(list(weights), list(weights.values()))[0](driver)
        if self.random.random() < 0.02:
            driver.wait_until_idle()
        else:
            driver.step(self.random.choice([0.001, 0.016, 0.016, 0.05, 0.25]))
        if driver.app.running:
            driver.screen.focus.digits = driver.screen.focus.digits[-1:]  # limits maze sizes
            self.screen_counts[type(driver.screen).__name__] += 1

    def _press_key(self, driver):
        exit_keys = ["escape"] * 20 * self._in_dialog
        chords = CHORDS + ["up", "down", "left", "right"] * 8 + exit_keys
        names = self.random.choice(chords).split("+")
        for name in names:
            driver.press_key(name)
        if self.random.random() < 0.2:
            driver.step(0.25)
        for name in reversed(names):
            driver.release_key(name)

    def _choose_point(self, driver):
        width, height = driver.app.window.surface.size
        return self.random.randrange(-20, width + 20), self.random.randrange(-20, height + 20)

    def _click(self, driver):
        hotspots = driver.screen.focus.hotspots
        aimed = hotspots and self.random.random() < 0.7
        position = self.random.choice(hotspots).rect.center if aimed else self._choose_point(driver)
        driver.press_mouse(position)
        driver.release_mouse(position)

    def _drag(self, driver):
        button = self.random.choice([1, 1, 2, 3])
        driver.press_mouse(self._choose_point(driver), button)
        for _ in range(self.random.randrange(16)):
            driver.move_mouse(self._choose_point(driver))
            if self.random.random() < 0.1:
                self._press_key(driver)
        driver.release_mouse(self._choose_point(driver), button)

    def _press_button(self, driver):
        if self.random.random() < 0.3:
            axis = self.random.randrange(6)
            for value in (self.random.randint(-32768, 32767), 0):
                driver.post(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)
                driver.step(0.1)
        else:
            button = self.random.choice(list(BUTTONS))
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                driver.post(kind, instance_id=0, button=button)

    def _send_other_event(self, driver):
        choice = self.random.choice
        match self.random.randrange(13):
            case 0:
                driver.post(pygame.DROPFILE, file=str(choice(self.files)))
            case 1:
                pygame.scrap.put_text(choice(self.pastes))
                for send in (driver.press_key, driver.release_key):
                    send("ctrl"), send("v")
            case 2:
                driver.resize(choice(SIZES))
            case 3:
                lost = choice([pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
                driver.post(lost, instance_id=0)
            case 4:
                language, theme = choice(["en", "zh_CN"]), choice(["dark", "light", "contrast"])
                driver.session.update_settings(language=language, theme=theme)
            case 5 if self.random.random() < 0.1:
                driver.post(pygame.QUIT)
            case 6 | 7 | 8:
                driver.post(pygame.MOUSEWHEEL, y=choice([-3, -1, 0, 1, 4]))
            case 9 if not self._in_dialog:  # random input seldom gets as far as these
                books = [self.mazes[:2], self.mazes[3:], Recipe(9, 11, seed=1)]
                dialogs = [
                    partial(BookDialog, mazes=choice(books), title=HOSTILE_TEXT),
                    HomeworkDialog,
                ]
                driver.app.stack.apply(choice(dialogs)(driver.session))
            case _:
                driver.post(pygame.TEXTINPUT, text=choice(TYPED_TEXTS))


class _Heap(ctypes.Structure):
    """glibc's `mallinfo2`."""

    _fields_ = (("counts", ctypes.c_size_t * 10),)


def describe_memory():
    """Return the allocated and the resident memory as text. Requires glibc."""
    gc.collect()
    libc = ctypes.CDLL("libc.so.6")
    libc.malloc_trim(0)
    libc.mallinfo2.restype = _Heap
    mapped, in_use = libc.mallinfo2().counts[4:8:3]
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return f"{mapped + in_use >> 20} MB allocated, {resident >> 20} MB resident"


def main(events=1_000_000, seed=0):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as directory:
        os.environ["CLEW_HOME"] = directory
        monkey = Monkey(Path(directory), seed)
        for tenth in range(1, 11):
            monkey.run(events * tenth // 10)
            print(f"{monkey.events:>9,} events, {describe_memory()}", flush=True)
        print(dict(monkey.screen_counts.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
