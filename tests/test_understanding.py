"""What the host makes of people's own words."""

import pytest
import soundfile
from parts import json_lines, spoken, timeline, voicegame

from voicegame.games.registry import GAMES
from voicegame.host import contexts, names
from voicegame.locales import language
from voicegame.understanding.meaning import Topic
from voicegame.understanding.understand import understand
from workshop.wordings import LEFT_ALONE, WORDINGS, wordings

ENGLISH = language.load("en")


def shares(path, lang):
    spoken_in, hits = language.load(lang), {True: [], False: []}
    topics = contexts.by_name(spoken_in, GAMES)
    for row in wordings(path, lang):
        intent = contexts.typed(row["said"], topics[row["context"]], spoken_in)
        hits[row["intent"] in LEFT_ALONE].append(intent == row["intent"])
    return [sum(hits[alone]) / len(hits[alone]) for alone in (False, True)]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_wordings_that_were_not_trained_on_are_understood_and_other_talk_is_left_alone(lang):
    understood, left_alone = shares(WORDINGS / "held-out.tsv", lang)
    assert understood >= 0.9 and left_alone >= 0.97


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_teams_examples(shared, lang):
    assert min(shares(shared / "answers" / "talk.tsv", lang)) >= 0.95


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_listed_phrase_means_itself(lang):
    spoken_in = language.load(lang)
    for topic in contexts.by_name(spoken_in, GAMES).values():
        for name, ways in (topic.choices or topic.others).items():
            assert {understand(way, topic, spoken_in).intent for way in ways} == {name}


@pytest.mark.parametrize(
    ("text", "intent", "player", "name"),
    [
        ("Monkey is going to bed", "leave", "Monkey", ""),
        ("the pengwin has to leave", "leave", "Penguin", ""),
        ("can Aurelio join us?", "join", "", "Aurelio"),
        ("call me McKenna", "rename", "", "McKenna"),
        ("please call Tiger Zoë", "rename", "Tiger", "Zoë"),
    ],
)
def test_it_finds_who_is_spoken_of(text, intent, player, name):
    meaning = understand(text, contexts.by_name(ENGLISH, GAMES)["pause"], ENGLISH)
    assert (meaning.intent, meaning.player, meaning.name) == (intent, player, name)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("mauve please", "mauve"),
        ("not mauve, taupe", "taupe"),
        ("taupe, no wait, mauve", "mauve"),
        ("I'll have the second one", "taupe"),
        ("who ate my sandwich", ""),
    ],
)
def test_choices_that_it_never_learnt_can_be_picked(text, choice):
    topic = Topic("shades", {"mauve": ["mauve"], "taupe": ["taupe"]})
    assert understand(text, topic, ENGLISH).intent == choice


@pytest.mark.parametrize("lang", ["en", "de"])
def test_numbers_letters_and_odd_input_are_answers(lang):
    spoken_in = language.load(lang)
    topic = contexts.by_name(spoken_in, GAMES)["answer"]
    odd = ["", "🎩", "???", "stop " * 2000, "x" * 9000, *"abcdefg", *spoken_in.talk.numbers]
    odd += [f"{word} {number}" for word in ("answer", "Antwort") for number in range(20)]
    assert [text for text in odd if understand(text, topic, spoken_in).intent] == []


def test_a_name_is_no_chatter():
    people = ["Ann", "will", "Grandma", "Uncle Bob", "Jean-Luc", "Zoë O'Neil", "美咲"]
    chatter = ["hello", "who has got the crisps", "what?", "ok", "lol", "12", "x" * 50, "um"]
    assert [text for text in people + chatter if names.is_a_name(text, ENGLISH)] == people


def test_the_command_takes_lines():
    lines = "ich nehme den Elefanten\nwir sind komplett\nwer hat die Chips\n"
    done = voicegame(
        "understand", "--lang", "de", "--context", "animal", "--json", "--text", typed=lines
    )
    assert [line["intent"] for line in json_lines(done.stdout)] == ["elephant", "start", "none"]
    assert json_lines(done.stdout)[1]["heard"] == "wir sind komplett"


def test_the_command_takes_recordings_and_hears_a_protest_out_past_its_no(whisper, tmp_path):
    texts = ["Can we take a break?", "No I didn't say that!", "No I like cats.", "At the bus stop."]
    paths = [tmp_path / f"{number}.wav" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        soundfile.write(path, timeline(0.3, spoken(text)), 16000)
    flags = ["--lang", "en", "--context", "answer", "--json", "--engine", "whisper"]
    done = voicegame("understand", *flags, tmp_path / "missing.wav", *paths)
    assert [line["intent"] for line in json_lines(done.stdout)] == [
        "pause",
        "objection",
        "answer",
        "answer",
    ]
    assert done.returncode == 1 and "missing.wav" in done.stderr


def test_an_unknown_context_is_wrong_usage():
    done = voicegame("understand", "--context", "kitchen", "--text")
    assert done.returncode == 2 and "answer, pause" in done.stderr
