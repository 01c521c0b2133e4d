import numpy as np
import pytest

from game.analysis.flood_fill import build_search_tree, flood_fill
from tests import reference


@pytest.mark.parametrize("moves", ["4", "8"])
def test_flood_fill_agrees_with_the_reference(moves):
    for seed in range(20):
        symbols = np.random.default_rng(seed).choice(["#", "."], (6, 9))
        symbols[2, 0] = "S"
        level = reference.Level("\n".join(map("".join, symbols)), moves)
        expected = sorted(list(state.position) for state in reference.build_graph(level))
        assert np.argwhere(flood_fill(symbols != "#", (2, 0), moves)).tolist() == expected
        indices, _came_from = build_search_tree(symbols != "#", (2, 0), moves)
        assert sorted(list(divmod(index, 9)) for index in indices) == expected
