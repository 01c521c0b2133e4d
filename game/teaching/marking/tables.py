"""Parses a table of steps, whose rows look like `3 push (2,1) (1,1) 2`."""

import re
from typing import NamedTuple

from game.maze import Position
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.teaching.marking.lines import (
    INTEGER,
    Line,
    check_contiguous,
    create_multiple_answers_error,
    create_syntax_error,
)

# The part of a state's code that follows its position: keys, gates, the minotaur, crates, thread.
_STATE_SUFFIX = r"(?:\+[a-d]+|!|~\d+|[m$](?:\(\d+,\d+\))+)*"
_STEP = re.compile(
    r"(?<![a-z])(?:(?P<add>push|enqueue|add|insert|入栈|进栈|入队|进队|加入)"
    r"|(?P<remove>pop|dequeue|take|remove|出栈|退栈|出队|取出)|update|更新)"
    r"\W{1,9}?(?P<row>-?[0-9]{1,9})[ ,;|]{1,3}(?P<col>-?[0-9]{1,9})(?![\w.])"
    # The optional columns are a lookahead, since a line may hold several steps.
    rf"(?=[ )\]]{{0,2}}{_STATE_SUFFIX}[ ,;|–—-]{{0,12}}"
    rf"(?:\( ?(?P<from_row>[0-9]{{1,9}}) ?, ?(?P<from_col>[0-9]{{1,9}}) ?\){_STATE_SUFFIX})?"
    r"(?P<numbers>[0-9. ,;|]{0,60}))"
)
_COLUMN_NAMES = {"parent": "from", "前驱": "from", "大小": "size"} | {
    name: name for name in ("from", "g", "h", "f", "size")
}


class TableRow(NamedTuple):
    is_addition: bool  # otherwise it removes the position
    position: Position
    parent: Position | None = None  # the `from` column, if it is filled in
    values: tuple[tuple[str, float], ...] = ()  # the columns `g`, `h`, `f` and `size`, by name


def parse_table(lines: list[Line]) -> tuple[tuple[TableRow, ...], list[Line]]:
    """Return the rows that add or remove a position, and the `lines` that are outside the table.

    Raise `MazeError` for a mistyped row, or for two tables.
    """
    rows = {
        line: matches
        for line in lines
        if (matches := list(_STEP.finditer(f"{line.label} {line.text}")))
    }
    steps = [step for matches in rows.values() for step in matches]
    if len(steps) < 2:
        return (), lines
    verbs = {step["add"] for step in steps}
    if verbs >= {"push", "enqueue"} or verbs >= {"入栈", "入队"}:
        raise create_multiple_answers_error()
    check_contiguous([line for line in lines if line.pairs or line in rows], rows)
    above = lines[: lines.index(min(rows))]
    if [INTEGER.findall(line.text)[:1] for line in (*above[-1:], min(rows))] == [["1"], ["2"]]:
        raise create_syntax_error(above[-1], above[-1].text)  # step 1 is mistyped
    columns = _detect_columns(above, steps) if len(steps) == len(rows) else []
    table = tuple(_parse_row(step, columns) for step in steps if step["add"] or step["remove"])
    return table, [line for line in lines if line not in rows]


def _detect_columns(above: list[Line], steps: list[re.Match[str]]) -> list[str]:
    """Return the optional columns that a heading in `above` names, or else that `steps` imply."""
    for line in reversed(above[-2:]):  # Markdown has a rule below the heading
        words = re.findall(r"\w+", line.text)
        if {"from", "cell"} <= set(words) and words.index("from") < words.index("cell"):
            raise MazeError(_("The table must have the column “cell” before the column “from”."))
        if {"action", "cell", "操作", "格子"} & set(words):
            return [_COLUMN_NAMES[word] for word in dict.fromkeys(words) if word in _COLUMN_NAMES]
    has_sheet_layout = _parse_numbers(steps[0]) == [1] and any(step["from_row"] for step in steps)
    return ["from", "size"] if has_sheet_layout else []


def _parse_row(step: re.Match[str], columns: list[str]) -> TableRow:
    has_parent = "from" in columns and step["add"] and step["from_row"]
    names, numbers = [name for name in columns if name != "from"], _parse_numbers(step)
    return TableRow(
        bool(step["add"]),
        (int(step["row"]), int(step["col"])),
        (int(step["from_row"]), int(step["from_col"])) if has_parent else None,
        # With a blank or an unknown column, the numbers cannot be assigned to their names.
        tuple(zip(names, numbers, strict=True)) if len(names) == len(numbers) else (),
    )


def _parse_numbers(step: re.Match[str]) -> list[float]:
    return [float(number) for number in re.findall(r"[0-9]+(?:\.[0-9]+)?", step["numbers"])]
