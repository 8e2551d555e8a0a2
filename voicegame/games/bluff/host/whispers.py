"""Collects spoken lies: one writer after another whispers, while the others cover their ears."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.bluff.host.secrets import Secrets, is_by_voice
from voicegame.games.bluff.host.showing import make_a_move
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import moves
from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.rules.moves import Receipt
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.rules.wording import plain
from voicegame.games.bluff.views import BLUFF
from voicegame.games.bluff.words import ballot_for
from voicegame.host import menus
from voicegame.host.running import Interrupted, Running
from voicegame.host.table import Signal
from voicegame.host.topics import SURE_IN_PASSING
from voicegame.host.views import Heard, Prompted
from voicegame.listening.events import Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.players import PlayerId
from voicegame.rules.words import split
from voicegame.storage.settings import MOST_TIME
from voicegame.understanding.understand import understand

_THINKING_S = 6
_FOR_A_LIE_S = 15
_TO_KEEP_IT_S = 4
_SILENCES = 2
_TRIES = 6
"""Then the others have hummed for long enough, and a house lie is handed in."""
_KEEP, _AGAIN, _HOUSE_LIE = "keep_the_lie", "another_lie", "house_lie"
_A_WHOLE_LIE = 3
"""So many words in place of a yes or no are the lie, said again."""
_SOFTLY = Expectation(0, TurnType.ASIDE, private=True)


class Whispers:
    """For one round. Whoever has a phone, or types, hands their lie in there."""

    def __init__(self, running: Running[Game], question: Sequence[str]) -> None:
        self._running, self._talk, self._question = running, running.talk, question
        self._matcher = ballot_for(running.language.code).matcher
        self._written = Secrets(running, [], question, already_read=True)
        self._whispering: PlayerId | None = None
        self._thinking, self._anyone_spoke, self._paused = True, False, False
        self._talk.mention(*question)

    @property
    def asked(self) -> PlayerId | None:
        return self._written.asked if self._whispering is None else self._whispering

    async def collect(self) -> None:
        running, talk = self._running, self._talk
        if self._thinking and self._speakers:
            self._thinking = False
            talk.mention(talk.line("think_of_a_lie"))
            await running.announce(_THINKING_S, repeatable=self._question)
        while rules.writers(running.game):
            self._whispering = next(iter(self._speakers), None)
            if self._whispering is None:
                await self._written.collect()
            else:
                await self._cover(self._whispering)

    @property
    def _speakers(self) -> list[PlayerId]:
        return [p for p in rules.writers(self._running.game) if is_by_voice(self._running, p)]

    async def _cover(self, player: PlayerId) -> None:
        running, talk, name = self._running, self._talk, self._running.name(player)
        known = running.game.rounds_played or self._anyone_spoke
        talk.mention(talk.line("cover_briefly" if known else "cover", name=name))
        await running.announce()
        try:
            await self._take_a_lie(player)
        except Interrupted:
            running.table.speaker.signal(Signal.BELL)
            raise
        running.table.speaker.signal(Signal.BELL)

    async def _take_a_lie(self, player: PlayerId) -> None:
        running, line = self._running, self._talk.line
        prompt, lie, silences = line("whisper_it"), "", 0
        for _ in range(_TRIES):
            said = await self._listen(player, prompt, deciding=bool(lie))
            choice = self._choice_in(said, deciding=bool(lie))
            silences += not (said or lie)
            if choice == _HOUSE_LIE or silences == _SILENCES:
                break
            if choice == _AGAIN:
                prompt, lie = line("whisper_again"), ""
            elif lie and (choice == _KEEP or not said):
                game, receipt = moves.hand_in(running.game, player, lie, self._matcher)
                if receipt is not Receipt.THE_TRUTH:
                    return await self._hand_in(player, game, receipt)
                make_a_move(running, game, player)
                prompt, lie = line("whisper_the_truth"), ""
            elif not said:
                prompt = line("whisper_or_house_lie")
            elif lie and len(split(said)) < _A_WHOLE_LIE:
                prompt = line("whisper_yes_or_no")
            elif moves.hand_in(running.game, player, said, self._matcher)[1] is Receipt.TOO_LONG:
                prompt, lie = line("whisper_shorter"), ""
            else:
                lie = plain(running.language.vocabulary.without_fillers(said))
                prompt = line("whisper_read_back", bluff=lie)
        if not (self._anyone_spoke or self._paused or any(self._handed_in)):
            self._paused = True
            running.pause(line("bluff_nobody_there"), again=self._question)
        return await self._hand_in(player, *moves.take_a_house_lie(running.game, player))

    @property
    def _handed_in(self) -> list[str]:
        card = self._running.game.round
        return [*card.bluffs.values()] if card else []

    async def _hand_in(self, player: PlayerId, game: Game, receipt: Receipt) -> None:
        make_a_move(self._running, game, player)
        if receipt is Receipt.HOUSE_LIE:  # They must know it, since they may not vote for it.
            told = self._talk.line("note_house_lie", bluff=view_for(game, player).bluff or "")
            await self._talk.hear([told], _SOFTLY)

    async def _listen(self, player: PlayerId, prompt: str, deciding: bool) -> str:
        """Their words. Only a listed phrase is a wish, since anything else may be a lie."""
        running, talk, name = self._running, self._talk, self._running.name(player)
        time = running.preferences.needs(name).time
        seconds = (_TO_KEEP_IT_S if deciding else _FOR_A_LIE_S) * (
            MOST_TIME if time == "off" else time
        )
        topic = running.topic("repeat")
        choices = running.language.phrases(*[_KEEP, _AGAIN] * deciding, _HOUSE_LIE)
        expected = Expectation(
            seconds,
            TurnType.WHISPER,
            intents=tuple(topic.phrases),
            timed=False,
            private=True,
            makes_sense=lambda text: self._listed(text, deciding) is not None,
            guesses=tuple(way for ways in choices.values() for way in ways[:2]) * deciding,
        )
        while True:
            running.table.show(Prompted(name, BLUFF, secret=True))
            ending = (await talk.hear([prompt], expected, until=self._take_moves)).ending
            running.table.show(Prompted("", BLUFF, secret=True))
            if not isinstance(ending, Utterance):
                return ""
            self._anyone_spoke = True
            request = talk.request_in(ending, replace(topic, by_name=False))
            if not (request.intent and request.listed) or self._listed(ending.text, deciding):
                return ending.text
            if request.intent == "repeat":
                await talk.hear(() if deciding else self._question, _SOFTLY)
                continue
            running.table.show(Heard(ending.text))
            running.interrupt(replace(request, speaker=request.speaker or name))

    def _take_moves(self) -> bool:
        self._written.take_moves()
        return False

    def _listed(self, text: str, deciding: bool) -> str | None:
        language = self._running.language
        bare, choices = (
            language.vocabulary.bare,
            language.phrases(*[_KEEP, _AGAIN] * deciding, _HOUSE_LIE),
        )
        words = bare(text) or split(text)
        return next(
            (key for key, ways in choices.items() if words in (bare(w) or split(w) for w in ways)),
            None,
        )

    def _choice_in(self, text: str, deciding: bool) -> str | None:
        if (listed := self._listed(text, deciding)) or not (deciding and text):
            return listed
        language = self._running.language
        topic = replace(menus.CONFIRM.topic(language, {}, {}), sure=SURE_IN_PASSING)
        return {"yes": _KEEP, "no": _AGAIN}.get(understand(text, topic, language).intent)
