"""The dialog that lists earlier queries on this maze with their scores, and restores one."""

from functools import partial

from game.maze.directions import MOVE_RULE_NAMES
from game.runtime.i18n import N_, _, ngettext
from game.scenes.solve.model import SolveModel
from game.scenes.solve.panels.results import format_path_summary
from game.search import ENGINES
from game.teaching.lessons import LESSONS
from game.teaching.queries import Query
from game.teaching.replay.timeline import SearchScore
from game.teaching.wording import format_arrows
from game.ui import Area, Close, Dialog, Ui

_ROW_HEIGHT = 62


class HistoryDialog(Dialog):
    heading = N_("Earlier questions")

    def __init__(self, model: SolveModel) -> None:
        super().__init__(model.session)
        self._entries = list(model.history.scores.items())[::-1]
        self._model, self._engines = model, model.setup.engines

    def measure_content(self, ui: Ui) -> tuple[float, float]:
        return 300 + 200 * len(self._engines), min(len(self._entries), 7) * (_ROW_HEIGHT + 8) + 22

    def draw_content(self, ui: Ui, area: Area) -> None:
        for cell, engine in self._cut_columns(area.cut_top(22, gap=6).inset(12, 0)):
            ui.draw_text(
                cell,
                ENGINES[engine].label,
                15,
                getattr(ui.theme, LESSONS[engine].colour),
                bold=True,
            )
        for (query, scores), row in ui.iterate_items(self.scroll, area, self._entries, _ROW_HEIGHT):
            current = query == self._model.query
            choose = partial(Close, partial(self._model.set_query, query))
            ui.draw_card(
                row, _format_ends(query), choose, key=query, selected=current, preferred=current
            )
            row = row.inset(12, 9)
            for cell, engine in self._cut_columns(row):
                _draw_score(ui, cell, scores.get(engine))
            upper, lower = row.split_rows(2)
            ui.draw_text(upper, _format_ends(query), 15, bold=True)
            ui.draw_fitted_text(lower, _format_conditions(query), 13, ui.theme.muted)

    def _cut_columns(self, row: Area) -> list[tuple[Area, str]]:
        """Return a `(cell, engine)` pair for each engine, cut off the right of `row`."""
        count = len(self._engines)
        cells = row.cut_right(row.width * count / (count + 1.5)).split_columns(count, 6)
        return list(zip(cells, self._engines, strict=True))


def _draw_score(ui: Ui, area: Area, score: SearchScore | None) -> None:
    upper, lower = area.split_rows(2)
    ui.draw_fitted_text(upper, format_path_summary(score.steps, score.length) if score else "–", 14)
    if score:
        text = _("visited {visited}, largest {largest}")
        ui.draw_fitted_text(lower, text.format(**score._asdict()), 13, ui.theme.muted)


def _format_ends(query: Query) -> str:
    exits = " ".join(map(str, query.exits[:4]))
    return _("{entry} to {exits}").format(entry=query.entry, exits=exits)


def _format_conditions(query: Query) -> str:
    parts = [_(MOVE_RULE_NAMES[query.moves]), format_arrows(query.order)]
    if count := len(query.toggled):
        toggled = ngettext("{count} wall toggled", "{count} walls toggled", count)
        parts.insert(0, toggled.format(count=count))
    return " · ".join(parts)
