"""A player's records in yes-no."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from voicegame.games.yes_no.rules import daily
from voicegame.games.yes_no.rules.game import Game, Quest
from voicegame.games.yes_no.rules.ladder import ASKERS
from voicegame.games.yes_no.rules.setup import Mode
from voicegame.host.records import Figure, Played


def figures(played: Played[Game]) -> Iterator[Figure]:
    tallies, solo = [game.tallies[player] for game, player in played], solo_record(played)
    run, days = longest_run(played), streak(played, date.today())
    slips = Counter(slip for tally in tallies for slip in tally.slips)
    slip, times = next(iter(slips.most_common(1)), (None, 0))
    now, tops = rung(played), climbed(played) // len(ASKERS)
    yield Figure("longest_clean_run", run, f"longest clean run {run}")
    yield Figure("solo_record", solo, f"solo record {solo}" * bool(solo))
    yield Figure("ladder_rung", now, f"ladder rung {now} of {len(ASKERS)}" * bool(now))
    yield Figure("ladder_tops", tops, f"times at the top {tops}" * bool(tops))
    yield Figure("daily_streak", days, f"daily streak {days}" * bool(days))
    yield Figure("favourite_slip", slip, f'favourite slip "{slip}" ({times} in all)' * bool(slip))


def longest_run(played: Played[Game]) -> int:
    return max((game.tallies[player].longest_run for game, player in played), default=0)


def solo_record(played: Played[Game]) -> int:
    return max((won for _, won in _alone(played, Mode.SOLO)), default=0)


def climbed(played: Played[Game]) -> int:
    """Rungs, in all the times up the ladder."""
    return max((quest.climbed + won for quest, won in _alone(played, Mode.LADDER)), default=0)


def rung(played: Played[Game]) -> int:
    """The one that waits for them, or 0 if they have never been on the ladder."""
    return climbed(played) % len(ASKERS) + 1 if any(_alone(played, Mode.LADDER)) else 0


def first_tries(played: Played[Game]) -> dict[date, int]:
    """The cards that were won on each day. Of two first tries, one was left before it began."""
    tried = [(game, player) for game, player in played if game.tallies[player].has_answered]
    return {q.day: won for q, won in _alone(tried, Mode.DAILY) if q.day and q.first_try}


def streak(played: Played[Game], today: date) -> int:
    """Until today's first try is over, it may still be won."""
    settled = [(g, p) for g, p in played if g.is_over or g.scores[p] or not _is_of(g, today)]
    return daily.streak(first_tries(settled), today)


def _is_of(game: Game, day: date) -> bool:
    return any(tally.quest.day == day for tally in game.tallies.values())


def _alone(played: Played[Game], mode: Mode) -> Iterator[tuple[Quest, int]]:
    """With the cards that were won, until anybody joined."""
    for game, player in played:
        if (tally := game.tallies[player]).quest.mode is mode:
            yield tally.quest, game.scores[player] if game.is_solo else tally.solo_cards
