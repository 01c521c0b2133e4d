import subprocess
import sys

RENDER_UNTIL_EXIT = """
import threading
from game import export, generate
from game.formats.printing.preview import render_first_page
from game.runtime.jobs import Job

content, has_rendered = export.render(generate(51, 51, seed=1), "pdf"), threading.Event()

def render_forever():
    while True:
        render_first_page(content, (900, 900))
        has_rendered.set()

Job(render_forever)
assert has_rendered.wait(60)
threading.Event().wait(0.005)
"""


def test_exiting_during_a_preview_is_clean():
    process = subprocess.run([sys.executable, "-c", RENDER_UNTIL_EXIT], capture_output=True)
    assert (process.returncode, process.stderr) == (0, b"")
