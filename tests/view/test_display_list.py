"""A window that is repainted in parts must hold the same pixels as one painted whole."""

import random

import pygame
import pytest

from game.scenes.routes import Play
from game.ui.window import Window
from game.view.display_list import DisplayList, clip_to
from tests.monkey import Monkey
from tests.view.boards import QUEST

SIZE = 120, 90


def to_bytes(surface):
    return pygame.image.tobytes(surface, "RGB")


def create_random_image(rng):
    image = pygame.Surface((rng.randint(1, 40), rng.randint(1, 40)), pygame.SRCALPHA)
    image.fill([rng.randrange(256) for _ in range(4)])
    image.fill("white", (0, 0, 3, 5))
    return image


def create_random_call(rng, images):
    """Generate a draw call that accepts either a surface or a display list."""

    def choose_corner():
        return rng.randint(-20, SIZE[0]), rng.randint(-20, SIZE[1])

    clip = pygame.Rect(choose_corner(), (rng.randint(1, 200), rng.randint(1, 200)))
    method, *arguments = rng.choice(
        [
            ("blit", rng.choice(images), choose_corner()),
            ("blit", rng.choice(images), choose_corner(), (2, 3, 9, 50)),
            (
                "fill",
                rng.choice(["red", "#123456"]),
                pygame.Rect(choose_corner(), (30, 20)).clip(0, 0, *SIZE),
            ),
            (
                "fblits",
                [(rng.choice(images), choose_corner()) for _ in range(rng.choice([3, 250]))],
            ),
        ]
    )

    def call(target):
        with clip_to(target, clip):
            getattr(target, method)(*arguments)

    return call


@pytest.mark.parametrize("seed", range(3))
def test_repainting_the_changes_equals_drawing_directly(seed):
    rng = random.Random(seed)
    images = [create_random_image(rng) for _ in range(6)]
    calls = [create_random_call(rng, images) for _ in range(12)]
    window, direct, before = pygame.Surface(SIZE), pygame.Surface(SIZE), None
    for _ in range(150):
        # One call is dropped, and another is new, moved in the order, or made twice.
        dropped = calls.pop(rng.randrange(len(calls)))
        added = rng.choice([create_random_call(rng, images), dropped, rng.choice(calls)])
        calls.insert(rng.randrange(len(calls)), added)
        frame = DisplayList(SIZE)
        for target in (frame, direct):
            target.fill("navy", target.get_rect())
            for call in calls:
                call(target)
        frame.paint(window, frame.find_dirty_rects(before))
        before = frame
        assert to_bytes(window) == to_bytes(direct)


def test_every_screen_is_repainted_as_if_whole(home, monkeypatch):
    """This also catches a screen that modifies a surface after drawing it."""
    show, partial_frames = Window.show, []

    def show_and_verify(window, frame):
        changed = show(window, frame)
        if len(partial_frames) % 4 == 0:  # a stale pixel would stay for longer than that
            whole = window.surface.copy()
            whole.fill("magenta")  # remains in any pixel that the frame does not paint
            frame.paint(whole, [frame.get_rect()])
            assert whole.get_buffer().raw == window.surface.get_buffer().raw
        partial_frames.append(changed)
        return changed

    monkeypatch.setattr(Window, "show", show_and_verify)
    home.mkdir()
    Monkey(home, seed=3).run(700)
    assert sum(partial_frames) > 100


@pytest.fixture
def painted_rects(monkeypatch):
    """The dirty rectangles of each painted frame."""
    frames, paint = [], DisplayList.paint

    def record_paint(frame, surface, rects):
        frames.append(rects)
        paint(frame, surface, rects)

    monkeypatch.setattr(DisplayList, "paint", record_paint)
    return frames


def test_a_player_who_only_thinks_costs_a_few_small_repaints(launch, painted_rects):
    game = launch(Play(QUEST))
    game.wait(1)
    painted_rects.clear()
    game.wait(2)
    assert 10 <= len(painted_rects) <= 21
    assert max(sum(rect.w * rect.h for rect in rects) for rects in painted_rects) < 1280 * 720 / 3


def test_an_uncovered_window_is_painted_whole(launch, painted_rects):
    game = launch(Play(QUEST))
    game.press("escape")
    game.wait(1)
    painted_rects.clear()
    game.post(pygame.WINDOWEXPOSED)
    game.wait(1)
    assert painted_rects == [[pygame.Rect(0, 0, 1280, 720)]]
