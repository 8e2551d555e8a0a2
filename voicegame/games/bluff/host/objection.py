"""The chef rules on the last round: it stands, it is cancelled, or a lie was right after all."""

from dataclasses import replace

from voicegame.games.bluff.host.progress import Progress
from voicegame.games.bluff.rules import moves, scoring
from voicegame.host import menus
from voicegame.host.context import Context
from voicegame.host.menus import UMPIRE, Question


async def hear(context: Context, progress: Progress) -> list[str]:
    """Cancelling gives the same chef a new card, with everyone back where they stood."""
    talk, language, before = context.talk, context.language, progress.object()
    assert before.round
    seats = [before.roster[player] for player in before.roster.clockwise(before.chef)]
    umpire = min(seats, key=lambda player: player.driver).name
    believed = {
        str(lie.place): before.roster.names(lie.answer.authors)
        for lie in scoring.end_round(before)[1].lies
        if lie.voters and lie.answer.authors
    }
    lies = {
        place: tuple(way.format(name=name) for name in names for way in language.lines["was_right"])
        for place, names in believed.items()
    }
    question = Question(
        UMPIRE,
        language.phrases(*UMPIRE.options) | lies,
        names={"name": umpire},
        line="ask_umpire_of_lies" if lies else "ask_umpire_of_a_round",
        by=umpire,
    )
    reply = await menus.ask(context, question, talk.line("objection"))
    if not reply or reply.intent == "stands":
        return [talk.line("stands")]
    if reply.intent not in lies:
        progress.change(replace(before, round=None))
        return [talk.line("cancelled")]
    progress.change(scoring.end_round(moves.count_as_true(before, int(reply.intent)))[0])
    return [talk.line("counts_as_true"), *progress.standings()]
