"""The schema of the stored settings."""

from typing import Annotated, Literal

from msgspec import Meta

from game.runtime.json_store import StoredData

MINIMUM_WINDOW = (800, 600)

_Side = Annotated[int, Meta(ge=1, le=16384)]


class Settings(StoredData):
    language: Literal["", "en", "zh_CN"] = ""  # empty follows the system
    theme: Literal["dark", "light", "contrast"] = "dark"
    yarn: str = "gold"  # one of `art.YARNS`
    scale: Annotated[int, Meta(ge=50, le=300)] = 100  # per cent
    reduced_motion: bool = False
    relaxed_arcade: bool = False  # untimed and slower, with scores of its own
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    music: Annotated[int, Meta(ge=0, le=100)] = 50  # per cent of `volume`
    muted: bool = False
    window: tuple[_Side, _Side] = (1280, 720)
    full_screen: bool = False
    bindings: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 (msgspec copies an empty default)
