"""The recipe of a new maze that is like the one just played."""

import pytest

from game.gameplay.campaign import list_shipped_packs
from game.gameplay.similar import create_similar_recipe
from game.maze import Maze


@pytest.mark.parametrize(("par", "difficulty"), [(10, 1), (20, 2), (40, 3), (None, 3)])
def test_a_puzzle_leads_to_one_with_its_rules_that_is_harder_for_a_higher_par(par, difficulty):
    recipe = create_similar_recipe(Maze.from_text("S.E#M", taut=True), par)
    assert recipe.algorithm == "puzzle"
    assert recipe.options == {"mechanics": ["minotaur", "taut"], "difficulty": difficulty}


def test_a_short_puzzle_that_luck_cannot_solve_leads_to_a_harder_one():
    maze = Maze.from_text("##.#..\n.#.|..\n_..#E#\n_.._#.\n.S....", taut=True)
    assert create_similar_recipe(maze, 13).options["difficulty"] == 3


def test_other_mazes_keep_their_items_and_move_rule():
    recipe = create_similar_recipe(Maze.from_text("Sa*AE", moves="8"), 4)
    assert (recipe.options["mechanics"], recipe.moves) == (["gems", "keys"], "8")
    assert create_similar_recipe(Maze.from_text("S.E"), 2).algorithm == "backtracker"


def test_shipped_levels_have_valid_recipes():
    mazes = [level.maze for pack in list_shipped_packs() for level in pack.levels[::6]]
    algorithms = {create_similar_recipe(maze, 20).algorithm for maze in mazes}
    assert algorithms == {"backtracker", "puzzle", "quest"}
