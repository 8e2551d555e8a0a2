"""What the tests of a phone's microphone share."""

import pytest

from voicegame.audio.remote import RemoteRoom
from voicegame.games.bluff.rules.cards import Category
from voicegame.games.bluff.rules.player_view import PlayerView
from voicegame.games.bluff.views import RoundChanged, RoundStarted
from voicegame.games.registry import GAMES
from voicegame.host.views import GameStarted
from voicegame.locales import language
from voicegame.rules.players import Player
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones.phones import Microphones, serving


def open_server():
    both = Microphones(speaker=True, players=True)
    return serving(Inbox(phones=True), language.load("en"), GAMES, "127.0.0.1", 0, print, both)


def ben_is_to_lie(phones):
    phones.let_guests_in()
    phones.show(GameStarted("bluff", (Player("Ann"), Player("Ben")), secret=True))
    phones.show(RoundStarted("Ann", Category.BLUE, "What is a snib?", "", "", "first"))
    phones.confide("Ben", RoundChanged(("Ben",), PlayerView((), (1,)), 1))


@pytest.fixture
def phones():
    with open_server() as served:
        served.room = RemoteRoom()
        served.hear_in(served.room)
        yield served
