"""Text for a terminal: made safe, measured in cells, coloured, cut and wrapped.

Lines are plain strings that may hold the colour codes of `paint`, and no other escape code.
"""

import re
import shlex
from collections.abc import Collection, Iterable, Sequence

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 94, "magenta": 35, "cyan": 36}
_COLOUR = re.compile(r"(\x1b\[\d+m)")
_NARROW = 7
_RESET = "\x1b[0m"
# Control codes, line separators, direction overrides and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# All but ASCII, accented Latin letters and our own marks, each of which takes one cell.
_UNCOMMON = re.compile("[^\x00-\x7f\xc0-\u024f…·\u2019\u2013]")
# A line may break before a Chinese character or an opening mark, but not just after an opening mark.
_OPENING = "\u300a\u300c\u300e\uff08"
_BREAK = f"(?<=[^{_OPENING}])(?=[{_OPENING}\u4e00-\u9fff])"


def safe(text: object) -> str:
    """Someone else's text as one line that cannot move the cursor, colour or reorder anything."""
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "?", str(text))


def paint(text: str, style: str) -> str:
    """`text` in a style: bold, dim or a colour. Whoever prints it drops the style if colour is off."""
    return f"\x1b[{_STYLES[style]}m{text}{_RESET}" if text else ""


def printable(line: str, *, colour: bool) -> str:
    """The line with no escape code but colour."""
    parts = _COLOUR.split(line)
    parts[::2] = map(safe, parts[::2])
    return "".join(parts if colour else parts[::2])


def width(text: str) -> int:
    """How many terminal cells the text takes."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if text.isascii() or not _UNCOMMON.search(text):
        return len(text)
    # Its tables are slow to load, and most commands never need them.
    from wcwidth import wcwidth

    # One character at a time, as prompt-toolkit counts when it draws the screen.
    return sum(max(wcwidth(char), 0) for char in text)


def cut(text: str, cells: int) -> str:
    """The text in at most so many cells, ending in an ellipsis if some is left out."""
    if width(text) <= cells:
        return text
    kept, room = "", cells - 1
    for piece in re.findall(r"\x1b\[\d+m|.", text):
        room -= width(piece)
        if room < 0:
            break
        kept += piece
    return kept + "…" + (_RESET if "\x1b" in kept else "")


def pad(text: str, cells: int) -> str:
    """The text in exactly so many cells."""
    text = cut(text, cells)
    return text + " " * (cells - width(text))


def flow(items: Iterable[str], cells: int, between: str = " ", indent: str = "") -> list[str]:
    """Items side by side on as few lines as they fit, none split. Later lines start with `indent`."""
    lines: list[str] = []
    for item in items:
        if lines and width(lines[-1] + between + item) <= cells:
            lines[-1] += between + item
        else:
            lines.append(cut((indent if lines else "") + item, cells))
    return lines


def wrap(text: str, cells: int, indent: str = "") -> list[str]:
    """The text broken at spaces, between Chinese characters, and inside any word too long for a line."""
    room = max(cells - len(indent), 2)
    lines: list[str] = []
    for word in text.split(" "):
        parts = [word] if word.isascii() else re.split(_BREAK, word)
        for at, piece in enumerate(piece for part in parts for piece in _pieces(part, room)):
            if lines and width(longer := lines[-1] + ("" if at else " ") + piece) <= cells:
                lines[-1] = longer
            else:
                lines.append(cut((indent if lines else "") + piece, cells))
    return lines


def hanging(lead: str, text: str, cells: int) -> list[str]:
    """`lead` in a margin, and the text wrapped beside it."""
    margin = width(lead)
    return [(" " * margin if at else lead) + line for at, line in enumerate(wrap(text, cells - margin))]


def paragraphs(texts: Iterable[str], cells: int, indent: str = "  ") -> list[str]:
    return [line for text in texts for line in wrap(text, cells, indent)]


def _pieces(word: str, cells: int) -> list[str]:
    return [word] if width(word) <= cells else flow(re.findall(r"\x1b\[\d+m|.", word), cells, "")


def table(
    rows: Sequence[Sequence[str]], cells: int = 1000, gap: int = 2, whole: Collection[str] = ()
) -> list[str]:
    """Rows in aligned columns, the first as a heading.

    The widest columns give way to fit `cells`. Those whose headings are in `whole` give way last.
    """
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for _ in range(sum(widths) + gap * (len(widths) - 1) - cells):
        loose = [at for at, title in enumerate(rows[0]) if title not in whole and widths[at] > _NARROW]
        widths[max(loose or range(len(widths)), key=widths.__getitem__)] -= 1
    heading, *body = ((" " * gap).join(map(pad, row, widths)).rstrip() for row in rows)
    return [paint(heading, "bold"), *body]


def quoted_for_shell(word: object) -> str:
    """Double quotes suit Windows too, but a Unix shell reads some characters inside them."""
    text = safe(word)
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`!]|\\(\\|$)', text) else f'"{text}"'
