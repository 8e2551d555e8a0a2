"""All that the rest of the program knows of this game."""

from voicegame.games.bluff import NAME, options, records, words
from voicegame.games.bluff.decks.cards import BluffCards
from voicegame.games.bluff.host.game_host import BluffHost
from voicegame.games.bluff.page import BluffPage
from voicegame.games.bluff.retention import BluffRetention
from voicegame.games.bluff.rules.game import Game
from voicegame.games.bluff.simulator import SIMULATOR
from voicegame.games.bluff.upgrades import upgrade
from voicegame.host.game_spec import GameSpec
from voicegame.storage.games import SaveFormat

BLUFF = GameSpec(
    name=NAME,
    words=words.FOLDER,
    saves=SaveFormat(Game, upgrade, BluffRetention()),
    cards=BluffCards(NAME, words.FOLDER),
    host=BluffHost,
    page=BluffPage,
    modes=options.MODES,
    options=(options.JOKERS, options.EVERYONE_PLAYS),
    records=records.figures,
    simulator=SIMULATOR,
    menus=(options.ALL_MODES_MENU,),
    phrases=words.ways_to_vote,
)
