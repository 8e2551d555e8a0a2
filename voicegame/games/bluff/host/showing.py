"""Shows a round of bluff to the table, and to each player what they alone may see."""

from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import BLUFF, VOTE, HandedIn, RoundChanged
from voicegame.host.running import Running
from voicegame.rules.players import PlayerId


def show_round(running: Running[Game]) -> None:
    game, public = running.game, view_for(running.game, None)
    waiting = game.roster.names(public.waiting)
    running.table.show(RoundChanged(waiting, public))
    for player in game.roster.seated:
        known = view_for(game, player)
        note = running.talk.line("note_the_truth") if known.turned_back else ""
        running.table.confide(running.name(player), RoundChanged(waiting, known, player, note))


def make_a_move(running: Running[Game], game: Game, player: PlayerId) -> None:
    """The player has handed something in, or tried to. It is saved, and then shown."""
    before = view_for(running.game, None)
    running.move(game)
    if player in before.waiting and player not in view_for(game, None).waiting:
        running.table.show(HandedIn(running.name(player), VOTE if before.answers else BLUFF))
    show_round(running)
