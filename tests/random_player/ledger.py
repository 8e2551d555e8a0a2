"""Keeps the score from what is said and shown alone, and holds the host to it."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from voicegame.games.bluff.views import HandedIn, Revealed, RoundStarted
from voicegame.games.yes_no.views import Pieces, Ruled
from voicegame.host import views as shown

_POINTS = {"clean_card", "moves", "moves_to_ding", "moves_home"}
_SEATS = {"joined_late", "left", "renamed", "taken_back"}
_CATCH_UPS = (4, 5, 9)


@dataclass
class _Ruling:
    before: dict
    answerer: str = ""
    silent: bool = False


class Ledger:
    def __init__(self):
        self.moves = 0
        """Rulings, lies, votes and new games."""
        self.seen = Counter()
        """How often each of the host's lines was said."""
        self.shown = None
        """The last score, while a game is on."""
        self._games = {}
        """For each saved game's id: its score and its rulings."""
        self._scores, self._rulings, self._revealed = {}, [], []
        self._answerer = ""
        self._board = self._paused = self._objected = self._asking_again = False

    def restart(self):
        self.shown, self._paused, self._objected, self._asking_again = None, False, False, False

    def see(self, views, keys, saved):
        """The views between two turns, and the last save."""
        said = {keys.get(view.text) for view in views if isinstance(view, shown.Said)}
        self.seen.update(said)
        leeway = {}
        """Whose score may be one of several. It is learnt from the next that is shown."""
        for view in views:
            key = keys.get(view.text) if isinstance(view, shown.Said) else None
            self._see(view, key, said, saved, leeway)
        if self.shown is None:
            return
        for name, score in self.shown.items():
            kept = self._scores.get(name)
            allowed = kept is None or score - kept in leeway.get(name, [0])
            assert allowed, f"{name} has {score} and not {kept}, after: {said}"
            self._scores[name] = score
        assert saved.state.standings == self.shown, "What was shown is not what was saved."
        self._games[saved.id] = self._scores, self._rulings

    def _see(self, view, key, said, saved, leeway):
        match view:
            case shown.GameStarted():
                self._start(view, saved)
            case shown.Reseated() if self.shown is not None:
                self._reseat(view, said)
            case shown.Scores():
                self.shown = dict(view.scores)
                if self._asking_again:
                    self._asking_again = False
                    self._undo(self._rulings[-1])
                if self._revealed:
                    self._reveal(leeway)
            case shown.Offered(menu="pause"):
                self._paused = True
            case shown.Won():
                self._paused = False
            case shown.Asked() | RoundStarted():
                assert not (self._paused or self._objected), "The game went on unasked."
                self._answerer, self._revealed = getattr(view, "answerer", ""), []
            case shown.Objected():
                assert self._rulings, "A ruling that was decided is heard again."
                self._objected = True
            case Pieces():
                self._board = True
            case Ruled():
                self._rule(view)
            case Revealed():
                self._revealed.append(view)
            case HandedIn():
                self.moves, self._rulings = self.moves + 1, []
            case shown.Said():
                self._said(key, leeway)

    def _said(self, key, leeway):
        match key:
            case "resumed":
                self._paused = False
            case "bell_taken_back":
                self._scores = self._rulings.pop().before
            case "asking_again_once" if self._objected:
                self._asking_again = True
            case "stands" if self._objected:
                self._objected, self._rulings = False, []
            case "cancelled" if self._objected:
                leeway[self._rulings[-1].answerer] = [0, 1]  # It may have been the last question.
                self._undo(self._rulings[-1])
            case "counts_as_true" if self._objected:
                leeway |= dict.fromkeys(self._scores, range(100))
                self._undo(self._rulings[-1])
            case "nobody_there":
                silent = takewhile(lambda ruling: ruling.silent, reversed(self._rulings))
                fitting = [
                    r for r in silent if self.shown.items() <= (self.shown | r.before).items()
                ]
                assert fitting, "The game went back to a score that silence had not changed."
                self._undo(fitting[0])
            case "catch_up":
                self._revealed.append(None)
            case _ if key in _POINTS:  # With no ruling, when the asker had no question.
                leeway.setdefault(self._answerer, [0, 1])

    def _start(self, view, saved):
        fresh = {player.name: 0 for player in view.players}, []
        self._scores, self._rulings = self._games[saved.id] if view.resumed else fresh
        self._board = self._paused = self._objected = False
        self.moves, self._revealed = self.moves + 1, []

    def _reseat(self, view, said):
        names = {player.name for player in view.players}
        assert names == self.shown.keys() or said & _SEATS, "The seats changed without a word."
        self._paused &= len(names) > 1  # That may end the game, and with it the pause.
        books = (self._scores, *(ruling.before for ruling in self._rulings))
        if view.renamed:
            old, new = view.renamed
            for scores in (*books, self.shown):
                scores.update({new: scores.pop(old)} if old in scores else {})
            for ruling in self._rulings:
                ruling.answerer = new if ruling.answerer == old else ruling.answerer
            self._answerer = new if self._answerer == old else self._answerer
        for newcomer in names - self.shown.keys():
            for scores in books:
                scores.pop(newcomer, None)

    def _rule(self, view):
        self._rulings.append(_Ruling(dict(self._scores), view.answerer, not view.heard))
        self.moves, self._answerer = self.moves + 1, view.answerer
        for name in view.scorers:
            self._scores[name] += 1
        for name in view.rang_wrongly:
            self._scores[name] = max(0, self._scores[name] - self._board)

    def _reveal(self, leeway):
        self._rulings = [_Ruling(dict(self._scores))]
        for each in filter(None, self._revealed):
            for voter in each.voters:
                times = 2 if voter in each.jokers else 1
                for name, points in ((voter, 3 * each.true), *((a, 2) for a in each.authors)):
                    self._scores[name] += points * times
        if None in self._revealed:
            leeway |= dict.fromkeys(self._scores, (0, *_CATCH_UPS))
        self._revealed = []

    def _undo(self, ruling):
        self._scores, self._rulings, self._objected = ruling.before, [], False
