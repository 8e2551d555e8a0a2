"""A player's records in yes-no."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from voicegame.games.yes_no.rules import daily
from voicegame.games.yes_no.rules.daily import Try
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
    return max((run.won for _, run in _alone(played, Mode.SOLO)), default=0)


def climbed(played: Played[Game]) -> int:
    """Rungs, in all the times up the ladder."""
    return max((quest.climbed + run.won for quest, run in _alone(played, Mode.LADDER)), default=0)


def rung(played: Played[Game]) -> int:
    """The one that waits for them, or 0 if they have never been on the ladder."""
    return climbed(played) % len(ASKERS) + 1 if any(_alone(played, Mode.LADDER)) else 0


def first_tries(played: Played[Game]) -> dict[date, Try]:
    """A first try may be spread over several games. The earliest that got furthest counts."""
    tries = sorted(_alone(played, Mode.DAILY), key=lambda each: each[1].played)
    return {quest.day: so_far for quest, so_far in tries if quest.day and quest.first_try}


def streak(played: Played[Game], today: date) -> int:
    return daily.streak(first_tries(played), today)


def _alone(played: Played[Game], mode: Mode) -> Iterator[tuple[Quest, Try]]:
    """With how far each got, until anybody joined."""
    for game, player in played:
        if (tally := game.tallies[player]).quest.mode is mode:
            joined = Try(tally.quest.played, tally.solo_cards)
            yield (
                tally.quest,
                Try(game.cards_played, game.scores[player]) if game.is_solo else joined,
            )
