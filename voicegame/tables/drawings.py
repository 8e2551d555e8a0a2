"""Pictures and QR codes, drawn with characters."""

from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

_PICTURE_SIDES = range(32, 65)
_ROWS_FOR_THE_QUESTION = 8


def can_draw_pictures(console: Console) -> bool:
    colourful = console.color_system in ("256", "truecolor") and not console.no_color
    return colourful and console.encoding.startswith("utf")


def picture(path: str, console: Console) -> Text:
    """Each character is two pixels, one above the other."""
    from voicegame import pictures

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
