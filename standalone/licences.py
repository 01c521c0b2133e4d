"""Copies the licence of every package that is bundled in the stand-alone app."""

import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from game.runtime.resources import ASSETS

_LICENCE_PATTERN = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
# pygame-ce installs its own licence, but not those of SDL and the decoders that it brings.
_PYGAME_LIBRARIES = Path(__file__).with_name("pygame-ce-libraries.txt")
# The name without its version, as in libogg-15db22d2.so.0.8.6, libogg.0.dylib and SDL2.dll.
_SHARED_LIBRARY = re.compile(r"lib(\w+).*\.(?:so[.\d]*|dylib|dll)|(\w+).*\.dll")
_SECTIONS = {  # where a library's section has another name
    "asound": "alsa",
    "png16": "png",
    "z": "zlib",
    **dict.fromkeys(("brotlicommon", "brotlidec"), "brotli"),
    **dict.fromkeys(("ogg", "vorbis", "vorbisenc", "vorbisfile"), "ogg-vorbis"),
    **dict.fromkeys(("sharpyuv", "webpdemux"), "webp"),
}
_INTRODUCTION = """\
Clew includes Python, music played with a sound font, and the packages below. Each has a folder
here with its licence. The Noto and Fira Code fonts come from pygame_gui.

pygame-ce, some of its libraries and python-bidi are under the LGPL. They are unchanged, and the
compiled parts are separate files that you may replace. Each package's source is at its address.

"""


def write_licences(directory: Path, bundled: Iterable[str]) -> None:
    """Copy into `directory` the licence of every package that owns one of the `bundled` source
    paths.
    """
    files = {Path(file) for file in bundled}
    index = []
    packages = {package.name.lower(): package for package in metadata.distributions()}
    for _name, package in sorted(packages.items()):
        package_files = [Path(str(file.locate())) for file in package.files or ()]
        if package.name != "clew-maze" and not files.isdisjoint(package_files):
            texts = [
                file
                for file in package_files
                if _is_licence(file, Path(str(package.locate_file(""))))
            ]
            _copy_licences(texts, directory / package.name)
            index.append(f"{package.name} {package.version}  {_get_home_page(package)}")
    _copy_licences(_find_python_licences(), directory / "Python")
    for name, texts in _iterate_conda_licences(files):
        _copy_licences(texts, directory / "Python" / name)
    _copy_licences([ASSETS / "music" / "CREDITS.md"], directory / "music")
    if missing := find_unlicensed_libraries(
        file.name for file in metadata.files("pygame-ce") or ()
    ):
        sys.exit(f"Add the licence of {', '.join(missing)} to {_PYGAME_LIBRARIES.name}.")
    shutil.copy(_PYGAME_LIBRARIES, directory / "pygame-ce")
    (directory / "README.txt").write_text(_INTRODUCTION + "\n".join(index) + "\n", "utf-8")


def _is_licence(file: Path, root: Path) -> bool:
    named = _LICENCE_PATTERN.search(str(file).removeprefix(str(root)))
    return bool(named) and file.suffix not in (".py", ".pyc", ".pyi")


def _get_home_page(package: metadata.Distribution) -> str:
    links = [link.rpartition(" ")[2] for link in package.metadata.get_all("Project-URL", [])]
    return package.metadata.get("Home-page") or min(links, key=len, default="")


def _find_python_licences() -> list[Path]:
    directories = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    return [
        text for directory in directories for text in directory.glob("LICENSE*") if text.is_file()
    ]


def _iterate_conda_licences(files: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Yield the name and licence files of each conda package, such as OpenSSL, that owns one of
    `files`.
    """
    prefix = Path(sys.base_prefix)
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if not files.isdisjoint(prefix / name for name in package["files"]):
            texts = Path(package["extracted_package_dir"]).glob("info/licenses/**/*")
            yield package["name"], [text for text in texts if text.is_file()]


def find_unlicensed_libraries(pygame_files: Iterable[str]) -> list[str]:
    """Return the shared libraries in `pygame_files` that have no section in
    pygame-ce-libraries.txt.
    """
    sections = re.findall(r"^={8} (\S+) ={8}$", _PYGAME_LIBRARIES.read_text("utf-8").lower(), re.M)
    missing = []
    for name in pygame_files:
        if library := _SHARED_LIBRARY.fullmatch(name.lower()):
            stem = library[1] or library[2]
            if _SECTIONS.get(stem, stem) not in sections:
                missing.append(name)
    return missing


def _copy_licences(texts: list[Path], directory: Path) -> None:
    if not texts:
        sys.exit(f"Found no licence for {directory.name}.")
    directory.mkdir(parents=True)
    names = [text.name.lower() for text in texts]  # Windows and macOS ignore case
    for text in texts:
        # Several are often called LICENSE, and only their directories identify the owner.
        parts = text.parts[-1:] if names.count(text.name.lower()) == 1 else text.parts[-4:]
        shutil.copyfile(text, directory / "-".join(parts))
