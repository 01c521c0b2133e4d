"""`ui.draw_cached` must produce the same output as calling the drawing function."""

import pygame
import pytest

from game.generators import generate
from game.scenes.routes import Solve
from game.ui import Ui
from tests.monkey import Monkey


def describe_output(ui, first_step, first_hotspot, area):
    """Return the steps and hotspots since the given indices, with images as their pixels."""
    steps = [
        (source.get_buffer().raw if isinstance(source, pygame.Surface) else source, *arguments)
        for source, *arguments in ui.surface.commands[first_step:]
    ]
    hotspots = [
        (
            hotspot.rect,
            hotspot.visible,
            hotspot.label,
            hotspot.key,
            hotspot.tip,
            hotspot.focusable,
            bool(hotspot.press),
        )
        for hotspot in ui.focus.hotspots[first_hotspot:]
    ]
    return steps, hotspots, area.rect


@pytest.fixture
def replayed_parts(monkeypatch):
    """Compare each replayed part with a fresh draw. Return the replayed functions' names."""
    cached, replayed_names = Ui.draw_cached, set()

    def draw_and_compare(ui, draw, area, *args, state=None, throttle_phase=None):
        if isinstance(ui.surface, pygame.Surface):
            cached(ui, draw, area, *args)
            return
        start = len(ui.surface.commands), len(ui.focus.hotspots)
        original_rect, auto_key_count, spy = area.rect.copy(), ui._auto_key_count, Spy(draw)
        cached(ui, spy, area, *args, state=state)
        if not spy.called:
            replayed_names.add(draw.__name__)
            shown = describe_output(ui, *start, area)
            del ui.surface.commands[start[0] :], ui.focus.hotspots[start[1] :]
            area.rect, ui._auto_key_count = original_rect, auto_key_count
            draw(ui, area, *args)
            assert describe_output(ui, *start, area) == shown, (
                f"{draw.__qualname__} was out of date"
            )

    monkeypatch.setattr(Ui, "draw_cached", draw_and_compare)
    return replayed_names


class Spy:
    """Wraps a drawing function, compares equal by it, and records whether it is called."""

    def __init__(self, draw):
        self.draw, self.called = draw, False

    def __call__(self, *args):
        self.called = True
        self.draw(*args)

    def __eq__(self, other):
        return self.draw == other.draw

    def __hash__(self):
        return hash(self.draw)


def test_a_cached_part_equals_a_redrawn_one(home, replayed_parts):
    home.mkdir()
    Monkey(home, seed=3).run(700)
    assert "draw_key_bar" in replayed_parts


def list_frontier_labels(game):
    return [label for label in game.labels if label.startswith(("BFS (", "DFS ("))]


def test_throttled_texts_are_updated_when_a_replay_stops(launch):
    game = launch(Solve(generate(101, 101, seed=1, loops=0.3)))
    game.press("space", "home", "space")
    for frames in (10, 11, 12):
        game.wait(frames / 60)
        game.screen.clock.playing = False
        game.step()
        shown = list_frontier_labels(game)
        game.wait(0.1)
        assert shown == list_frontier_labels(game) != []
        game.screen.clock.playing = True


def test_a_single_step_shows_in_every_panel_at_once(launch):
    game = launch(Solve(generate(101, 101, seed=1, loops=0.3)))
    for step in (200, 400, 600):
        game.screen.seek(step - 1)
        game.wait(4 / 60)
        game.screen.seek(step)
        game.step()
        shown = list_frontier_labels(game)
        game.wait(4 / 60)
        assert shown == list_frontier_labels(game) != []
