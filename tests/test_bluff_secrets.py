"""Nothing gives the truth, an author or a vote away before its time."""

from dataclasses import replace

import pytest
from bluff_rounds import (
    CARD,
    CHEF,
    JOE,
    MATCHER,
    RED,
    TOM,
    TRUTH,
    cast,
    table,
    texts,
    written,
)
from hypothesis import given
from hypothesis import strategies as st

from voicegame.games.bluff import words
from voicegame.games.bluff.host.commentary import Commentary
from voicegame.games.bluff.rules import game as rules
from voicegame.games.bluff.rules import moves, scoring
from voicegame.games.bluff.rules.cards import Question
from voicegame.games.bluff.rules.game import Vote
from voicegame.games.bluff.rules.player_view import view_for
from voicegame.games.bluff.views import Revealed, Spotlight
from voicegame.games.bluff.words import ballot_for
from voicegame.host.dialogue import Dialogue
from voicegame.locales import language
from workshop.box import bluff_cards


@pytest.mark.parametrize("lang", language.codes())
def test_no_lazy_bot_finds_the_truth_more_than_35_times_in_100(lang):
    def size(measure):
        return lambda answers: [measure(answer.text) for answer in answers]

    bots = [size(len), size(lambda text: -len(text))]
    bots += [size(lambda text: text.count(" ")), size(lambda text: -text.count(" "))]
    bots += [lambda _, letter=letter: [n == letter for n in range(4)] for letter in range(4)]
    rounds = []
    for card in bluff_cards(lang):
        for question in card.questions:
            game = replace(table(aloud=True), seed=len(rounds))
            game = rules.begin_round(game, replace(card, questions=(question,)))
            rounds.append(moves.letter(game, ballot_for(lang).matcher).round.answers)
    assert {len(answers) for answers in rounds} == {4}
    for bot in bots:
        found = [answers[bot(answers).index(max(bot(answers)))].true for answers in rounds]
        assert sum(found) <= 0.35 * len(rounds)


def test_the_reveal_shows_each_thing_as_it_is_said_and_the_truth_last():
    game = written(table())
    for seat, text in ((JOE, "toms"), (RED, "toms"), (TOM, TRUTH)):
        game, _ = cast(game, seat, text)
    talk = Dialogue(None, language.load("en").with_words(words.FOLDER), 1)
    beats = list(Commentary(talk, game).reveal(game.round, scoring.end_round(game)[1]))
    story = []
    for beat in beats:
        for view in beat.views:
            if isinstance(view, Spotlight) and view.place is not None:
                story.append(texts(game)[view.place])
                assert all(part in " ".join(beat.lines) for part in (story[-1], *view.voters))
            elif isinstance(view, Revealed) and view.voters and view.authors:
                story.append(f"by {view.authors[0]}")
                assert len(beat.views) == 1 and view.authors[0] in beat.lines[0]
    assert story[2:] == ["toms", f"by {TOM}", TRUTH] and sorted(story[:2]) == ["joes", "reds"]


@st.composite
def games_in_mid_round(draw):
    game = table(draw(st.integers(3, 6)), played=12, everyone_plays=draw(st.booleans()))
    game = rules.begin_round(game, CARD)
    ideas = st.sampled_from(["one", "One!", "two", "three", "four", TRUTH, "a wet sock", None])
    for _ in range(draw(st.integers(0, 14))):
        if writers := rules.writers(game):
            seat, idea = draw(st.sampled_from(writers)), draw(ideas)
            game, _ = (
                moves.hand_in(game, seat, idea, MATCHER)
                if idea
                else moves.take_a_house_lie(game, seat)
            )
        elif not game.round.answers:
            game = moves.letter(game, MATCHER)
        elif voters := rules.voters(game):
            vote = Vote(draw(st.integers(0, len(game.round.answers) - 1)), draw(st.booleans()))
            game, _ = moves.vote(game, draw(st.sampled_from(voters)), vote)
    return game


@given(games_in_mid_round(), st.sampled_from([None, CHEF, JOE, TOM]), st.randoms())
def test_no_view_holds_the_truth_an_author_or_anothers_vote(game, seat, chance):
    """Whatever those secrets are changed to, the view stays the same."""
    card, seats = game.round, range(len(game.scores))
    truth = chance.randrange(len(card.answers) or 1)
    other = replace(
        card,
        question=Question(card.question.text, "another truth"),
        bluffs={s: bluff if s == seat else "another" for s, bluff in card.bluffs.items()},
        turned_back=(),
        answers=tuple(
            replace(
                answer,
                true=place == truth,
                authors=tuple(
                    s
                    for s in seats
                    if (s in answer.authors if s == seat else chance.random() < 0.5)
                ),
            )
            for place, answer in enumerate(card.answers)
        ),
        votes={s: v if s == seat else Vote(truth, not v.joker) for s, v in card.votes.items()},
    )
    assert view_for(replace(game, round=other), seat) == view_for(game, seat)
