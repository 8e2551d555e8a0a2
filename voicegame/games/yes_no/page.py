"""Yes-no on the phones and the big screen."""

from dataclasses import asdict
from pathlib import Path

from voicegame.games.yes_no.rules.ladder import ASKERS
from voicegame.games.yes_no.rules.setup import DING
from voicegame.games.yes_no.views import CardOver, Climbing, Pieces, Ruled, TheDay
from voicegame.host.page import Json, Page
from voicegame.host.views import Asked, Decided, Heard, Objected, Scores, View
from voicegame.rules.fouls import Ruling, Verdict


class YesNoPage(Page):
    script = Path(__file__).with_suffix(".js")
    _board = ""
    _ruling: Json | None = None
    """It stays up until the next answer has had its own."""
    _last: Json | None = None
    """Also a clean one, in case it is objected to."""
    _rulings = 0
    _climb: Json | None = None
    _day: Json | None = None

    def show(self, view: View) -> None:
        match view:
            case Scores():
                self._climb = self._day = None
            case Pieces():
                self._board = view.board
            case Climbing():
                self._climb = asdict(view) | {"askers": [asker.key for asker in ASKERS]}
            case TheDay():
                self._day = asdict(view)
            case Objected():
                self._ruling = self._last
            case Decided():
                self._ruling = None
            case Asked() if self._ruling:
                self._ruling = self._ruling | {"followed": True}
            case Heard() if view.by:
                self._ruling = None
            case Ruled():
                self._rulings += 1
                self._last = asdict(view) | {"number": self._rulings}
                matters = view.bell or view.warning or view.scorers or view.rang_wrongly
                self._ruling = self._last if matters else None
            case CardOver() if self._last:
                self._last = self._ruling = self._last | _ending(view)

    def public(self) -> Json:
        ding, plain = {"kind": "ding", "art": "bell"}, {"kind": "plain"}
        board = [ding if space == DING else plain for space in self._board]
        return {"ruling": self._ruling, "board": board, "climb": self._climb, "day": self._day}


def _ending(over: CardOver) -> Json:
    if over.clean:
        return {"scorers": [over.answerer], "bell": "", "warning": False, "verdict": Verdict.CLEAN}
    missed = over.missed or Ruling(Verdict.CLEAN)
    return asdict(missed) | {"spoiled": True, "scorers": [], "bell": "", "warning": False}
