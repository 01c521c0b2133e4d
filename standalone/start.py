"""The entry point of both programs of the stand-alone app: `clew`, and `Play Clew`."""

import multiprocessing
import site
import sys
from pathlib import Path

from game import cli

# Solvers may use these, which a frozen Python does not set up.
multiprocessing.freeze_support()
site.setquit()

is_command = Path(sys.executable).stem.lower() == "clew"
sys.exit(cli.main() if is_command else cli.main_without_console())
