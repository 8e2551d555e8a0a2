"""Collects bluffs or votes in secret: from all phones at once, and from the keyboard in turn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.bluff.host.showing import make_a_move
from voicegame.games.bluff.rules import moves
from voicegame.games.bluff.rules.cards import LONGEST_ANSWER
from voicegame.games.bluff.rules.game import LETTERS, Game, Vote
from voicegame.games.bluff.rules.moves import Receipt
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import BLUFF, VOTE, Bluffed, Voted
from voicegame.games.bluff.words import ballot_for
from voicegame.host.attendance import FOR_A_LOST_PHONE_S
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.host.table import Secrecy
from voicegame.host.views import Heard, Note, Prompted
from voicegame.listening.events import TimeUp, TooLoud, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.players import PlayerId
from voicegame.rules.words import split
from voicegame.storage.settings import MOST_TIME

_WAIT_S = FOR_A_LOST_PHONE_S
_ANOTHER = "+"
_SURELY_NO_SECRET = 0.93
"""A bluff that was taken for a request would be shown to all."""
_WAITS_FOR_THOSE_HERE = 5
_WAITS_FOR_THOSE_WITH_NO_WAY = 2
"""They have had no phone yet, and there is no keyboard."""


def is_by_voice(running: Running[Game], player: PlayerId) -> bool:
    """Whether they whisper their lies and vote aloud, having no other way or need."""
    game, secrecy = running.game, running.table.secrecy_for(running.name(player))
    types = secrecy is Secrecy.IN_TURN and running.types(game.roster[player])
    return game.setup.spoken and not (secrecy is Secrecy.AT_ONCE or types)


class Secrets:
    """For one half of a round: until all bluffs are in, or all votes."""

    def __init__(
        self,
        running: Running[Game],
        lead: Sequence[str],
        reading: Sequence[str],
        already_read: bool = False,
    ) -> None:
        """`reading` is what "repeat" says again."""
        self._running, self._talk, self._table = running, running.talk, running.table
        self._lines, self._reading = [*lead, *(() if already_read else reading)], reading
        self._at_once = running.table.capabilities.secrecy is Secrecy.AT_ONCE
        self._ballot = ballot_for(running.language.code)
        self._answers = view_for(running.game, None).answers
        self._wanted = VOTE if self._answers else BLUFF
        self.asked: PlayerId | None = None
        """Who has the keyboard."""
        self._waits: Counter[PlayerId] = Counter()
        self._missed: set[PlayerId] = set()
        """Whose phones were gone when the wait began."""
        self._nudged: set[PlayerId] = set()
        self._shown: Counter[PlayerId] = Counter()
        """How many lies a child has looked at."""
        self._anyone_there = False

    async def collect(self) -> None:
        running, talk = self._running, self._talk
        self.take_moves()
        while self._waiting:
            if self._only_absentees:
                self._go_on_without(self._waiting)
                break
            self._missed |= set(filter(self._has_gone, self._waiting))
            lines, self._lines = [*self._lines, *self._pass_the_keyboard()], []
            typist, topic = (
                self.asked,
                replace(running.topic("repeat"), sure=_SURELY_NO_SECRET, by_name=False),
            )
            expected = Expectation(
                _WAIT_S, TurnType.SECRET, at_most_s=_WAIT_S, timed=False, typed=typist is not None
            )
            ending = await talk.ask(lines, talk.listening_for(topic, expected), self.take_moves)
            if isinstance(ending, TimeUp | TooLoud):
                await self._wait_no_longer()
            elif self._is_meant_for_the_host(request := talk.request_in(ending, topic)):
                self._table.show(Heard(ending.text))
                self.take_moves()
                again = self._reading if request.intent in ("repeat", "pause") else ()
                running.interrupt(request, again=again)
            elif isinstance(ending, Utterance) and typist is not None:
                self._take_line(typist, ending.text)
            self.take_moves()
        self._table.show(Prompted("", self._wanted, secret=True))

    @property
    def _waiting(self) -> tuple[PlayerId, ...]:
        waiting = view_for(self._running.game, None).waiting
        return tuple(player for player in waiting if not is_by_voice(self._running, player))

    @property
    def _only_absentees(self) -> bool:
        """Whether all who are waited for have been given up, while somebody else still plays."""
        seated, name = self._running.game.roster.seated, self._running.name
        given_up = all(self._talk.attendance.is_given_up(name(p)) for p in self._waiting)
        return given_up and not all(map(self._has_gone, seated))

    def _has_gone(self, player: PlayerId) -> bool:
        return self._talk.attendance.has_gone(self._running.name(player))

    def _is_meant_for_the_host(self, request: Request) -> bool:
        """Whether it is a wish. One typed word is a secret, unless it is a listed command."""
        if request.tapped or not request.intent:
            return request.tapped
        text, command = request.text, self._running.language.vocabulary.command(request.text)
        if self._answers and not command and self._ballot.read(text, self._answers):
            return False
        return request.listed or not request.typed or len(split(text)) > 1

    def _secrecy(self, player: PlayerId) -> Secrecy:
        return self._table.secrecy_for(self._running.name(player))

    def _next_typist(self) -> PlayerId | None:
        queue = [player for player in self._waiting if self._secrecy(player) is Secrecy.IN_TURN]
        queue = [player for player in queue if not self._has_gone(player)] or queue
        return self.asked if self.asked in queue else next(iter(queue), None)

    def _pass_the_keyboard(self) -> list[str]:
        before, self.asked = self.asked, self._next_typist()
        name = "" if self.asked is None else self._running.name(self.asked)
        self._table.show(Prompted(name, self._wanted, secret=True))
        if self.asked is None or self.asked == before:
            return []
        known, seated = view_for(self._running.game, self.asked), self._running.game.roster.seated
        if known.turned_back and not self._has_gone(self.asked):
            self._note(self.asked, Receipt.THE_TRUTH)
        still_joining = self._at_once and Secrecy.AT_ONCE not in map(self._secrecy, seated)
        if still_joining or self._talk.attendance.is_given_up(name):
            return []
        key = "type_or_pick" if known.on_offer else f"type_a_{self._wanted}"
        return [self._talk.line("keyboard_for" if self._at_once else key, name=name)]

    def take_moves(self) -> bool:
        """What came from phones. True if the turn is no longer the same."""
        for move in self._table.take_moves():
            assert isinstance(move, Bluffed | Voted)
            game, player = self._running.game, move.player
            if not game.round or move.round != game.round.id:
                continue
            if isinstance(move, Voted):
                self._settle(player, *moves.vote(game, player, move.vote))
            elif move.text is None:
                self._settle(player, *moves.take_a_house_lie(game, player))
            else:
                self._settle(player, *moves.hand_in(game, player, move.text, self._ballot.matcher))
        just_gone = any(map(self._has_gone, set(self._waiting) - self._missed))
        over = not self._waiting or self._only_absentees
        return over or just_gone or self._next_typist() != self.asked

    def _take_line(self, player: PlayerId, text: str) -> None:
        game, language = self._running.game, self._running.language
        self._talk.attendance.has_typed(self._running.name(player))
        stuck = text == "?" or split(text) in map(split, language.choices["house_lie"])
        offer, shown = view_for(game, player).on_offer, self._shown[player]
        if offer and (text == _ANOTHER or not (text or shown)):
            self._shown[player] += 1
            note = self._talk.line("note_on_offer", bluff=offer[shown % len(offer)])
            self._table.confide(self._running.name(player), Note(note, final=False))
        elif offer and not text:
            picked = offer[(shown - 1) % len(offer)]
            self._settle(player, *moves.hand_in(game, player, picked, self._ballot.matcher))
        elif not text and player not in self._nudged:  # One Enter too many must cost nothing.
            self._nudged.add(player)
            self._note(player, f"empty_{self._wanted}")
        elif self._answers:
            cast = self._ballot.read(text, self._answers, keyed=True) if text else Vote(None)
            self._settle(player, *moves.vote(game, player, cast or Vote(len(LETTERS))))
        elif stuck or not text:
            self._settle(player, *moves.take_a_house_lie(game, player))
        else:
            self._settle(player, *moves.hand_in(game, player, text, self._ballot.matcher))
        if self._running.is_blind(game.roster[player]) and player in self._waiting:
            self._talk.mention(self._talk.line("type_again", name=game.roster[player].name))

    def _settle(self, player: PlayerId, game: Game, receipt: Receipt) -> None:
        self._anyone_there = True
        if receipt is not Receipt.NOT_NOW:
            make_a_move(self._running, game, player)
        if receipt not in (Receipt.TAKEN, Receipt.NOT_NOW, Receipt.PASSED):
            self._note(player, receipt)

    def _note(self, player: PlayerId, key: str) -> None:
        bluff = view_for(self._running.game, player).bluff or ""
        last = LETTERS[len(self._answers) - 1]
        text = self._talk.line(f"note_{key}", LONGEST_ANSWER, bluff=bluff, last=last)
        self._table.confide(self._running.name(player), Note(text, player not in self._waiting))

    async def _wait_no_longer(self) -> None:
        """Counts a wait, and goes on without late phones. A keyboard alone is always waited for."""
        if not self._at_once:
            return
        talk, name = self._talk, self._running.name
        queueing = [p for p in self._waiting if not self._is_there(p)]
        keyboard_is_idle = self.asked is None or self._has_gone(self.asked)
        self._waits.update(p for p in self._waiting if p not in queueing or keyboard_is_idle)
        left = {player: self._patience(player) - self._waits[player] for player in self._waiting}
        if not (late := [player for player in left if left[player] <= 0]):
            if nearly := [name(player) for player in left if left[player] <= 1]:
                talk.mention(talk.line("still_waiting", names=talk.both(nearly)))
            return
        others = set(self._running.game.roster.seated) - set(left)
        if all(map(self._has_gone, late)) and Secrecy.AT_ONCE in map(self._secrecy, others):
            self._anyone_there = True
        if set(left) <= {*late, *queueing} and not self._anyone_there:
            self._waits, self._anyone_there = Counter(), True
            self._running.pause(talk.line("bluff_nobody_there"), again=self._reading)
        news = [name(player) for player in late if not talk.attendance.is_given_up(name(player))]
        self._go_on_without(late)
        if news:
            await talk.say(talk.line("going_on_without", names=talk.both(news)))

    def _go_on_without(self, late: Sequence[PlayerId]) -> None:
        for player in late:
            game = self._running.game
            self._talk.attendance.give_up(self._running.name(player))
            if self._answers:
                make_a_move(self._running, moves.vote(game, player, Vote(None))[0], player)
            else:
                make_a_move(self._running, moves.take_a_house_lie(game, player)[0], player)

    def _is_there(self, player: PlayerId) -> bool:
        return self._secrecy(player) is Secrecy.AT_ONCE or player == self.asked

    def _patience(self, player: PlayerId) -> float:
        if self._has_gone(player):
            return 1
        if not self._is_there(player):
            return _WAITS_FOR_THOSE_WITH_NO_WAY
        time = self._running.preferences.needs(self._running.name(player)).time
        return _WAITS_FOR_THOSE_HERE * (MOST_TIME if time == "off" else time)
