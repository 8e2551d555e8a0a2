"""Photos and drawings, made ready to be shown."""

import pytest
from PIL import ExifTags, Image

from voicegame import pictures
from voicegame.problem import Problem

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4cm" height="2cm">{}</svg>'


def test_a_photo_is_turned_upright_shrunk_and_stripped(tmp_path):
    photo, exif = Image.new("RGB", (800, 400), "white"), Image.Exif()
    photo.paste("black", (0, 0, 400, 400))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "A grater"
    photo.save(tmp_path / "a.jpg", exif=exif, comment="A grater")
    shown = pictures.load(str(tmp_path / "a.jpg"), 100)
    assert (shown.mode, shown.size, shown.info, dict(shown.getexif())) == ("RGB", (50, 100), {}, {})
    assert shown.getpixel((25, 10)) < (9, 9, 9) < shown.getpixel((25, 90))


@pytest.mark.parametrize(
    ("name", "mode", "colour", "grey"),
    [
        ("a.png", "RGBA", (0, 0, 0, 0), 255),
        ("a.png", "LA", (0, 0), 255),
        ("a.png", "I;16", 0x8000, 128),
        ("a.webp", "RGBA", (0, 0, 0, 0), 255),
        ("a.gif", "RGBA", (0, 0, 0, 0), 255),
        ("a.gif", "RGB", (90, 90, 90), 90),
        ("a.jpg", "CMYK", (0, 0, 0, 255), 0),
    ],
)
def test_any_kind_of_pixel_becomes_rgb_on_white(tmp_path, name, mode, colour, grey):
    Image.new(mode, (8, 8), colour).save(tmp_path / name)
    assert pictures.load(str(tmp_path / name), 100).getcolors() == [(64, (grey, grey, grey))]


def test_a_drawing_fills_the_size(tmp_path):
    (path := tmp_path / "a.svg").write_text(SVG.format('<rect width="50%" height="100%"/>'))
    shown = pictures.load(str(path), 400)
    assert shown.size == (400, pytest.approx(200, abs=3))
    assert (shown.getpixel((9, 9)), shown.getpixel((390, 9))) == ((0, 0, 0), (255, 255, 255))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is damaged"),
        (b"<svg", "is damaged"),
        (b"<html/>", "is damaged"),
        (b"\0\0\0\x18ftypheic", "Export it as JPEG"),
        (SVG.format('<image href="other.png"/>').encode(), "draws on another file"),
        pytest.param(SVG.format(" " * 2_000_000).encode(), "larger than 2 MB", id="bytes"),
    ],
)
def test_what_cannot_be_shown_is_named(tmp_path, content, message):
    (path := tmp_path / "a.jpg").write_bytes(content)
    for attempt in (pictures.check, lambda path: pictures.load(path, 100)):
        with pytest.raises(Problem, match=message):
            attempt(str(path))


def test_too_many_pixels_or_bytes_are_refused_before_decoding(tmp_path):
    Image.new("1", (7000, 6000)).save(path := tmp_path / "a.png")
    with pytest.raises(Problem, match="larger than 40 megapixels"):
        pictures.check(str(path))
    with path.open("ab") as file:
        file.truncate(pictures.PHOTO_MB * 1_000_000 + 1)
    with pytest.raises(Problem, match="larger than 50 MB"):
        pictures.check(str(path))


def nested(depth):
    return SVG.format("<g>" * depth + '<rect width="100%" height="100%"/>' + "</g>" * depth)


def test_a_drawing_with_groups_within_groups_is_drawn_or_refused_by_name(tmp_path):
    (path := tmp_path / "deep.svg").write_text(nested(400))
    assert pictures.load(str(path), 64).getpixel((9, 9)) == (0, 0, 0)
    path.write_text(nested(5000))
    with pytest.raises(Problem, match=r"deep\.svg has groups more than 500 deep"):
        pictures.check(str(path))


def test_a_drawing_that_crashes_the_renderer_does_not_end_the_game(tmp_path):
    masks = "".join(
        f'<mask id="m{n}"><rect width="9" height="9" mask="url(#m{(n + 1) % 5})"/></mask>'
        for n in range(5)
    )
    (path := tmp_path / "a.svg").write_text(
        SVG.format(f'{masks}<rect width="9" height="9" mask="url(#m0)"/>')
    )
    with pytest.raises(Problem, match=r"a\.svg is too intricate"):
        pictures.load(str(path), 64)


@pytest.mark.parametrize("limit", ["LONGEST_S", "MOST_MB"])
def test_a_drawing_that_takes_too_much_is_given_up(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(pictures.rendering, "LONGEST_S", 600)
    monkeypatch.setattr(pictures.rendering, limit, 0)
    endless = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="99999999"/></filter>'
    (path := tmp_path / "a.svg").write_text(
        SVG.format(f'{endless}<rect width="100%" height="100%" filter="url(#f)"/>')
    )
    with pytest.raises(Problem, match=r"a\.svg is too intricate"):
        pictures.load(str(path), 400)


def test_a_photo_that_would_fill_the_memory_is_refused(tmp_path):
    Image.new("1", (1, 70_000)).save(tmp_path / "a.png")
    Image.new("L", (7000, 6000)).save(tmp_path / "a.jpg", progressive=True)
    for name, limit in (("a.png", "65,535 pixels a side"), ("a.jpg", "40 megapixels")):
        with pytest.raises(Problem, match=f"larger than {limit}"):
            pictures.check(str(tmp_path / name))
