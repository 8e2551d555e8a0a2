"""From the end of a turn to what the rules judge."""

from voicegame.listening.events import Ending, TimeUp, TooLoud, Utterance
from voicegame.rules.fouls import Answer


def answer_of(ending: Ending) -> Answer:
    match ending:
        case Utterance():
            return Answer(ending.text, ending.understood)
        case TimeUp():
            return Answer(ending.text, in_time=False)
        case TooLoud():
            return Answer("", understood=False)
    return Answer(ending.text)
