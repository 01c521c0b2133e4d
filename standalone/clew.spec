"""What PyInstaller puts in the stand-alone app. Run `build.py`, which also zips it."""

import compileall
import shutil
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

import pygame
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

SPEC_DIRECTORY, WORK_DIRECTORY, DIST_DIRECTORY = (
    Path(CONF[name]) for name in ("specpath", "workpath", "distpath")
)
sys.path.insert(0, str(SPEC_DIRECTORY))

import stdlib
from licences import write_licences

from game.runtime.resources import ASSETS, FONTS, LEVELS, find_font_file
from game.view.style import BoardStyle
from game.view.sprites import render_sprite

# What the dependencies can use, but Clew does not. Only pygame_gui's fonts are needed.
UNUSED_MODULES = """
    IPython PIL.AvifImagePlugin PIL._avif PIL.ImageTk PIL._imagingtk babel cffi hypothesis
    matplotlib mypy numba.cuda.tests numba.np.ufunc.omppool numba.np.ufunc.tbbpool numba.tests
    numpy.f2py numpy.testing pandas pkg_resources psutil.tests pygame_gui pygments pytest rich scipy
    setuptools yaml
""".split()


def iterate_data_files():
    """Yield each data file and the directory in which `game.runtime.resources` expects it."""
    for directory in (ASSETS, LEVELS):
        for file in directory.rglob("*.*"):
            if file.is_file() and file.suffix not in (".py", ".pyc", ".po", ".pot", ".abc"):
                yield str(file), str("game" / file.parent.relative_to(directory.parent))
    yield from ((str(find_font_file(name)), "game/assets/fonts") for name in FONTS)


def draw_icon():
    """PyInstaller converts this PNG to each platform's icon format."""
    pygame.image.save(render_sprite("logo", 512, BoardStyle()), WORK_DIRECTORY / "clew.png")
    return WORK_DIRECTORY / "clew.png"


analysis = Analysis(
    [str(SPEC_DIRECTORY / "start.py")],
    # Clew imports its commands and scenes by name, on first use.
    hiddenimports=[
        *collect_submodules("game", lambda name: not name.startswith("game.assets")),
        *collect_submodules("chardet"),
        *stdlib.list_modules(),
    ],
    datas=[*iterate_data_files(), *collect_data_files("chardet"), *copy_metadata("clew-maze")],
    excludes=stdlib.EXCLUDED_MODULES + UNUSED_MODULES,
    module_collection_mode={"game": "py"},  # Numba needs the kernels' source files
)
if sys.platform == "linux":
    # A bundled libstdc++ or libX11 would clash with the drivers of a newer system.
    analysis.exclude_system_libraries()
    # A zip would hold each link as a second copy, and the libraries find each other without them.
    analysis.datas = [entry for entry in analysis.datas if entry[2] != "SYMLINK"]
    analysis.binaries = [entry for entry in analysis.binaries if entry[2] != "SYMLINK"]
elif sys.platform == "win32":
    # Windows 10 and later have the C runtime, and never load a copy.
    runtime = ("api-ms-win-", "ucrtbase.dll")
    analysis.binaries = [entry for entry in analysis.binaries if not entry[0].startswith(runtime)]

icon, modules = draw_icon(), PYZ(analysis.pure)
options = {"exclude_binaries": True, "icon": None if sys.platform == "linux" else str(icon)}
# Not `Clew`: on a disk that ignores case, that would be the same file as `clew`.
window = EXE(modules, analysis.scripts, name="Play Clew", console=False, **options)
command = EXE(modules, analysis.scripts, name="clew", console=True, **options)
collection = COLLECT(window, command, analysis.binaries, analysis.datas, name="Clew")
app_directory = DIST_DIRECTORY / "Clew"
# A frozen app keeps no bytecode, so it would compile our source at every start. A zip changes the
# files' times, so the bytecode must not depend on them.
compileall.compile_dir(
    app_directory / "_internal" / "game",
    ddir="game",
    quiet=1,
    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
)
if sys.platform == "darwin":
    BUNDLE(collection, name="Clew.app", icon=str(icon), info_plist={"LSBackgroundOnly": False})
    app_directory = DIST_DIRECTORY / "Clew.app" / "Contents" / "Resources"
elif sys.platform == "linux":
    shutil.copy(icon, app_directory)  # a program has no icon of its own there

entries = [*analysis.scripts, *analysis.pure, *analysis.binaries, *analysis.datas]
write_licences(app_directory / "licences", (source for _name, source, _kind in entries if source))
