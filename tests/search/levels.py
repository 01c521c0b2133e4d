"""Random small levels with every mechanic, each for the game and for the reference."""

import random

from game.maze import MOVE_RULES, Maze
from tests.reference import Level, State

EXTRAS = ["", "", "~~~~~~", "^v<>", "aAAbB", "aAbBcCdD", "~~~^v<>aAB**", "~~*", "><**"]
FORMAT_3_PIECES = ["", "_|", "_||", "__|", "$", "$$", "$_|", "$_||", "$__|", "$|", "xx_|"]


def generate_grid_text(seed, largest=9, walls=None):
    rng = random.Random(seed)
    rows, cols = rng.randint(1, largest), rng.randint(3, largest)
    palette = "." * 10 + "#" * (walls or rng.randint(0, 8)) + rng.choice(EXTRAS)
    cells = rng.choices(palette, k=rows * cols)
    marks = "SE" + "E" * rng.choice([0, 0, 0, 1, 2]) + rng.choice(["", "", "11", "112299"])
    marks = marks if len(marks) <= len(cells) else "SE"
    for index, mark in zip(rng.sample(range(len(cells)), len(marks)), marks, strict=True):
        cells[index] = mark
    return "\n".join("".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))


def generate_levels(count, **options):
    """Pairs of a maze and its reference, under each move rule in turn."""
    for seed in range(count):
        text, moves = generate_grid_text(seed, **options), list(MOVE_RULES)[seed % 3]
        yield Maze.from_text(text, moves=moves), Level(text, moves)


def generate_puzzles(count):
    """Pairs of a maze and its reference with levers, mud, a minotaur or a taut thread."""
    for seed in range(count):
        rng = random.Random(seed)
        minotaur, taut = seed % 2 == 0, seed % 3 == 0
        cells = list(generate_grid_text(seed, largest=4 if taut else 6, walls=3))
        floor = [index for index, tile in enumerate(cells) if tile == "."]
        rng.shuffle(floor)
        extras = "M" * minotaur + rng.choice(["", "!=-", "!!==-", ",,,", "!=,~~", "~~~~", "-="])
        for index, tile in zip(floor, extras, strict=False):
            cells[index] = tile
        text, mud = "".join(cells), rng.randint(2, 9)
        moves = "4" if minotaur or taut else rng.choice(list(MOVE_RULES))
        yield (
            Maze.from_text(text, moves=moves, taut=taut, mud=mud),
            Level(text, moves, taut=taut, mud=mud),
        )


def generate_format_3_levels(count):
    """Pairs of a maze and its reference with plates, bars, crates, scissors or a pen."""
    for seed in range(count):
        rng = random.Random(seed)
        pen, taut = rng.randint(1, 5) * (seed % 3 == 0), rng.random() < 0.5
        pieces = "SE" + "M" * (pen > 0 or rng.random() < 0.3) + rng.choice(FORMAT_3_PIECES)
        pieces += rng.choice(["", "", "~~~", "~~~~~", "!=-", "aA,*", "11>"]) + "x" * (seed % 4 == 0)
        rows, cols = rng.choice([(3, 5), (4, 4), (2, 8)])
        cells = [*pieces, *rng.choices("...#", k=rows * cols)][: rows * cols]
        rng.shuffle(cells)
        text = "\n".join("".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))
        yield Maze.from_text(text, taut=taut, pen=pen), Level(text, taut=taut, pen=pen)


def generate_mixed_levels(count, **options):
    """Two thirds plain levels, a sixth format 2 puzzles and a sixth format 3 puzzles."""
    yield from generate_levels(count * 2 // 3, **options)
    yield from generate_puzzles(count // 6)
    yield from generate_format_3_levels(count // 6)


def to_reference_state(board, state):
    """Convert the game's `state` to the reference's."""
    return State(*state[:4], frozenset(board.get_thread_tiles(state)), state.crates)


def to_reference_states(board, states):
    return [to_reference_state(board, board.unpack_state(state)) for state in states]
