"""Files from outside the project. Tests that read them skip where they are absent."""

from pathlib import Path

import pytest

SHARED_MAZES = Path(__file__).resolve().parents[2] / "shared" / "mazes"

needs_shared = pytest.mark.skipif(not SHARED_MAZES.is_dir(), reason="no shared mazes here")
