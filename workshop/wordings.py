"""Model-written wordings of wishes and answers, apart from those that the understanding learns."""

import csv
from pathlib import Path

LEFT_ALONE = ("answer", "none")
WORDINGS = Path(__file__).with_name("written") / "wordings"


def wordings(path: Path, lang: str) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in rows if row["lang"] == lang]
