"""Clipboard access that tolerates invalid text and a locked clipboard."""

from contextlib import suppress

import pygame


def write_text(text: str) -> None:
    with suppress(pygame.error):  # on Windows, another process may have locked it
        pygame.scrap.put_text(text.replace("\0", " ").encode(errors="replace").decode())


def read_text() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")
    except pygame.error:
        return ""
