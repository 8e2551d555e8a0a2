"""Collects votes aloud, one after another, and reads each back."""

from collections.abc import Sequence

from voicegame.games.bluff.host.commands import Commands
from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.progress import Progress
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import moves
from voicegame.games.bluff.rules.game import LETTERS, Vote
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import VOTE, Voted
from voicegame.games.bluff.words import ballot_for
from voicegame.host.context import Context
from voicegame.host.pause import pause
from voicegame.host.views import Heard, Prompted
from voicegame.listening.events import Ending, Utterance
from voicegame.listening.expectation import END_OF_ANSWER_S, Expectation, TurnType
from voicegame.rules.players import PlayerId
from voicegame.storage.settings import MOST_TIME

_SECONDS_TO_VOTE = 12
_TRIES = 3
_THINKING_S = 4
_TO_OBJECT_S = 1.2


class Polling:
    """For one round."""

    def __init__(
        self, context: Context, progress: Progress, commands: Commands, commentary: Commentary
    ) -> None:
        self._context, self._talk = context, context.talk
        self._progress = progress
        self._commands = commands
        self._commentary = commentary
        self._answers = view_for(progress.game, None).answers
        assert progress.game.round
        self._guessers = list(progress.game.round.guessers)
        self._last: PlayerId | None = None
        """Whose vote has just been read back."""
        self._corrected: set[PlayerId] = set()
        self._paused = False
        self._ballot = ballot_for(context.language.code)
        self._taps: dict[str, Vote] = {}

    async def collect(self, lead: Sequence[str], reading: Sequence[str]) -> None:
        """`reading` is what "repeat" says again."""
        talk, game = self._talk, self._progress.game
        lines = [*lead, *reading]
        if len(rules.voters(game)) == len(self._guessers) > 1:
            lines = await self._tell([*lines, self._commentary.fingers(game)], reading, _THINKING_S)
            lines.append(talk.line("show_fingers"))
        while voters := rules.voters(self._progress.game):
            lines = await self._ask(min(voters, key=self._sees_fingers), lines, reading)
            if lines and not rules.voters(self._progress.game):
                lines = await self._tell(lines, reading, _TO_OBJECT_S)

    def _sees_fingers(self, player: PlayerId) -> bool:
        """By the settings, which the rules do not know."""
        return not self._context.preferences.needs(self._progress.name(player)).blind

    async def _tell(self, lines: list[str], reading: Sequence[str], wait_s: float) -> list[str]:
        """Gives what is left to be said."""
        calls = {call: (call,) for call in self._commands.calls}
        player = self._guessers[0] if self._last is None else self._last
        while call := await self._talk.say(*lines, unless=calls, wait_s=wait_s):
            lines = await self._serve(self._commands.named_in(call) or "", player, reading)
            if self._last is None and lines[-1:] != reading[-1:]:
                lines += reading  # It may have been cut off.
            if self._corrected and rules.voters(self._progress.game):
                return lines
        return []

    async def _ask(self, player: PlayerId, lines: list[str], reading: Sequence[str]) -> list[str]:
        """Gives what is to be said before the next vote."""
        talk, name = self._talk, self._progress.name(player)
        lines = [*lines, talk.line("ask_vote", name=name)]
        spoke = False
        for _ in range(_TRIES):
            ending = await self._listen(player, lines)
            spoke |= isinstance(ending, Utterance)
            if not (tapped := self._tapped(player)):
                understood = not isinstance(ending, Utterance) or ending.understood
                self._context.table.show(Heard(ending.text, name, understood))
            if command := self._commands.named_in(ending.text):
                return await self._serve(command, player, reading)
            if cast := tapped or self._ballot.read(ending.text, self._answers):
                return self._count(player, cast)
            lines = [talk.line("ask_vote_again", name=name, last=LETTERS[len(self._answers) - 1])]
        game = self._progress.game
        if not (spoke or self._paused) and rules.voters(game) == self._guessers:
            self._paused = len(self._guessers) > 1  # Whoever says continue may not be this player.
            await pause(self._context, name, talk.line("bluff_nobody_there"))
            return list(reading)
        return self._count(player, Vote(None))

    async def _listen(self, player: PlayerId, lines: Sequence[str]) -> Ending:
        talk, game = self._talk, self._progress.game
        voter, ballot = game.roster[player], self._ballot
        needs = self._context.preferences.needs(voter.name)
        self._context.table.show(Prompted(voter.name, VOTE, secret=False))
        phrases = ballot.phrases(len(self._answers), rules.may_play_a_joker(game, player))
        expected = Expectation(
            _SECONDS_TO_VOTE * (MOST_TIME if needs.time == "off" or voter.driver else needs.time),
            TurnType.VOTE,
            self._commands.calls,
            pause_s=needs.pause or END_OF_ANSWER_S,
            timed=False,
            typed=voter.types or needs.types,
            makes_sense=lambda text: bool(
                ballot.read(text, self._answers) or self._commands.named_in(text)
            ),
            guesses=(*phrases, *self._answers, *self._commands.calls),
        )

        def has_tapped() -> bool:
            taken = self._context.table.take_moves()
            self._taps |= {move.name: move.vote for move in taken if isinstance(move, Voted)}
            return voter.name in self._taps

        if has_tapped():
            await talk.say(*lines)
            return Ending(0)
        return await talk.ask(lines, expected, until=has_tapped)

    def _tapped(self, player: PlayerId) -> Vote | None:
        cast = self._taps.pop(self._progress.name(player), None)
        return cast if cast and cast.answer in range(len(self._answers)) else None

    def _count(self, player: PlayerId, cast: Vote) -> list[str]:
        game, lines = self._progress.game, []
        if cast.joker and not rules.may_play_a_joker(game, player):
            cast, lines = Vote(cast.answer), [self._talk.line("note_no_joker")]
        self._progress.move(moves.vote(game, player, cast)[0], player)
        self._last = player
        return [*lines, self._commentary.read_back(player, cast, self._answers)]

    async def _serve(self, command: str, player: PlayerId, reading: Sequence[str]) -> list[str]:
        """An objection is to the vote just read back. The others' votes are known, so only once."""
        if command != "objection" or self._last is None or self._last in self._corrected:
            return await self._commands.serve(command, self._progress.name(player), reading)
        self._corrected.add(self._last)
        self._progress.move(moves.take_back(self._progress.game, self._last), self._last)
        return [self._talk.line("vote_taken_back")]
