"""A first question for each player, which counts for nothing and teaches the table their voice."""

from dataclasses import replace

from voicegame.games.yes_no.rules.game import Game
from voicegame.host.answers import answer_of
from voicegame.host.running import Running
from voicegame.host.table import Signal
from voicegame.host.views import Heard
from voicegame.listening.expectation import Expectation
from voicegame.rules.fouls import Verdict, judge

_SECONDS = 8
_COMMENTS = {Verdict.CLEAN: "practice_clean", Verdict.HESITATION: "practice_slow"}


class Practice:
    def __init__(self, running: Running[Game]) -> None:
        """Phones show the game only once it has begun, so whoever writes on one is left out."""
        roster, with_phones = running.game.roster, running.table.capabilities.invitation
        self._running = running
        self._to_ask = [p for p in roster.seated if not (with_phones and running.writes(roster[p]))]
        self._told: set[str] = set()

    async def run(self) -> None:
        running = self._running
        if not self._told:
            self._tell_once("rules_with_practice" if self._to_ask else "rules")
        while self._to_ask and not running.game.is_over:
            if self._to_ask[0] in running.game.roster.seated:
                await self._ask(running.name(self._to_ask[0]))
            self._to_ask.pop(0)

    async def _ask(self, name: str) -> None:
        running, talk = self._running, self._running.talk
        question = talk.line("practice", name=name)
        topic = replace(running.topic("repeat"), question=question)
        expected = talk.listening_for(topic, Expectation(_SECONDS, speaker=name))
        ending = await talk.ask([question], expected)
        answer, request = answer_of(ending), talk.request_in(ending, topic)
        running.table.show(Heard(answer.text, name, answer.understood))
        if request.intent == "skip":
            return
        if request.intent not in ("", "objection"):
            running.interrupt(request, in_turn=False)
        verdict = judge(answer, [], running.language.vocabulary).verdict
        if verdict is not Verdict.CLEAN:
            running.table.speaker.signal(Signal.BELL)
        self._tell_once(_COMMENTS.get(verdict, "practice_foul"))

    def _tell_once(self, key: str) -> None:
        if key not in self._told:
            self._told.add(key)
            self._running.talk.mention(self._running.talk.line(key))
