"""The cunning host, for one evening."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from voicegame.games.yes_no.cunning.dodging import Dodge, Exchange
from voicegame.games.yes_no.cunning.follow_ups import FollowUps
from voicegame.games.yes_no.cunning.habits import Habits
from voicegame.games.yes_no.cunning.phrasebook import Phrasebook
from voicegame.games.yes_no.rules import cards, ladder, pressure
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Prompt
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.words import split

_PAIRS_FOR_HOT_WORDS = {Pressure.EASED: 15}
_USUAL_PAIRS = 6
"""Of equal answers: one phrase four times, or six phrases twice."""
_WORDS_OF_A_HABIT = 4
_LONGEST_ANSWER = 200
"""Characters that are looked at."""
_OWN_QUESTIONS_SKIPPED = 2
"""In a row. Then that asker is no longer offered one."""


class Assessment(NamedTuple):
    """What the host makes of an answer."""

    ruling: Ruling
    escape: str = ""
    dodge: Dodge | None = None
    """Called out, or with a refusal the reason for it."""


class Cunning:
    def __init__(self, book: Phrasebook, seed: int) -> None:
        self.book = book
        self._follow_ups = FollowUps(book, seed)
        self._habits: dict[str, Habits] = defaultdict(Habits)
        self._skipped: Counter[str] = Counter()
        self._suspicious = False

    def before_a_card(self, game: Game) -> Game:
        """With the hot words for the card that has been begun."""
        assert game.round
        self._follow_ups.new_card()
        answerer = game.round.answerer
        player, pressed = game.roster[answerer], pressure.on(game, answerer)
        if rules.is_never_hurried(player) or game.round.hot_words:
            return game
        pairs = _PAIRS_FOR_HOT_WORDS.get(pressed, _USUAL_PAIRS)
        hot = self._habits[player.name].take_hot_words(pairs)
        quoted = [phrase for phrase in hot if self.book.may_quote(phrase)]
        return rules.with_hot_words(
            game, quoted, [phrase for phrase in hot if phrase not in quoted]
        )

    def offers_a_question(self, asker: str) -> bool:
        return self._skipped[asker] < _OWN_QUESTIONS_SKIPPED

    def note_own_question(self, asker: str, asked: bool) -> None:
        self._skipped[asker] = 0 if asked else self._skipped[asker] + 1

    def read(
        self, game: Game, asked: Prompt, answer: Answer, ruling: Ruling, fit: float = 1
    ) -> Assessment:
        """Once for each answer, with its `ruling` so far, and the chance that it fits the
        question."""
        assert game.round
        habits = self._habits[game.roster[game.round.answerer].name]
        text = answer.text[:_LONGEST_ANSWER] if answer.understood and answer.in_time else ""
        escapes = self.book.escapes.used_in(text) or ("",)
        clean = ruling.verdict is Verdict.CLEAN
        # By the shortest, "but of course" is the same habit as "of course".
        habits.note(asked.trap, not clean, escapes[-1] or self._as_a_habit(text * clean))
        self._follow_ups.count_a_question(habits, ladder.follow_up_share(game))
        if ruling.verdict is not Verdict.CLEAN or not text:
            return Assessment(ruling)
        warned = habits.called_out
        is_open = not self.book.wants_a_yes(asked.text)
        dodge = self._dodge(habits, Exchange(split(asked.text), split(text), fit, is_open))
        refused = dodge and warned
        return Assessment(Ruling(Verdict.REFUSAL) if refused else ruling, escapes[0], dodge)

    def forgive(self, name: str) -> None:
        """The table has cancelled a ruling."""
        self._habits[name].exchanges.clear()
        self._habits[name].called_out = False

    def rename(self, old: str, new: str) -> None:
        self._habits[new], self._skipped[new] = self._habits[old], self._skipped[old]
        del self._habits[old], self._skipped[old]

    def follow_up(self, game: Game, script: Sequence[Prompt]) -> Sequence[Prompt]:
        """The card's questions, perhaps with one that takes up the answer just given."""
        assert game.round
        card, done = game.round, len(game.round.answers)
        if self._suspicious or not any(p.spare for p in script[done:]) or script[done - 1].trap:
            return script
        habits = self._habits[game.roster[card.answerer].name]
        answers = [a.text[:_LONGEST_ANSWER] * (a.understood and a.in_time) for a in card.answers]
        favourite = asker.trap if (asker := ladder.asker(game)) else None
        prompt = self._follow_ups.choose(
            script[done - 1], answers, habits, card.pressure, card.forbidden, favourite
        )
        return cards.with_a_follow_up(script, done, prompt) if prompt else script

    def foresee(self, game: Game, script: Sequence[Prompt], text: str) -> Prompt | None:
        """The follow-up that this answer would get. Nothing is changed by asking."""
        assert game.round
        trial, answer = deepcopy(self, {id(self.book): self.book}), Answer(text)
        after = replace(game.round, answers=(*game.round.answers, answer))
        if (done := len(after.answers)) >= len(script):
            return None
        trial.read(game, script[done - 1], answer, Ruling(Verdict.CLEAN))
        following = trial.follow_up(replace(game, round=after), script)[done]
        return following if following.trap else None

    def _as_a_habit(self, text: str) -> str:
        """Its first words, without any lead-in."""
        bare = self.book.vocabulary.bare
        words = [*dropwhile(lambda word: not bare(word), split(text))][:_WORDS_OF_A_HABIT]
        return " ".join(words)

    def _dodge(self, habits: Habits, exchange: Exchange) -> Dodge | None:
        vocabulary = self.book.vocabulary
        answer = vocabulary.meaning(" ".join(exchange.answer)) or exchange.answer
        habits.exchanges.append(replace(exchange, answer=answer))
        run = self.book.dodges.run([*habits.exchanges])
        # An echo would put the dodger's word into the question, and so excuse it.
        self._suspicious = bool(run and run.beyond >= -2)
        habits.called_out = bool(run and run.beyond >= 0)
        return run.dodge if run and habits.called_out and not run.in_doubt else None
