"""The menu: the title screen and the pages that it opens.

title, demo          the title screen and its animation
tools                the dialog that groups the editor, the search and the importers
page                 the pages' base class: a common frame, and handling of drops and pastes
level_map            the worlds as islands, and the other packs
campaign/            the map's images, a pack's levels, the endings and the yarn chooser
user_levels/         My levels and the pack editor
random_maze, daily   the random maze and daily maze dialogs
arcade, matrix       the arcade's start dialog, and the page for typing a matrix
saved_runs           the list of saved runs
"""

from game.gameplay.campaign import load_worlds
from game.scenes.menu.campaign.ending import EndingScreen
from game.scenes.menu.campaign.finale import FinaleScreen
from game.scenes.menu.level_map import LevelMap
from game.scenes.menu.title import TitleScreen
from game.scenes.routes import Ending, OpenPack
from game.ui import Screen, Session
from game.ui.replies import Route


def open_scene(session: Session, route: Route) -> Screen:
    match route:
        case OpenPack(source):
            return LevelMap(session, pending_pack=source)
        case Ending(pack) if pack == load_worlds()[-1]:
            return FinaleScreen(session)
        case Ending(pack):
            return EndingScreen(session, pack)
    return TitleScreen(session)
