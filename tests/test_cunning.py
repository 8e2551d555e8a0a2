"""The cunning host: its follow-ups, its pressure, and what it does not put up with."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import cycle, islice
from random import Random

import pytest
from parts import cards_in, json_lines, voicegame

from voicegame.games.yes_no.cunning import phrasebook, templates
from voicegame.games.yes_no.cunning.cunning import Cunning
from voicegame.games.yes_no.cunning.follow_ups import FollowUps
from voicegame.games.yes_no.cunning.habits import Habits
from voicegame.games.yes_no.rules import bell, cards, pressure
from voicegame.games.yes_no.rules import game as rules
from voicegame.games.yes_no.rules.cards import Prompt, Trap
from voicegame.games.yes_no.rules.pressure import Pressure
from voicegame.games.yes_no.rules.setup import Setup
from voicegame.locales import language
from voicegame.problem import Problem
from voicegame.rules.fouls import Answer, Ruling, Verdict
from voicegame.rules.players import Level, Player, Roster
from workshop import answerers
from workshop.box import yes_no_cards

each_language = pytest.mark.parametrize("lang", ["en", "de"])
THINGS = ["in the garden", "a dog", "pizza", "my aunt", "blue", "by bus", "two cats", "at the zoo"]
THINGS += ["a spoon", "soup"]


@cache
def book(lang):
    return phrasebook.load(language.load(lang))


def said(lang, answer, template="{echo}?"):
    found = book(lang).phrases.find(answer)
    return templates.with_a_phrase(template, found[0], book(lang).grammar) if found else None


def asked(game):
    return [event for event in game.events if event["event"] == "question"]


@pytest.mark.parametrize(
    ("lang", "answer", "echo"),
    [
        ("en", "Um, I went with my grandmother.", "With your grandmother?"),
        ("en", "a huge smelly elephant", "An elephant?"),
        ("en", "your dog soup", "My soup?"),
        ("en", "3 dogs", "Three dogs?"),
        ("en", "the bloody cat", "The cat?"),
        ("en", "a little milk", "Milk?"),
        ("en", "I fish", None),
        ("en", "not a dog", None),
        ("en", "red wine", None),
        ("en", "some rude word", None),
        ("de", "mit meiner Oma", "Mit deiner Oma?"),
        ("de", "mit meine Oma", "Mit deiner Oma?"),
        ("de", "ich habe einen großen Hund", "Einen Hund?"),
        ("de", "im garten", "Im Garten?"),
        ("de", "in den Garten", "In den Garten?"),
        ("de", "zum Bahnhof", "Zum Bahnhof?"),
        ("de", "mit zwei Hunde", "Mit zwei Hunden?"),
        ("de", "wegen meinem Bruder", "Dein Bruder?"),
        ("de", "bei unserem Affen", "Bei eurem Affen?"),
        ("de", "Spinat mag ich nicht", None),
    ],
)
def test_an_echo_turns_the_person_mends_the_endings_and_drops_the_unknown(lang, answer, echo):
    assert said(lang, answer) == echo


def test_slots_agree_with_the_noun():
    assert said("en", "two dogs", "{Does|Do} {the} bite?") == "Do the dogs bite?"
    assert said("en", "a dog", "{Is|Are} {any} allowed, {name}?") == "Are dogs allowed, {name}?"
    assert said("de", "ein Affe", "Träumst du von {the.dat}?") == "Träumst du vom Affen?"
    assert said("de", "im Garten", "{misheard}?") not in (None, "Im Garten?")


@each_language
def test_every_follow_up_can_be_filled_and_holds_no_forbidden_word(lang):
    words, answer = book(lang), {"en": "with my dog", "de": "mit meinem Hund"}[lang]
    own = [f.text for card in yes_no_cards(lang) for f in card.follow_ups]
    texts = [
        *own,
        *(t for some in (*words.general.values(), *words.by_kind.values()) for t in some),
    ]
    filled = [said(lang, answer, text) for text in texts]
    assert len(own) > 400
    assert [t for t in filled if words.vocabulary.slip(t) or "{" in t.replace("{name}", "")] == []


@each_language
def test_a_quarter_of_the_questions_take_honest_answers_up_and_none_is_a_dodge(lang):
    spoken, answers = language.load(lang), answerers.honest(lang)
    deck = [card for card in yes_no_cards(lang) if (card.title, card.questions[0]) in answers]
    other = cycle(spoken.demo["clean"])

    def reply(card, prompt):
        return Answer(next(other) if prompt.trap else answers[card.title, prompt.text])

    turns = list(answerers.play(spoken, deck, reply, fit=lambda *_: 1))
    traps = Counter(turn.prompt.trap for turn in turns if turn.prompt.trap)
    assert len(turns) == sum(len(card.questions) for card in deck) > 1000
    assert 0.2 < traps.total() / len(turns) < 0.3
    assert traps[Trap.ECHO] > traps.total() / 2
    assert traps.keys() == set(Trap)
    for start in range(len(turns)):
        texts = [turn.prompt.text for turn in turns[start : start + 30] if turn.prompt.trap]
        assert len(texts) == len(set(texts))
    assert {turn.card: turn.prompt.text for turn in turns} == {
        number: card.questions[-1] for number, card in enumerate(deck)
    }
    some = answerers.play(spoken, deck[::4], reply, follow_ups=False)  # `cards.cunning` has all.
    assert not any(turn.dodged for turn in some)


@each_language
@pytest.mark.parametrize("level", [Level.ADULT, Level.CHILD])
def test_bots_lose_within_two_cards(lang, level):
    spoken = language.load(lang)
    fouls = {
        name: answerers.first_foul(spoken, bot, level)
        for name, bot in answerers.bots(spoken).items()
    }
    assert [name for name, foul in fouls.items() if foul.card > 1] == []


def test_counting_is_called_out_and_then_a_refusal(play):
    game = play("one", "two", "three", "four", "five", players="Ann")
    assert game.verdicts == [*["clean"] * 4, "refusal"]
    assert "I ring!" in game.stdout
    assert (
        play("one", "two", "three", "four", "a dog", "five", players="Ann").verdicts[-1] == "clean"
    )


@pytest.mark.parametrize("flag", ["--by-the-book", "--no-cunning"])
def test_the_plain_host_asks_every_card_word_for_word(play, flag):
    game = play(*islice(cycle(THINGS), 60), *map(str, range(9)), players="Ann", flags=(flag,))
    box = {card.questions[0].replace("{name}", "Ann"): card for card in yes_no_cards("en")}
    rest = game.questions
    while rest:
        written = [question.replace("{name}", "Ann") for question in box[rest[0]].questions]
        assert rest[: len(written)] == written[: len(rest)]
        rest = rest[len(written) :]
    assert set(game.verdicts) == {"clean"}


def test_the_same_seed_and_answers_give_the_same_follow_ups(play):
    first, second = (play(*THINGS * 3, players="Ann") for _ in range(2))
    assert first.questions == second.questions
    assert sum("trap" in event for event in asked(first)) > 4


def test_an_own_deck_gets_follow_ups_and_keeps_its_length_and_ending(play, tmp_path):
    (deck := tmp_path / "oma.txt").write_text("\n".join(f"Question {n}?" for n in range(8)))
    questions = asked(play(*THINGS[:8], players="Ann", flags=("--deck", deck)))[:8]
    assert (questions[0]["text"], questions[-1]["text"]) == ("Question 0?", "Question 7?")
    assert any("trap" in event for event in questions)


def test_a_forbidden_word_of_the_house_is_never_echoed():
    spoken = language.load("en")
    spoken = replace(spoken, vocabulary=spoken.vocabulary.adjusted(False, ["pizza"]))
    turns = answerers.play(spoken, yes_no_cards("en")[:9], lambda *_: Answer("two pizzas"))
    assert not any(spoken.vocabulary.slip(turn.prompt.text) for turn in turns if turn.prompt.trap)


@pytest.mark.parametrize(("player", "verdict"), [("Ann", "word"), ("Ann:child", "clean")])
def test_an_adults_favourite_escape_becomes_a_hot_word_for_one_card(
    play, tmp_path, player, verdict
):
    (deck := tmp_path / "oma.txt").write_text("A?\nB?\nC?\nD?")
    habit = ["of course", "but of course", "of course I do", "oh, of course", "Of course not!"]
    game = play(*habit, players=player, flags=("--deck", deck))
    assert game.verdicts == [*["clean"] * 4, verdict]
    assert ("hot_word" in asked(game)[4]) == (verdict == "word")


def at(*scores, level=Level.ADULT):
    players = [Player("Ann", level), *(Player(f"P{n}") for n in range(1, len(scores)))]
    game = replace(rules.start(Roster.of(players), Setup(), 1), scores=dict(enumerate(scores)))
    game = rules.begin_card(game, 0, 1)
    return rules.with_cunning(game, pressure.on(game, 0), own_question=True)


def test_the_leader_gets_a_shorter_clock_but_no_child_and_nobody_who_was_given_time():
    clocks = [rules.seconds_to_answer(at(score, 4), 0) for score in (1, 4, 5, 9)]
    assert clocks == pytest.approx([4, 3, 2.5, 2])
    assert rules.pace(at(9, 0)) > rules.pace(at(0, 0)) == rules.pace(at(9, 0, level=Level.CHILD))
    assert rules.seconds_to_answer(at(9, 0, level=Level.CHILD), 0) == 5
    assert rules.seconds_to_answer(at(9, 0), 0, times=2) == 6


def test_the_leader_gets_the_trap_that_works_on_them_and_whoever_trails_does_not():
    habits = Habits()
    for trap in [Trap.MISHEAR, Trap.ECHO] * 6:
        habits.note(trap, trap is Trap.MISHEAR)

    def mishearings(pressed):
        tries = (FollowUps(book("en"), seed) for seed in range(40))
        chosen = (each.choose(Prompt("?"), ["a dog"], habits, pressed, "") for each in tries)
        return sum(prompt.trap is Trap.MISHEAR for prompt in chosen)

    assert mishearings(Pressure.HARD) > 30 > 5 > mishearings(Pressure.EASED)


def test_a_clean_card_waits_for_the_askers_own_question_unless_the_answerer_trails():
    clean = Answer("sure"), Ruling(Verdict.CLEAN)
    game, _ = bell.rule(at(0, 0), *clean)
    assert game.round.is_read_out
    assert (
        bell.without_own_question(game)[0].scores
        == bell.rule(game, *clean)[0].scores
        != at(0, 0).scores
    )
    assert bell.rule(game, Answer("no"), Ruling(Verdict.WORD, "no"))[0].scores[0] == 0
    assert bell.rule(at(0, 3), *clean)[0].scores[0] == 1


def test_a_teen_gets_the_cards_for_teens_first_and_a_parent_the_others():
    piles, drawn = cards.deal(yes_no_cards("en"), [], seed=1), []
    for teen in (wanted := Random(1).choices([True, False], k=60)):
        card, piles = cards.draw(piles, Level.ADULT, teen)
        drawn.append(card)
    assert [card.teen for card in drawn] == wanted
    assert len(set(drawn)) == 60


def test_a_family_shares_the_wins_and_the_better_player_gets_more():
    table = ["--table", "parent,parent,teen,child", "--games", 600, "--json"]
    wins = json_lines(voicegame("simulate", *table).stdout)[0]["wins"]
    assert min(wins["1 parent"], wins["2 parent"]) > wins["3 teen"] >= 0.15


def test_the_finale_gives_awards_and_the_next_evening_remembers_them(play):
    first = play(
        "of course", "but of course", "a dog", "of course not", "pizza", "yes", flags=("--to", 1)
    )
    (winner,) = first.events[-1]["winners"]
    awards = {e["award"]: e["player"] for e in first.events if e["event"] == "award"}
    assert awards.keys() == {"longest_run"}
    assert winner not in awards.values()
    assert f"{winner} " in play(flags=()).stdout.split("Answer my")[0]
    assert winner not in play(players="Cem,Dana").stdout


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("spare = [1]", "cannot be spare"),
        ("spare = [9]", "from 2 to 3"),
        ('follow_ups = ["Really?"]', "number of its question"),
        ('follow_ups = ["3: Really?"]', "questions 1 to 2"),
        ('follow_ups = ["1 beast: Really?"]', "the kind beast"),
        ('follow_ups = ["1: {0.__class__}?"]', "Use {echo}"),
        ('teen = "perhaps"', "true or false"),
        ('teen = true\nlevel = "child"', "an adult's"),
    ],
)
def test_a_wrong_key_of_the_cunning_host_is_named(tmp_path, key, cause):
    (deck := tmp_path / "oma.toml").write_text(f'[[cards]]\nquestions = ["A?", "B?", "C?"]\n{key}')
    with pytest.raises(Problem, match=r"line \d") as raised:
        cards_in(deck)
    assert cause in str(raised.value)


@pytest.mark.parametrize("flag", ["--cunning", "--no-cunning"])
def test_a_noun_or_a_lone_word_is_an_answer_though_it_could_be_a_wish(play, flag):
    typed = "pizza", "bathroom", "the door", "off"
    assert play(*typed, players="Ann", flags=("--seed", 1, flag)).verdicts == ["clean"] * 4


@pytest.mark.parametrize(
    ("lang", "question", "said"),
    [
        ("en", "Are you getting sleepy?", "I am getting sleepy"),
        ("en", "Have you read the instructions?", "I have read the instructions"),
        ("en", "What do they call you, pirate?", "My name is Stinkbeard"),
        ("de", "Möchtest du den Vorgang abbrechen?", "Ich möchte den Vorgang abbrechen"),
        ("de", "Bist du Brigitte?", "Ich heiße Brigitte"),
    ],
)
def test_what_answers_the_question_is_no_wish(play, tmp_path, lang, question, said):
    (deck := tmp_path / "deck.txt").write_text(f"Hm?\n{question}\nHm?\n", "utf-8")
    game = play("Pasta", said, lang=lang, flags=("--deck", deck, "--by-the-book"))
    assert (game.verdicts, game.menus) == (["clean"] * 2, [])


def test_nobody_is_renamed_to_their_own_name(play):
    game = play("Pasta", "My name is Ann", "I like being Ann", players="Ann")
    assert (game.verdicts, game.menus) == (["clean"] * 3, [])


def test_a_follow_up_is_foreseen_exactly_and_foreseeing_changes_nothing():
    cunning, plain = Cunning(book("en"), 3), Cunning(book("en"), 3)
    script = tuple(Prompt(f"Question {n}?", spare=n > 0) for n in range(12))
    game = rules.begin_card(replace(at(0, 0), round=None), 0, 12)
    for done, text in enumerate(THINGS):
        cunning.foresee(game, script, "the zebra")
        foreseen, answer, clean = cunning.foresee(game, script, text), Answer(text), Verdict.CLEAN
        for host in (cunning, plain):
            host.read(game, script[done], answer, Ruling(clean))
        game, _ = bell.rule(game, answer, Ruling(clean))
        script, expected = cunning.follow_up(game, script), plain.follow_up(game, script)
        assert script == expected
        assert foreseen == (script[done + 1] if script[done + 1].trap else None)
    assert any(prompt.trap for prompt in script)
