"""Yes-no on the phones and the big screen."""

from pathlib import Path

from voicegame.games.yes_no.rules.setup import DING
from voicegame.games.yes_no.views import Pieces, Ruled
from voicegame.host.page import Json, Page
from voicegame.host.views import Asked, View


class YesNoPage(Page):
    script = Path(__file__).with_suffix(".js")
    _board = ""
    _rung = False

    def show(self, view: View) -> None:
        match view:
            case Pieces():
                self._board = view.board
            case Asked():
                self._rung = False
            case Ruled():
                self._rung = bool(view.bell)

    def public(self) -> Json:
        ding, plain = {"kind": "ding", "mark": "🔔"}, {"kind": "plain", "mark": ""}
        return {"bell": self._rung, "board": [ding if s == DING else plain for s in self._board]}
