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
        ("A Sailor’s CAP!!!", "a sailor's cap"),
        ("The sailors' 'big' cap'", "the sailors' big cap"),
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


THINGS = ["a rope ladder", "a birdcage", "a tin drum", "a bird that cant fly"]
DINGE = ["eine leiter", "ein vogelkäfig", "eine trommel", "ein tier das nicht fliegt"]
SAID = {
    "A": """
        one finger; i'm holding up one finger; just a finger; not b so a;
        it can't be the drum so the ladder; a because b is silly; a instead of c;
        i had one finger up;
    """,
    "B": """
        two fingers; i've got two fingers up; 2 fingers please; i showed two;
        it's not the ladder so i'll say the birdcage; not the ladder the birdcage;
        not a rope ladder but a birdcage; the birdcage not the ladder; i don't think it's a so b;
        a can't be right so b; b but no joker; b and i'll save my joker; i'm not sure maybe b;
        b i don't know; it has to be b; the birdcage because my gran had a ladder;
    """,
    "C": """
        three fingers; i'm showing three fingers; it isn't a or b so c; not b not a c;
        no way it's the ladder i'll go with the drum; that all sounds silly so i'll say c;
        c rather than d; c why not; c without a joker; the drum since it's not the ladder;
        i doubt it's b i pick c;
    """,
    "D": """
        four fingers; the one that can't fly; it's not a b or c so d;
        it's not the drum so that leaves d; the ladder is silly i'm going for the bird;
    """,
    "D joker": """
        d and i'll use my joker; i'm playing my joker on d; put my joker on number four;
        four fingers and a joker; d plus joker; i want to use a joker this time d;
        not c so d with my joker; can i use my joker on d;
    """,
    "C changed": """
        wait i want to change mine to c; can i change my vote to c; i'd like to switch to c;
        i've changed my mind c; hold on make mine c; change mine from a to c;
        sorry i meant three fingers; oops c; could i swap to the drum; not a c;
    """,
    "same": """
        same as dad; i'll take the same as mum; me too; i'm with grandma;
        i'll go with what dad said; whatever mummy picked; i'll have the same;
        i'm copying my sister; same as him with my joker;
    """,
    "nothing": """
        not the ladder; it's not a ladder; not a or b; a can't be right; i don't think it's c;
        my fingers are sticky; i've hurt two fingers; can i use my joker; i want to change seats;
        wait a second; i like cake; not the same as dad; dad can you pass the crisps;
        so who wants tea; we have two dogs; it's the same every time we play; i like that one;
        what did mum say; what about dad;
    """,
}
GESAGT = {
    "A": """
        ein finger; ich zeige einen finger; nicht b also a; a weil b quatsch ist; a statt c;
        die trommel ist es nicht also die leiter; ich hatte einen finger oben;
    """,
    "B": """
        zwei finger; ich hab zwei finger hoch; 2 finger bitte;
        die leiter ist es nicht also sag ich vogelkäfig; nicht die leiter sondern der vogelkäfig;
        der vogelkäfig nicht die leiter; a kann es nicht sein ich nehme b;
        a glaub ich nicht dann b; b aber ohne joker; keine ahnung vielleicht b; b ich weiß nicht;
        der käfig weil oma eine leiter hat; eine leiter ist es nicht deshalb b;
    """,
    "C": """
        drei finger; ich zeig drei finger; nicht a oder b also c;
        auf keinen fall die leiter ich nehm die trommel; das klingt alles komisch ich sag c;
        c warum nicht; c und keinen joker; a stimmt nicht c; b klingt gut aber ich nehme c;
        ich nehme nicht a sondern c;
    """,
    "D": """
        vier finger; das tier das nicht fliegt; die trommel nicht dann bleibt d; na dann eben d;
        ich bin mir nicht sicher d;
    """,
    "D joker": """
        d und ich setze meinen joker; ich spiel meinen joker auf d; d und den joker dazu;
        vier finger mit joker; ich leg den joker auf nummer vier; diesmal mit joker d;
        nicht c also d mit joker; d und ich nehm den joker;
    """,
    "C changed": """
        warte ich will meins auf c ändern; kann ich auf c wechseln; ich ändere meinen tipp auf c;
        ich hab mich umentschieden c; moment ich nehme doch c; ich wechsle von a zu c;
        nee ich meinte drei finger; darf ich meinen tipp ändern die trommel; halt lieber c;
        nicht a sondern c;
    """,
    "same": """
        ich nehm das gleiche wie papa; dasselbe wie mama; ich auch;
        ich sag das was oma gesagt hat; wie opa; ich schließe mich papa an; ich mach es wie mama;
        genauso wie meine schwester; das gleiche wie papa mit joker;
    """,
    "nothing": """
        nicht die leiter; die leiter ist es nicht; nicht a oder b; a glaub ich nicht;
        meine finger kleben; ich hab mir zwei finger geklemmt; darf ich den joker setzen;
        ich will den platz wechseln; wie bitte; wie spät; gleich; nicht das gleiche wie papa;
        papa gib mal die chips; wir essen dann um drei; ich will auch kekse;
        ich nehm noch einen keks;
        was hat papa gesagt;
    """,
}


def taken_for(ballot, said, answers):
    """After a vote for A."""
    if not (vote := ballot.read(said, answers)):
        return "same" if ballot.follows(said, named=False) else "nothing"
    changed = ballot.is_a_correction(said, answers, last=0)
    return LETTERS[vote.answer] + " joker" * vote.joker + " changed" * changed


@pytest.mark.parametrize(("ballot", "answers", "cases"), [(EN, THINGS, SAID), (DE, DINGE, GESAGT)])
def test_votes_come_in_whole_sentences_and_table_talk_is_none(ballot, answers, cases):
    meant = {way.strip(): vote for vote, ways in cases.items() for way in ways.split(";")[:-1]}
    taken = {said: taken_for(ballot, said, answers) for said in meant}
    assert {said: vote for said, vote in taken.items() if vote != meant[said]} == {}


@pytest.mark.parametrize(
    ("ballot", "said", "letter"),
    [
        (EN, "3", "A"), (EN, "I'll say three", "A"), (EN, "not 12 so 3", "A"), (EN, "one", "D"),
        (EN, "number three", "C"), (EN, "three fingers", "C"), (EN, "the third one", "C"),
        (EN, "C", "C"), (EN, "two", "B"), (DE, "3", "A"), (DE, "ich nehme drei", "A"),
        (DE, "Nummer 3", "C"), (DE, "drei Finger", "C"), (DE, "die dritte", "C"),
    ],
)  # fmt: skip
def test_an_answer_that_is_a_number_goes_before_the_number_of_a_letter(ballot, said, letter):
    assert ballot.read(said, ["3", "12", "40", "1"]) == Vote(LETTERS.index(letter))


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
