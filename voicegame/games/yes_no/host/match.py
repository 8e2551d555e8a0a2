"""One game of yes-no: deals the cards, and has their questions asked and ruled on."""

from dataclasses import replace

from voicegame.games.yes_no.cunning.cunning import Cunning
from voicegame.games.yes_no.host import alone
from voicegame.games.yes_no.host.commentary import Commentary
from voicegame.games.yes_no.host.practice import Practice
from voicegame.games.yes_no.host.questioning import JudgedAnswer, Passed, Questioning
from voicegame.games.yes_no.host.referee import Referee
from voicegame.games.yes_no.rules import cards, daily, pressure, seating
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Card
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.games.yes_no.rules.setup import Bell
from voicegame.host import menus, topics
from voicegame.host.dialogue import Request
from voicegame.host.game_host import Resources
from voicegame.host.match import Finale, Match
from voicegame.host.menus import Menu, Question
from voicegame.host.running import Running
from voicegame.host.table import Signal
from voicegame.locales.impersonal import Impersonal
from voicegame.rules.history import Case
from voicegame.rules.players import PlayerId

_SILENT_CARDS = 2
"""In a row. Then they are undone, and the game pauses."""
_ANSWERER = Menu("answerer", back=False)


class YesNoMatch(Match[Game]):
    def __init__(
        self,
        running: Running[Game],
        resources: Resources[Game, Card],
        solo_record: int,
        cunning: Cunning | None,
    ) -> None:
        super().__init__(running)
        self._piles = cards.deal(resources.cards, resources.heard(resources.cards), resources.seed)
        self._resources, self._solo_record, self._cunning = resources, solo_record, cunning
        self._commentary = Commentary(running.talk)
        if running.game.setup.bell is Bell.RACE:
            running.too_late = {"late_ring": running.language.choices["ding_alone"]}
        self._questioning: Questioning | None = None
        self._just_answered: JudgedAnswer | None = None
        self._referee = Referee(running)
        self._practice = Practice(running)
        self._needs_a_fresh_card = resources.resumed and not running.history.objected
        self._told_of_pressure: set[PlayerId] = set()
        self._greeted_at: int | None = None
        """The score at which a lone player last got a card."""
        self._turns_passed = 0
        """In a row."""

    @property
    def whose_turn(self) -> PlayerId:
        game = self._game
        return game.round.answerer if game.round else rules.possible_answerers(game)[0]

    async def practise(self) -> None:
        await self._practice.run()

    async def step(self) -> None:
        if self._needs_a_fresh_card or not self._game.round:
            await self._deal()
        may_protest = self._referee.may_take_the_bell_back
        await self._running.announce(after_the_bell=may_protest, before_a_question=True)
        if not (self._questioning and self._questioning.is_current):
            self._questioning = Questioning(self._running, self._cunning)
            if not self._game.has_an_answer:
                self._table.speaker.signal(Signal.OPENING)
            # No further ahead, because most cards end early.
            self._table.speaker.prepare(*(p.text for p in rules.questions_ahead(self._game)[1:2]))
        before, self._just_answered = self._just_answered, None
        match await self._questioning.ask(before):
            case Passed(line):
                self._pass_the_turn(line)
            case JudgedAnswer() as judged:
                await self._rule(judged)
            case None:
                self._referee.without_own_question()

    def pick_up(self) -> None:
        if self._game.round and not (self._game.round.answers or self._needs_a_fresh_card):
            self._talk.mention(*self._commentary.roles(self._game))
            self._talk.mention(*self._commentary.cunning(self._game, pressed_before=True))

    def note_protest(self, protest: Request) -> None:
        self._referee.note_protest(protest)

    async def review(self, before: Game, case: Case) -> Game | None:
        instead = await self._referee.review(before, case)
        if self._cunning and instead:
            self._cunning.forgive(self._running.name(case.player))
        return instead

    def finale(self) -> Finale:
        game, awards = self._game, list(self._commentary.awards(self._game))
        own = alone.of(self._running, game).finale(self._solo_record) if game.is_solo else None
        return (own or super().finale())._replace(awards=awards)

    async def _deal(self) -> None:
        running, sat_out = self._running, 0
        while True:
            game = self._game
            answerer = game.round.answerer if game.round else await self._choose_the_answerer()
            absent = self._running.is_passed_over(answerer) and sat_out < len(game.roster.seated)
            if not (answerer in game.skipping or absent):
                break
            running.hold(seating.skip(rules.begin_card(game, answerer, 1), answerer))
            self._talk.mention(self._talk.line("sits_out", name=running.name(answerer)))
            sat_out += 1
        card = self._draw(game, answerer)
        script = [replace(prompt, text=Impersonal(prompt.text)) for prompt in card.script]
        game = rules.with_script(rules.begin_card(game, answerer, len(card.questions)), script)
        game = self._with_cunning(game)
        if game.is_solo:
            game, score = alone.of(running, game).with_the_hardship(), game.scores[answerer]
            self._talk.mention(*alone.of(running, game).before_a_card(score == self._greeted_at))
            self._greeted_at = score
        running.hold(game)
        self._needs_a_fresh_card = False
        self._talk.mention(*self._commentary.roles(game, card.title))
        self._talk.mention(*self._commentary.cunning(game, answerer in self._told_of_pressure))
        self._told_of_pressure |= {answerer} if rules.pace(game) > 1 else set()
        self._table.speaker.prepare(*self._talk.unsaid, rules.questions_ahead(game)[0].text)
        self._resources.note_heard(card)

    def _draw(self, game: Game, answerer: PlayerId) -> Card:
        pile, day = rules.pile_for(game, answerer), game.tallies[answerer].quest.day
        if day and game.is_solo:
            ours = self._resources.ours() or self._resources.cards
            return daily.card_of(day, game.cards_played, ours, pile)
        pressed = pressure.on(game, answerer) if self._cunning else Pressure.NONE
        card, self._piles = cards.draw(self._piles, pile, game.roster[answerer].teen, pressed)
        return card

    def _with_cunning(self, game: Game) -> Game:
        assert game.round
        if not (cunning := self._cunning):
            return rules.with_hot_words(rules.with_cunning(game, Pressure.NONE, False), (), ())
        card = game.round
        pair = [game.roster[player] for player in {card.asker, card.answerer}]
        by_voice = len(pair) > 1 and not any(p.driver or self._running.writes(p) for p in pair)
        own_question = by_voice and cunning.offers_a_question(game.roster[card.asker].name)
        game = rules.with_cunning(game, pressure.on(game, card.answerer), own_question)
        return cunning.before_a_card(game)

    async def _choose_the_answerer(self) -> PlayerId:
        roster, players = self._game.roster, rules.possible_answerers(self._game)
        players = [
            player for player in players if not self._running.is_passed_over(player)
        ] or players
        asker = roster[self._game.asker]
        if len(players) == 1 or asker.driver or self._running.is_passed_over(self._game.asker):
            return players[0]
        await self._running.announce(after_the_bell=self._referee.may_take_the_bell_back)
        choices = topics.by_name(roster[player] for player in players)
        names = {"asker": asker.name, "names": self._talk.either(choices)}
        question = Question(_ANSWERER, choices, names=names, by=asker.name)
        return roster.id_of(await menus.choose(self._running, question, next(iter(choices))))

    async def _rule(self, judged: JudgedAnswer) -> None:
        running, before = self._running, self._game
        plain = await self._referee.rule(judged)
        game = self._game
        if self._cunning and plain and game.round and not game.round.is_read_out:
            running.hold(rules.with_script(game, self._cunning.follow_up(game, game.round.script)))
        spoken = judged.sound is not None and judged.answer.in_time and running.history.open_ruling
        self._just_answered = (
            judged if plain and spoken and game.round and not running.wishes else None
        )
        if judged.anyone_spoke:
            self._turns_passed = 0
        silent = [s for s in running.history.silence if s.case and not s.before.has_an_answer]
        if len(silent) >= _SILENT_CARDS and game.cards_played > before.cards_played:
            between_cards = replace(silent[0].before, round=None)
            running.record(running.history.back_to(silent[0], seating.SEATING, between_cards))
            running.show_scores()
            self._talk.discard_unsaid()
            running.pause(self._talk.line("nobody_there"))

    def _pass_the_turn(self, line: str) -> None:
        """Gives the card to nobody. After a whole lap of that, the game pauses."""
        running, after = self._running, seating.skip(self._game, self.whose_turn)
        running.record(running.history.then(after, silent=True))
        running.show_scores()
        self._turns_passed += 1
        if self._turns_passed > len(after.roster.seated):
            self._turns_passed = 0
            running.pause()
        self._talk.mention(line)
