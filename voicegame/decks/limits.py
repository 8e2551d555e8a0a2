"""How large a deck may be. A file's own limit is `text_files.LARGEST_MB`."""

CARDS = 20_000
QUESTIONS_A_CARD = 50
CHARACTERS = 500
"""Of a question or a title."""
LINES = 500_000
CELLS = 5_000_000
"""Of a workbook, counting the empty ones above and left of those in use."""
UNPACKED_MB = 40
"""A workbook wraps each row in some 150 bytes of XML: python -m benchmarks.decks"""
PHOTO_MB = 50
DRAWING_MB = 2
JPEG_MEGAPIXELS = 120
OTHER_MEGAPIXELS = 40
