"""The games that a table may choose from, with the modes that count as games of their own."""

from collections.abc import Mapping
from dataclasses import replace

from voicegame.host.game_spec import GameSpec
from voicegame.host.menus import Menu
from voicegame.host.plan import Plan
from voicegame.locales.language import Language
from voicegame.rules.words import split
from voicegame.understanding import mentions
from voicegame.understanding.understand import understand

GAME = Menu("game")
_SURELY_A_GAME = 0.9


class OnOffer:
    def __init__(self, language: Language, games: Mapping[str, GameSpec], seats: int = 0) -> None:
        """Without `seats`, the games alone."""
        self._language = language
        self._words = {key: language.with_words(game.words) for key, game in games.items()}
        self._modes = {
            str(mode): key
            for key, game in games.items()
            for mode, needs in game.modes.items()
            if needs.among_the_games and seats in needs.seats
        }
        self.names = {key: words.choices["title"] for key, words in self._words.items()}
        self.names |= {mode: self._words[key].choices[mode] for mode, key in self._modes.items()}

    def pitches(self) -> list[str]:
        keys = [(game, "pitch") for game in self._words]
        keys += [(game, f"pitch_{mode}") for mode, game in self._modes.items()]
        return [line for game, key in keys for line in self._words[game].lines.get(key, ())]

    def chosen(self, plan: Plan, name: str) -> Plan:
        if name in self._modes:
            return replace(plan, game=self._modes[name], mode=name)
        return replace(plan, game=name)

    def mode_in(self, text: str, last: Plan) -> str:
        """Another than the `last`. The understanding has learnt only the games' own names."""
        others = {mode: self.names[mode] for mode in self._modes if mode != last.mode}
        return next((m.meaning for m in mentions.find(split(text), others) if m.exact), "")

    def game_in(self, text: str, last: Plan) -> str:
        """Another than the `last`, if it is named, or if it is "the other" of two."""
        language, others = self._language, [game for game in self._words if game != last.game]
        found = mentions.find(split(text), {"": language.talk.the_other})
        if len(others) == 1 and any(mention.exact for mention in found):
            return others[0]
        topic = GAME.topic(language, {game: self.names[game] for game in self._words}, {})
        named = understand(text, replace(topic, sure=_SURELY_A_GAME), language).intent
        return named if named in others else ""
