"""Collects votes aloud, one after another, and reads each back."""

from collections.abc import Sequence

from voicegame.host.bluff.commands import Commands
from voicegame.host.bluff.commentary import Commentary
from voicegame.host.bluff.progress import Progress
from voicegame.host.dialogue import Dialogue
from voicegame.host.pause import pause
from voicegame.host.views import Heard, Prompted, Said
from voicegame.listening.events import Ending, Utterance, Voted
from voicegame.listening.expectation import END_OF_ANSWER_S, Expectation, TurnType
from voicegame.rules.bluff import game as rules
from voicegame.rules.bluff import moves
from voicegame.rules.bluff.game import LETTERS, Vote
from voicegame.rules.bluff.sight import sight
from voicegame.rules.setup import Seat
from voicegame.storage.settings import MOST_TIME

_SECONDS_TO_VOTE = 12
_TRIES = 3
_THINKING_S = 4
_TO_OBJECT_S = 1.2


class Polling:
    """For one round."""

    def __init__(
        self, talk: Dialogue, progress: Progress, commands: Commands, commentary: Commentary
    ) -> None:
        self._talk = talk
        self._progress = progress
        self._commands = commands
        self._commentary = commentary
        self._answers = sight(progress.game, None).answers
        self._last: Seat | None = None
        """Whose vote has just been read back."""
        self._corrected: set[Seat] = set()
        self._paused = False

    async def collect(self, lead: Sequence[str], reading: Sequence[str]) -> None:
        """`reading` is what "repeat" says again."""
        talk, game = self._talk, self._progress.game
        lines = [*lead, *reading]
        if len(rules.voters(game)) == len(game.scores) > 1:
            lines = await self._tell([*lines, self._commentary.fingers(game)], reading, _THINKING_S)
            lines.append(talk.line("show_fingers"))
        while voters := rules.voters(self._progress.game):
            lines = await self._ask(min(voters, key=self._sees_fingers), lines, reading)
            if lines and not rules.voters(self._progress.game):
                lines = await self._tell(lines, reading, _TO_OBJECT_S)

    def _sees_fingers(self, seat: Seat) -> bool:
        """By the settings, which the rules do not know."""
        return not self._talk.preferences.needs(self._progress.names[seat]).blind

    async def _tell(self, lines: list[str], reading: Sequence[str], wait_s: float) -> list[str]:
        """Gives what is left to be said."""
        calls = {call: (call,) for call in self._commands.calls}
        seat = rules.guessers(self._progress.game)[0] if self._last is None else self._last
        while call := await self._talk.say(*lines, unless=calls, wait_s=wait_s):
            lines = await self._serve(self._commands.named_in(call) or "", seat, reading)
            if self._last is None and lines[-1:] != reading[-1:]:
                lines += reading  # It may have been cut off.
            if self._corrected and rules.voters(self._progress.game):
                return lines
        return []

    async def _ask(self, seat: Seat, lines: list[str], reading: Sequence[str]) -> list[str]:
        """Gives what is to be said before the next vote."""
        talk, name = self._talk, self._progress.names[seat]
        lines = [*lines, talk.line("ask_vote", name=name)]
        spoke = False
        for _ in range(_TRIES):
            ending = await self._listen(seat, lines)
            spoke |= isinstance(ending, Utterance)
            if not (tapped := self._tapped(seat)):
                understood = not isinstance(ending, Utterance) or ending.understood
                talk.table.show(Heard(ending.text, name, understood))
            if command := self._commands.named_in(ending.text):
                return await self._serve(command, seat, reading)
            if cast := tapped or talk.language.ballot.read(ending.text, self._answers):
                return self._count(seat, cast)
            lines = [talk.line("ask_vote_again", name=name, last=LETTERS[len(self._answers) - 1])]
        game = self._progress.game
        if not (spoke or self._paused) and rules.voters(game) == rules.guessers(game):
            self._paused = len(game.scores) > 1  # Whoever says continue may not be this player.
            await pause(talk, name, talk.line("bluff_nobody_there"))
            return list(reading)
        return self._count(seat, Vote(None))

    async def _listen(self, seat: Seat, lines: Sequence[str]) -> Ending:
        talk, game = self._talk, self._progress.game
        player, ballot = game.setup.players[seat], talk.language.ballot
        needs = talk.preferences.needs(player.name)
        for line in lines:
            talk.table.show(Said(line))
        talk.table.show(Prompted(seat, player.name, voting=True, secret=False))
        phrases = ballot.phrases(len(self._answers), rules.may_play_a_joker(game, seat))
        expected = Expectation(
            _SECONDS_TO_VOTE * (MOST_TIME if needs.time == "off" or player.driver else needs.time),
            TurnType.VOTE,
            self._commands.calls,
            pause_s=needs.pause or END_OF_ANSWER_S,
            timed=False,
            typed=player.types or needs.types,
            makes_sense=lambda text: bool(
                ballot.read(text, self._answers) or self._commands.named_in(text)
            ),
            guesses=(*phrases, *self._answers, *self._commands.calls),
        )

        def has_tapped() -> bool:
            return any(isinstance(move, Voted) and move.seat == seat for move in talk.moves)

        if has_tapped():
            await talk.say(*lines)
            return Ending(0)
        return (await talk.hear(lines, expected, until=has_tapped)).ending

    def _tapped(self, seat: Seat) -> Vote | None:
        for move in self._talk.moves:
            if isinstance(move, Voted) and move.seat == seat:
                self._talk.moves.remove(move)
                return Vote(move.answer, move.joker) if move.answer < len(self._answers) else None
        return None

    def _count(self, seat: Seat, cast: Vote) -> list[str]:
        game, lines = self._progress.game, []
        if cast.joker and not rules.may_play_a_joker(game, seat):
            cast, lines = Vote(cast.answer), [self._talk.line("note_no_joker")]
        self._progress.move(moves.vote(game, seat, cast)[0], seat)
        self._commands.may_object, self._last = False, seat
        return [*lines, self._commentary.read_back(seat, cast, self._answers)]

    async def _serve(self, command: str, seat: Seat, reading: Sequence[str]) -> list[str]:
        """An objection is to the vote just read back. The others' votes are known, so only once."""
        if command != "objection" or self._last is None or self._last in self._corrected:
            return await self._commands.serve(command, self._progress.names[seat], reading)
        self._corrected.add(self._last)
        self._progress.move(moves.take_back(self._progress.game, self._last), self._last)
        return [self._talk.line("vote_taken_back")]
