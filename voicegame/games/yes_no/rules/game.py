"""A game of yes-no between the rulings: who asks whom, who may ring, who has won."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random

from voicegame.games.yes_no.rules.cards import Prompt
from voicegame.games.yes_no.rules.pressure import CLOCK, PACE, Pressure
from voicegame.games.yes_no.rules.setup import CARDS_A_DAY, DING, LIVES, Mode, Setup
from voicegame.rules.fouls import SECONDS_TO_ANSWER, Answer
from voicegame.rules.players import Level, Player, PlayerId, Roster
from voicegame.rules.state import GameState

_SOLO_SPEED_UP = 0.05
_FASTEST_PACE = 1.5


@dataclass(frozen=True)
class Round:
    """One card in play. The roles are fixed when it starts."""

    asker: PlayerId
    answerer: PlayerId
    ringers: tuple[PlayerId, ...]
    """Who may still ring, clockwise from the asker."""
    questions: int
    warnings: int
    """How many more fouls are only a friendly warning."""
    answers: tuple[Answer, ...] = ()
    missed: tuple[str, ...] = ()
    """What went unrung and costs the answerer the clean card."""
    pressure: Pressure = Pressure.NONE
    hot_word: str = ""
    """Forbidden too, on this card. Commas part several."""
    worn_out: tuple[str, ...] = ()
    """Hot words that the host would rather not quote."""
    own_question: bool = False
    """Whether the asker may add one, if the card stays clean."""
    rang_wrongly: tuple[PlayerId, ...] = ()
    script: tuple[Prompt, ...] = ()
    """The card's questions, with the follow-ups that have taken the place of some."""
    second_try: bool = False
    """Whether the question is being asked again for want of an umpire."""
    interruptions: int = 0
    """By an answerer who is on the clock."""
    banned: tuple[str, ...] = ()
    once: bool = False
    """The ladder's hardships: more forbidden words, and no answer twice."""

    @property
    def hot_words(self) -> tuple[str, ...]:
        return (*filter(None, self.hot_word.split(", ")), *self.worn_out)

    @property
    def forbidden(self) -> tuple[str, ...]:
        return (*self.hot_words, *self.banned)

    @property
    def is_read_out(self) -> bool:
        return len(self.answers) >= self.questions


@dataclass(frozen=True)
class Quest:
    """What a player brings to a game for one. It still counts if somebody joins."""

    mode: Mode = Mode.SOLO
    climbed: int = 0
    """Rungs, in all the times up the ladder."""
    day: date | None = None
    first_try: bool = False
    streak: int = 0
    """In a first try, without today."""
    played: int = 0
    """Cards, when somebody joined."""


@dataclass(frozen=True)
class Tally:
    run: int = 0
    """Clean answers in a row."""
    longest_run: int = 0
    slips: tuple[str, ...] = ()
    solo_cards: int = 0
    """Of a run that ended because somebody joined."""
    escapes: Mapping[str, int] = field(default_factory=dict)
    quickest_slip: int = 0
    """The earliest question of a card at which a word slipped out."""
    quest: Quest = Quest()

    @property
    def has_answered(self) -> bool:
        return bool(self.longest_run or self.slips)


@dataclass(frozen=True)
class Game(GameState):
    """A score is cards taken, or spaces from the start."""

    setup: Setup
    asker: PlayerId
    tallies: Mapping[PlayerId, Tally]
    cards_played: int = 0
    round: Round | None = None
    excused_on: int | None = None
    """The number of the card on which a slip was last taken for part of a protest."""
    waited: Mapping[PlayerId, int] = field(default_factory=dict)
    """Cards since each player last answered one."""

    @property
    def is_solo(self) -> bool:
        """Any game for one."""
        return self.setup.mode in LIVES

    @property
    def lives(self) -> int:
        return LIVES[self.setup.mode] - (self.cards_played - self.scores[self.asker])

    @property
    def excuses_a_slip(self) -> bool:
        return self.excused_on != self.cards_played

    @property
    def has_an_answer(self) -> bool:
        """On the card in play."""
        return bool(self.round and self.round.answers)

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        target, deserted = self.setup.target, len(self.roster.seated) < 2
        home = tuple(player for player, score in self.scores.items() if target and score >= target)
        return home or (self.leaders if deserted and not self.is_solo else ())

    @property
    def is_over(self) -> bool:
        all_played = self.setup.mode is Mode.DAILY and self.cards_played >= CARDS_A_DAY
        is_out = self.is_solo and self.lives <= 0
        return all_played or is_out or bool(self.winners) or not self.roster.seated

    @property
    def is_under_way(self) -> bool:
        return not self.is_over and any(tally.has_answered for tally in self.tallies.values())

    @property
    def in_a_car(self) -> bool:
        return self.setup.car

    @property
    def is_sound(self) -> bool:
        card, seated = self.round, self.roster.seated or self.roster.players
        roles = (self.asker, *((card.asker, card.answerer, *card.ringers) if card else ()))
        tallied = self.tallies.keys() == self.scores.keys()
        return super().is_sound and tallied and set(roles) <= set(seated) and self.cards_played >= 0


def start(roster: Roster, setup: Setup, seed: int, quest: Quest | None = None) -> Game:
    players, tally = roster.seated, Tally(quest=quest or Quest())
    asker = players[Random(seed).randrange(len(players))]
    return Game(roster, dict.fromkeys(players, 0), setup, asker, dict.fromkeys(players, tally))


def possible_answerers(game: Game) -> list[PlayerId]:
    """One player, or several for the asker to name one of."""
    others = list(game.roster.clockwise(game.asker)[1:]) or [game.asker]
    if game.setup.mode is Mode.BOARD:
        # Ours: nobody wins by sitting on a DING space.
        longest = max(others, key=lambda player: game.waited.get(player, 0))
        if game.waited.get(longest, 0) >= len(game.roster.seated) and not game.setup.by_the_book:
            return [longest]
        return [player for player in others if not on_ding(game, player)][:1] or others
    # Ours: one seat further each lap, so that everyone asks everyone.
    laps = 0 if game.setup.by_the_book else game.cards_played // len(game.roster.seated)
    return [others[laps % len(others)]]


def pile_for(game: Game, answerer: PlayerId) -> Level:
    forced = game.setup.pile
    return game.roster[answerer].level if forced is Level.ANY else forced


def begin_card(game: Game, answerer: PlayerId, questions: int) -> Game:
    """In a round that was interrupted, the new card takes the old one's place. A wrong ring cost
    the bell for the old card only."""
    ringers = _ringers(game, answerer)
    if card := game.round:
        fresh = Round(card.asker, answerer, ringers, questions, card.warnings)
        return replace(game, round=replace(fresh, hot_word=card.hot_word, worn_out=card.worn_out))
    with_adults = any(player.level is Level.ADULT for player in game.roster.playing)
    on_the_ladder = game.setup.mode is Mode.LADDER  # Its askers are the adults.
    spared = game.roster[answerer].level is Level.CHILD and (with_adults or on_the_ladder)
    warnings = int(spared and not game.setup.by_the_book)
    return replace(game, round=Round(game.asker, answerer, ringers, questions, warnings))


def with_script(game: Game, script: Sequence[Prompt]) -> Game:
    assert game.round
    return replace(game, round=replace(game.round, script=tuple(script)))


def questions_ahead(game: Game) -> list[Prompt]:
    """Those of the card that are still to be asked, with the answerer's name put in.
    One without a name keeps its very text, which the host may have marked."""
    assert game.round
    name, ahead = (
        game.roster[game.round.answerer].name,
        game.round.script[len(game.round.answers) :],
    )
    return [
        replace(prompt, text=prompt.text.replace("{name}", name))
        if "{name}" in prompt.text
        else prompt
        for prompt in ahead
    ]


def for_a_second_try(game: Game) -> Game:
    assert game.round
    return replace(game, round=replace(game.round, second_try=True))


def with_cunning(game: Game, pressure: Pressure, own_question: bool) -> Game:
    """Whoever trails is spared the asker's own question."""
    assert game.round
    own_question &= pressure is not Pressure.EASED
    return replace(game, round=replace(game.round, pressure=pressure, own_question=own_question))


def with_hot_words(game: Game, quoted: Sequence[str], worn_out: Sequence[str]) -> Game:
    assert game.round
    card = replace(game.round, hot_word=", ".join(quoted), worn_out=tuple(worn_out))
    return replace(game, round=card)


def end_card(game: Game) -> Game:
    answerer = game.round.answerer if game.round else None
    waited = {p: 0 if p == answerer else game.waited.get(p, 0) + 1 for p in game.roster.seated}
    asker, played = game.roster.left_of(game.asker), game.cards_played + 1
    return replace(game, asker=asker, cards_played=played, round=None, waited=waited)


def on_ding(game: Game, player: PlayerId) -> bool:
    space = game.scores[player]
    return game.setup.board[space : space + 1] == DING


def pace(game: Game) -> float:
    """How much faster than usual the host speaks."""
    return _solo_pace(game) * PACE.get(_felt_pressure(game), 1)


def seconds_to_answer(game: Game, answerer: PlayerId, times: float = 1) -> float | None:
    """Pressure never shortens a time that was set to so many `times` the usual."""
    player, pressed = game.roster[answerer], CLOCK.get(_felt_pressure(game), 1)
    seconds = SECONDS_TO_ANSWER[player.level] * times / _solo_pace(game)
    return None if player.driver else seconds * (pressed if times == 1 else 1)


def is_never_hurried(player: Player) -> bool:
    return player.level is Level.CHILD or player.driver


def nods_can_be_called(game: Game) -> bool:
    players = game.roster.playing
    return len(players) > 1 and not any(player.driver or player.blind for player in players)


def _solo_pace(game: Game) -> float:
    quickens = game.setup.mode is Mode.SOLO
    return min(_FASTEST_PACE, 1 + _SOLO_SPEED_UP * game.cards_played) if quickens else 1


def _felt_pressure(game: Game) -> Pressure:
    if not (card := game.round):
        return Pressure.NONE
    spared = is_never_hurried(game.roster[card.answerer])
    return min(card.pressure, Pressure.NONE) if spared else card.pressure


def _ringers(game: Game, answerer: PlayerId) -> tuple[PlayerId, ...]:
    others = tuple(player for player in game.roster.clockwise(game.asker) if player != answerer)
    if game.setup.mode is not Mode.BOARD:
        return others
    return tuple(player for player in others if on_ding(game, player)) or (game.asker,)
