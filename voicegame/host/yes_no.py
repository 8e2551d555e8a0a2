"""An evening of yes-no."""

from typing import Protocol

from voicegame.host import turns
from voicegame.host.answers import answer_of
from voicegame.host.table import Signal, Table
from voicegame.host.views import Asked, Commanded, GameOver, Ruled, Scores
from voicegame.listening.events import TooLoud, Utterance
from voicegame.listening.turn import Expectation
from voicegame.locales.language import Language
from voicegame.locales.wordings import Wordings
from voicegame.rules import yes_no as rules
from voicegame.rules.cards import Card
from voicegame.rules.fouls import Answer, Verdict, judge
from voicegame.rules.yes_no import Game, Mode


class Memory(Protocol):
    """What outlasts the evening."""

    def note_heard(self, card: Card) -> None: ...

    def best_run(self, player: str) -> int: ...

    def note_run(self, player: str, cards: int) -> None: ...


class Host:
    def __init__(
        self, table: Table, language: Language, game: Game, memory: Memory, seed: int
    ) -> None:
        self._table = table
        self._language = language
        self._line = Wordings(language, seed)
        self._game = game
        self._memory = memory
        self._names = [player.name for player in game.setup.players]
        self._solo = game.setup.mode is Mode.SOLO
        self._record = memory.best_run(self._names[0]) if self._solo else 0

    async def play(self, introduce_players: bool = False) -> None:
        self._show_scores()
        news = self._welcome(introduce_players)
        while not rules.is_over(self._game):
            foul = await self._play_card(news)
            news = self._end_card(foul)
        await self._celebrate(news)

    def _welcome(self, introduce_players: bool) -> list[str]:
        line, target = self._line, self._game.setup.target
        if self._solo:
            return [line("welcome_solo", name=self._names[0]), line("rules"), line("goal_solo")]
        lines = [line("welcome"), line("rules"), line("goal", target)]
        if introduce_players:
            lines.append(line("animals", first=self._names[0], second=self._names[1]))
        return lines

    async def _play_card(self, news: list[str]) -> str | None:
        """Gives the words for the foul that ended the card, if one did."""
        table, card, name = self._table, rules.top_card(self._game), self._answerer
        questions = [question.replace("{name}", name) for question in card.questions]
        opening = [*news, *self._whose_turn(), *([f"{card.title}."] if card.title else [])]
        table.prepare(*opening)
        table.prepare(*questions, pace=rules.pace(self._game))
        await table.say(*opening)
        table.signal(Signal.OPENING)
        self._memory.note_heard(card)
        warnings = rules.warnings(self._game)
        answers: list[Answer] = []
        for number, question in enumerate(questions, 1):
            answer = await self._answer_to(Asked(name, question, number, len(questions)))
            ruling = judge(answer, answers, self._language.vocabulary)
            fouled = ruling.verdict is not Verdict.CLEAN
            if fouled and not warnings:
                table.signal(Signal.BELL)
            table.show(Ruled(name, answer, ruling.verdict, warning=fouled and warnings > 0))
            answers.append(answer)
            if fouled:
                foul = self._line(f"foul_{ruling.verdict}", answerer=name, word=ruling.word)
                if not warnings:
                    return foul
                warnings -= 1
                await table.say(foul, self._line("warning"))
        return None

    async def _answer_to(self, asked: Asked) -> Answer:
        """Asks until there is an answer, and serves any commands on the way."""
        table, line = self._table, self._line
        expected = Expectation(rules.seconds_to_answer(self._game))
        repeated = False
        while True:
            table.show(asked)
            heard = await turns.hear(table, asked.question, expected, rules.pace(self._game))
            if isinstance(heard, TooLoud):
                await table.say(line("too_loud"))
            answer = answer_of(heard)
            whole = isinstance(heard, Utterance) and heard.understood
            command = self._language.vocabulary.command(answer.text) if whole else None
            # Only the first "repeat" is free. The second is an answer like any other.
            if not command or (command == "repeat" and repeated):
                return answer
            table.show(Commanded(answer.text))
            match command:
                case "repeat":
                    repeated = True
                case "score":
                    await table.say(self._score())
                case "help":
                    await table.say(line("help"))
                case "pause":
                    await turns.pause(table, self._language, line)

    def _end_card(self, foul: str | None) -> list[str]:
        before, line = self._game, self._line
        self._game = game = rules.end_card(before, fouled=foul is not None)
        if self._solo:
            self._memory.note_run(self._names[0], game.scores[0])
        self._show_scores()
        if not foul:
            self._table.signal(Signal.POINT)
        if self._solo:
            going_on = [] if rules.is_over(game) else [line("solo_card", game.scores[0])]
            return [foul] if foul else going_on
        scorer = rules.asker(before) if foul else rules.answerer(before)
        name = self._names[scorer]
        news = [foul, line("takes_card", name=name)] if foul else [line("clean_card", name=name)]
        news.append(self._score())
        if game.scores[scorer] + 1 == game.setup.target:
            news.append(line("match_point", name=name))
        return news

    async def _celebrate(self, news: list[str]) -> None:
        winners = [self._names[seat] for seat in rules.winners(self._game)]
        if self._solo:
            run = self._game.scores[0]
            news = [*news, self._line("run_over", run)]
            cheers = [self._line("new_record")] if run > self._record else []
            if not cheers and self._record:
                news.append(self._line("old_record", self._record))
        else:
            cheers = [self._line("winner", name=winners[0])]
        self._table.prepare(*news, *cheers)
        await self._table.say(*news)
        if cheers:
            self._table.signal(Signal.FANFARE)
            await self._table.say(*cheers)
        self._table.show(GameOver(tuple(winners)))

    def _whose_turn(self) -> list[str]:
        if self._solo:
            return []
        asker = self._names[rules.asker(self._game)]
        key = "turn_with_asker" if len(self._names) > 2 else "turn"
        return [self._line(key, asker=asker, answerer=self._answerer)]

    def _score(self) -> str:
        scores = self._game.scores
        if len(set(scores)) == 1 and not (self._solo and scores[0]):
            return self._line("level_score", scores[0])
        leaders_first = sorted(zip(scores, self._names, strict=True), key=lambda pair: -pair[0])
        parts = (self._line("score", count, name=name) for count, name in leaders_first)
        return self._line("scores", scores=", ".join(parts))

    def _show_scores(self) -> None:
        scores = dict(zip(self._names, self._game.scores, strict=True))
        self._table.show(Scores(scores, self._game.setup.target))

    @property
    def _answerer(self) -> str:
        return self._names[rules.answerer(self._game)]
