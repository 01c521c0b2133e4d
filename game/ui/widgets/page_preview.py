"""A live preview of one page of a printable document."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import pygame

from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.ui import Area, Ui
from game.ui.screen_job import ScreenJob


class Printable(Protocol):
    def __len__(self) -> int:
        """Return the page count."""

    def write(self, only: int | None = None) -> bytes:
        """Return the PDF's bytes: the whole document, or just the page with index `only`."""


class PagePreview:
    """Renders only the visible page, so its cost does not depend on the page count."""

    def __init__(self, job: ScreenJob) -> None:
        self.error: MazeError | None = None
        self.document: Printable | None = None  # of the latest request, once built
        self.page = 0
        self.pages = 0
        self._create_document: Callable[[], Printable] | None = None
        self._job = job
        self._image: pygame.Surface | None = None
        self._available_size = (0, 0)  # pixels

    def request(self, create_document: Callable[[], Printable]) -> None:
        self._create_document, self.document = create_document, None
        self._start_render()

    def step_page(self, pages: int) -> None:
        self.page = (self.page + pages) % max(self.pages, 1)
        self._start_render()

    def draw(self, ui: Ui, area: Area) -> None:
        ui.draw_panel(area, ui.theme.background)
        content = area.inset(10)
        self._draw_pager(ui, content.cut_bottom(32, gap=8))
        if content.rect.size != self._available_size:
            self._available_size = content.rect.size
            self._start_render()
        if self.error:
            ui.draw_paragraph(
                content.centre(340, 120), str(self.error), 15, ui.theme.bad, align="centre"
            )
        elif self._image:
            with ui.clip_to(content):
                ui.draw_image(content, self._image)
            page = self._image.get_rect(center=content.rect.center).clip(content.rect)
            ui.draw_outline(Area(page, area.scale), ui.theme.outline, radius=0)
        if self._job.busy:
            ui.draw_progress(content.cut_bottom(24).centre(160, 8), self._job.progress)

    def _draw_pager(self, ui: Ui, row: Area) -> None:
        row = row.centre(250, row.height)
        for target_area, icon, tip, step in (
            (row.cut_left(48), "chevron-left", _("Previous page"), -1),
            (row.cut_right(48), "chevron-right", _("Next page"), 1),
        ):
            command = partial(self.step_page, step) if self.pages > 1 else None
            ui.draw_button(target_area, "", command, icon=icon, tip=tip, key=("page", step))
        if self.pages and not self.error:
            label = _("Page {page} of {pages}").format(page=self.page + 1, pages=self.pages)
            ui.draw_text(row, label, 14, ui.theme.muted, align="centre")

    def _start_render(self) -> None:
        # The job uses copies, since the attributes may change while it runs.
        create_document, cached_document = self._create_document, self.document
        page, available = self.page, self._available_size
        if create_document is None or not min(available):
            return

        def render() -> tuple[Printable, int, pygame.Surface]:
            from game.formats.printing.preview import render_first_page

            document = cached_document or create_document()
            page_index = min(page, len(document) - 1)
            image = render_first_page(document.write(page_index), available)
            return document, page_index, pygame.image.frombytes(image.tobytes(), image.size, "RGB")

        self._job.submit(render, self._set_result, partial(setattr, self, "error"))

    def _set_result(self, rendered: tuple[Printable, int, pygame.Surface]) -> None:
        self.document, self.page, self._image = rendered
        self.pages, self.error = len(self.document), None
