"""What each guest may see and may do."""

import time
from collections import deque
from collections.abc import Mapping

from voicegame.audio.samples import ticks
from voicegame.host.game_spec import GameSpec
from voicegame.host.page import Json, Message, Page
from voicegame.host.views import GameOver, GameStarted, Lobby, Offered, Shown, View
from voicegame.listening.events import Called, Listening, PhonesChanged, Tap
from voicegame.locales.language import Language
from voicegame.rules.players import LONGEST_NAME, MOST_PLAYERS, Player
from voicegame.tables.inbox import Inbox
from voicegame.tables.phones import limits, messages
from voicegame.tables.phones.guest_book import GuestBook
from voicegame.tables.phones.guests import Guest
from voicegame.tables.phones.public_state import PublicState
from voicegame.tables.phones.seats import Refused, Seats
from voicegame.text_files import printable

_COMMANDS = ("repeat", "score", "objection", "pause")
_IN_PLAY = ("objection", "pause", "more_time", "skip", "leave", "rename")
_NOT_AS_A_CHOICE = ("score", "more_time", "skip", "leave", "blind")
"""Of the pause. A phone has buttons of its own for these."""
_ONLY_FOR_A_VOICE = ("first_player", "second_player", "next_player")
"""Menus of animals. A phone types its name, and is offered only to start."""
_MOVES_KEPT = 200
_LATE_FOR_THE_LAST_S = 1.5
"""A ring so soon in a question was meant for the answer before."""
_NO_GAME = Page(GameStarted("", ()))


class Desk:
    def __init__(
        self, inbox: Inbox, language: Language, games: Mapping[str, GameSpec], book: GuestBook
    ) -> None:
        self.page = _NO_GAME
        self.public = PublicState()
        self.seats = Seats(self.public, book)
        self._inbox = inbox
        self._language = language
        self._games = games
        self._moves: deque[object] = deque(maxlen=_MOVES_KEPT)

    def speak(self, language: Language) -> None:
        self._language = language

    def words(self) -> Json:
        language, game = self._language, self._games.get(self.public.game)
        words = (language.with_words(game.words) if game else language).phone
        labels = {name: ways[0] for name, ways in language.phrases(*_COMMANDS).items()}
        return {
            "lang": language.code,
            "words": dict(words),
            "commands": labels,
            "faces": self._faces,
        }

    def for_the_speaker(self) -> Json:
        waking = self._language.choices["wake"][0] if self.public.waiting else ""
        return {"said": self.public.last_said, "waking": waking}

    def show(self, view: View) -> None:
        self.seats.show(view)
        self.public.show(view)
        match view:
            case GameStarted():
                self.page = self._games[view.game].page(view)
            case Lobby():
                self.page = _NO_GAME
                self._inbox.withdraw(lambda _: True)
            case GameOver():
                self._inbox.withdraw(lambda intent: intent != "leave")
            case Offered():  # Two have tapped Pause, or Objection.
                self._inbox.withdraw(view.menu.__eq__)
            case Listening():
                self._hand_the_answer_over()
        self.page.show(view)

    def confide(self, name: str, secret: Shown) -> None:
        self.page.confide(name, secret)

    def take_moves(self) -> list[object]:
        """From the host's thread."""
        return [self._moves.popleft() for _ in range(len(self._moves))]

    def call_the_roll(self) -> None:
        before = self.seats.roll
        self.seats.call_the_roll()
        if self.seats.roll != before:
            self._inbox.post(PhonesChanged(self._inbox.now))

    def take(self, guest: Guest, message: Message, age_s: float) -> None:
        seat, name, inbox = self.public.seat_of(guest.name), self.seats.name_of(guest), self._inbox
        match message:
            case messages.Ring() if seat is not None and self._may_ring(name):
                self._ring(seat, age_s)
            case messages.Join() if not (guest.screen or guest.name):
                self.seats.join(guest, message)
                if seated := self.seats.name_of(guest):
                    self.page.seat_taken(seated)
            case messages.JoinAgain() if guest.name and not name:
                self.seats.join_again(guest)
            case messages.Needs() if guest.name:
                guest.needs[message.need] = message.on
            case messages.Leave() if self._may_leave(guest):
                self.seats.guests.name(guest, "")
            case messages.Call() if intent := self._menu(guest).get(message.phrase):
                self.public.menu = Offered("", ())  # A second tap must not reach the next menu.
                inbox.post(Called(inbox.now, message.phrase, name or None, tap=Tap(intent)))
            case messages.Wish() if message.intent in self._wishes(guest):
                self._wish(guest, message)
            case messages.Answer() if self._may_answer(guest, message.question):
                self.public.answer = printable(message.text).strip()
                self._hand_the_answer_over()
            case _ if name and (move := self.page.move_of(name, message)) is not None:
                self._moves.append(move)
                inbox.post(PhonesChanged(inbox.now))
            case _:
                raise Refused("not_now")
        self.call_the_roll()

    def state_for(self, guest: Guest) -> Json:
        public, seats, now = self.public, self.seats, time.monotonic()
        players = [
            {
                "name": player.name,
                "face": self._face(seat, player),
                "lost": player.name.lower() in seats.roll.lost,
                "free": seats.guests.is_free(player.name, now),
            }
            for seat, player in enumerate(public.players)
        ]
        return {
            **public.as_json(),
            **self.page.public(),
            "players": players,
            "full": len(players) >= MOST_PLAYERS,
            "me": None if guest.screen else self._private(guest),
        }

    def _private(self, guest: Guest) -> Json:
        name, player = self.seats.name_of(guest), guest.as_player(self.seats.player_of(guest))
        return {
            "name": guest.name,
            "seat": self.public.seat_of(name),
            "out": guest.out,
            "types": player.types,
            "blind": player.blind,
            "mayLeave": self._may_leave(guest),
            "mayRing": self._may_ring(name),
            "mayAnswer": self._may_answer(guest, self.public.question),
            "menu": list(self._menu(guest).items()),
            "wishes": self._wishes(guest),
            "longestName": LONGEST_NAME,
            "longestAnswer": limits.LONGEST_ANSWER,
            **(self.page.private(name) if name else {}),
        }

    def _ring(self, seat: int, age_s: float) -> None:
        if self._inbox.bells_live:
            return self._inbox.press(seat, ticks(age_s))
        public = self.public
        just_asked = time.monotonic() - public.asked_at < _LATE_FOR_THE_LAST_S
        follows = just_asked and public.asked and public.asked.number > 1
        raise Refused("ring_early" if public.is_open and not follows else "ring_late")

    def _wish(self, guest: Guest, wish: messages.Wish) -> None:
        inbox, seats, intent = self._inbox, self.seats, wish.intent
        own = seats.name_of(guest)
        player = wish.player if intent in ("skip", "leave") and wish.player else own
        if player != own and player not in [other.name for other in self.public.players]:
            raise Refused("not_now")
        new = seats.free_name(wish.name, guest) if intent == "rename" else ""
        if new and self.public.seat_of(new) not in (None, self.public.seat_of(own)):
            raise Refused("name_taken")
        if intent == "leave" and (leaver := seats.guests.called(player)):
            leaver.out = True
        if intent in _COMMANDS:
            phrase, tap = self._language.phrases(intent)[intent][0], Tap(intent)
        else:
            phrase = self._language.phone[f"wish_{intent}"].format(name=player)
            tap = Tap(intent, player, new)
        (inbox.post if intent == "repeat" else inbox.wish)(
            Called(inbox.now, phrase, own or None, tap=tap)
        )

    def _wishes(self, guest: Guest) -> list[str]:
        public, menu = self.public, self.public.menu
        if not (self.seats.name_of(guest) and public.game):
            return ["repeat"] if self._menu(guest) else []
        if public.over:
            return ["repeat", "leave"]
        if menu.menu and not menu.in_play:
            return ["repeat"]
        return ["repeat", *(wish for wish in _IN_PLAY if wish != menu.menu)]

    def _hand_the_answer_over(self) -> None:
        """One who reads may be quicker than the host's voice."""
        public = self.public
        if public.asked and public.answer and public.listening:
            self._inbox.answer(public.asked.answerer, public.answer)

    def _may_answer(self, guest: Guest, question: int) -> bool:
        public, player = self.public, self.seats.player_of(guest)
        if not (player and public.asked and public.asked.answerer == player.name):
            return False
        writes = public.asked.typed or guest.as_player(player).types
        return writes and public.is_open and question == public.question and not public.answer

    def _may_leave(self, guest: Guest) -> bool:
        """Whoever has played a part of the round cannot go on to play another seat's."""
        return bool(guest.name) and not self.page.has_secrets(self.seats.name_of(guest))

    def _may_ring(self, name: str) -> bool:
        asked = self.public.asked
        return bool(asked and asked.race and name in asked.ringers)

    def _menu(self, guest: Guest) -> dict[str, str]:
        """Each phrase and its intent. If the one who is to choose has gone, anyone may."""
        public, menu, by = self.public, self.public.menu, self.public.menu.by.lower()
        between_games = not public.players or (public.over and not guest.out)
        at_the_table = between_games or self.seats.name_of(guest)
        theirs = by in ("", guest.name.lower()) or by in self.seats.roll.lost
        if not (guest.name and at_the_table and theirs):
            return {}
        choices = zip(menu.choices, menu.intents or menu.choices, strict=True)
        if menu.menu in _ONLY_FOR_A_VOICE:
            return {said: meant for said, meant in choices if said not in self._language.animals}
        hidden = _NOT_AS_A_CHOICE if menu.menu == "pause" else ()
        back = {self._language.choices["back"][0]: "back"} if menu.back else {}
        return {said: meant for said, meant in choices if meant not in hidden} | back

    def _face(self, seat: int, player: Player) -> str:
        return self._faces.get(player.animal or player.name) or self._language.kinds[seat]

    @property
    def _faces(self) -> dict[str, str]:
        return dict(zip(self._language.animals, self._language.kinds, strict=True))
