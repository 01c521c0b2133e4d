"""The viewer's messages, by the keys that it uses."""

from gettext import NullTranslations

from game.art.interface import THEMES
from game.maze import tiles


def list_messages(catalogue: NullTranslations) -> dict[str, str]:
    """Return every message in the language of `catalogue`.

    A key that ends in `One` is the singular of the key without that suffix.
    """
    _, ngettext = catalogue.gettext, catalogue.ngettext
    messages = {name: _(theme.title) for name, theme in THEMES.items()}
    for suffix, count in (("One", 1), ("", 2)):
        messages[f"solvedTitle{suffix}"] = ngettext(
            "{title} - Solved in {steps} move", "{title} - Solved in {steps} moves", count
        )
        messages[f"pathLength{suffix}"] = ngettext(
            "{engine}: {steps} move", "{engine}: {steps} moves", count
        )
    return messages | {
        "playTitle": _("{title} - Play"),
        "maze": _("Maze"),
        "levels": _("Levels"),
        "level": _("Level {number}"),
        "bonus": _("Bonus: {title}"),
        "author": _("by {author}"),
        "starCount": _("{count} of {total} stars"),
        "play": _("Play"),
        "continue": _("Continue"),
        "moves": _("Moves"),
        "par": _("Par"),
        "gems": _("Gems"),
        "pen": _("Pen"),
        "taut": _("Taut thread"),
        "tautRule": _(tiles.TAUT_RULE),
        "penRule": _(tiles.PEN_RULE),
        "board": _("The maze. You are at row {row}, column {col}."),
        "boardMinotaur": _("The minotaur is at row {row}, column {col}."),
        "N": _("Walk up"),
        "W": _("Walk left"),
        "S": _("Walk down"),
        "E": _("Walk right"),
        "NW": _("Walk up and left"),
        "NE": _("Walk up and right"),
        "SW": _("Walk down and left"),
        "SE": _("Walk down and right"),
        "WAIT": _("Wait a turn"),
        "wait": _("Wait"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "restart": _("Restart"),
        "hint": _("Hint"),
        "shortest": _("Shortest"),
        "autoSolve": _("Auto-solve"),
        "lookAhead": _("Look ahead"),
        "overview": _("Whole maze or close up"),
        "rescue": _("Undo to the last winnable move"),
        "controls": _(
            "Walk with the arrow keys or WASD, swipe, or tap a tile. Hold a direction to keep "
            "walking."
        ),
        "previewing": _("Press a direction to see how he would reply, without moving."),
        "caught": _("Caught! That move is taken back."),
        "lost": _("You can no longer win."),
        "unsolvable": _("This maze has no way out."),
        "helped": _("Helped: no record, no par star."),
        "hintMore": _("Ask for another hint to see more."),
        "confirmSolve": _("This spoils the puzzle. Choose Auto-solve again to go on."),
        "finish": _("Finish"),
        "perfect": _("Perfect!"),
        "finished": _("You found the way!"),
        "allGems": _("Every gem!"),
        "inPar": _("The shortest way!"),
        "autoSolved": _("Solved for you"),
        "autoSolvedNote": _("Auto-solve earns no star. You can go on, or try it yourself."),
        "helpedNote": _("You had help, so this run sets no record and earns no par star."),
        "parNote": _("Next, try for par. Stars from different runs add up."),
        "gemsNote": _("Next, try for the gems. Stars from different runs add up."),
        "next": _("Next level"),
        "retry": _("Retry"),
        "menu": _("Help and settings"),
        "howToPlay": _("How to play"),
        "close": _("Close"),
        "theme": _("Theme"),
        "language": _("Language"),
        "shareCode": _("Share code"),
        "shareNote": _("Paste it into Clew to play or edit this level."),
        "copy": _("Copy"),
        "copied": _("Copied"),
    }
