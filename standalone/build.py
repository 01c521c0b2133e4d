"""Builds the stand-alone app for this system, as a zipped directory in `dist/`.

    pip install ".[app]"
    python standalone/build.py

It freezes the installed package. `clew.spec` lists the contents.
"""

import platform
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent
SYSTEMS = {"win32": "windows", "darwin": "macos"}


def main() -> None:
    system = SYSTEMS.get(sys.platform, sys.platform)
    name = f"clew-{metadata.version('clew-maze')}-{system}-{platform.machine().lower()}.zip"
    archive = Path("dist").resolve() / name
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary_directory:
        dist_directory = Path(temporary_directory, "built")
        path_arguments = [
            "--distpath",
            str(dist_directory),
            "--workpath",
            str(Path(temporary_directory, "work")),
        ]
        PyInstaller.__main__.run([str(HERE / "clew.spec"), "--log-level", "WARN", *path_arguments])
        if sys.platform == "darwin":  # an app's signature needs its links, which ditto keeps
            subprocess.run(
                ["ditto", "-ck", "--keepParent", dist_directory / "Clew.app", archive], check=True
            )
        else:
            shutil.make_archive(str(archive.with_suffix("")), "zip", dist_directory, "Clew")
    print(f"dist/{name}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
