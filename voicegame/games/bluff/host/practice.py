"""A first vote aloud, which counts for nothing."""

from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.words import ballot_for
from voicegame.host.context import Context
from voicegame.host.views import Heard
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.players import Player

_SECONDS = 8


async def practise(context: Context, player: Player, commentary: Commentary) -> None:
    talk, ballot = context.talk, ballot_for(context.language.code)
    answers = context.language.lines["bluff_practice_answers"]
    lines = [*commentary.rules(), talk.line("bluff_practice"), *commentary.answers(answers)]
    lines.append(talk.line("bluff_practice_vote", name=player.name))
    expected = Expectation(
        _SECONDS,
        TurnType.VOTE,
        timed=False,
        makes_sense=lambda text: bool(ballot.read(text, answers)),
        guesses=(*ballot.phrases(len(answers), joker=False), *answers),
    )
    heard = (await talk.ask(lines, expected)).text
    context.table.show(Heard(heard, player.name))
    if (vote := ballot.read(heard, answers)) and vote.answer is not None:
        await talk.say(talk.line("bluff_practice_heard", answer=answers[vote.answer]))
    else:
        await talk.say(talk.line("bluff_practice_missed"))
