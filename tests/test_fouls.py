import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicegame.locales import language
from voicegame.rules.fouls import Answer, Ruling, Verdict, judge


def verdicts(*texts, lang="en"):
    answers = [text if isinstance(text, Answer) else Answer(text) for text in texts]
    vocabulary = language.load(lang).vocabulary
    return [judge(answer, answers[:n], vocabulary).verdict for n, answer in enumerate(answers)]


KINDS = {
    (
        "en",
        "word",
    ): "Nooooo! | yesss | YEAH. | ｙｅｓ | yes/no | nonono | a no's a no | uh... nah | 'yes'"
    " | yea | Naw. | aye aye | yessir | ya | oh ya | Ya, Monday | um ya I do | ya ya",
    (
        "en",
        "clean",
    ): "noon | none | eyes | Noah | yes2day | I pass the salt | skip rope | huh, maybe"
    " | I don't know | dunno | okay | sorry | stop | next week | 42 | 👍 sure | see ya"
    " | ya know | told ya, Ben | year | eye",
    ("en", "nod"): "Mm-hmm. | mmhmm | uh-uh | uh huh | um, mhm | Mhm, mhm",
    ("en", "hesitation"): " | ... | Hmm. | ummmm | erm, uh | mmm",
    (
        "en",
        "refusal",
    ): "Pass! | um, I'll pass | I will not answer that | sorry, I give up | pass pass",
    ("de", "word"): "neeeein | Nö. | no\u0308 | jaja | Jawoll! | dooooch | ach nee | NA JA"
    " | jupp | nä | yes | Nope! | ne | äh, ne | ne, Banane | ne ich glaub nicht | ach ne",
    ("de", "clean"): "ne Katze | Jojo | Jan | Maja | nen Hund | dennoch | weiß nicht | Pause"
    " | immer weiter | er | passt schon | mhm, lecker | so ne Art | ne ganze Menge | toll, ne?",
    ("de", "nod"): "Mhm. | mmhm | äh, mhm",
    ("de", "hesitation"): "ääähm | Hm. | öhm äh",
    ("de", "refusal"): "Das sag ich dir nicht! | verrat ich nicht | ich passe | bitte weiter",
}


@pytest.mark.parametrize(("lang", "verdict"), KINDS)
def test_first_answers(lang, verdict):
    texts = KINDS[lang, verdict].split(" | ")
    assert {text: verdicts(text, lang=lang)[0] for text in texts} == dict.fromkeys(texts, verdict)


def test_the_shared_answers(shared):
    with (shared / "answers" / "answers.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    assert [verdicts(r["answer"], lang=r["lang"])[0] for r in rows] == [r["verdict"] for r in rows]


def test_the_ruling_names_the_word_as_the_host_says_it():
    vocabulary = language.load("de").vocabulary
    assert judge(Answer("also JAAAA"), [], vocabulary) == Ruling(Verdict.WORD, "ja")


def test_the_kin_are_allowed_where_only_the_rulebooks_words_are_forbidden():
    strict = language.load("de").vocabulary.adjusted(strict=True, extra=[])
    assert [strict.slip(text) for text in ("ne", "jup", "yes", "doch")] == [
        None,
        None,
        None,
        "doch",
    ]


def test_the_third_same_answer_is_a_foul():
    said = verdicts("naturally", "maybe", "Naturally!", "um, naturally")
    assert said == ["clean", "clean", "clean", "repeat"]


def test_contractions_make_no_difference_to_a_repeat():
    assert verdicts("I don't know", "I do not know", "I dunno")[-1] == "repeat"
    assert (
        verdicts("ich glaub schon", "Ich glaube schon", "ich glaub schon", lang="de")[2] == "repeat"
    )


def test_answers_that_share_a_word_are_not_the_same():
    assert set(verdicts("I think so", "I think not", "I think so too", "so so so")) == {"clean"}


def test_speech_that_was_not_understood_is_clean_and_repeats_nothing():
    mumble = Answer("no", understood=False)
    assert set(verdicts(mumble, mumble, mumble)) == {"clean"}
    assert verdicts(Answer("sure", False), Answer("sure", False), "sure")[-1] == "clean"


@given(st.text(), st.text())
def test_a_forbidden_word_is_a_foul_in_any_company(before, after):
    assert verdicts(f"{before} nope {after}") == ["word"]


def test_a_long_near_miss_is_judged_at_all():
    assert verdicts("no" * 3000 + "x", "n" + "o" * 9000 + "x", "um " * 3000 + "x") == ["clean"] * 3
