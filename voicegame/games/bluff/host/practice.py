"""A first vote aloud, which counts for nothing."""

from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.host.spoken_votes import SpokenVotes
from voicegame.games.bluff.rules.game import Game
from voicegame.host.running import Running
from voicegame.host.views import Heard
from voicegame.listening.expectation import Expectation, TurnType

_SECONDS = 8


async def practise(running: Running[Game], with_rules: bool) -> None:
    talk, game = running.talk, running.game
    commentary = Commentary(talk, game)
    player = min(game.roster.seated, key=lambda player: game.roster[player].driver)
    answers, name = running.language.lines["bluff_practice_answers"], running.name(player)
    votes = SpokenVotes(running, answers)
    talk.mention(*commentary.rules() if with_rules else ())
    question = [talk.line("bluff_practice"), *commentary.answers(answers)]
    question.append(talk.line("bluff_practice_vote", name=name))
    expected = votes.voting(Expectation(_SECONDS, TurnType.VOTE, timed=False), player)
    while True:
        ending = await talk.ask(question, votes.expecting(expected, may_correct=False))
        running.table.show(Heard(ending.text, name))
        if (reply := votes.reply_in(ending)).passes:
            return
        if reply.request.intent:
            running.interrupt(reply.request, in_turn=False)
        if reply.asks_for is None:
            break
    if reply.vote and reply.vote.answer is not None:
        await talk.say(talk.line("bluff_practice_heard", answer=answers[reply.vote.answer]))
    else:
        await talk.say(talk.line("bluff_practice_missed"))
