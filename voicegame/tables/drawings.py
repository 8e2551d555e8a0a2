"""Boards, pictures and QR codes, drawn with characters."""

from rich.cells import cell_len, set_cell_size
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from voicegame.host.views import Scores
from voicegame.rules.bluff.cards import Kind

_COLOURS = {Kind.BLUE: "blue", Kind.YELLOW: "yellow", Kind.PICTURE: "red", None: ""}
_PICTURE_SIDES = range(32, 65)
_ROWS_FOR_THE_QUESTION = 8


def yes_no_board(view: Scores, legend: str) -> Text:
    """One lane for each player, under a row of the spaces' numbers."""
    spaces = [*view.board, "M"]
    width = max(map(cell_len, view.scores)) + 3
    rows = [" " * width + "".join(f"{number:^4}" for number in range(len(spaces)))]
    for seat, (name, at) in enumerate(view.scores.items(), 1):
        lane = (f"[{space}]" if number == at else space for number, space in enumerate(spaces))
        rows.append(set_cell_size(f"{seat} {name}", width) + "".join(f"{cell:^4}" for cell in lane))
    return Text("\n".join([*rows, " " * (width + 1) + legend]))


def bluff_board(view: Scores, letters: str, legend: str) -> Text:
    """One lane for each player, under a row of the spaces. `letters` has one for each Kind."""
    width, finish = max(map(cell_len, view.scores)) + 1, len(view.spaces)
    board = Text(" " * (width + 3))
    for space in view.spaces:
        mark = letters[list(Kind).index(space.kind)] if space.kind else "|"
        board.append(str(space.bonus or mark), _COLOURS[space.kind])
    board.append("|")
    for name, at in view.scores.items():
        lane = ("-" * min(at, finish) + "O").ljust(finish, ".")
        board.append(f"\n{set_cell_size(name, width)}{at:>2} {lane}")
    return board.append(f"\n{' ' * (width + 3)}{legend}")


def can_draw_pictures(console: Console) -> bool:
    colourful = console.color_system in ("256", "truecolor") and not console.no_color
    return colourful and console.encoding.startswith("utf")


def picture(path: str, console: Console) -> Text:
    """Each character is two pixels, one above the other."""
    from voicegame.decks import pictures

    side = min(2 * (console.height - _ROWS_FOR_THE_QUESTION), _PICTURE_SIDES[-1])
    image = pictures.load(path, min(max(side, _PICTURE_SIDES.start), console.width - 2))
    pixels, drawing = image.tobytes(), Text()

    def colour(x: int, y: int) -> Color:
        start = 3 * (y * image.width + x)
        return Color.from_rgb(*pixels[start : start + 3])

    for y in range(0, image.height - 1, 2):
        drawing.append("\n  " if y else "  ")
        for x in range(image.width):
            drawing.append("▀", Style(color=colour(x, y), bgcolor=colour(x, y + 1)))
    return drawing


def qr_code(link: str) -> Text:
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    lines = (
        "".join("█▄▀ "[bool(upper) + 2 * bool(lower)] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], [*rows[1::2], rows[0]], strict=True)
    )
    return Text("\n").join(Text(line, "bright_white on black") for line in lines)
