import pytest

from tests.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use_raises_nothing(home, seed):
    home.mkdir()
    monkey = Monkey(home, seed)
    monkey.run(1500)
    assert len(monkey.screen_counts) >= 8, "the monkey got stuck"
