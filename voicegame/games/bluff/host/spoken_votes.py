"""What is said while votes are taken aloud: a vote, a correction, a question or a request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules.game import Game, Vote
from voicegame.games.bluff.rules.matching import plain
from voicegame.games.bluff.words import ballot_for
from voicegame.host import topics
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.requests import Requests
from voicegame.listening.events import Ending, Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.players import PlayerId
from voicegame.understanding import mentions
from voicegame.understanding.meaning import Topic

_MOST_WORDS_TO_FOLLOW = 8


@dataclass(frozen=True)
class Said:
    request: Request
    vote: Vote | None = None
    correction: bool = False
    asks_for: int | None = None
    passes: bool = False


class SpokenVotes:
    def __init__(self, context: Context, requests: Requests, answers: Sequence[str]) -> None:
        self._talk, self._language = context.talk, context.language
        self._requests = requests
        self._ballot = ballot_for(context.language.code)
        self._answers = answers

    def voting(self, expected: Expectation, game: Game, player: PlayerId) -> Expectation:
        def makes_sense(text: str) -> bool:
            said = self.said(Utterance(0, text), game)
            return (
                bool(said.vote or said.request.intent or said.passes) or said.asks_for is not None
            )

        phrases = self._ballot.phrases(len(self._answers), rules.may_play_a_joker(game, player))
        urgent = (ways[0] for ways in self._language.phrases("repeat", *topics.URGENT).values())
        return replace(
            expected, makes_sense=makes_sense, guesses=(*phrases, *self._answers, *urgent)
        )

    def expecting(self, expected: Expectation, game: Game, may_correct: bool) -> Expectation:
        """Adds all that may cut the host off."""

        def understands(text: str) -> str | None:
            corrects = may_correct and self._corrects(text, game)
            asks = self._ballot.asks_for(text, len(self._answers)) is not None
            return text if corrects or asks else None

        passing = expected.type is TurnType.ASIDE
        return self._talk.listening_for(
            self._topic(passing), replace(expected, understands=understands)
        )

    def said(self, ending: Ending, game: Game) -> Said:
        """A letter or a whole answer goes before a request, and that before a word of an answer."""
        ballot, text, nothing = self._ballot, ending.text, Request(text=ending.text)
        if isinstance(ending, Utterance) and ending.tap:
            return Said(self._talk.request_in(ending, self._topic(in_doubt=False)))
        if (
            plain(text) not in self._answers
            and (place := ballot.asks_for(text, len(self._answers))) is not None
        ):
            return Said(nothing, asks_for=place)
        if copied := self._copied(text, game):
            return Said(nothing, copied)
        vote = ballot.read(text, self._answers)
        certain = vote and (
            plain(text) in self._answers or ballot.read(text, [""] * len(self._answers))
        )
        request = nothing if certain else self._talk.request_in(ending, self._topic(bool(vote)))
        if request.intent:
            return Said(request, passes=request.intent == "skip" and not request.player)
        bare = self._language.vocabulary.bare
        passes = self._language.vocabulary.is_refusal(text) or bare(text) in map(
            bare, self._language.choices["not_now"]
        )
        return Said(nothing, vote, self._corrects(text, game), passes=passes and not vote)

    def _corrects(self, text: str, game: Game) -> bool:
        cast = [vote.answer for vote in game.round.votes.values()] if game.round else []
        return self._ballot.is_a_correction(text, self._answers, cast[-1] if cast else None)

    def _topic(self, in_doubt: bool) -> Topic:
        return self._requests.in_passing("repeat") if in_doubt else self._requests.topic("repeat")

    def _copied(self, text: str, game: Game) -> Vote | None:
        """With no name, it is the last vote."""
        words, cast = (
            self._language.vocabulary.meaning(text),
            game.round.votes if game.round else {},
        )
        if not self._ballot.follows(text) or len(words) > _MOST_WORDS_TO_FOLLOW:
            return None
        named = mentions.find(words, topics.by_name(game.roster.playing))
        if not named and self._ballot.read(text, self._answers):
            return None
        player = game.roster.id_of(named[0].meaning) if named else next(reversed([*cast]), None)
        vote = None if player is None else cast.get(player)
        if not vote or vote.answer is None or not (named or len(words) <= 3):
            return None
        return Vote(vote.answer, self._ballot.has_a_joker(text))
