"""From the end of a turn to what the rules judge."""

from voicegame.listening.events import Ending, OtherVoice, TimeUp, TooLoud, Utterance
from voicegame.rules.fouls import Answer


def answer_of(ending: Ending) -> Answer:
    match ending:
        case Utterance():
            return Answer(ending.text, ending.understood and not ending.disputed)
        case TimeUp():
            return Answer(ending.text, in_time=False)
        case TooLoud() | OtherVoice():
            return Answer(ending.text, understood=False)
    return Answer(ending.text)
