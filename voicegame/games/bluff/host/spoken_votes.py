"""What is said while votes are taken aloud: a vote, a correction, a question or a request."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from voicegame.games.bluff.host.secrets import is_by_voice
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.game import Game, Vote
from voicegame.games.bluff.rules.matching import plain
from voicegame.games.bluff.words import ballot_for
from voicegame.host import topics
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.listening.events import Ending, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.players import PlayerId
from voicegame.understanding import mentions
from voicegame.understanding.meaning import Topic


@dataclass(frozen=True)
class VoteReply:
    request: Request
    vote: Vote | None = None
    correction: bool = False
    asks_for: int | None = None
    passes: bool = False


class SpokenVotes:
    def __init__(self, running: Running[Game], answers: Sequence[str]) -> None:
        self._running, self._talk, self._language = running, running.talk, running.language
        self._ballot = ballot_for(running.language.code)
        self._answers = answers

    @property
    def cast(self) -> Mapping[PlayerId, Vote]:
        """The votes that all have heard."""
        running, game = self._running, self._running.game
        votes = game.round.votes.items() if game.round else ()
        return {p: vote for p, vote in votes if game.setup.aloud or is_by_voice(running, p)}

    def voting(self, expected: Expectation, player: PlayerId) -> Expectation:
        def makes_sense(text: str) -> bool:
            reply = self.reply_in(Utterance(0, text))
            return (
                bool(reply.vote or reply.request.intent or reply.passes)
                or reply.asks_for is not None
            )

        joker = rules.may_play_a_joker(self._running.game, player)
        phrases = self._ballot.phrases(len(self._answers), joker)
        urgent = (ways[0] for ways in self._language.phrases("repeat", *topics.URGENT).values())
        return replace(
            expected, makes_sense=makes_sense, guesses=(*phrases, *self._answers, *urgent)
        )

    def expecting(self, expected: Expectation, may_correct: bool) -> Expectation:
        """Adds all that may cut the host off."""

        def understands(text: str) -> str | None:
            corrects = may_correct and self._corrects(text)
            asks = self._ballot.asks_for(text, len(self._answers)) is not None
            return text if corrects or asks else None

        passing = expected.type is TurnType.ASIDE
        return self._talk.listening_for(
            self._topic(passing), replace(expected, understands=understands)
        )

    def reply_in(self, ending: Ending) -> VoteReply:
        """A letter or a whole answer goes before a request, and that before a word of an answer."""
        ballot, text, nothing = self._ballot, ending.text, Request(text=ending.text)
        if isinstance(ending, Utterance) and ending.tap:
            return VoteReply(self._talk.request_in(ending, self._topic(in_doubt=False)))
        if (
            plain(text) not in self._answers
            and (place := ballot.asks_for(text, len(self._answers))) is not None
        ):
            return VoteReply(nothing, asks_for=place)
        if copied := self._copied(text):
            return VoteReply(nothing, copied)
        vote = ballot.read(text, self._answers)
        certain = vote and (
            plain(text) in self._answers or ballot.read(text, [""] * len(self._answers))
        )
        request = nothing if certain else self._talk.request_in(ending, self._topic(bool(vote)))
        if request.intent:
            return VoteReply(request, passes=request.intent == "skip" and not request.player)
        bare = self._language.vocabulary.bare
        passes = self._language.vocabulary.is_refusal(text) or bare(text) in map(
            bare, self._language.choices["not_now"]
        )
        return VoteReply(nothing, vote, self._corrects(text), passes=passes and not vote)

    def _corrects(self, text: str) -> bool:
        cast = [vote.answer for vote in self.cast.values()]
        return self._ballot.is_a_correction(text, self._answers, cast[-1] if cast else None)

    def _topic(self, in_doubt: bool) -> Topic:
        return self._running.in_passing("repeat") if in_doubt else self._running.topic("repeat")

    def _copied(self, text: str) -> Vote | None:
        """With no name that the host knows, it is the last vote."""
        words, cast = self._language.vocabulary.meaning(text), self.cast
        roster = self._running.game.roster
        named = mentions.find(words, topics.by_name(roster.playing))
        if not self._ballot.follows(text, bool(named)):
            return None
        if not named and self._ballot.read(text, self._answers):
            return None
        player = roster.id_of(named[0].meaning) if named else next(reversed([*cast]), None)
        vote = None if player is None else cast.get(player)
        if not vote or vote.answer is None:
            return None
        return Vote(vote.answer, self._ballot.has_a_joker(text))
