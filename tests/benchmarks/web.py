"""Web pages: their size, the time to write and to open them, and the cost of a frame."""

import tempfile
from pathlib import Path

import game
from game import export
from game.formats.printing.options import ExportOptions
from game.formats.web.graph import MAX_STATES
from game.formats.web.page import Section, write_page
from game.gameplay import campaign
from game.maze import Maze
from tests.benchmarks.harness import Row, measure_best_time
from tests.browser import PHONE, find_chromium, launch_browser

# Returns the seconds from the start of navigation to the first frame of the map or the board.
_MEASURE_OPENING = """async () => {
  while (!document.querySelector("main:not([hidden])")) await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
}"""
# Walks the shortest path, and returns the mean seconds of a frame. Reading a pixel flushes it.
_MEASURE_FRAMES = """app.then((viewer) => {
  const { play } = viewer;
  play.startPlan(play.getPath().slice(0, 80));
  play.planSeconds = Infinity;
  const start = performance.now();
  for (let frame = 0; frame < 300; frame++) {
    viewer.drawFrame(1 / 60, false);
    play.board.context.getImageData(0, 0, 1, 1);
  }
  return (performance.now() - start) / 300 / 1000;
})"""


def run(seed):
    side = int(MAX_STATES**0.5)
    field = "\n".join(["S".ljust(side, "."), *["." * side] * (side - 2), "E".rjust(side, ".")])
    mazes = {
        "41×41": game.generate(41, 41, seed=seed),
        "201×201": game.generate(201, 201, seed=seed),
        f"{side**2:,} states, 8 directions": Maze.from_text(field, moves="8"),
    }
    pages = {}
    for name, maze in mazes.items():
        seconds, pages[name] = measure_best_time(lambda maze=maze: export.render(maze, "html"), 2)
        yield Row("write a page", name, seconds)
    sections = [Section.from_pack(world, True) for world in campaign.load_worlds()]
    seconds, pages["the campaign"] = measure_best_time(
        lambda: write_page(sections, ExportOptions()), 1
    )
    yield Row("write a page", "the campaign", seconds)
    for name, limit in (("201×201", 150), ("the campaign", 2000)):
        yield Row("size of a page", name, len(pages[name]) / 1000, max_cost=limit, unit="KB")
    if find_chromium():
        yield from _measure_in_browser(pages)


def _measure_in_browser(pages):
    frame_seconds = {}
    with tempfile.TemporaryDirectory() as directory, launch_browser() as browser:
        path = Path(directory, "page.html")
        for name, content in pages.items():
            path.write_bytes(content)
            page = browser.new_page(**PHONE)
            timings = []
            for _repeat in range(5):
                page.goto(path.as_uri(), wait_until="commit")
                timings.append(page.evaluate(_MEASURE_OPENING))
            yield Row("open a page", name, min(timings), max_cost=1)
            if "×" in name:
                frame_seconds[name] = page.evaluate(_MEASURE_FRAMES)
            page.close()
    large, small = frame_seconds["201×201"], frame_seconds["41×41"]
    yield Row("a scrolling frame of a page", "201×201", large, small, "41×41", max_cost=2)
