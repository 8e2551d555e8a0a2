"""Yes-no on the phones and the big screen."""

from dataclasses import asdict
from pathlib import Path

from voicegame.games.yes_no.rules.setup import DING
from voicegame.games.yes_no.views import Pieces, Ruled
from voicegame.host.page import Json, Page
from voicegame.host.views import Objected, View


class YesNoPage(Page):
    script = Path(__file__).with_suffix(".js")
    _board = ""
    _ruling: Json | None = None
    """It stays up until the next answer has had its own."""
    _rulings = 0

    def show(self, view: View) -> None:
        match view:
            case Pieces():
                self._board = view.board
            case Objected():
                self._ruling = None
            case Ruled():
                self._rulings += 1
                matters = view.bell or view.warning or view.scorers or view.rang_wrongly
                self._ruling = asdict(view) | {"number": self._rulings} if matters else None

    def public(self) -> Json:
        ding, plain = {"kind": "ding", "mark": "🔔"}, {"kind": "plain", "mark": ""}
        board = [ding if space == DING else plain for space in self._board]
        return {"ruling": self._ruling, "board": board}
