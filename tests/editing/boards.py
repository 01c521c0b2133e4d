"""Helpers that build and format small boards as text, with a space between rows."""

from game.editing.draft import Draft
from game.editing.tools.toolbox import Toolbox
from game.maze import Blueprint
from game.maze.blueprint import format_symbols, parse_symbols


def create_level(text, **details):
    return Blueprint(parse_symbols(text.replace(" ", "\n")), **details)


def create_toolbox(text):
    return Toolbox(Draft(create_level(text)))


def format_board(draft):
    return " ".join(format_symbols(draft.symbols).split())


def drag(tools, *positions, **modifiers):
    if fill := tools.press(positions[0], **modifiers):
        fill.paint(fill.find())
    for position in positions[1:]:
        tools.move(position)
    tools.release()
