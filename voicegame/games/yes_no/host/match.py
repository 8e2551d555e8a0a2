"""One game of yes-no, from its first card to its winner."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.yes_no import NAME
from voicegame.games.yes_no.cunning.cunning import Cunning
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.practice import practise
from voicegame.games.yes_no.host.progress import Progress
from voicegame.games.yes_no.host.questioning import NoOwnQuestion, NotNow, Questioning
from voicegame.games.yes_no.host.referee import Referee
from voicegame.games.yes_no.rules import cards, pressure
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Card, Prompt
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.games.yes_no.rules.setup import Mode
from voicegame.host import menus, topics
from voicegame.host.context import Context
from voicegame.host.game_host import Resources
from voicegame.host.menus import Menu, Question
from voicegame.host.requests import Requests
from voicegame.host.running import Changed, Objection
from voicegame.host.table import Signal
from voicegame.host.views import GameOver, GameStarted, Won
from voicegame.rules.players import PlayerId

_LAST_CHANCE_S = 2
"""To object to the winning point."""
_SILENT_CARDS = 2
"""In a row. Then the game pauses."""
_ANSWERER = Menu("answerer", back=False)


class Match:
    def __init__(
        self,
        context: Context,
        game: Game,
        resources: Resources[Game, Card],
        solo_record: int,
        cunning: Cunning | None,
    ) -> None:
        self._context, self._talk = context, context.talk
        self._piles = cards.deal(resources.cards, resources.heard(resources.cards), resources.seed)
        self._resources = resources
        self._solo_record = solo_record
        self._commentary = Commentary(context.talk)
        self._progress = Progress(context, game, resources.save)
        self._requests = Requests(context, self._progress)
        self._questioning = Questioning(context, self._requests, cunning, self._foresee)
        self._cunning = cunning
        self._pressed: set[PlayerId] = set()
        self._referee = Referee(context, self._progress)
        self._news: list[str] = []
        """What is still to be said before the next question."""
        self._before_the_silence = game
        """The game after the last card on which anyone spoke."""
        self._spoke = False
        self._silent_cards = self._passed_over = 0

    @property
    def _game(self) -> Game:
        return self._progress.game

    async def play(self, opening: Sequence[str]) -> None:
        progress = self._progress
        if self._resources.first_time:
            await self._practise()
        self._context.table.show(GameStarted(NAME, self._game.roster.playing))
        progress.change(self._game)
        self._news = list(opening)
        if self._game.round:
            await self._deal()  # On resuming, the card in play is swapped for a fresh one.
        while True:
            try:
                if await self._step():
                    break
            except Objection as objection:
                self._spoke, self._silent_cards = True, 0
                await self._hear(objection)
                self._say_who_is_asked()
            except Changed as change:
                self._before_the_silence, self._silent_cards = self._game, 0
                self._news = change.lines
                self._say_who_is_asked()
        self._context.table.show(GameOver(self._winners))

    async def _hear(self, objection: Objection) -> None:
        case, ruled = self._progress.case, self._game
        self._news = await self._referee.hear(objection.request)
        if self._cunning and case and case.before.round and self._game != ruled:
            self._cunning.forgive(self._progress.name(case.before.round.answerer))

    async def _practise(self) -> None:
        """Phones show the game only once it has begun, so whoever writes on one is left out."""
        roster, with_phones = self._game.roster, self._context.table.capabilities.invitation
        writing = [p for p in roster.seated if with_phones and self._questioning.writes(roster[p])]
        speakers = [player for player in roster.seated if player not in writing]
        self._talk.mention(self._talk.line("rules_with_practice" if speakers else "rules"))
        told: set[str] = set()
        for player in speakers:
            while player in self._game.roster.seated and not self._game.is_over:
                try:
                    await practise(self._context, self._requests, self._progress.name(player), told)
                    break
                except Changed as change:
                    await self._talk.say(*change.lines)
        self._requests.reseating.settle()

    async def _step(self) -> bool:
        """True at the end of the game."""
        await self._notice_an_empty_table()
        over = self._game.is_over
        if not (self._game.round or over or self._news_needs_a_name()):
            await self._deal()
        await self._tell()
        if over:
            await self._celebrate()
            return True
        await self._admit()
        if self._game.round:
            await self._ask()
        return False

    async def _admit(self) -> None:
        """After the news, since it closes the last ruling."""
        before, self._news = self._game, self._requests.reseating.admit()
        if self._game != before:
            self._before_the_silence, self._silent_cards = self._game, 0
        await self._tell()

    def _is_given_up(self, player: PlayerId) -> bool:
        """Never all of them, so that the game comes to a pause."""
        roster, attendance = self._game.roster, self._talk.attendance
        gone = [p for p in roster.seated if self._questioning.has_gone(roster[p])]
        someone_is_left = len(gone) < len(roster.seated)
        return player in gone and someone_is_left and attendance.is_given_up(roster[player].name)

    def _news_needs_a_name(self) -> bool:
        """The score comes first, with its time to object, when the asker must name someone."""
        return bool(self._news) and len(rules.possible_answerers(self._game)) > 1

    def _say_who_is_asked(self) -> None:
        if self._game.round and not self._game.round.answers:
            self._news += self._commentary.roles(self._game)

    async def _deal(self, sat_out: int = 0) -> None:
        game, progress = self._game, self._progress
        answerer = game.round.answerer if game.round else await self._answerer()
        absent = self._is_given_up(answerer) and sat_out < len(game.roster.seated)
        if answerer in game.skipping or absent:
            progress.hold(rules.begin_card(game, answerer, 1))
            progress.hold(progress.skipping(answerer))
            self._news.append(self._talk.line("sits_out", name=progress.name(answerer)))
            return await self._deal(sat_out + 1)
        pile, teen = rules.pile_for(game, answerer), game.roster[answerer].teen
        pressed = pressure.on(game, answerer) if self._cunning else Pressure.NONE
        card, self._piles = cards.draw(self._piles, pile, teen, pressed)
        progress.questions = card.script
        progress.hold(self._with_cunning(rules.begin_card(game, answerer, len(card.questions))))
        self._news += self._commentary.roles(self._game, card.title)
        self._news += self._commentary.cunning(self._game, answerer in self._pressed)
        self._pressed |= {answerer} if rules.pace(self._game) > 1 else set()
        self._context.table.speaker.prepare(*self._news, self._questions[0].text)
        self._resources.note_heard(card)
        self._spoke = False
        return None

    def _with_cunning(self, game: Game) -> Game:
        assert game.round
        if not (cunning := self._cunning):
            return rules.with_cunning(game, Pressure.NONE, "", own_question=False)
        card, context = game.round, self._context
        pair = [game.roster[player] for player in {card.asker, card.answerer}]
        busy = any(p.driver or p.types or context.preferences.needs(p.name).types for p in pair)
        by_voice = len(pair) > 1 and not (busy or context.table.capabilities.mostly_typed)
        return rules.with_cunning(
            game,
            pressure.on(game, card.answerer),
            cunning.hot_word_for(game, card.answerer) or card.hot_word,
            by_voice and cunning.offers_a_question(game.roster[card.asker].name),
        )

    @property
    def _questions(self) -> list[Prompt]:
        name = self._progress.name(self._progress.whose_turn)
        return [replace(p, text=p.text.replace("{name}", name)) for p in self._progress.questions]

    async def _answerer(self) -> PlayerId:
        roster, players = self._game.roster, rules.possible_answerers(self._game)
        players = [player for player in players if not self._is_given_up(player)] or players
        unable = roster[self._game.asker].driver or self._is_given_up(self._game.asker)
        if len(players) == 1 or unable:
            return players[0]
        choices, asker = topics.by_name(map(roster.__getitem__, players)), roster[self._game.asker]
        names = {"asker": asker.name, "names": self._talk.either(choices)}
        question = Question(_ANSWERER, choices, names=names, by=asker.name)
        name = await self._requests.choose(question)
        first = next(iter(choices))
        return roster.id_of(name or menus.take_the_default(self._context, question, first))

    async def _tell(self, wait_s: float = 0) -> None:
        news, self._news, case = self._news, [], self._progress.case
        await self._requests.announce(news, wait_s, after_the_bell=bool(case and case.earlier))

    async def _ask(self) -> None:
        game, speaker = self._game, self._context.table.speaker
        assert game.round
        if not game.round.answers:
            speaker.signal(Signal.OPENING)
        asker, own = self._progress.name(game.round.asker), game.round.is_read_out
        ahead = self._questions[len(game.round.answers) :]
        question, *later = ahead or [Prompt(self._talk.line("own_question", name=asker))]
        speaker.prepare(*(p.text for p in later[:1]))  # No further, because most cards end early.
        try:
            judged = await self._questioning.ask(game, question, self._referee.open)
        except NotNow as why:
            await self._pass_over(game.round.answerer, why.line)
            return
        except NoOwnQuestion:
            assert self._cunning
            self._cunning.note_own_question(asker, asked=False)
            self._news += self._referee.without_own_question()
            self._before_the_silence = self._game
            return
        self._requests.reseating.settle()
        self._news += await self._referee.rule(judged)
        if self._cunning and own:
            self._cunning.note_own_question(asker, asked=True)
        elif self._cunning and self._game.round and self._game != game and not self._news:
            self._progress.questions = self._cunning.follow_up(self._game, self._progress.questions)
        self._spoke |= judged.anyone_spoke
        if self._spoke:
            self._silent_cards = self._passed_over = 0
        if not self._game.round:
            self._silent_cards += not self._spoke
            self._before_the_silence = self._game if self._spoke else self._before_the_silence
        if judged.late:
            news, self._news = self._news, []
            await self._talk.say(*news)
            self._news = await self._requests.serve(judged.late, in_their_turn=False)

    def _foresee(self, answer: str) -> None:
        """A follow-up takes half a second to render, which the answer's last pause has to spare."""
        script = self._progress.questions
        if self._cunning and (prompt := self._cunning.foresee(self._game, script, answer)):
            self._context.table.speaker.prepare(prompt.text)

    async def _pass_over(self, player: PlayerId, line: str) -> None:
        """Only when a whole lap has passed like this is there nobody to play on."""
        progress = self._progress
        self._requests.reseating.settle()
        progress.change(progress.skipping(player))
        self._news = [line]
        self._passed_over += 1
        if self._passed_over > len(self._game.roster.seated):
            self._passed_over, self._news = 0, []
            await self._requests.pause()

    async def _notice_an_empty_table(self) -> None:
        if self._silent_cards >= _SILENT_CARDS:
            self._news, self._silent_cards = [], 0
            self._progress.change(replace(self._before_the_silence, round=None))
            await self._requests.pause(self._talk.line("nobody_there"))

    async def _celebrate(self) -> None:
        talk, record, run = self._talk, self._solo_record, max(self._game.scores.values())
        solo = self._game.setup.mode is Mode.SOLO
        if not solo:
            self._news = [talk.line("winner", len(self._winners), name=talk.both(self._winners))]
        elif run > record:
            self._news = [talk.line("run_over", run), talk.line("new_record")]
        else:
            self._news = [talk.line("run_over", run)]
            self._news += [talk.line("old_record", record)] if record else []
        self._context.table.show(Won(self._winners))
        for award in self._commentary.awards(self._game):
            self._context.table.show(award)
            self._news.append(award.text)
        if run > record or not solo:
            self._context.table.speaker.signal(Signal.FANFARE)
        await self._tell(
            _LAST_CHANCE_S * (self._progress.may_object or self._requests.reseating.may_undo)
        )

    @property
    def _winners(self) -> tuple[str, ...]:
        return self._game.roster.names(self._game.winners)
