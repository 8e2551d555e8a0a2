"""What a saved game of yes-no keeps of its players."""

from collections import Counter
from collections.abc import Callable, Set
from dataclasses import replace

from voicegame.games.yes_no.rules.awards import awards
from voicegame.games.yes_no.rules.game import Game, Tally
from voicegame.games.yes_no.rules.seating import SEATING
from voicegame.rules.players import PlayerId
from voicegame.storage.retention import Retention


class YesNoRetention(Retention[Game]):
    seating = SEATING

    def between_rounds(self, game: Game) -> Game:
        return replace(game, round=None)

    def trimmed(self, game: Game) -> Game:
        """Each player's favourite phrase stays, and at the end only the one that got the award."""
        kept = [a.player for a in awards(game) if a.phrase] if game.is_over else [*game.tallies]
        tallies = {
            player: replace(
                tally, escapes=dict(Counter(tally.escapes).most_common(int(player in kept)))
            )
            for player, tally in game.tallies.items()
        }
        return replace(game, tallies=tallies)

    def without_words(
        self, game: Game, players: Set[PlayerId], names_one: Callable[[str], bool]
    ) -> Game:
        """A resumed game gets a fresh card in any case."""
        said = (answer.text for answer in (game.round.answers if game.round else ()))
        return self.between_rounds(game) if players or any(map(names_one, said)) else game

    def without_records(self, game: Game, players: Set[PlayerId]) -> Game:
        tallies = {p: Tally() if p in players else game.tallies[p] for p in game.scores}
        return replace(game, tallies=tallies)
