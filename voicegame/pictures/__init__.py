"""A card's picture as pixels, with nothing left that could give the answer away."""

import io
import stat
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from voicegame.pictures import rendering
from voicegame.problem import Problem

PHOTO_MB = 50
DRAWING_MB = 2
JPEG_MEGAPIXELS = 120
OTHER_MEGAPIXELS = 40
LONGEST_SIDE = 65_535
DEEPEST_GROUP = 500

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_DAMAGE = (
    OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, RecursionError, struct.error
)  # fmt: skip
_HEIC = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
_XML_MARKS = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"


def load(path: str, longest_side: int) -> Image.Image:
    """RGB, upright, on white. A drawing fills the size, and a photo is never enlarged."""
    file = Path(path)
    with _explained(file):
        if drawing := _drawing(file):
            picture = _on_white(Image.open(io.BytesIO(rendering.png(drawing, longest_side))))
        else:
            with _photo(file) as photo:
                scale = longest_side / max(photo.size)
                photo.draft(None, (ceil(photo.width * scale), ceil(photo.height * scale)))
                ImageOps.exif_transpose(photo, in_place=True)
                picture = _on_white(photo)
    picture.thumbnail((longest_side, longest_side))
    return picture


def check(path: str) -> None:
    """Refuses what `load` would, as far as that shows without decoding any pixels."""
    file = Path(path)
    with _explained(file):
        if not _drawing(file):
            _photo(file).close()


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        # Pillow warns of odd metadata, which is dropped, and of sizes that we limit ourselves.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        raise _too_large(file, f"{JPEG_MEGAPIXELS} megapixels") from error
    except (rendering.TooIntricate, MemoryError) as error:
        raise Problem(
            f"The picture {file} is too intricate to draw here. Save a small copy as JPEG or PNG."
        ) from error
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.filename:
            raise Problem(
                f"Cannot open the picture {file}: {error.strerror}. Check its name and its place."
            ) from error
        raise _unreadable(file) from error


def _drawing(file: Path) -> str | None:
    """The text of an SVG, or nothing if this may be a photo."""
    about = file.stat()
    if not stat.S_ISREG(about.st_mode):
        raise _unreadable(file)
    if about.st_size > PHOTO_MB * 1_000_000:
        raise _too_large(file, f"{PHOTO_MB} MB")
    with file.open("rb") as opened:
        start = opened.read(256)
    if start[4:].startswith(_HEIC):
        raise Problem(
            f"The picture {file} is in HEIC, which voicegame cannot read. Export it as JPEG. "
            'An iPhone takes JPEGs with Settings > Camera > Formats > "Most Compatible".'
        )
    if not start.lstrip(_XML_MARKS).startswith(b"<"):
        return None
    if about.st_size > DRAWING_MB * 1_000_000:
        raise _too_large(file, f"{DRAWING_MB} MB")
    root = ElementTree.fromstring(file.read_bytes().lstrip())
    if _unprefixed(root.tag) != "svg":
        raise _unreadable(file)
    if _depth(root) > DEEPEST_GROUP:
        raise Problem(
            f"The picture {file} has groups more than {DEEPEST_GROUP} deep. Save it as PNG."
        )
    if any(not link.startswith(("#", "data:")) for link in _links(root)):
        raise Problem(f"The picture {file} draws on another file. Embed that, or save it as PNG.")
    # Written out again, so that resvg sees exactly what was checked.
    return ElementTree.tostring(root, "unicode")


def _depth(root: ElementTree.Element) -> int:
    level, depth = list(root), 0
    while level:
        level, depth = [child for element in level for child in element], depth + 1
    return depth


def _links(root: ElementTree.Element) -> Iterator[str]:
    for element in root.iter():
        if _unprefixed(element.tag) != "a":
            yield from (link for key, link in element.items() if _unprefixed(key) == "href")


def _unprefixed(name: str) -> str:
    return name.rpartition("}")[2]


def _photo(file: Path) -> Image.Image:
    photo = Image.open(file, formats=_FORMATS)
    # Only a JPEG can be decoded at a fraction of its size, and a progressive one is held whole.
    in_part = photo.format in ("JPEG", "MPO") and not photo.info.get("progressive")
    most = JPEG_MEGAPIXELS if in_part else OTHER_MEGAPIXELS
    if max(photo.size) > LONGEST_SIDE:
        photo.close()
        raise _too_large(file, f"{LONGEST_SIDE:,} pixels a side")
    if photo.width * photo.height > most * 1_000_000:
        photo.close()
        raise _too_large(file, f"{most} megapixels")
    return photo


def _on_white(picture: Image.Image) -> Image.Image:
    """A new image, so no metadata comes along."""
    if picture.mode.startswith("I"):  # Converting 16 bits of grey would clip them.
        picture = picture.point(lambda grey: grey / 256).convert("L")
    white = Image.new("RGB", picture.size, "white")
    mask = picture.convert("RGBA") if picture.has_transparency_data else None
    white.paste(mask or picture, mask=mask)
    return white


def _unreadable(file: Path) -> Problem:
    return Problem(
        f"The picture {file} is damaged, or is not a JPEG, PNG, WebP, GIF or SVG. "
        "Open it, and save it as JPEG or PNG."
    )


def _too_large(file: Path, limit: str) -> Problem:
    return Problem(f"The picture {file} is larger than {limit}. Save a smaller copy as JPEG.")
