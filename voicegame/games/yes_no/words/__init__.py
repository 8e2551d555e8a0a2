"""The words of yes-no, one file a language."""

from pathlib import Path

FOLDER = Path(__file__).parent
