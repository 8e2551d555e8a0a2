"""A first question for each player, which counts for nothing and teaches the table their voice."""

from voicegame.host.answers import answer_of
from voicegame.host.context import Context
from voicegame.host.requests import Requests
from voicegame.host.table import Signal
from voicegame.host.views import Heard
from voicegame.listening.expectation import Expectation
from voicegame.rules.fouls import Verdict, judge

_SECONDS = 8
_COMMENTS = {Verdict.CLEAN: "practice_clean", Verdict.HESITATION: "practice_slow"}


async def practise(context: Context, requests: Requests, name: str, told: set[str]) -> None:
    """Advice that has been `told` is not given again."""
    talk, topic = context.talk, requests.topic("repeat")
    question = talk.line("practice", name=name)
    expected = talk.listening_for(topic, Expectation(_SECONDS, speaker=name))
    while True:
        ending = await talk.ask([question], expected)
        answer, request = answer_of(ending), talk.request_in(ending, topic)
        context.table.show(Heard(answer.text, name, answer.understood))
        if request.intent == "skip":
            return
        if request.intent in ("", "objection"):
            break
        if request.intent != "repeat":
            await talk.say(*await requests.serve(request, in_their_turn=False))
    verdict = judge(answer, [], context.language.vocabulary).verdict
    key = _COMMENTS.get(verdict, "practice_foul")
    if verdict is not Verdict.CLEAN:
        context.table.speaker.signal(Signal.BELL)
    if key not in told:
        told.add(key)
        talk.mention(talk.line(key))
