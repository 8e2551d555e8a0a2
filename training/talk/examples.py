"""Fills in the wordings, and roughens them as speakers and recognisers do."""

import pickle
import re
import string
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from training.talk import wordings
from training.talk.replies import Replies, often_short
from voicegame.games.registry import GAMES
from voicegame.host import contexts, names, topics
from voicegame.locales import language
from voicegame.rules.words import split
from voicegame.understanding.meaning import Topic
from voicegame.understanding.network import ANSWER, ANY_MENU, ASIDES, ASKED, NONE, PICK, ROAD
from voicegame.understanding.sentence import parse, words_of

_SHARES = {
    **{"answer": 22, "pause": 6, "animal": 10, "level": 4, "encore": 3, "umpire": 6, ANY_MENU: 2},
    **{"game": 2, "mode": 2, "length": 2, "language": 2.5},
}
_LEFT_ALONE = {"answer": 0.52, "pause": 0.35}
_AFTER_A_QUESTION = 0.5
_IN_A_CAR = 0.35
_WITH_AN_ASIDE = 0.25
_WITH_A_NAME = _WITH_AN_AGE = 0.25
_MAY_TELL = {"start": ["alone"], "driver": ["driver", "car"], "mode": ["driver", "car"]}
_MAY_TELL |= {
    "place": ["driver", "car", "alone"],
    "new_players": ["alone"],
    "me": ["driver", "car"],
}
"""Meanings and contexts whose own wordings may hold an aside."""
_FOR_A_PICK = 3
"""It stands for all the choices."""
_BY_A_REASON = 0.12
_UNRELATED = 0.14
_SPELT_WRONG, _DROPPED, _MISHEARD = 0.02, 0.015, 0.35
_A_WORD_MISHEARD = 0.04
_VOWELS = "aeiou"
_ANY = "any question"


@dataclass(frozen=True)
class Example:
    words: tuple[str, ...]
    marks: tuple[int, ...]
    context: str
    meanings: tuple[str, ...]
    """Any of these is right."""
    picked: list[bool]
    named: list[bool]
    asides: dict[str, bool]
    """Those that are known."""
    question: tuple[str, ...] = ()
    """One that it answers."""


class Examples:
    def __init__(self, lang: str, speech: Path, misheard: Path, seed: int) -> None:
        self.spoken, self._chance = language.load(lang), Random(seed)
        self.wordings, self._parts = wordings.by_context(lang), wordings.parts(lang)
        self.unrelated = wordings.unrelated(lang, speech)
        self.names = [*self._parts["names"].split(), *self.spoken.talk.grown_ups]
        self._own = wordings.written(lang)
        self._rare = wordings.written(lang, "reasons")["anywhere"]
        self._roadside = [line.lower() for line in self._own["in_a_car"][ROAD]]
        self._topics = contexts.by_name(self.spoken, GAMES)
        self._misheard, self._swaps = pickle.loads(misheard.read_bytes())
        self.replies = Replies(self.spoken, self.wordings["answer"], self._chance)
        self._scraps = [*string.ascii_lowercase, *map(str, range(30)), *self.spoken.talk.numbers]
        self._usual = [
            w for lines in self.wordings["answer"].values() for s in lines for w in split(s)
        ]
        known = {*self._usual, *(word for text in self.unrelated for word in split(text))}
        self._odd = sorted(word for word in known if len(word) > 3)
        self._ages = [
            s for s in self.wordings["level"][PICK] if re.findall(r"{\w+}", s) == ["{age}"]
        ]
        self._waits = tuple(f"{s} " for s in self.wordings["answer"]["pause"] if s.count(" ") == 1)
        self._weights = {c: self._class_weights(c) for c in self.wordings}

    def _class_weights(self, context: str) -> list[float]:
        own = {*self._own[context], PICK, "any"} if context != "answer" else ()
        found = self.wordings[context]
        sizes = {
            m: len(lines) ** 0.5
            * (3 if m in own else 0.5 if m in topics.VOICE and context not in _LEFT_ALONE else 1)
            for m, lines in found.items()
        }
        sizes |= {PICK: _FOR_A_PICK * sizes[PICK]} if PICK in sizes else {}
        rest, share = sum(sizes.values()) - sizes[NONE], _LEFT_ALONE.get(context, 0.25)
        return list((sizes | {NONE: rest * share / (1 - share)}).values())

    def draw(self) -> Example:
        chance = self._chance
        if chance.random() < _AFTER_A_QUESTION:
            return self._after_a_question()
        (context,) = chance.choices(list(self.wordings), [_SHARES.get(c, 1) for c in self.wordings])
        (meaning,) = chance.choices(list(self.wordings[context]), self._weights[context])
        topic = self._topic(context)
        line = self._line(context, meaning)
        if meaning == PICK and context != "level" and chance.random() < 0.25:
            line = "{choice}"
        line = self._dressed(line, context, meaning)
        if meaning in (*topic.choices, PICK) and "{other}" not in line and chance.random() < 0.15:
            correction = chance.choice(self._parts["corrections"])
            bare = meaning != PICK and chance.random() < 0.6
            line = correction if bare else correction.replace("{choice}", line)
            if bare and len(topic.choices) == 2 and context != "level" and chance.random() < 0.3:
                line = chance.choice(self._parts["rejections"])
        if context in _LEFT_ALONE:
            return self._example(line, (meaning,), topic, {})
        if context == "animal" and meaning in (PICK, "rename"):
            plain = meaning == "rename" and chance.random() < 0.5
            line = self._introduced(self._a_name() if plain else line)
        unknown = (*_MAY_TELL.get(context, ()), *_MAY_TELL.get(meaning, ()))
        asides = {aside: False for aside in ASIDES if aside not in unknown}
        if chance.random() >= _WITH_AN_ASIDE:
            return self._example(line, (meaning,), topic, asides)
        kinds = sorted(
            self._own["aside"].keys() - {"name"} if "{name}" in line else self._own["aside"]
        )
        kinds = chance.sample(kinds, chance.choice([1, 1, 1, 2]))
        parts = [chance.choice(self._own["aside"][kind]).lower() for kind in kinds]
        if meaning == NONE and not unknown:  # It tells nothing else.
            meaning = "rename" if "name" in kinds and context == "animal" else NONE
        else:
            parts.insert(0 if chance.random() < 0.7 else len(parts), line)
        asides |= {kind: True for kind in kinds if kind in ASIDES}
        asides |= {"car": True} if "driver" in kinds else {}
        return self._example(self._joined(parts), (meaning,), topic, asides)

    def _introduced(self, line: str) -> str:
        """With a name and an age, as people join."""
        chance, parts = self._chance, [line]
        if "{name}" not in line and chance.random() < _WITH_A_NAME:
            parts.insert(chance.random() < 0.3, self._a_name())
        if chance.random() < _WITH_AN_AGE:
            age = chance.choice(chance.choice(list(names.ages(self.spoken).values())))
            told = chance.choice([age, chance.choice(self._ages).replace("{age}", age)])
            parts.insert(chance.randint(told == age, len(parts)), told)
        return self._joined(parts)

    def _a_name(self) -> str:
        return self._chance.choice(self._own["aside"]["name"]).lower()

    def _joined(self, parts: list[str]) -> str:
        *first, last = parts
        also = self.spoken.lines["and"][0].split()[1]
        return " ".join([*first, *[also] * (bool(first) and self._chance.random() < 0.4), last])

    def _after_a_question(self) -> Example:
        line, meanings, question = self.replies.draw()
        topic = self._topic("answer")
        question = question.replace("{name}", self._chance.choice(self.names))
        question = re.sub(r"\{.*?\}", "", question)
        is_a_wish = len(meanings) == 1 and meanings[0] not in (ANSWER, NONE)
        if meanings == (ANSWER,) and self._chance.random() < 0.05:
            line = f"{self._chance.choice(self.spoken.vocabulary.forbidden[:4])} {line}"
        if line in self._misheard and self._chance.random() < _MISHEARD:
            line = self._chance.choice(self._misheard[line])
        if self._chance.random() < 0.6:
            line = self._dressed(line, "answer", meanings[0] if is_a_wish else NONE)
        example = self._example(line, meanings, replace(topic, question=question or _ANY), {})
        return example if question else replace(example, question=())

    def _example(
        self, line: str, meanings: tuple[str, ...], topic: Topic, asides: dict[str, bool]
    ) -> Example:
        chance = self._chance
        if topic.context in _LEFT_ALONE:
            meanings, topic = self._wherever(line, meanings, topic)
        text, meaning, choice, name = self._filled(line, meanings[0], topic)
        words = words_of(text, self.spoken) or ("hm",)
        picked, named = (set(words_of(value, self.spoken)) for value in (choice, name))
        tagged = [(self._spelt(w, w in picked), w in picked, w in named) for w in words]
        kept = [
            t for t in tagged if len(tagged) < 4 or t[1] or chance.random() > _DROPPED
        ] or tagged
        words, picks, nameds = zip(*kept, strict=True)
        sentence = parse(words, topic, self.spoken, self.wordings[topic.context])
        return Example(
            words,
            sentence.marks,
            ASKED if sentence.question else topic.context,
            (meaning, *meanings[1:]) if sentence.question or meaning != ANSWER else (NONE,),
            [*picks],
            [*nameds],
            asides,
            sentence.question,
        )

    def _wherever(
        self, line: str, meanings: tuple[str, ...], topic: Topic
    ) -> tuple[tuple[str, ...], Topic]:
        """In a car or not. Outside one, words about the road may be anything that is harmless."""
        is_road = meanings == (ROAD,)
        if self._chance.random() < (0.85 if is_road else _IN_A_CAR):
            roadside = any(way in line for way in self._roadside)
            meanings = (ROAD,) if roadside and ANSWER not in meanings else meanings
            return meanings, replace(topic, others={**topic.others, ROAD: (ROAD,)})
        if is_road:
            meanings = ("pause",) if line.startswith(self._waits) else (NONE, ANSWER, "pause")
        return meanings, topic

    def _line(self, context: str, meaning: str) -> str:
        chance, lines = self._chance, self.wordings[context][meaning]
        if meaning == NONE and chance.random() < _UNRELATED:
            return chance.choice([chance.choice(self.unrelated), self._salad(context)])
        if meaning in self._rare and chance.random() < _BY_A_REASON and context in _LEFT_ALONE:
            lines = self._rare[meaning]
        own = self._own[context].get(meaning)
        line = often_short(own if own and chance.random() < 0.4 else lines, chance).lower()
        if line in self._misheard and chance.random() < _MISHEARD:
            return chance.choice(self._misheard[line])
        if "{" not in line and chance.random() < 0.1:
            return f"{line} {second}" if "{" not in (second := chance.choice(lines)) else line
        return line

    def _salad(self, context: str) -> str:
        """Words that go together in no way, of which the network is to make nothing."""
        chance, count = self._chance, self._chance.randint(1, 4)
        pools = [self._odd] * 3 + [self.names] + [self._scraps] * (context != "level")
        pools += [self._usual] * 2 * (count > 1)
        return " ".join(chance.choice(chance.choice(pools)) for _ in range(count))

    def _dressed(self, line: str, context: str, meaning: str) -> str:
        chance, parts = self._chance, self._parts
        if meaning == "objection" and chance.random() < 0.2:
            line = f"{chance.choice(parts['protests'])} {line}"
        elif meaning not in (NONE, "continue", "yes", "start") and chance.random() < 0.07:
            line = f"{chance.choice(parts['openers'])} {line}"
        elif (
            meaning in self._own[context]
            and meaning not in (NONE, "yes", "no")
            and chance.random() < 0.08
        ):
            line = f"{self.spoken.choices[chance.choice(['yes', 'no'])][0]} {line}"
        if meaning == PICK and chance.random() < 0.15:
            aside = " ".join(chance.sample(self._odd, chance.randint(1, 2)))
            line = chance.choice(
                [f"{line} {aside}", f"{aside} {line}", line.replace("{c", f"{aside} {{c")]
            )
        if chance.random() < 0.2:
            line = f"{chance.choice(parts['leads'])} {line}"
        if chance.random() < 0.15:
            line = f"{line} {chance.choice(parts['tails'])}"
        if meaning in (NONE, "pause", "repeat", "help") and chance.random() < 0.05:
            line = f"{chance.choice(self.spoken.talk.grown_ups)} {line}"
        return line

    def _topic(self, context: str) -> Topic:
        chance = self._chance
        players = chance.sample(self.spoken.animals, chance.randint(2, 6))
        players += chance.sample(self.names, chance.randint(0, 3))
        seated = {name: (name,) for name in players}
        if context == ANY_MENU:
            pool = chance.choice([players, self._parts["things"], self._odd])
            return Topic(context, {c: (c,) for c in chance.sample(pool, 2)}, players=seated)
        topic = self._topics[context]
        if context == "game":
            return replace(topic, others={**topic.others, (c := chance.choice(self._odd)): (c,)})
        topic = replace(topic, choices=seated) if context == "driver" else topic
        return replace(topic, players=seated if chance.random() < 0.9 else {})

    def _filled(self, line: str, meaning: str, topic: Topic) -> tuple[str, str, str, str]:
        """The text, its class, and the words that are picked and that are a name."""
        chance, learnt = self._chance, self.wordings[topic.context]
        offered = list(topic.choices) or list(self.spoken.animals)
        meant = meaning if meaning in offered else chance.choice(offered)
        other = chance.choice([name for name in offered if name != meant])
        choice, rejected = (chance.choice(topic.choices.get(c, [c])) for c in (meant, other))
        if "{age}" in line:
            choice = chance.choice(chance.choice(list(names.ages(self.spoken).values())))
            rejected = chance.choice(chance.choice(list(names.ages(self.spoken).values())))
        elif meaning == PICK and chance.random() < (0.7 if meant in learnt else 0.12):
            talk = self.spoken.talk
            place = chance.choice(
                [*talk.ordinals[: len(offered)], talk.last, *[talk.middle] * (len(offered) == 3)]
            )
            choice = chance.choice(place)
            frame = chance.choice(self._parts["ordinals"]) if " " not in choice else "{}"
            line = line.replace("{choice}", frame.format("{choice}"))
        elif meaning == PICK and meant in learnt:
            meaning = meant
        free = [
            name for name in (*self.names, *self.spoken.animals * 2) if name not in topic.players
        ]
        name = (
            chance.choice(free)
            if chance.random() < 0.75
            else self._spelt(chance.choice(self._odd), True)
        )
        name = chance.choice([*topic.players, name]) if chance.random() < 0.08 else name
        name = name if name not in topic.choices else chance.choice(self.names)
        player = chance.choice(list(topic.players) or self.spoken.animals)
        values = {
            "choice": choice,
            "age": choice,
            "other": rejected,
            "name": name,
            "player": player,
        }
        text = re.sub(r"\{(\w+)\}", lambda blank: values[blank[1]], line)
        if "{name}" not in line:  # Some wordings spell a relative out.
            name = next((n for n in self.spoken.talk.grown_ups if n.lower() in split(line)), "")
        is_named = meaning == "join" or ("{name}" in line and meaning == "rename")
        is_named |= "{name}" in line and topic.context == "animal" and meaning == PICK
        return text, meaning, choice if meaning == PICK else "", name if is_named else ""

    def _spelt(self, word: str, inflected: bool) -> str:
        chance = self._chance
        if inflected and len(word) > 3 and chance.random() < 0.12:
            return word + chance.choice(self._parts["endings"])
        if word in self._swaps and chance.random() < _A_WORD_MISHEARD:
            return chance.choice(self._swaps[word])
        if len(word) < 4 or chance.random() > _SPELT_WRONG * (1 + 2 * inflected):
            return word
        at = chance.randrange(len(word))
        other = chance.choice(_VOWELS if word[at] in _VOWELS else "bdgkmnprst")
        return (
            word[:at] + chance.choice(["", other, word[at] * 2, other + word[at]]) + word[at + 1 :]
        )
