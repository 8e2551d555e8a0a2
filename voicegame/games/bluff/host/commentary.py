"""What the host says about a game of bluff."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import scoring
from voicegame.games.bluff.rules.cards import Category
from voicegame.games.bluff.rules.game import LETTERS, Game, Round, Vote
from voicegame.games.bluff.rules.scoring import FOR_THE_TRUTH, JOKER_FACTOR, Reveal, Unmasked
from voicegame.games.bluff.views import Revealed, Spotlight
from voicegame.host.dialogue import Dialogue
from voicegame.host.table import Signal
from voicegame.host.views import Awarded
from voicegame.locales.impersonal import Impersonal
from voicegame.rules.players import PlayerId


@dataclass(frozen=True)
class Beat:
    """One moment of the reveal."""

    lines: Sequence[str]
    views: Sequence[Revealed | Spotlight] = ()
    signal: Signal | None = None
    suspense: bool = False
    """A breath is held after it."""


class Commentary:
    def __init__(self, talk: Dialogue, game: Game) -> None:
        self._talk = talk
        self._line = talk.line
        self._setup = game.setup
        self._votes_aloud = game.setup.aloud or game.setup.spoken
        self._roster = game.roster
        self._alone = len(game.roster.seated) == 1

    def rules(self) -> list[str]:
        if self._setup.aloud:
            return [self._line("bluff_rules_aloud")]
        return [self._line("bluff_rules"), self._line("bluff_scoring")]

    def goal(self) -> str:
        return self._line("goal_alone" if self._alone else "goal_board", len(self._setup.board))

    def help(self, game: Game) -> list[str]:
        how = ["help_aloud" if self._votes_aloud else "help_written"]
        how = ["about_spoken", *how] if self._setup.spoken else how
        jokers = [self._how_to_play_a_joker()] if rules.jokers_in_play(game) else []
        return [*self.rules(), *map(self._line, (*how, "about_the_board")), *jokers]

    def jokers(self, game: Game) -> list[str]:
        if not (self._setup.jokers and game.rounds_played == game.jokers_since):
            return []
        return [
            self._line("jokers_begin_aloud" if self._setup.aloud else "jokers_begin"),
            self._how_to_play_a_joker(),
        ]

    def chef(self, game: Game, kind: Category) -> str:
        chef, card = (
            self._line("chef", name=self._roster[game.chef].name),
            self._line(f"kind_{kind}"),
        )
        return card if self._alone else f"{chef} {card}"

    def question(self, card: Round) -> list[str]:
        """The question itself comes first."""
        question = card.question.text or self._line("what_is_this")
        return [*map(Impersonal, filter(None, [question, card.description]))]

    def explanation(self, card: Round) -> list[str]:
        """What the card has to say after the truth."""
        return [Impersonal(card.question.reveal)] if card.question.reveal else []

    def answers(self, texts: Sequence[str]) -> list[str]:
        return [self._lettered(place, text) for place, text in enumerate(texts)]

    def how_to_vote(self, game: Game) -> list[str]:
        return [] if game.rounds_played else [self._line("how_to_vote")]

    def fingers(self, game: Game) -> str:
        if self._setup.car:
            return self._line("just_decide")
        return self._line("fingers_briefly" if game.rounds_played else "fingers")

    def answer(self, place: int, answers: Sequence[str]) -> str:
        return self._lettered(place, answers[place])

    def read_back(self, player: PlayerId, cast: Vote, answers: Sequence[str]) -> str:
        if cast.answer is None:
            return self._line("no_vote", name=self._roster[player].name)
        key = "read_back_joker" if cast.joker else "read_back"
        return self._line(key, answer=self._lettered(cast.answer, answers[cast.answer]))

    def reveal(self, card: Round, reveal: Reveal) -> Iterator[Beat]:
        """Lie by lie, who fell for it and who wrote it. Then the truth."""
        ignored = [lie for lie in reveal.lies if not lie.voters]
        written = [lie for lie in ignored if lie.answer.authors]
        if not self._setup.aloud:
            yield Beat([self._line("reveal")])
        for lie in written:
            names, text = self._both(lie.answer.authors), lie.answer.text
            shown = (self._shown(lie), self._spotlight(lie))
            yield Beat([self._line("nobody_fell", names=names, text=text)], shown)
        for lie in reveal.lies[len(ignored) :]:
            yield from self._lie(lie)
        truth = reveal.truth
        yield Beat([self._line("the_truth_is")], [Spotlight(None)], suspense=True)
        lines = [self._lettered(truth.place, truth.answer.text), *self.explanation(card)]
        rest = [self._shown(each) for each in (*ignored, truth) if each not in written]
        yield Beat(lines, [*rest, Spotlight(truth.place, remark=card.question.reveal)])
        lines = list(self._finders(truth))
        lines += [
            self._line(
                "catch_up", len(c.players), names=self._both(c.players), spaces=str(c.spaces)
            )
            for c in reveal.catch_ups
        ]
        yield Beat(lines, [Spotlight(None, over=True)], Signal.POINT if truth.voters else None)

    def standings(self, game: Game) -> list[str]:
        return self._talk.places(game.standings, "the_finish", len(self._setup.board))

    def new_leader(self, before: Game, game: Game) -> list[str]:
        """The rest of the score is said on request."""
        leaders = game.leaders
        if self._alone or game.is_over or len(leaders) > 1 or leaders == before.leaders:
            return []
        return [self._line("new_leader", game.scores[leaders[0]], name=self._both(leaders))]

    def winners(self, game: Game) -> list[str]:
        if self._alone:
            truths = str(game.tallies[game.chef].truths)
            return [self._line("bluff_solo_over", game.rounds_played, truths=truths)]
        won = game.winners
        return [self._line("winner", len(won), name=self._both(won))]

    def awards(self, game: Game) -> Iterator[Awarded]:
        for award, (player, count) in scoring.awards(game).items():
            name = self._roster[player].name
            yield Awarded(award, name, self._line(award, count, name=name))

    def _lie(self, lie: Unmasked) -> Iterator[Beat]:
        fooled, authors = self._both(lie.voters), lie.answer.authors
        jokers = [self._line("joker_lost", names=self._both(lie.jokers))] if lie.jokers else []
        if self._setup.aloud:  # Each vote has just been read back.
            letter = LETTERS[lie.place]
            said = self._line("fell_aloud", len(lie.voters), names=fooled, letter=letter)
            yield Beat([said, *jokers], [self._shown(lie), self._spotlight(lie)])
            return
        believed = self._line("believed", len(lie.voters), names=fooled, text=lie.answer.text)
        yield Beat([believed], [self._spotlight(lie)], suspense=True)
        if authors:
            gain = str(lie.authors_gain)
            wrote = self._line("wrote_it", len(authors), names=self._both(authors), spaces=gain)
            yield Beat([*jokers, wrote], [self._shown(lie)], Signal.POINT)
        else:
            yield Beat([*jokers, self._line("house_wrote_it")], [self._shown(lie)])

    def _finders(self, truth: Unmasked) -> Iterator[str]:
        if not truth.voters:
            if not self._alone:
                yield self._line("nobody_found_it")
            return
        if plain := [player for player in truth.voters if player not in truth.jokers]:
            spaces = str(FOR_THE_TRUTH)
            yield self._line("found_it", len(plain), names=self._both(plain), spaces=spaces)
        if truth.jokers:
            names, spaces = self._both(truth.jokers), str(FOR_THE_TRUTH * JOKER_FACTOR)
            yield self._line("joker_won", names=names, spaces=spaces)

    def _shown(self, each: Unmasked) -> Revealed:
        names = map(self._roster.names, (each.answer.authors, each.voters, each.jokers))
        return Revealed(each.place, each.answer.true, *names)

    def _spotlight(self, lie: Unmasked) -> Spotlight:
        return Spotlight(lie.place, self._roster.names(lie.voters), lie.authors_gain)

    def _how_to_play_a_joker(self) -> str:
        return self._line("joker_aloud" if self._votes_aloud else "joker_written")

    def _lettered(self, place: int, text: str) -> str:
        """A round's truth and house lies count as personal too: if they were kept on disk, they
        would be read sooner than the bluffs."""
        return self._line("lettered", letter=Impersonal(LETTERS[place]), text=text)

    def _both(self, players: Iterable[PlayerId]) -> str:
        return self._talk.both(self._roster.names(players))
