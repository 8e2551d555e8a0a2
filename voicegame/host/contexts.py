"""Each moment at which the host listens, by its name in `voicegame understand`."""

from collections.abc import Mapping
from dataclasses import replace

from voicegame.audio.samples import Samples
from voicegame.host import joining, lobby, menus, next_game, topics
from voicegame.host.game_spec import GameSpec
from voicegame.host.on_offer import GAME, OnOffer
from voicegame.listening.events import Utterance
from voicegame.listening.expectation import Expectation, TurnType
from voicegame.listening.recogniser import Recogniser
from voicegame.listening.recording import overhear
from voicegame.locales.language import Language
from voicegame.rules.fouls import SECONDS_TO_ANSWER
from voicegame.rules.players import Level
from voicegame.understanding.meaning import Phrases, Topic
from voicegame.understanding.understand import understand


def by_name(
    language: Language, games: Mapping[str, GameSpec], car: bool = False
) -> dict[str, Topic]:
    """The players are the six animals."""
    animals = {animal: (animal,) for animal in language.animals}
    changing: list[tuple[menus.Menu, Phrases]] = [
        (next_game.LANGUAGE, lobby.languages(language.code)),
        (GAME, OnOffer(language, games).names),
        (joining.ANIMAL, animals),
        (joining.DRIVER, animals),
    ]
    fixed = (
        joining.LEVEL,
        menus.LENGTH,
        menus.UMPIRE,
        next_game.ENCORE,
        next_game.RESUME,
        next_game.SAME_TABLE,
    )
    found = [
        topics.in_play(language, *topics.IN_PLACE_OF_AN_ANSWER, *topics.on_the_road(car)),
        topics.paused(language, *topics.on_the_road(car)),
        *(menu.topic(language, choices, {}) for menu, choices in changing),
        *(menu.topic(language, {}, {}) for menu in fixed),
        *(
            menu.topic(language.with_words(game.words), {}, {})
            for game in games.values()
            for menu in game.menus
        ),
    ]
    return {topic.context: replace(topic, players=animals) for topic in found}


def typed(text: str, topic: Topic, language: Language) -> str:
    """The intent, by its name in any language."""
    intent = understand(text, topic, language).intent
    if intent in language.animals:
        return language.kinds[language.animals.index(intent)]
    return intent or ("answer" if topic.context == "answer" else "none")


def spoken(
    sound: Samples, topic: Topic, recogniser: Recogniser, language: Language
) -> tuple[str, str]:
    """The intent, and what was heard."""
    kind = TurnType.ANSWER if topic.context == "answer" else TurnType.MENU
    expected = topics.listening_for(
        topic, Expectation(SECONDS_TO_ANSWER[Level.ADULT], kind), language
    )
    heard = overhear(sound, recogniser, language, expected)
    said = heard.text if isinstance(heard, Utterance) else ""
    return typed(said, topics.as_heard(topic, heard), language), heard.text
