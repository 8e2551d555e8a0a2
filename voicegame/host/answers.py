"""From the end of a turn to what the rules judge."""

from voicegame.listening.events import Ending, Spotted, TimeUp, TooLoud, Utterance
from voicegame.rules.fouls import Answer


def answer_of(ending: Ending) -> Answer:
    match ending:
        case Utterance(text=text, understood=understood):
            return Answer(text, understood)
        case Spotted(text=text):
            return Answer(text)
        case TimeUp(text=text):
            return Answer(text, in_time=False)
        case TooLoud():
            return Answer("", understood=False)
