"""The chef rules on the last round: it stands, it is cancelled, or a lie was right after all."""

from dataclasses import replace

from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.rules import moves, scoring
from voicegame.games.bluff.rules.game import Game
from voicegame.host import menus, umpire
from voicegame.host.menus import UMPIRE_WITHOUT_A_FOUL, Question
from voicegame.host.running import Running
from voicegame.host.views import Decided, Decision


async def review(running: Running[Game], before: Game) -> Game | None:
    """The game after the decision, or None if it stands. Cancelling keeps the chef."""
    talk, language, roster = running.talk, running.language, running.game.roster
    seats = [roster[player] for player in umpire.still_seated(running, before, before.chef)]
    name = min(seats, key=lambda player: player.driver).name
    believed = {
        str(lie.place): roster.names(lie.answer.authors)
        for lie in scoring.end_round(before)[1].lies
        if lie.voters and lie.answer.authors
    }
    lies = {
        place: tuple(way.format(name=name) for name in names for way in language.lines["was_right"])
        for place, names in believed.items()
    }
    line = "ask_umpire_of_lies" if lies else "ask_umpire_of_a_round"
    choices = language.phrases(*UMPIRE_WITHOUT_A_FOUL.options) | lies
    reply = await menus.ask(
        running, Question(UMPIRE_WITHOUT_A_FOUL, choices, names={"name": name}, line=line, by=name)
    )
    if not reply or reply.intent == "stands":
        running.table.show(Decided(Decision.STANDS))
        return None
    running.table.show(Decided(Decision.CORRECTED if reply.intent in lies else Decision.CANCELLED))
    if reply.intent not in lies:
        talk.mention(talk.line("cancelled"))
        return replace(before, round=None)
    game, _ = scoring.end_round(moves.count_as_true(before, int(reply.intent)))
    talk.mention(talk.line("counts_as_true"), *Commentary(talk, game).standings(game))
    return game
