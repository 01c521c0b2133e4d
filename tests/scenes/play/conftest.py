import pytest

from game.ui.widgets.painter import Painter


@pytest.fixture
def texts(monkeypatch):
    """`texts(game)` returns every line of text in the next frame, including toasts."""
    drawn, draw = [], Painter.draw_text

    def spy(painter, area, text, *args, **kwargs):
        drawn.append(text)
        return draw(painter, area, text, *args, **kwargs)

    def read(game):
        drawn.clear()
        game.move_mouse((0, 0))
        game.step()
        return [*drawn, *game.toasts]

    monkeypatch.setattr(Painter, "draw_text", spy)
    return read
