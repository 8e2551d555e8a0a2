"""A first vote aloud, which counts for nothing."""

from voicegame.host.bluff.commentary import Commentary
from voicegame.host.dialogue import Dialogue
from voicegame.host.views import Heard, Said
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.rules.setup import Player

_SECONDS = 8


async def practise(talk: Dialogue, player: Player, commentary: Commentary) -> None:
    ballot, answers = talk.language.ballot, talk.language.lines["bluff_practice_answers"]
    lines = [*commentary.rules(), talk.line("bluff_practice"), *commentary.answers(answers)]
    lines.append(talk.line("bluff_practice_vote", name=player.name))
    for line in lines:
        talk.table.show(Said(line))
    expected = Expectation(
        _SECONDS,
        TurnType.VOTE,
        timed=False,
        makes_sense=lambda text: bool(ballot.read(text, answers)),
        guesses=(*ballot.phrases(len(answers), joker=False), *answers),
    )
    heard = (await talk.hear(lines, expected)).ending.text
    talk.table.show(Heard(heard, player.name))
    if (vote := ballot.read(heard, answers)) and vote.answer is not None:
        await talk.say(talk.line("bluff_practice_heard", answer=answers[vote.answer]))
    else:
        await talk.say(talk.line("bluff_practice_missed"))
