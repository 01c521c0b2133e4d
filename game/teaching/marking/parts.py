"""Splits a file into the parts that a homework sheet asks for, by labels such as `DFS path:`.

A part runs from its label to the next, and is read as an answer of its own.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _
from game.search import ENGINES, engines
from game.teaching.marking.answers import (
    Answer,
    NoAnswerError,
    read_answer,
    validate_answer_text,
)
from game.teaching.marking.lines import PAIR, create_multiple_answers_error, detect_column_first

_MAX_LABELS = 100
_DFS = r"(?:dfs|depth[- ]first(?: search)?(?: ?\(dfs\))?|深度优先(?:搜索)?(?: ?\(dfs\))?)"
_BFS = r"(?:bfs|breadth[- ]first(?: search)?(?: ?\(bfs\))?|[广宽]度优先(?:搜索)?(?: ?\(bfs\))?)"
_ENGINES = {  # a variant comes before the engine whose name it begins with
    "dfs-unmark": _DFS + r"[- (]{1,2}(?:unmark|取消标记)\)?",
    "dfs-push-all": _DFS + r"[- (]{1,2}(?:push[- ]all|全部入栈)\)?",
    "bfs-late": _BFS + r"[- (]{1,2}(?:late(?: test)?|出队时判断)\)?",
    engines.DFS: _DFS,
    engines.BFS: _BFS,
    engines.A_STAR: r"a\*|a[- ]?star",
    "dijkstra": "dijkstra",
    "greedy": "greedy|贪心",
}
_KINDS = {
    "path": "(?:shortest )?(?:path|route)|(?:最短)?(?:路径|路线)",
    "table": "table(?: of steps)?|trace(?: table)?|步骤表?|表格?|过程",
    "order": "(?:visiting |visit )?order|(?:访问)?顺序",
}
_NAMES = {"path": N_("{engine} path"), "table": N_("{engine} table"), "order": N_("{engine} order")}
_ENGINE, _KIND = (f"(?:{'|'.join(words.values())})" for words in (_ENGINES, _KINDS))
_TITLE = (
    rf"(?:{_KIND}(?: of| for| found by| by| with| using|,)? \(?{_ENGINE}\)?"
    rf"|{_ENGINE}(?:['’]s)?[-_ 的]{{0,3}}{_KIND}?)"
)
_MARKUP = r"[ \t#*_>•\"【】-]{0,8}+"
_LINE_START = rf"^{_MARKUP}(?:\(?\w{{1,2}}[.)、] ?{_MARKUP})?(?:my |the )?"
_COLON = rf"(?P<remark> ?\([^()\n]{{1,30}}\))?{_MARKUP}[:=](?:\*\*)?"
# Without a colon, a title is a label only if the line ends there or an answer follows.
_NO_COLON = (
    r"(?: is| 是|是|为)?[ \t#*_\"【】,;-]{0,20}+"
    r"(?=$|[(\[]{1,2} ?\d|\d{1,9}[,;\t] ?\d|(?-i:[UDLRNESW]{2,}\b)|no path|没有|[上下左右↑↓←→])"
)
_LABEL = re.compile(
    rf"(?:{_LINE_START}|(?<=[ \t,;.。)\]])){_TITLE}{_COLON}"
    rf"|{_LINE_START}(?:{_TITLE}{_NO_COLON}|{_KIND}{_MARKUP}(?::(?:\*\*)?|$))",
    re.IGNORECASE | re.MULTILINE,
)
_ANY_ENGINE = re.compile(r"fs|first|优先|a\*|star|dijkstra|" + _ENGINES["greedy"])
_VERBS = {"stack": ("push", "入栈", "进栈"), "queue": ("enqueue", "入队", "进队")}


class Part(NamedTuple):
    answer: Answer | MazeError  # the error, if it cannot be read
    engine: str = ""  # that its label names
    kind: str = ""  # "path", "table" or "order"; empty without a label

    @property
    def name(self) -> str:
        """The identifier in JSON and CSV, such as `dfs path`."""
        return f"{self.engine} {self.kind}".strip()


def format_part_title(name: str) -> str:
    """Return the translated title of the part `name`; empty for an unlabelled part."""
    engine, _space, kind = name.partition(" ")
    return _(_NAMES[kind]).format(engine=ENGINES[engine].label) if engine else ""


class _Section(NamedTuple):
    engine: str
    kind: str  # empty if the label names only the engine
    label: str
    text: str  # padded with empty lines, to keep the file's line numbers


def read_parts(text: str, diagonals: bool = False, default_kind: str = "path") -> list[Part]:
    """Return the parts of `text`, or one if it has no labels. A bare `DFS:` has `default_kind`."""
    validate_answer_text(text)
    preamble, sections = _split_sections(
        unicodedata.normalize("NFKC", "\n".join(text.splitlines()))
    )
    if not sections:
        return [Part(read_answer(text, diagonals))]
    has_several_engines = len({section.engine for section in sections}) > 1
    parts = list(_parse_preamble(preamble, diagonals))
    blanks = []
    for section in sections:
        kind = section.kind or default_kind
        try:
            answer = read_answer(section.text, diagonals)
            if answer.xy is None and answer.positions:
                answer = replace(answer, xy=detect_column_first(f"{preamble}\n{section.label}"))
            parts += _split_path_and_table(section, kind, answer, has_several_engines)
        except NoAnswerError as error:
            blanks.append((section, Part(error, section.engine, kind)))
        except MazeError as error:
            is_table = not section.kind and _detect_structures(section.text)
            parts.append(Part(error, section.engine, "table" if is_table else kind))
    if len({part.name for part in parts}) < len(parts):
        raise create_multiple_answers_error()
    for section, blank in blanks:  # a mere heading is no part, but a part that was left blank is
        if not any(
            part.engine == blank.engine and section.kind in ("", part.kind) for part in parts
        ):
            parts.append(blank)
    return parts


def _split_sections(text: str) -> tuple[str, list[_Section]]:
    """Return the part of `text` before any label, and the sections. `Path:` inherits its engine."""
    labels: list[tuple[re.Match[str], str, str]] = []
    engine = ""
    for match in _LABEL.finditer(text) if _ANY_ENGINE.search(text.lower()) else ():
        title = match[0].replace(match["remark"] or "\n", "").lower()
        engine = _match_name(title, _ENGINES) or engine
        if engine:
            labels.append((match, engine, _match_name(title, _KINDS)))
        if len(labels) > _MAX_LABELS:
            raise create_multiple_answers_error()
    starts = [*(match.start() for match, _engine, _kind in labels), len(text)]
    return text[: starts[0]], [
        _Section(
            engine,
            kind,
            match[0],
            "\n" * text.count("\n", 0, match.end()) + text[match.end() : end],
        )
        for (match, engine, kind), end in zip(labels, starts[1:], strict=True)
    ]


def _match_name(title: str, patterns: dict[str, str]) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, title)), "")


def _parse_preamble(preamble: str, diagonals: bool) -> Iterator[Part]:
    """Yield the answer in `preamble`, the text above the first label, if it is more than a name."""
    try:
        answer = read_answer(preamble, diagonals)
    except MazeError as error:
        if len(PAIR.findall(preamble)) > 2 and not isinstance(error, NoAnswerError):
            yield Part(error)
    else:
        if len(answer.positions or answer.directions) > 2:
            yield Part(answer)


def _split_path_and_table(
    section: _Section, kind: str, answer: Answer, has_several_engines: bool
) -> Iterator[Part]:
    """Yield the path and the table in `answer`, since one label may cover both."""
    if not answer.is_table_only:
        beside_table = answer.rows and section.kind != "order"
        yield Part(replace(answer, rows=()), section.engine, "path" if beside_table else kind)
    if not answer.rows:
        return
    # A table without a title may follow the last of several paths, and belong to another.
    foreign = _detect_structures(section.text) - {ENGINES[section.engine].structure}
    if has_several_engines and section.kind == "path" and foreign:
        yield Part(MazeError(_("Write the engine’s name above each table of steps.")))
    else:
        yield Part(answer, section.engine, "table")


def _detect_structures(text: str) -> set[str]:
    """Return the data structures whose verbs (push, enqueue) occur in `text`."""
    return {name for name, verbs in _VERBS.items() if any(verb in text.lower() for verb in verbs)}
