"""A first vote aloud, which counts for nothing."""

from voicegame.games.bluff.host.progress import Progress
from voicegame.games.bluff.host.spoken_votes import SpokenVotes
from voicegame.host.context import Context
from voicegame.host.requests import Requests
from voicegame.host.running import Changed
from voicegame.host.views import Heard
from voicegame.listening.expectation import Expectation, TurnType

_SECONDS = 8


async def practise(context: Context, progress: Progress, requests: Requests) -> None:
    talk, game, commentary = context.talk, progress.game, progress.commentary
    player = min(game.roster.seated, key=lambda player: game.roster[player].driver)
    answers, name = context.language.lines["bluff_practice_answers"], progress.name(player)
    votes = SpokenVotes(context, requests, answers)
    question = [talk.line("bluff_practice"), *commentary.answers(answers)]
    question.append(talk.line("bluff_practice_vote", name=name))
    expected = votes.voting(Expectation(_SECONDS, TurnType.VOTE, timed=False), game, player)
    lead = commentary.rules()
    while True:
        ending = await talk.ask(
            [*lead, *question], votes.expecting(expected, game, may_correct=False)
        )
        context.table.show(Heard(ending.text, name))
        said, lead = votes.said(ending, game), []
        if said.passes or not (said.request.intent or said.asks_for is not None):
            break
        try:
            if said.request.intent not in ("", "repeat"):
                lead = await requests.serve(said.request, in_their_turn=False)
        except Changed as change:
            await talk.say(*change.lines)
            return
    if said.vote and said.vote.answer is not None:
        await talk.say(talk.line("bluff_practice_heard", answer=answers[said.vote.answer]))
    elif not said.passes:
        await talk.say(talk.line("bluff_practice_missed"))
