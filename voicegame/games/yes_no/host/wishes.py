"""Answer or wish? The understanding says, once it knows what the speaker was asked."""

from dataclasses import replace

from voicegame.games.yes_no.rules.game import Game
from voicegame.host import topics
from voicegame.host.dialogue import Request
from voicegame.host.running import Running, is_no_foul
from voicegame.listening.events import Ending, Utterance
from voicegame.rules.players import Player
from voicegame.understanding.meaning import Topic


def is_theirs(heard: Ending, answerer: Player) -> bool:
    """A typed line or an unknown voice counts as the answerer's."""
    return heard.speaker in (None, answerer.name)


def topic(running: Running[Game], answerer: Player, question: str) -> Topic:
    last = running.history.open_ruling
    announced = last and last.case and (last.case.announced or not running.game.has_an_answer)
    usual = running.topic(*topics.IN_PLACE_OF_AN_ANSWER)
    passing = (*usual.others["skip"], *running.language.choices["not_now"] * answerer.driver)
    others = {**usual.others, "skip": passing}
    return replace(usual, others=others, question=question, protest_first=bool(announced))


def request_in(running: Running[Game], heard: Ending, answerer: Player, question: str) -> Request:
    """It has no intent if the words are an answer."""
    theirs = is_theirs(heard, answerer)
    asked = topic(running, answerer, question if theirs else "")
    request = running.talk.request_in(heard, asked)
    if not theirs or request.tapped or is_no_foul(request):
        return request
    if request.intent == "rename" and request.is_a_guess and request.player == answerer.name:
        return request if request.name.lower() not in ("", answerer.name.lower()) else Request()
    is_open = bool(running.history.open_ruling)
    protests = request.intent == "objection" and is_open
    if running.language.vocabulary.slip(heard.text) and not (
        protests and running.game.excuses_a_slip
    ):
        is_early = isinstance(heard, Utterance) and not heard.began and not heard.typed
        return request if is_early else Request()  # Said early in the question, it is no answer.
    # Nobody protests against their own clean answer.
    pointless = not is_open or (heard.speaker and not asked.protest_first)
    return (
        Request() if request.intent == "objection" and request.is_a_guess and pointless else request
    )
