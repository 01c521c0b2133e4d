"""The bar above the boards: the tools, the ends as text, the move rule and the direction order."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.maze import MOVE_RULES
from game.maze.directions import MOVE_RULE_NAMES
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.scenes.solve.controls.history import HistoryDialog
from game.scenes.solve.model import SolveModel
from game.search.order import parse_order
from game.teaching.queries import parse_positions
from game.teaching.wording import format_arrows, format_translated_order
from game.ui import Area, Command, Reply, TextField, Ui
from game.ui.actions import Action
from game.ui.actions.solve import SolveAction
from game.ui.dialogs.basic import PromptDialog
from game.ui.input.controls import Device
from game.ui.widgets.focus import Focus

_ENTRY, _EXIT, _WALL = SolveAction.ENTRY, SolveAction.EXIT, SolveAction.WALL
_MAX_LISTED_EXITS = 8  # in the text box

_Widget = tuple[float, Callable[[Area], object]]  # its width, and the function that draws it


class QueryBar:
    def __init__(self, model: SolveModel, focus: Focus) -> None:
        self._model, self._focus = model, focus
        self._fields = {
            end: TextField(on_submit=partial(self._submit, end)) for end in (_ENTRY, _EXIT)
        }

    def get_commands(self) -> dict[Action, Command]:
        return {
            **{tool: partial(self._select_tool, tool) for tool in (_ENTRY, _EXIT, _WALL)},
            SolveAction.TYPE_ENDS: partial(self._focus.move_to, self._fields[_ENTRY]),
            SolveAction.UNDO: self._model.undo,
            SolveAction.REDO: self._model.redo,
            SolveAction.MOVES: self._cycle_move_rule,
            SolveAction.ORDER: self._prompt_for_order,
            SolveAction.HISTORY: partial(HistoryDialog, self._model),
        }

    def submit_changed_field(self) -> None:
        """Submit text that the on-screen keyboard, which has no Enter key, left in a field."""
        for end, field in self._fields.items():
            if self._is_focused(field) and field.text != self._format_end(end):
                self._submit(end)
                return

    def measure_width(self, ui: Ui, compact: bool = False) -> float:
        return sum(width + 6 for width, _draw in self._list_widgets(ui, compact))

    def draw(self, ui: Ui, area: Area) -> None:
        compact = self.measure_width(ui) > area.width
        scale = min(area.width / self.measure_width(ui, compact), 1)
        for width, draw in self._list_widgets(ui, compact):
            draw(area.cut_left(width * scale, gap=6 * scale))

    def _list_widgets(self, ui: Ui, compact: bool) -> list[_Widget]:
        """Return the widgets from left to right. `compact` abbreviates the move rule."""

        def create_button(label: str, action: Action) -> _Widget:
            return ui.measure_button(label, size=14) - 10, lambda area: ui.draw_button(
                area, label, action, selected=action is model.tool, size=14, key=action
            )

        model, moves = self._model, self._model.query.moves
        field_width = ui.measure_text(f"{model.maze.rows}, {model.maze.cols}") + 48
        order, query_count = format_arrows(model.query.order), len(model.history.scores)
        return [
            create_button(_("Entry"), _ENTRY),
            (field_width, partial(self._draw_field, ui, _ENTRY)),
            create_button(_("Exit"), _EXIT),
            (field_width, partial(self._draw_field, ui, _EXIT)),
            create_button(_("Wall"), _WALL),
            (2, lambda _gap: None),
            create_button(moves if compact else _(MOVE_RULE_NAMES[moves]), SolveAction.MOVES),
            create_button(order if len(order) == 4 else order[:3] + "…", SolveAction.ORDER),
            create_button(_("Questions: {count}").format(count=query_count), SolveAction.HISTORY),
        ]

    def _draw_field(self, ui: Ui, end: SolveAction, area: Area) -> None:
        field = self._fields[end]
        if not self._is_focused(field):
            field.text = self._format_end(end)
            field.anchor, field.caret, field.first_col = len(field.text), 0, 0
        ui.draw_text_box(area, field, _("Entry position") if end is _ENTRY else _("Exit position"))

    def _is_focused(self, field: TextField) -> bool:
        """Compare by focus key, since a frame being drawn has no hotspot for `field` yet."""
        return self._focus.on_widgets and self._focus.key is field

    def _format_end(self, end: SolveAction) -> str:
        query = self._model.query
        positions = [query.entry] if end is _ENTRY else query.exits[:_MAX_LISTED_EXITS]
        return "; ".join(f"{row}, {col}" for row, col in positions)

    def _submit(self, end: SolveAction) -> None:
        """Apply the text typed for `end`, then focus the exit's field or the board."""
        model, text = self._model, self._fields[end].text
        try:
            positions = parse_positions(text)
            if end is _ENTRY and len(positions) > 1:
                raise MazeError(_("There can be only one entry."))
        except MazeError as error:
            model.session.show_warning(str(error))
            return
        if end is _ENTRY:
            model.set_query(replace(model.query, entry=positions[0]))
            self._focus.move_to(self._fields[_EXIT])
        else:
            if text != self._format_end(_EXIT):
                model.set_query(replace(model.query, exits=tuple(dict.fromkeys(positions))))
            self._focus.on_widgets = False

    def _select_tool(self, tool: SolveAction) -> None:
        model = self._model
        model.select_tool(tool)
        if model.session.controls.device is not Device.MOUSE:
            start = model.query.exits[0] if tool is _EXIT else model.query.entry
            model.pointing.show_cursor(model.pointing.cursor or start)
            self._focus.on_widgets = False

    def _cycle_move_rule(self) -> None:
        rules, query = list(MOVE_RULES), self._model.query
        next_rule = rules[(rules.index(query.moves) + 1) % len(rules)]
        self._model.set_query(query.replace_move_rule(next_rule))

    def _prompt_for_order(self) -> Reply:
        model = self._model
        return PromptDialog(
            model.session,
            N_("Order of directions"),
            format_translated_order(model.query.order),
            partial(parse_order, moves=model.query.moves),
            lambda order: model.set_query(replace(model.query, order=order)),
            hint=lambda: _(
                "Name each direction once, as your textbook tries them. "
                "Clew’s own order is {order}."
            ).format(order=format_translated_order(MOVE_RULES[model.query.moves])),
        )
