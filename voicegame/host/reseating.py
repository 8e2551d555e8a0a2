"""Coming, going and changing in a running game. It acts at once, and can be taken back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicegame.host import adjustments, joining, names
from voicegame.host.context import Context
from voicegame.host.dialogue import Request
from voicegame.host.running import Running
from voicegame.host.views import Reseated
from voicegame.rules.players import MOST_PLAYERS, Player, PlayerId, Roster
from voicegame.rules.state import GameState

_FOR_WHOSE_TURN_IT_IS = ("skip", "more_time")


class Reseating:
    def __init__(self, context: Context, running: Running[Any]) -> None:
        self._context, self._talk = context, context.talk
        self._running = running
        self._way_back: Callable[[], None] | None = None

    @property
    def may_undo(self) -> bool:
        return self._way_back is not None

    def settle(self) -> None:
        """The game has gone on, so the last change stays."""
        self._way_back = None

    def undo(self) -> list[str]:
        assert self._way_back
        before = self._roster
        self._way_back()
        self.settle()
        self._show(before, self._roster)
        return [self._talk.line("taken_back")]

    async def serve(self, request: Request, in_their_turn: bool) -> list[str]:
        """Gives what is to be said, or nothing if nothing came of it."""
        if request.intent == "join":
            return await self._join(request)
        spoken_rename = request.intent == "rename" and not request.tapped
        if spoken_rename and names.is_the_new_name(request, self._context.language):
            request = replace(request, name=request.player, player="")
        if (player := await self._who(request, in_their_turn)) is None:
            return []
        running, line, who = self._running, self._talk.line, self._roster[player]
        match request.intent:
            case "more_time":
                return [adjustments.more_time(self._context, who.name)]
            case "blind":
                return self._alter(player, replace(who, blind=True), line("blind", name=who.name))
            case "skip":
                return self.change(running.skipping(player), line("skipped", name=who.name))
            case "leave":
                return self.change(running.without(player), line("left", name=who.name))
        return await self._rename(request, player)

    @property
    def anyone_waits(self) -> bool:
        return any(map(self._has_news, self._context.table.guests()))

    def admit(self) -> list[str]:
        """Seats those who wait with a phone, and takes note of the needs that phones have given."""
        lines = []
        for guest in filter(self._has_news, self._context.table.guests()):
            if (player := self._roster.id_of(guest.name)) in self._roster.seated:
                now = replace(self._roster[player], types=guest.types, blind=guest.blind)
                self._alter(player, now, "")
            else:
                lines += self._seat(guest)
            self.settle()
        return lines

    def change(self, game: GameState, line: str) -> list[str]:
        self._way_back = self._running.bookmark()
        self._show(self._roster, game.roster)
        return [line, *self._running.change(game)]

    @property
    def _roster(self) -> Roster:
        game: GameState = self._running.game
        return game.roster

    def _has_news(self, guest: Player) -> bool:
        roster = self._roster
        if (player := roster.id_of(guest.name)) not in roster.seated:
            return roster.has_room_for(guest)
        return (guest.types, guest.blind) != (roster[player].types, roster[player].blind)

    def _alter(self, player: PlayerId, now: Player, line: str) -> list[str]:
        roster = self._roster.changed(player, now)
        return self.change(replace(self._running.game, roster=roster), line)

    def _show(self, before: Roster, now: Roster) -> None:
        if now == before:
            return
        self._talk.company.players = now.playing
        both = (p for p in now.seated if p in before.seated)
        pairs = ((before[p].name, now[p].name) for p in both if before[p].name != now[p].name)
        self._context.table.show(Reseated(now.playing, next(pairs, None)))

    async def _who(self, request: Request, in_their_turn: bool) -> PlayerId | None:
        """A wrong guess would send the wrong person to bed, so in doubt the host asks."""
        roster, own = self._roster, not names.speaks_of_another(request, self._context.language)
        if name := request.player or (own and request.speaker):
            return roster.id_of(name) if roster.id_of(name) in roster.seated else None
        obvious = request.intent in _FOR_WHOSE_TURN_IT_IS or (request.typed and in_their_turn)
        if len(roster.seated) == 1 or (own and obvious):
            return self._running.whose_turn
        name = await joining.who(self._context, roster.playing, f"ask_who_{request.intent}")
        return roster.id_of(name) if name else None

    async def _join(self, request: Request) -> list[str]:
        context, roster = self._context, self._roster
        if len(roster.seated) >= MOST_PLAYERS:
            return [self._talk.line("table_full")]
        if not (name := await joining.new_name(context, request, roster.playing, "newcomer")):
            return []
        if (known := roster.players.get(roster.id_of(name))) is None:
            is_adult = names.is_a_grown_up(name, context.language)
            known = Player(name) if is_adult else await joining.with_a_level(context, name, "")
        return self._seat(known)

    def _seat(self, newcomer: Player) -> list[str]:
        everyone = (*self._roster.playing, newcomer)
        player = joining.with_animals(everyone, self._context.language.animals)[-1]
        line = self._talk.line("joined_late", name=player.name)
        return self.change(self._running.joined_by(player), line)

    async def _rename(self, request: Request, player: PlayerId) -> list[str]:
        """Not to the name of one who has left, since a name stands for a player in the records."""
        context, old = self._context, self._roster[player]
        others = [other for key, other in self._roster.players.items() if key != player]
        if not (name := await joining.new_name(context, request, others, "new_name")):
            return []
        time = context.preferences.needs(old.name).time
        if time != context.preferences.needs(name).time == 1:
            context.preferences.give_time(name, time)
        now = replace(
            old, name=name, animal=name if name in context.language.animals else old.animal
        )
        return self._alter(player, now, self._talk.line("renamed", old=old.name, name=name))
