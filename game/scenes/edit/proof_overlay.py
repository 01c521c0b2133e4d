"""The drawable form of a proof: its path, its heat map and the tiles of its findings."""

from collections.abc import Iterator

import numpy as np
import pygame

from game.analysis.findings import Finding, Severity
from game.analysis.mechanics import Shortcut
from game.analysis.proof import Proof, prove_in_stages
from game.analysis.route import HeroRoute
from game.maze import Blueprint, tiles
from game.search.result import Result
from game.ui import Ui
from game.view import (
    LABEL_SCALE,
    MARK_SCALE,
    BoardStyle,
    Camera,
    Layer,
    PathLayer,
    TintLayer,
    create_gradient,
    draw_labels,
    draw_marks,
)

_HEAT_SHADES = 48
_HEAT_COLOURS = ("#2c5fd6", "#22c3c9", "#f4e04d", "#ff7a2e")
_MAX_ALWAYS_MARKED_TILES = 300  # a larger finding is marked only when zoomed in
_CLEAR = (0, 0, 0, 0)
_TINTS = {
    Severity.ERROR: ("danger", 130),
    Severity.WARNING: ("danger", 60),
    Severity.NOTE: ("mark", 18),
}


class ProofOverlay:
    """Constructed in a job, since that is linear in the board's size.

    Drawing reads only visible tiles.
    """

    def __init__(self, level: Blueprint, proof: Proof, path: PathLayer | None) -> None:
        self.proof, self.path, self._symbols = proof, path, level.symbols
        self.has_gems = bool((level.symbols == tiles.GEM).any())
        self.gem_route = create_path_layer(proof.gem_route, "route")
        self.findings = tuple(filter(None, (*proof.findings, proof.redundant_finding)))
        # In a puzzle many tiles are traps by design, and crosses on all of them would hide the
        # level. So those show only when pointed at, as do redundant pieces.
        tile_types = proof.solution.maze.tile_types if proof.solution else b""
        by_design = level.taut or tiles.has_trait(tile_types, tiles.Trait.MOBILE)
        self._suppressed_kinds = {"redundant", "traps"} if by_design else {"redundant"}
        self._finding_numbers = np.zeros(level.symbols.shape, np.uint8)  # 1-based; 0 for none
        numbered = enumerate(self.findings, 1)
        for number, finding in sorted(numbered, key=lambda pair: -len(pair[1].positions)):
            if finding.kind != "redundant":  # its hidden tint would cover those of others
                self._finding_numbers[tuple(finding.positions.T)] = number
        self._tints = TintLayer(lambda rows, cols: self._finding_numbers[rows, cols], [_CLEAR])
        self.max_distance = 0 if proof.distances is None else max(int(proof.distances.max()), 1)
        self._heat = TintLayer(self._compute_heat_shades, [_CLEAR, *list_heat_colours(alpha=115)])

    def list_layers(
        self, style: BoardStyle, highlighted: Finding | None, heat: bool
    ) -> list[Layer]:
        """Return the tint layers, which are drawn below the paths."""
        layers: list[Layer] = [self._heat] if heat and self.max_distance else []
        if self.findings:
            tints = [
                _CLEAR
                if self._is_hidden(finding, highlighted)
                else _get_tint(style, finding, finding is highlighted)
                for finding in self.findings
            ]
            self._tints.colours = [_CLEAR, *tints]
            layers.append(self._tints)
        return layers

    def draw_annotations(
        self, ui: Ui, camera: Camera, style: BoardStyle, highlighted: Finding | None, heat: bool
    ) -> None:
        """Draw marks and distance labels, so that no information depends on colour alone."""
        rows, cols = camera.get_visible_slices()
        corner = rows.start, cols.start
        for number, finding in enumerate(self.findings, 1):
            if self._is_hidden(finding, highlighted):
                continue
            if len(finding.positions) <= _MAX_ALWAYS_MARKED_TILES:
                positions = finding.positions
            elif camera.scale >= MARK_SCALE:
                positions = np.argwhere(self._finding_numbers[rows, cols] == number) + corner
            else:
                continue
            colour = (
                style.get_colour("ink")
                if finding is highlighted
                else _get_mark_colour(style, finding)
            )
            draw_marks(ui.surface, camera, _get_mark_shape(finding), positions, colour)
        if heat and self.proof.distances is not None and camera.scale >= LABEL_SCALE:
            visible_distances = self.proof.distances[rows, cols]
            unmarked = (visible_distances >= 0) & np.isin(
                self._symbols[rows, cols], (tiles.FLOOR, tiles.ICE, tiles.MUD)
            )
            marked = [not self._is_hidden(finding, highlighted) for finding in self.findings]
            # A label would hide a finding's mark.
            unmarked &= ~np.array([False, *marked])[self._finding_numbers[rows, cols]]
            positions = np.argwhere(unmarked) + corner
            draw_labels(
                ui.surface,
                camera,
                positions,
                visible_distances[unmarked].tolist(),
                style.get_colour("ink"),
            )

    def _is_hidden(self, finding: Finding, highlighted: Finding | None) -> bool:
        return finding.kind in self._suppressed_kinds and finding is not highlighted

    def _compute_heat_shades(self, rows: slice, cols: slice) -> np.ndarray:
        assert self.proof.distances is not None
        distances = self.proof.distances[rows, cols]
        shades = 1 + distances * ((_HEAT_SHADES - 1) / self.max_distance)
        return np.where(distances < 0, 0, shades).astype(np.uint8)


def iterate_overlays(level: Blueprint) -> Iterator[ProofOverlay]:
    """Yield an overlay for each stage of the proof of `level`."""
    path = None
    for proof in prove_in_stages(level):
        path = path or create_path_layer(proof.solution, "bfs")
        yield ProofOverlay(level, proof, path)


def create_path_layer(result: Result | None, style: str) -> PathLayer | None:
    if not result:
        return None
    # A path that can revisit tiles is offset to one side, so that both directions are visible.
    is_centred = style == "bfs" and result.maze.position_is_state
    return PathLayer(result.path, style, result.maze.terrain, centred=is_centred)


def create_shortcut_layers(
    intended: HeroRoute, shortcut: Shortcut, symbols: tiles.Grid
) -> list[Layer]:
    """Return `intended` as a thread, and `shortcut` as a dashed line beside it."""
    return [
        PathLayer(intended.positions, "thread", symbols),
        PathLayer(shortcut.route.positions, "dfs", symbols),
    ]


def list_heat_colours(alpha: int) -> list[pygame.Color]:
    return create_gradient(_HEAT_COLOURS, _HEAT_SHADES, alpha)


def _get_mark_shape(finding: Finding) -> str:
    return {"traps": "cross", "unreachable-floor": "dot"}.get(finding.kind, "outline")


def _get_mark_colour(style: BoardStyle, finding: Finding) -> pygame.Color:
    if finding.severity is not Severity.NOTE:
        return style.get_colour("danger")
    return style.get_colour("mark").lerp(style.get_colour("floor"), 0.7)


def _get_tint(style: BoardStyle, finding: Finding, highlighted: bool) -> tuple[int, int, int, int]:
    name, alpha = ("thread", 150) if highlighted else _TINTS[finding.severity]
    red, green, blue = style.get_colour(name).rgb
    return red, green, blue, alpha
