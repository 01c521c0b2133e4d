"""Installs a pack that is dropped, chosen or named on the command line."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.editing import library
from game.formats.pack import Pack, read_pack
from game.gameplay import campaign, installed_packs
from game.runtime.i18n import N_, _
from game.ui import Reply, Session
from game.ui.dialogs.basic import ProgressDialog
from game.ui.dialogs.browser import OpenDialog


def choose_pack(session: Session, on_path: Callable[[Path], Reply]) -> Reply:
    return OpenDialog(session, on_path, N_("Choose a pack's zip, or its pack.toml"))


def open_pack(session: Session, source: Path, show: Callable[[Pack], Reply]) -> Reply:
    def show_result(result: tuple[Pack, str]) -> Reply:
        pack, message = result
        if message:
            session.show_toast(_(message).format(title=pack.title))
        return show(pack)

    return ProgressDialog(
        session, N_("Opening the pack…"), partial(_install_pack, source), show_result
    )


def _install_pack(source: Path) -> tuple[Pack, str]:
    """Return the pack at `source` and a message. Install it unless it is already listed."""
    pack = read_pack(source)
    is_user_pack = pack.source.is_dir() and library.contains(pack.source)
    if is_user_pack or campaign.is_shipped(pack) or installed_packs.is_installed(pack):
        return pack, ""
    previous_files = installed_packs.list_files()
    pack = installed_packs.install(pack)
    if pack.source.name in [path.name for path in previous_files]:
        return pack, N_("“{title}” is up to date. Levels that did not change keep their stars.")
    return pack, N_("“{title}” is now on your level map.")
