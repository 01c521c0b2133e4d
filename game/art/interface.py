"""The interface's colours. Every text colour reaches 4.5:1 on every background of its theme."""

from dataclasses import dataclass

from game.runtime.i18n import N_


@dataclass(frozen=True, eq=False)  # it is part of many cache keys, so its hash must be fast
class Theme:
    title: str
    # Backgrounds, from the back to the front.
    background: str
    panel: str
    control: str
    hover: str
    outline: str
    # Text. Each also serves as a background for `on_accent`.
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    bfs: str
    dfs: str
    astar: str
    on_accent: str
    star_outline: str = "#ffc247"  # around a gold star
    outlined: bool = False  # whether panels and controls need a line to be seen


THEMES = {
    "dark": Theme(
        N_("Dark"),
        background="#0f131f",
        panel="#191f31",
        control="#283150",
        hover="#333e64",
        outline="#46527e",
        text="#f1f3fb",
        muted="#aab3d2",
        accent="#ffc24b",
        good="#62eaa5",
        bad="#ff9c94",
        bfs="#55d2ff",
        dfs="#ff93b1",
        astar="#b6f25c",
        on_accent="#14172a",
    ),
    "light": Theme(
        N_("Light"),
        background="#f1ede3",
        panel="#fdfbf6",
        control="#e7e1d2",
        hover="#ddd5c2",
        outline="#aaa28d",
        text="#1f2438",
        muted="#50566e",
        accent="#8a4600",
        good="#0a6338",
        bad="#a81f1a",
        bfs="#005b8f",
        dfs="#a5194f",
        astar="#2a5f07",
        on_accent="#ffffff",
        star_outline="#b06f00",
    ),
    "contrast": Theme(
        N_("High contrast"),
        background="#000000",
        panel="#000000",
        control="#141414",
        hover="#383838",
        outline="#ffffff",
        text="#ffffff",
        muted="#e0e0e0",
        accent="#ffe600",
        good="#4dff9c",
        bad="#ff9d9d",
        bfs="#40e0ff",
        dfs="#ff9cd0",
        astar="#9dff3d",
        on_accent="#000000",
        outlined=True,
    ),
}
