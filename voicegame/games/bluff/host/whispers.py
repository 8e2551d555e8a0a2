"""Collects spoken lies: one writer after another whispers, while the others cover their ears."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.bluff.host.secrets import Secrets, is_by_voice
from voicegame.games.bluff.host.showing import make_a_move
from voicegame.games.bluff.host.whispered_words import Meant, Whispered, WhisperedWords
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import moves
from voicegame.games.bluff.rules.cards import LONGEST_ANSWER
from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.rules.moves import Receipt
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import BLUFF
from voicegame.games.bluff.words import ballot_for
from voicegame.host.running import Interrupted, Running
from voicegame.host.table import Signal
from voicegame.host.views import Prompted
from voicegame.listening.events import Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.players import PlayerId
from voicegame.storage.settings import MOST_TIME

_THINKING_S = 6
_FOR_A_LIE_S = 15
_TO_KEEP_IT_S = 4
_LIES = 4
"""Then the others have hummed for long enough, and a house lie is handed in."""
_REPEATS = 3
_SOFTLY = Expectation(0, TurnType.ASIDE, private=True)
_UNCOVERING = Expectation(2.5, TurnType.ASIDE)
"""The humming dies down. Over the host's voice it would pass for a call, so none is heard."""


class Whispers:
    """For one round. Whoever has a phone, or types, hands their lie in there."""

    def __init__(self, running: Running[Game], question: Sequence[str]) -> None:
        self._running, self._talk, self._question = running, running.talk, question
        self._matcher = ballot_for(running.language.code).matcher
        self._written = Secrets(running, [], question, already_read=True)
        self._words = WhisperedWords(running)
        self._whispering: PlayerId | None = None
        self._undecided: dict[PlayerId, str] = {}
        """Said, but not yet kept. It outlasts a wish."""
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
        await running.announce()
        await talk.say(talk.line("cover_briefly" if known else "cover", name=name))
        try:
            await self._take_a_lie(player)
        except Interrupted:
            await self._uncover()
            raise
        await self._uncover()

    async def _uncover(self) -> None:
        self._running.table.speaker.signal(Signal.BELL)
        await self._talk.hear([], _UNCOVERING)

    async def _take_a_lie(self, player: PlayerId) -> None:
        running, line = self._running, self._talk.line
        prompts = [line("whisper_it"), line("whisper_or_house_lie")]
        for _ in range(_LIES):
            if player not in self._undecided:
                reply = await self._ask(player, prompts, deciding=False)
                if reply.meant is not Meant.LIE:
                    break
                self._undecided[player] = reply.lie
            lie = self._undecided[player]
            if len(lie) > LONGEST_ANSWER:
                del self._undecided[player]
                prompts[0] = line("whisper_shorter")
                continue
            read_backs = [
                line(key, bluff=lie) for key in ("whisper_read_back", "whisper_yes_or_no")
            ]
            reply = await self._ask(player, read_backs, deciding=True)
            del self._undecided[player]
            prompts[0] = line("whisper_again")
            if reply.meant is Meant.HOUSE_LIE:
                break
            if reply.meant is Meant.LIE:
                self._undecided[player] = reply.lie
            elif reply.meant is not Meant.AGAIN:
                game, receipt = moves.hand_in(running.game, player, lie, self._matcher)
                if receipt is not Receipt.THE_TRUTH:
                    return await self._hand_in(player, game, receipt)
                make_a_move(running, game, player)
                prompts[0] = line("whisper_the_truth")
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

    async def _ask(self, player: PlayerId, prompts: Sequence[str], deciding: bool) -> Whispered:
        """With each prompt in turn, until something is meant."""
        for prompt in prompts:
            reply = await self._listen(player, [prompt], deciding)
            for _ in range(_REPEATS):
                if reply.meant is Meant.REPEAT:
                    again = [prompt] if deciding else [*self._question, prompt]
                    reply = await self._listen(player, again, deciding)
            if reply.meant not in (Meant.NOTHING, Meant.REPEAT):
                break
        return reply

    async def _listen(self, player: PlayerId, lines: Sequence[str], deciding: bool) -> Whispered:
        running, name = self._running, self._running.name(player)
        time = running.preferences.needs(name).time
        seconds = _TO_KEEP_IT_S if deciding else _FOR_A_LIE_S
        expected = self._words.expecting(seconds * (MOST_TIME if time == "off" else time), deciding)
        running.table.show(Prompted(name, BLUFF, secret=True))
        ending = (await self._talk.hear(lines, expected, until=self._take_moves)).ending
        running.table.show(Prompted("", BLUFF, secret=True))
        self._anyone_spoke |= isinstance(ending, Utterance)
        if request := (reply := self._words.meaning_of(ending, deciding)).request:
            running.interrupt(replace(request, speaker=request.speaker or name))
        return reply

    def _take_moves(self) -> bool:
        self._written.take_moves()
        return False
