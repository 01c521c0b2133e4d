from collections import Counter

import pytest

from game.ui import Screen
from game.ui.actions.play import PlayAction


class ManyKeys(Screen):
    def draw(self, ui, area):
        ui.draw_key_bar(area, list(PlayAction)[:9])


@pytest.mark.parametrize("width", [800, 880, 960])
def test_a_key_bar_that_wraps_has_even_rows(launch, width):
    game = launch(size=(width, 600))
    game.app.stack.apply(ManyKeys(game.session))
    game.step()
    hotspots = game.screen.focus.hotspots
    widths = Counter()
    for hotspot in hotspots:
        assert hotspot.rect.right <= width
        widths[hotspot.rect.top] += hotspot.rect.width
    assert len(widths) == 2
    assert max(widths.values()) - min(widths.values()) <= max(
        hotspot.rect.width for hotspot in hotspots
    )
