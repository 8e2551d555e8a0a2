"""Asking and listening, for any game."""

from voicegame.host.table import PlayersLeft, Table
from voicegame.host.views import Commanded, Said
from voicegame.listening.events import Ending, Speaking, Utterance
from voicegame.listening.turn import Expectation
from voicegame.locales.language import Language
from voicegame.locales.wordings import Wordings
from voicegame.rules.words import split


async def hear(table: Table, question: str, expected: Expectation, pace: float = 1) -> Ending:
    await table.ask(question, expected, pace)
    while True:
        event = await table.next_event()
        if isinstance(event, Speaking | Ending):
            table.hush()  # A blurted answer cuts the question short.
        if isinstance(event, Ending):
            return event
        table.show(event)


async def pause(table: Table, language: Language, line: Wordings) -> None:
    meanings = {split(way): name for name, ways in language.pause_menu.items() for way in ways}
    menu = Expectation(None, tuple(way for ways in language.pause_menu.values() for way in ways))
    while True:
        offer = line("paused")
        table.show(Said(offer))
        heard = await hear(table, offer, menu)
        if isinstance(heard, Utterance) and (choice := meanings.get(split(heard.text))):
            break
    table.show(Commanded(heard.text))
    if choice == "quit":
        await table.say(line("goodbye"))
        raise PlayersLeft
    await table.say(line("resumed"))
