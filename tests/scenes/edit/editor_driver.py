"""Drives the editor by tiles instead of pixels."""

from game.scenes.routes import Edit
from tests.editing.boards import create_level, format_board

ROOM = "####### #S....# #.....# #....E# #######"


class EditorDriver:
    def __init__(self, launch, text=ROOM, route=None, **options):
        self.game = launch(route or Edit(create_level(text)), **options)
        self.press, self.click = self.game.press, self.game.click

    @property
    def editor(self):
        return next(s for s in self.game.app.stack.screens[::-1] if hasattr(s, "editor")).editor

    @property
    def board(self):
        return format_board(self.editor.draft)

    @property
    def proof(self):
        while self.editor.proof.busy and hasattr(self.game.screen, "editor"):
            self.game.wait_until_idle()
        return self.editor.proof.current.proof

    def to_pixel(self, tile):
        return self.editor.camera.to_screen(tile)

    def drag(self, *tiles, button=1):
        self.game.drag(*map(self.to_pixel, tiles), button=button)

    def find_labels(self, words):
        return [label for label in self.game.labels if words in label]
