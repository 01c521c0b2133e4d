"""Saves one step as a PNG, or a whole replay as an animated GIF."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import numpy as np
import pygame

from game.editing import library
from game.runtime import jobs
from game.runtime.i18n import N_, _
from game.runtime.text import to_file_stem
from game.runtime.user_files import open_atomic_writer
from game.ui import Area, Reply, Session, Ui
from game.ui.dialogs.basic import ProgressDialog
from game.ui.dialogs.browser import SaveDialog
from game.ui.widgets.canvas import FrameContext
from game.ui.widgets.focus import Focus

if TYPE_CHECKING:
    from PIL.Image import Image

_PICTURE_SIZE, _PICTURE_SCALE = (1920, 1080), 1.5
_ANIMATION_SIZE = (1120, 630)
_MAX_FRAMES = 150  # a longer replay skips steps
_MIN_FRAME_MS, _MAX_FRAME_MS, _LAST_FRAME_MS = 40, 1000, 3000  # milliseconds


class FrameSource(NamedTuple):
    """The frames of a replay: `draw` renders any step from 0 to `last_step`."""

    last_step: int
    draw: Callable[[Ui, Area, int], None]


def save_picture(
    session: Session, name: str, create_frame_source: Callable[[], FrameSource], step: int
) -> Reply:
    """Ask for a path, then write a PNG of `step`."""
    return _open_save_dialog(
        session,
        to_file_stem(name) + ".png",
        lambda stream: _render_frame(
            session, create_frame_source(), step, _PICTURE_SIZE, _PICTURE_SCALE
        ).save(stream, "PNG"),
    )


def save_animation(
    session: Session, name: str, create_frame_source: Callable[[], FrameSource], speed: float
) -> Reply:
    """Ask for a path, then write a GIF that plays at about `speed` steps per second."""
    write = partial(_write_animation, session, create_frame_source, speed)
    return _open_save_dialog(session, to_file_stem(name) + ".gif", write)


def _open_save_dialog(session: Session, name: str, write: Callable[[BinaryIO], None]) -> Reply:
    """Return a dialog that suggests the file `name`, then calls `write` in a job."""

    def save(path: Path) -> Reply:
        def write_file() -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open_atomic_writer(path) as stream:
                write(stream)
                jobs.checkpoint()  # cancelling here still preserves the old file

        saved = _("Saved {path}").format(path=path)
        return ProgressDialog(
            session, N_("Saving…"), write_file, lambda _result: session.show_toast(saved)
        )

    return SaveDialog(
        session, (session.last_directory or library.get_library_directory()) / name, save
    )


def _write_animation(
    session: Session, create_frame_source: Callable[[], FrameSource], speed: float, stream: BinaryIO
) -> None:
    """Write to `stream` a GIF of at most `_MAX_FRAMES` frames, at `speed` steps per second."""
    from PIL import Image

    frame_source = create_frame_source()
    seconds = frame_source.last_step / speed
    frame_count = min(
        frame_source.last_step + 1, _MAX_FRAMES, int(seconds * 1000 / _MIN_FRAME_MS) + 2
    )
    steps = np.linspace(0, frame_source.last_step, frame_count).round().astype(int).tolist()
    # With one palette for all frames, each needs to store only what has changed.
    samples = [
        _render_frame(session, frame_source, step, _ANIMATION_SIZE, 1)
        for step in (frame_source.last_step // 2, frame_source.last_step)
    ]
    palette = Image.fromarray(np.vstack([np.asarray(sample) for sample in samples])).quantize(
        255, Image.Quantize.FASTOCTREE
    )
    frames: list[Image.Image] = []
    for step in steps:
        jobs.checkpoint(len(frames) / frame_count)
        frame = _render_frame(session, frame_source, step, _ANIMATION_SIZE, 1)
        frames.append(frame.quantize(palette=palette, dither=Image.Dither.NONE))
    frame_ms = min(
        max(round(seconds * 1000 / max(frame_count - 1, 1)), _MIN_FRAME_MS), _MAX_FRAME_MS
    )
    durations = [frame_ms] * (frame_count - 1) + [_LAST_FRAME_MS]
    frames[0].save(
        stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


def _render_frame(
    session: Session, frame_source: FrameSource, step: int, size: tuple[int, int], scale: float
) -> "Image":
    """Return `step` of `frame_source` as an image of `size` pixels, `scale` pixels per point."""
    from PIL import Image

    surface = pygame.Surface(size, depth=32)
    ui = Ui(FrameContext(surface, scale, 0, session), Focus(has_board=True), {}, on_top=False)
    surface.fill(ui.theme.background)
    frame_source.draw(ui, Area(surface.get_rect(), scale).inset(12), step)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))
