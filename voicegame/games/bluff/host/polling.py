"""Collects votes aloud, one after another, and reads each back."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.showing import make_a_move
from voicegame.games.bluff.host.spoken_votes import SpokenVotes, VoteReply
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import moves
from voicegame.games.bluff.rules.game import LETTERS, Game, Vote
from voicegame.games.bluff.rules.moves import Receipt
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import VOTE, Voted
from voicegame.host.attendance import FOR_A_LOST_PHONE_S
from voicegame.host.running import Running
from voicegame.host.views import Heard, Prompted
from voicegame.listening.events import Ending, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.parameters import CLOCK
from voicegame.rules.players import PlayerId
from voicegame.storage.settings import MOST_TIME

_SECONDS_TO_VOTE = 12
_TRIES = 3
_THINKING_S = 4
_TO_OBJECT_S = 1.2


class Polling:
    """For one round."""

    def __init__(
        self,
        running: Running[Game],
        lead: Sequence[str],
        reading: Sequence[str],
        already_read: bool = False,
    ) -> None:
        """`reading` is what "repeat" says again."""
        assert running.game.round
        self._running, self._talk, self._reading = running, running.talk, reading
        self._commentary = Commentary(running.talk, running.game)
        self._card = running.game.round
        self._answers = view_for(running.game, None).answers
        self._votes = SpokenVotes(running, self._answers)
        self.asked: PlayerId | None = None
        self._last: PlayerId | None = None
        """Whose vote has just been read back."""
        self._corrected: set[PlayerId] = set()
        self._paused = self._anyone_spoke = False
        self._taps: dict[PlayerId, Vote] = {}
        self._thinking = not self._votes.cast and len(rules.voters(running.game)) > 1
        """Whether they are still to make up their minds together."""
        self._talk.mention(*lead, *(() if already_read else reading))
        if self._thinking:
            self._talk.mention(self._commentary.fingers(running.game))

    async def collect(self) -> None:
        running, talk = self._running, self._talk
        if self._thinking:
            await self._wait(_THINKING_S)
            self._thinking = False
            talk.mention(*() if running.game.setup.car else [talk.line("show_fingers")])
        while voters := rules.voters(running.game):
            await self._ask(min(voters, key=self._sees_fingers))
            if not rules.voters(running.game):
                await self._wait(_TO_OBJECT_S)

    def _sees_fingers(self, player: PlayerId) -> bool:
        game = self._running.game
        return game.setup.car or not self._running.is_blind(game.roster[player])

    async def _wait(self, wait_s: float) -> None:
        """Says what has been mentioned, and listens for a question or a correction."""
        while not (self._corrected and rules.voters(self._running.game)):
            unread = self._last is None and self._reading[-1] in self._talk.unsaid
            expected = self._votes.expecting(Expectation(wait_s, TurnType.ASIDE), self._may_correct)
            if not isinstance(ending := await self._talk.ask([], expected), Utterance):
                return
            self._running.table.show(Heard(ending.text))
            self._serve(self._votes.reply_in(ending), cut_off=unread and not ending.typed)

    async def _ask(self, player: PlayerId) -> None:
        """Asks for one player's vote. A driver is asked only once."""
        running, talk, voter = self._running, self._talk, self._running.game.roster[player]
        if running.is_passed_over(player):
            return self._count(player, Vote(None))
        line, name, self.asked = talk.line("ask_vote", name=voter.name), voter.name, player
        for _ in range(_TRIES):
            ending = await self._listen(player, line)
            if (tapped := self._taps.pop(player, None)) and self._may_cast(player, tapped):
                return self._count(player, tapped)
            spoke, reply = isinstance(ending, Utterance), self._votes.reply_in(ending)
            self._anyone_spoke |= spoke
            understood = not isinstance(ending, Utterance) or ending.understood
            running.table.show(Heard(ending.text, name, understood))
            if ending.speaker == name or not self._may_correct:
                reply = replace(reply, correction=False)
            if not spoke and running.is_out_of_reach(voter):
                talk.attendance.give_up(name)
            busy = voter.driver and not (spoke or self._only_drivers)
            if reply.passes or busy or running.is_passed_over(player):
                return self._count(player, Vote(None))
            if self._serve(reply):
                return None
            if reply.vote and self._may_cast(player, reply.vote):
                return self._count(player, reply.vote)
            again = "not_your_own" if reply.vote else "ask_vote_again"
            line = talk.line(again, name=name, last=LETTERS[len(self._answers) - 1])
        if not (self._anyone_spoke or self._paused) and self._nobody_has_voted:
            self._paused = len(self._card.guessers) > 1  # Another player may say continue.
            running.pause(talk.line("bluff_nobody_there"), again=self._reading)
        return self._count(player, Vote(None))

    def _may_cast(self, player: PlayerId, cast: Vote) -> bool:
        receipt = moves.vote(self._running.game, player, Vote(cast.answer))[1]
        return receipt in (Receipt.TAKEN, Receipt.PASSED)

    @property
    def _may_correct(self) -> bool:
        """Whether the last vote may be corrected. Only once, since the others' are known."""
        return self._last is not None and self._last not in self._corrected

    @property
    def _nobody_has_voted(self) -> bool:
        card = self._running.game.round
        return not (card and any(vote.answer is not None for vote in card.votes.values()))

    @property
    def _only_drivers(self) -> bool:
        """Whether the last of a table of drivers is asked, to find out if anyone is there."""
        game = self._running.game
        drivers = all(game.roster[player].driver for player in self._card.guessers)
        return drivers and len(rules.voters(game)) == 1 and self._nobody_has_voted

    async def _listen(self, player: PlayerId, line: str) -> Ending:
        talk, game = self._talk, self._running.game
        voter = game.roster[player]
        needs = self._running.preferences.needs(voter.name)
        self._running.table.show(Prompted(voter.name, VOTE, secret=False))
        expected = Expectation(
            _SECONDS_TO_VOTE * (MOST_TIME if needs.time == "off" else needs.time),
            TurnType.VOTE,
            pause_s=needs.pause or CLOCK.end_of_answer_s,
            timed=False,
            at_most_s=FOR_A_LOST_PHONE_S,
            typed=self._running.types(voter),
        )
        expected = self._votes.expecting(self._votes.voting(expected, player), self._may_correct)

        def has_tapped() -> bool:
            taken = (move for move in self._running.table.take_moves() if isinstance(move, Voted))
            self._taps |= {move.player: move.vote for move in taken if move.round == self._card.id}
            return player in self._taps

        if has_tapped():
            await talk.say(line)
            return Ending(0)
        return await talk.ask([line], expected, has_tapped)

    def _count(self, player: PlayerId, cast: Vote) -> None:
        game = self._running.game
        if cast.joker and not rules.may_play_a_joker(game, player):
            cast = Vote(cast.answer)
            self._talk.mention(self._talk.line("note_no_joker"))
        make_a_move(self._running, moves.vote(game, player, cast)[0], player)
        self._last = player
        self._talk.mention(self._commentary.read_back(player, cast, self._answers))

    def _serve(self, reply: VoteReply, cut_off: bool = False) -> bool:
        """Acts on a question, a correction or a wish, if it is one. An objection corrects."""
        running, talk, intent, last = self._running, self._talk, reply.request.intent, self._last
        again = self._reading if cut_off or intent in ("repeat", "pause") else ()
        corrects = reply.correction or intent in ("objection", "back")
        if reply.asks_for is not None:
            talk.mention(self._commentary.answer(reply.asks_for, self._answers))
        elif corrects and self._may_correct and last is not None:
            self._corrected.add(last)
            make_a_move(running, moves.take_back(running.game, last), last)
            instead = reply.vote if reply.vote and self._may_cast(last, reply.vote) else None
            key = "vote_corrected" if instead else "vote_taken_back"
            talk.mention(talk.line(key, name=running.name(last)))
            if instead:
                self._count(last, instead)
        elif intent:
            running.interrupt(reply.request, again=again)
        elif not cut_off:
            return False
        talk.mention(*again)
        return True
