"""What a saved game of bluff keeps of its players."""

from collections.abc import Callable, Set
from dataclasses import replace

from voicegame.games.bluff.rules.game import Game, Tally
from voicegame.games.bluff.rules.seating import SEATING
from voicegame.games.bluff.rules.wording import plain
from voicegame.rules.players import PlayerId
from voicegame.storage.retention import Retention


class BluffRetention(Retention[Game]):
    seating = SEATING

    def between_rounds(self, game: Game) -> Game:
        return replace(game, round=None)

    def without_words(
        self, game: Game, players: Set[PlayerId], names_one: Callable[[str], bool]
    ) -> Game:
        """A bluff that has no letter yet is written anew. One that has takes the round with it."""
        if not (card := game.round):
            return game
        of_the_deck = {plain(text) for text in (card.question.truth, *card.question.lies)}
        bluffs = {p: b for p, b in card.bluffs.items() if b in of_the_deck or not names_one(b)}
        # The bluff of a player who has left has no author, so it may be theirs.
        lettered = any(
            names_one(answer.text) or players & set(answer.authors or players)
            for answer in card.answers
            if answer.text not in of_the_deck
        )
        return replace(game, round=None if lettered else replace(card, bluffs=bluffs))

    def without_records(self, game: Game, players: Set[PlayerId]) -> Game:
        """The next chef takes over a round that one of them dealt."""
        tallies = {p: Tally() if p in players else game.tallies[p] for p in game.scores}
        if card := game.round:
            turned_back = tuple(player for player in card.turned_back if player not in players)
            chef = None if card.chef in players else card.chef
            card = replace(card, chef=chef, turned_back=turned_back)
        return replace(game, tallies=tallies, round=card)
