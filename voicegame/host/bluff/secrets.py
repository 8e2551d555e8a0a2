"""Collects bluffs or votes in secret: from all phones at once, and from the keyboard in turn."""

from collections import Counter
from collections.abc import Sequence

from voicegame.host.bluff.commands import Commands
from voicegame.host.bluff.progress import Progress
from voicegame.host.dialogue import Dialogue
from voicegame.host.pause import pause
from voicegame.host.views import Heard, Note, Prompted, Said
from voicegame.listening.events import Bluffed, TimeUp, TooLoud, Utterance, Voted
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.bluff import moves
from voicegame.rules.bluff.cards import LONGEST_ANSWER
from voicegame.rules.bluff.game import LETTERS, Game, Vote
from voicegame.rules.bluff.moves import Receipt
from voicegame.rules.bluff.sight import sight
from voicegame.rules.setup import Seat
from voicegame.rules.words import split
from voicegame.storage.settings import MOST_TIME

_WAIT_S = 45.0
_WAITS_FOR_THOSE_HERE = 5
_WAITS_FOR_A_LOST_PHONE = 2


class Secrets:
    """For one half of a round: until all bluffs are in, or all votes."""

    def __init__(self, talk: Dialogue, progress: Progress, commands: Commands) -> None:
        self._talk = talk
        self._table = talk.table
        self._progress = progress
        self._commands = commands
        self._answers = sight(progress.game, None).answers
        self._typist: Seat | None = None
        self._waits: Counter[Seat] = Counter()
        self._nudged: set[Seat] = set()
        self._anyone_there = False

    async def collect(self, lead: Sequence[str], reading: Sequence[str]) -> None:
        """`reading` is what "repeat" says again."""
        talk, lines = self._talk, [*lead, *reading]
        self._take_moves()
        while waiting := self._waiting:
            lines += self._pass_the_keyboard()
            for line in lines:
                self._table.show(Said(line))
            typist = self._typist
            name = self._progress.names[typist] if typist is not None else ""
            self._table.show(Prompted(typist, name, voting=bool(self._answers), secret=True))
            expected = Expectation(
                _WAIT_S,
                TurnType.SECRET,
                self._commands.calls,
                timed=False,
                typed=typist is not None,
            )
            ending = (await talk.hear(lines, expected, until=self._take_moves)).ending
            lines = []
            if isinstance(ending, TimeUp | TooLoud):
                lines = await self._wait_no_longer(reading)
            elif command := self._commands.named_in(ending.text):
                self._table.show(Heard(ending.text))
                lines = await self._commands.serve(
                    command, name or self._progress.names[waiting[0]], reading
                )
            elif isinstance(ending, Utterance) and typist is not None:
                lines = self._take_line(typist, ending.text)
            self._take_moves()
        self._table.show(Prompted(None, "", voting=bool(self._answers), secret=True))

    @property
    def _waiting(self) -> tuple[Seat, ...]:
        return sight(self._progress.game, None).waiting

    def _next_typist(self) -> Seat | None:
        seats = [seat for seat in self._waiting if not self._table.has_phone(seat)]
        if not (seats and self._table.means.keyboard):
            return None
        return self._typist if self._typist in seats else seats[0]

    def _pass_the_keyboard(self) -> list[str]:
        before, self._typist = self._typist, self._next_typist()
        seats = range(len(self._progress.names))
        still_joining = self._table.means.door and not any(map(self._table.has_phone, seats))
        if self._typist in (None, before) or still_joining:
            return []
        assert self._typist is not None
        key = "type_a_vote" if self._answers else "type_a_bluff"
        key = "keyboard_for" if self._table.means.door else key
        return [self._talk.line(key, name=self._progress.names[self._typist])]

    def _take_moves(self) -> bool:
        """What came from phones. True if the turn is no longer the same."""
        game, wording = self._progress, self._talk.language.ballot.wording
        while self._talk.moves:
            match self._talk.moves.popleft():
                case Bluffed(_, seat, None):
                    self._settle(seat, *moves.take_a_house_lie(game.game, seat))
                case Bluffed(_, seat, str(text)):
                    self._settle(seat, *moves.hand_in(game.game, seat, text, wording))
                case Voted(_, seat, answer, joker):
                    self._settle(seat, *moves.vote(game.game, seat, Vote(answer, joker)))
        return not self._waiting or self._next_typist() != self._typist

    def _take_line(self, seat: Seat, text: str) -> list[str]:
        game, language = self._progress.game, self._talk.language
        stuck = text == "?" or split(text) in map(split, language.choices["house_lie"])
        if not text and seat not in self._nudged:  # One Enter too many must cost nothing.
            self._nudged.add(seat)
            self._note(seat, "empty_vote" if self._answers else "empty_bluff")
        elif self._answers:
            cast = language.ballot.read(text, self._answers, keyed=True) if text else Vote(None)
            self._settle(seat, *moves.vote(game, seat, cast or Vote(len(LETTERS))))
        elif stuck or not text:
            self._settle(seat, *moves.take_a_house_lie(game, seat))
        else:
            self._settle(seat, *moves.hand_in(game, seat, text, language.ballot.wording))
        name, player = self._progress.names[seat], game.setup.players[seat]
        blind = player.blind or self._talk.preferences.needs(name).blind
        return [self._talk.line("type_again", name=name)] if blind and seat in self._waiting else []

    def _settle(self, seat: Seat, game: Game, receipt: Receipt) -> None:
        self._anyone_there = True
        if receipt is not Receipt.NOT_NOW:
            self._commands.may_object = False
            self._progress.move(game, seat)
        if receipt not in (Receipt.TAKEN, Receipt.NOT_NOW, Receipt.PASSED):
            self._note(seat, receipt)

    def _note(self, seat: Seat, key: str) -> None:
        bluff = sight(self._progress.game, seat).bluff or ""
        last = LETTERS[len(self._answers) - 1]
        text = self._talk.line(f"note_{key}", LONGEST_ANSWER, bluff=bluff, last=last)
        self._table.confide(seat, Note(text, final=seat not in self._waiting))

    async def _wait_no_longer(self, reading: Sequence[str]) -> list[str]:
        """A keyboard alone may take all night, but nobody waits for ever for a phone."""
        if not self._table.means.door:
            return []
        talk, names = self._talk, self._progress.names
        queueing = [s for s in self._waiting if not self._table.has_phone(s) and s != self._typist]
        self._waits.update(s for s in self._waiting if s not in queueing or self._typist is None)
        left = {seat: self._patience(seat) - self._waits[seat] for seat in self._waiting}
        if not (late := [seat for seat in left if left[seat] <= 0]):
            nearly = [names[seat] for seat in left if left[seat] <= 1]
            return [talk.line("still_waiting", names=talk.both(nearly))] if nearly else []
        if set(left) <= {*late, *queueing} and not self._anyone_there:
            self._waits, self._anyone_there = Counter(), True
            await pause(talk, names[late[0]], talk.line("bluff_nobody_there"))
            return list(reading)
        for seat in late:
            game = self._progress.game
            if self._answers:
                self._progress.move(moves.vote(game, seat, Vote(None))[0], seat)
            else:
                self._progress.move(moves.take_a_house_lie(game, seat)[0], seat)
        await talk.say(talk.line("going_on_without", names=talk.both(names[s] for s in late)))
        return []

    def _patience(self, seat: Seat) -> float:
        if not (self._table.has_phone(seat) or seat == self._typist):
            return _WAITS_FOR_A_LOST_PHONE
        time = self._talk.preferences.needs(self._progress.names[seat]).time
        return _WAITS_FOR_THOSE_HERE * (MOST_TIME if time == "off" else time)
