import weakref

import pygame

from game.view.cache import surface_cache

MEGAPIXEL = 1000, 1000


def test_surfaces_are_bounded_together_and_those_in_use_stay():
    alive = weakref.WeakSet()

    def make(name):
        surface = pygame.Surface(MEGAPIXEL, 0, 8)
        alive.add(surface)
        return surface

    whole = surface_cache(make)
    corner = surface_cache(lambda name: make(name).subsurface(0, 0, 1, 1))
    in_use = whole("in use")
    for number in range(40):
        assert whole(number) is not corner(number)
        assert whole("in use") is in_use
    assert len(alive) <= 16
