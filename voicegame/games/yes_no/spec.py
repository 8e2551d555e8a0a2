"""All that the rest of the program knows of this game."""

from voicegame.games.yes_no import NAME, options, records, words
from voicegame.games.yes_no.decks.cards import YesNoCards
from voicegame.games.yes_no.host.game_host import YesNoHost
from voicegame.games.yes_no.page import YesNoPage
from voicegame.games.yes_no.retention import YesNoRetention
from voicegame.games.yes_no.rules.game import Game
from voicegame.games.yes_no.simulator import SIMULATOR
from voicegame.games.yes_no.upgrades import upgrade
from voicegame.host.game_spec import GameSpec
from voicegame.storage.games import SaveFormat

YES_NO = GameSpec(
    name=NAME,
    words=words.FOLDER,
    saves=SaveFormat(Game, upgrade, YesNoRetention()),
    cards=YesNoCards(NAME, words.FOLDER),
    host=YesNoHost,
    page=YesNoPage,
    modes=options.MODES,
    options=(options.BELL, options.CUNNING, options.PILE),
    records=records.figures,
    simulator=SIMULATOR,
    menus=(options.MODE_MENU,),
)
