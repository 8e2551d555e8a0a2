"""Collects votes aloud, one after another, and reads each back."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.bluff.host.progress import Progress
from voicegame.games.bluff.host.spoken_votes import Said, SpokenVotes
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import moves
from voicegame.games.bluff.rules.game import LETTERS, Vote
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import VOTE, Voted
from voicegame.host import menus
from voicegame.host.attendance import FOR_A_LOST_PHONE_S
from voicegame.host.context import Context
from voicegame.host.requests import Requests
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

    def __init__(self, context: Context, progress: Progress, requests: Requests) -> None:
        self._context, self._talk = context, context.talk
        self._progress = progress
        self._requests = requests
        self._commentary = progress.commentary
        self._answers = view_for(progress.game, None).answers
        self._votes = SpokenVotes(context, requests, self._answers)
        assert progress.game.round
        self._guessers = list(progress.game.round.guessers)
        self._last: PlayerId | None = None
        """Whose vote has just been read back."""
        self._corrected: set[PlayerId] = set()
        self._paused = self._anyone_spoke = False
        self._taps: dict[str, Vote] = {}

    async def collect(self, lead: Sequence[str], reading: Sequence[str]) -> None:
        """`reading` is what "repeat" says again."""
        talk, game = self._talk, self._progress.game
        lines = [*lead, *reading]
        if len(rules.voters(game)) == len(self._guessers) > 1:
            lines = await self._tell([*lines, self._commentary.fingers(game)], reading, _THINKING_S)
            lines += [] if game.setup.car else [talk.line("show_fingers")]
        while voters := rules.voters(self._progress.game):
            lines = await self._ask(min(voters, key=self._sees_fingers), lines, reading)
            if lines and not rules.voters(self._progress.game):
                lines = await self._tell(lines, reading, _TO_OBJECT_S)

    def _sees_fingers(self, player: PlayerId) -> bool:
        game, voter = self._progress.game, self._progress.game.roster[player]
        return game.setup.car or not (
            voter.blind or self._context.preferences.needs(voter.name).blind
        )

    async def _tell(self, lines: list[str], reading: Sequence[str], wait_s: float) -> list[str]:
        """Gives what is left to be said."""
        unread = self._last is None
        while True:
            expected = self._votes.expecting(
                Expectation(wait_s, TurnType.ASIDE), self._progress.game, self._may_correct
            )
            ending = await self._talk.ask(lines, expected)
            if not isinstance(ending, Utterance):
                return []
            self._context.table.show(Heard(ending.text))
            lines = await self._serve(self._votes.said(ending, self._progress.game), reading) or []
            if unread and not ending.typed and lines[-1:] != reading[-1:]:
                lines += reading  # It may have been cut off.
            unread = False
            if self._corrected and rules.voters(self._progress.game):
                return lines

    async def _ask(self, player: PlayerId, lines: list[str], reading: Sequence[str]) -> list[str]:
        """Gives what is to be said before the next vote. A driver is not pressed."""
        talk, voter = self._talk, self._progress.game.roster[player]
        if self._is_given_up(player):
            return [*lines, *self._count(player, Vote(None))]
        lines, name = [*lines, talk.line("ask_vote", name=voter.name)], voter.name
        self._progress.asked = player
        for _ in range(_TRIES):
            ending = await self._listen(player, lines)
            if tapped := self._tapped(player):
                return self._count(player, tapped)
            spoke, said = (
                isinstance(ending, Utterance),
                self._votes.said(ending, self._progress.game),
            )
            self._anyone_spoke |= spoke
            understood = not isinstance(ending, Utterance) or ending.understood
            self._context.table.show(Heard(ending.text, name, understood))
            if ending.speaker == name or not self._may_correct:
                said = replace(said, correction=False)
            if not spoke and menus.is_out_of_reach(self._context, name):
                talk.attendance.give_up(name)
            if self._is_given_up(player):
                return self._count(player, Vote(None))
            if said.passes or (voter.driver and not (spoke or self._only_drivers)):
                return self._count(player, Vote(None))
            if (served := await self._serve(said, reading)) is not None:
                return served
            if said.vote:
                return self._count(player, said.vote)
            lines = [talk.line("ask_vote_again", name=name, last=LETTERS[len(self._answers) - 1])]
        if not (self._anyone_spoke or self._paused) and self._nobody_has_voted:
            self._paused = len(self._guessers) > 1  # Whoever says continue may not be this player.
            await self._requests.pause(talk.line("bluff_nobody_there"))
            return list(reading)
        return self._count(player, Vote(None))

    def _is_given_up(self, player: PlayerId) -> bool:
        """Never all of them, so that the game comes to a pause."""
        everyone, name = self._progress.game.roster.playing, self._progress.name(player)
        gone = [p.name for p in everyone if menus.is_out_of_reach(self._context, p.name)]
        return (
            name in gone and len(gone) < len(everyone) and self._talk.attendance.is_given_up(name)
        )

    @property
    def _may_correct(self) -> bool:
        """The others' votes are known, so only once."""
        return self._last is not None and self._last not in self._corrected

    @property
    def _nobody_has_voted(self) -> bool:
        card = self._progress.game.round
        return not (card and any(vote.answer is not None for vote in card.votes.values()))

    @property
    def _only_drivers(self) -> bool:
        """Then the last of them finds out whether anyone is there."""
        game = self._progress.game
        drivers = all(game.roster[player].driver for player in self._guessers)
        return drivers and len(rules.voters(game)) == 1 and self._nobody_has_voted

    async def _listen(self, player: PlayerId, lines: Sequence[str]) -> Ending:
        talk, game = self._talk, self._progress.game
        voter = game.roster[player]
        needs = self._context.preferences.needs(voter.name)
        self._context.table.show(Prompted(voter.name, VOTE, secret=False))
        expected = Expectation(
            _SECONDS_TO_VOTE * (MOST_TIME if needs.time == "off" else needs.time),
            TurnType.VOTE,
            pause_s=needs.pause or END_OF_ANSWER_S,
            timed=False,
            at_most_s=FOR_A_LOST_PHONE_S,
            typed=voter.types or needs.types,
        )
        expected = self._votes.voting(expected, game, player)

        def has_tapped() -> bool:
            taken = self._context.table.take_moves()
            self._taps |= {move.name: move.vote for move in taken if isinstance(move, Voted)}
            return voter.name in self._taps

        if has_tapped():
            await talk.say(*lines)
            return Ending(0)
        return await talk.ask(
            lines, self._votes.expecting(expected, game, self._may_correct), has_tapped
        )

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

    async def _serve(self, said: Said, reading: Sequence[str]) -> list[str] | None:
        """None, if it asks for nothing. An objection is to the vote just read back."""
        intent, last = said.request.intent, self._last
        if said.asks_for is not None:
            return [self._commentary.answer(said.asks_for, self._answers)]
        if (
            (said.correction or intent in ("objection", "back"))
            and self._may_correct
            and last is not None
        ):
            self._corrected.add(last)
            self._progress.move(moves.take_back(self._progress.game, last), last)
            if said.vote:
                return [
                    self._talk.line("vote_corrected", name=self._progress.name(last)),
                    *self._count(last, said.vote),
                ]
            return [self._talk.line("vote_taken_back")]
        if intent in ("", "repeat"):
            return list(reading) if intent else None
        return [*await self._requests.serve(said.request), *(reading if intent == "pause" else ())]
