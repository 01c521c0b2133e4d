"""Splits text into lines and lines into cells, and removes row and column labels."""

import re

from game.formats.text.symbols import MARK_LETTERS
from game.maze.limits import MAX_SIDE
from game.runtime.errors import MazeError
from game.runtime.i18n import _

MAX_HEADER_LINES = 200
DIGITS = re.compile("[0-9]+")

_FIRST_PLACEHOLDER = 0xF0000  # private-use characters represent tokens such as 255 or -1
_MAX_DISTINCT_TOKENS = 4 * MAX_SIDE
_MAX_CELL_LENGTH = 32
_BOOLEANS = {"true": "1", "false": "0"}
_COMMON_NUMBERS = set(map(str, [*range(-9, 0), 10, *range(20, 100), 255]))
_INTEGER = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]0*)?(?:e[-+]0+)?", re.IGNORECASE)
_ROW_LABEL = re.compile(
    r"""[\s|,;"\[]*+(?:row ?)?([0-9]{1,4})(?:[.:)"]|,\])?(?:[,;\t ]|(?=[|#]))"""
    r"(?!\s*[0-9]{0,3}\s*\Z)",  # two numbers alone are a size or a position
    re.IGNORECASE,
)
_RULER = re.compile(r"""[A-Za-z/\\"]*+[\s,;|"\[\]V0-9]++""")


def split_lines(text: str) -> list[str]:
    """Return the lines of `text`; raise `MazeError` if there are too many for any maze."""
    max_lines = MAX_SIDE + MAX_HEADER_LINES
    if text.count("\n") <= 4 * max_lines:  # blank lines may separate the rows
        lines = text.split("\n")
        if sum(bool(line.strip()) for line in lines) <= max_lines:
            return lines
    message = _("There are too many lines: a maze has at most {limit} rows.")
    raise MazeError(message.format(limit=MAX_SIDE))


def check_line_length(line: str) -> None:
    if len(line) > _MAX_CELL_LENGTH * MAX_SIDE:
        message = _("A line is too long: a maze has at most {limit} tiles in a row.")
        raise MazeError(message.format(limit=MAX_SIDE))


def has_content(line: str) -> bool:
    """Return whether `line` holds more than spaces and a spreadsheet's separators."""
    return bool(line.strip(" \t,;"))


class Tokenizer(dict[str, str]):
    """Maps each token to one symbol, so that 1, "1", 1.0 and True are equal.

    `separator` is " " for any whitespace, or "" if each character is a cell. `names` maps each
    placeholder symbol to its token.
    """

    def __init__(self, separator: str = "") -> None:
        self.separator = separator
        self.is_spreadsheet = separator in (",", ";", "\t")
        self.names: dict[str, str] = {}

    def __missing__(self, token: str) -> str:
        if len(self) > _MAX_DISTINCT_TOKENS:
            raise MazeError(_("There are too many different values for a maze."))
        value = _normalise_token(token)
        symbol = "".join(parts := value.split()) or " "
        # Single digits between spaces are cells whose separator was omitted.
        if len(value) > 1 and not (symbol.isdigit() and len(symbol) == len(parts)):
            symbol = self.setdefault(value, chr(_FIRST_PLACEHOLDER + len(self.names)))
            self.names[symbol] = value
        self[token] = symbol
        return symbol

    def split(self, line: str) -> str:
        """Return one symbol for each cell of `line`; an empty cell becomes a space."""
        separator = self.separator
        if not separator:
            return line
        if not has_content(line):
            return " " * (line.count(separator) + 1) * (self.is_spreadsheet and separator in line)
        cells, gaps = line[::2], line[1::2]
        if gaps.count(separator) == len(gaps) and separator not in cells:  # the fast path
            return cells + " " * (separator != " " and len(cells) == len(gaps))
        check_line_length(line)
        return "".join(map(self.__getitem__, line.split(None if separator == " " else separator)))


def detect_separator(sample: list[str]) -> str:
    """Return the `Tokenizer.separator` of the rows in `sample`."""
    check_line_length(max(sample, key=len))
    stripped = [line.strip()[:400] for line in sample]
    for separator in ";,\t|":
        values = [_normalise_token(token) for line in stripped for token in line.split(separator)]
        # Outer tabs delimit empty cells only if the cells are single characters.
        lines = sample if max(map(len, values)) <= 1 else stripped
        is_used = 2 * sum(separator in line for line in lines) > len(sample)
        # Lines of one length with different numbers of separators are drawn with that character.
        is_tile = len(set(map(len, sample))) == 1 < len({line.count(separator) for line in sample})
        if (
            is_used
            and not (is_tile and "#" in sample[0])
            and _are_cells(values)
            and (separator != "|" or _are_varied(values))
        ):
            return separator
    values = [_normalise_token(token) for line in stripped for token in line.split()]
    is_spaced = len(values) > 1.5 * len(sample) and _are_cells(values) and _are_varied(values)
    return " " if is_spaced and not _are_spaces_cells(stripped) else ""


def _normalise_token(token: str) -> str:
    """Return `token` without quotes, and an integer or a boolean in its canonical form."""
    value = token.strip()
    if len(value) > 1 and value[0] == value[-1] in "\"'":
        value = value[1:-1].strip()
    if match := _INTEGER.fullmatch(value):
        # Unseparated cells, such as 0010, keep their leading zeros.
        return match[1] if match[1].isdigit() else str(int(match[1]))
    return _BOOLEANS.get(value.lower(), value)


def _are_cells(values: list[str]) -> bool:
    """Return whether most `values` are a character, a common number or one of a few words."""
    unusual = [value for value in values if len(value) > 1 and value not in _COMMON_NUMBERS]
    are_words = all(value.isalpha() and len(set(value)) > 2 for value in unusual)
    return (are_words and len(set(unusual)) <= 4) or 4 * len(unusual) <= len(values)


def _are_varied(values: list[str]) -> bool:
    """Return whether `values` include both wall and floor. If not, the separator may be either."""
    return len(set("".join(values)) - set(MARK_LETTERS)) > 1 or values[0].isdigit()


def _are_spaces_cells(sample: list[str]) -> bool:
    """Return whether spaces in `sample` are cells, as in `# #   #` or in lines of equal length."""
    token_counts = {len(line.split()) for line in sample}
    has_gaps = any("   " in line for line in sample) or len(set(map(len, sample))) == 1
    return len(token_counts) > 1 and has_gaps and not {"0", "1"} <= set("".join(sample))


def strip_labels(lines: list[str], notes: list[str]) -> list[str]:
    """Return `lines` without row and column numbers, adding to `notes` if there were any."""
    stripped = _strip_row_numbers(_strip_ruler(lines))
    # A first row of 0 1 2 is floor, wall and entry if it leaves the exit, 3, unpaired.
    if stripped is lines or (_count_end_digits(lines), _count_end_digits(stripped)) == (2, 1):
        return lines
    notes.append(_("The numbers of the rows or columns were skipped."))
    return stripped


def _count_end_digits(lines: list[str]) -> int:
    return sum(line.count("2") + line.count("3") for line in lines)


def _is_consecutive(numbers: list[str]) -> bool:
    expected = list(range(len(numbers) + 1))
    return len(numbers) > 2 and [int(n[:9]) for n in numbers] in (expected[:-1], expected[1:])


def _strip_ruler(lines: list[str]) -> list[str]:
    """Return `lines` without a line of column numbers, or `lines` itself if it has none."""
    for index, line in enumerate(lines[:MAX_HEADER_LINES]):
        head = line if len(line) <= 400 else line[:400].rstrip("0123456789")
        numbers = DIGITS.findall(head) if _RULER.fullmatch(head) else []
        if "".join(numbers).startswith(("01234", "12345")) or _is_consecutive(numbers):
            return lines[:index] + lines[index + 1 :]
        if len(numbers) > 2:  # the first row
            break
    return lines


def _strip_row_numbers(lines: list[str]) -> list[str]:
    """Return `lines` without consecutive row labels, or `lines` itself if it has none."""
    labels = [_ROW_LABEL.match(line[:100]) for line in lines]
    if not _is_consecutive([label[1] for label in labels if label]):
        return lines
    cut = [line[label.end() if label else 0 :] for line, label in zip(lines, labels, strict=True)]
    blanked = [rest.rjust(len(line)) for line, rest in zip(lines, cut, strict=True)]
    return min(cut, blanked, key=_count_uneven_indents)  # labels may be padded to one width


def _count_uneven_indents(lines: list[str]) -> int:
    indents = [len(line) - len(line.lstrip()) for line in lines if line.strip()]
    return len(indents) - max(map(indents.count, set(indents)))
