"""Functions that read what the solve scene displays."""

import pygame


def get_tile_centre(driver, position, board=0):
    """Return the pixel at the centre of the tile at `position` on board number `board`."""
    pointing = driver.screen.pointing
    pointing.camera.viewport = pointing.viewports[board]
    return pointing.camera.to_screen(position)


def get_drawn_frontier(driver, engine):
    """Return the labels of `engine`'s frontier in drawing order."""
    return [
        label.partition(" ")[2]
        for label in driver.labels
        if label.startswith(f"{engine.upper()} (")
    ]


def get_comparison(driver):
    return driver.screen.model.outcome.comparison


def get_score(driver, engine):
    return get_comparison(driver).searches[engine].timeline.score


def get_path(driver, engine):
    return [
        tuple(position)
        for position in get_comparison(driver).searches[engine].timeline.path.tolist()
    ]


def capture_pixels(driver, rect):
    driver.wait(0.1)  # a board may spread its painting over a few frames
    return pygame.image.tobytes(driver.app.window.surface.subsurface(rect), "RGB")
