"""How bluffs are tidied and compared, and how votes are read."""

import pytest

from voicegame.bench.corpus import Part
from voicegame.games.bluff.rules.cards import Question
from voicegame.games.bluff.rules.game import LETTERS, Vote
from voicegame.games.bluff.rules.matching import plain
from voicegame.games.bluff.words import ballot_for
from voicegame.locales import language
from workshop.bluffs import judged
from workshop.box import bluff_cards

EN, DE = (ballot_for(code) for code in ("en", "de"))
ANSWERS = ["a young eagle", "the tip of a shoelace", "one of a pair of oars", "a young sailors cap"]
ANTWORTEN = ["ein käselöffel", "sommersprossen", "löcher in der gardine", "ein kleiner see"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("A Sailor’s CAP!!!", "a sailors cap"),
        ("  a well-fed   goat, sort of… ", "a well fed goat sort of"),
        ("a hat 🎩👨‍👩‍👧 for dogs™", "a hat for dogs"),
        ("3.5 tons of Ka\u0308se", "3.5 tons of käse"),
        ("<b>[red]x[/red]</b>", "b red x red b"),
        ("😀 ❤️", ""),
    ],
)
def test_all_answers_are_shown_alike(typed, shown):
    assert plain(typed) == shown


@pytest.mark.parametrize(
    ("ballot", "one", "other", "equal"),
    [
        (EN, "A dog house.", "the DOGHOUSE", True),
        (EN, "dog bites man", "man bites dog", False),
        (EN, "a", "the", False),
        (DE, "Eine große Tür", "die grosse Tuer!", True),
        (DE, "ein Café", "das Cafe", True),
        (DE, "ein Hut", "kein Hut", False),
    ],
)
def test_case_punctuation_and_articles_make_no_difference(ballot, one, other, equal):
    assert (ballot.matcher.key(one) == ballot.matcher.key(other)) == equal


@pytest.mark.parametrize(
    ("bluff", "true"),
    [
        ("the hard tip of a shoelase", True),
        ("tips of shoelaces", True),
        ("hard end of the shoelace", True),
        ("your own shoelace tips", True),
        ("a shoelace", False),
        ("a shoelace tip for horses", False),
        ("the hard tip of a pencil", False),
        ("not a shoelace tip", False),
    ],
)
def test_only_a_bluff_that_says_the_truth_is_turned_back(bluff, true):
    question = Question("?", "The hard tip of a shoelace", also=("shoelace tip", "shoelace end"))
    assert EN.matcher.is_the_truth(bluff, question) == true


@pytest.mark.parametrize(
    ("ballot", "bluff", "truth", "true"),
    [
        (EN, "boxes", "a box", True),
        (EN, "a corner", "corn", False),
        (EN, "a plane", "a plan", False),
        (DE, "Kinder", "ein Kind", True),
    ],
)
def test_each_language_has_its_own_endings(ballot, bluff, truth, true):
    assert ballot.matcher.is_the_truth(bluff, Question("?", truth)) == true


@pytest.mark.parametrize(
    ("said", "letter"),
    [
        ("A", "A"), ("b.", "B"), ("3", "C"), ("I'll take D, please", "D"), ("number two", "B"),
        ("the second one", "B"), ("one", "A"), ("See", "C"), ("um, I think it's a", "A"),
        ("the shoelace one", "B"), ("oars", "C"), ("a young eagle", "A"), ("sailor", "D"),
        ("I'll go for", None), ("number for", "D"), ("yes, B", "B"),
        ("young", None), ("B or C", None), ("E", None), ("five", None), ("joker", None), ("", None),
        ("has anybody seen where my other cap went yesterday", None),
    ],
)  # fmt: skip
def test_a_vote_is_a_letter_its_number_or_words_from_the_answer(said, letter):
    assert EN.read(said, ANSWERS) == (letter and Vote(LETTERS.index(letter)))


@pytest.mark.parametrize(
    ("said", "letter"),
    [
        ("zwo", "B"), ("Ah", "A"), ("ich nehme die Drei", "C"), ("Nummer vier", "D"),
        ("der Löffel", "A"), ("das mit der Gardine", "C"), ("der See", "D"), ("weiß nicht", None),
        ("Ja", None), ("Ja, B", "B"), ("Ah, ich glaube", None),
    ],
)  # fmt: skip
def test_german_votes(said, letter):
    assert DE.read(said, ANTWORTEN) == (letter and Vote(LETTERS.index(letter)))


@pytest.mark.parametrize(
    "said", ["joker B", "B with a joker", "j b", "jb", "BJ", "shoelace, joker"]
)
def test_a_joker_goes_with_the_vote(said):
    assert EN.read(said, ANSWERS, keyed=True) == Vote(1, joker=True)


@pytest.mark.parametrize("lang", language.codes())
def test_each_of_our_answers_votes_for_itself_and_each_guess_makes_sense(lang):
    ballot, misread = ballot_for(lang), []
    for question in (q for card in bluff_cards(lang) for q in card.questions):
        answers = [plain(text) for text in (question.truth, *question.lies)]
        misread += [a for place, a in enumerate(answers) if ballot.read(a, answers) != Vote(place)]
    assert misread == []
    assert all(ballot.read(guess, ANSWERS) for guess in ballot.phrases(4, joker=True))


@pytest.mark.parametrize("lang", ["en", "de"])
def test_rewordings_of_our_truths_are_turned_back_and_lies_are_not(lang):
    rewordings, lies = (sum(row[0] for row in rows) for rows in judged(lang, Part.TUNE))
    assert rewordings >= 0.8 * 216
    assert lies <= 0.02 * 216
