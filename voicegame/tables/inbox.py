"""Where keys and phones leave things for whoever is listening. Other threads fill it."""

import threading
from collections import deque
from collections.abc import Callable, Sequence

from voicegame.listening.events import Called, PhonesChanged, Pressed, Utterance
from voicegame.listening.expectation import Expectation
from voicegame.problem import Problem

_LINES_AHEAD = 1000
_NEWS_KEPT = 1000

News = Pressed | Called | PhonesChanged


class Inbox:
    """Typed lines wait in order until they are wanted. News goes past them."""

    def __init__(self, by_hand: bool = False, phones: bool = False) -> None:
        self.by_hand = by_hand
        self.phones = phones
        self._clock: Callable[[], int] = lambda: 0
        self._ring: Callable[[], None] = lambda: None
        self._bells_live = self._ended = False
        self._rang: set[int] = set()
        self._lines: deque[str | Problem] = deque()
        self._news: deque[News] = deque(maxlen=_NEWS_KEPT)
        self._wishes: list[Called] = []
        self._answer: Utterance | None = None
        self._changed = threading.Condition()

    def connect(self, clock: Callable[[], int], ring: Callable[[], None] | None = None) -> None:
        """News is stamped by the `clock`. `ring` sounds a bell without waiting for the host."""
        self._clock, self._ring = clock, ring or self._ring

    @property
    def now(self) -> int:
        return self._clock()

    @property
    def bells_live(self) -> bool:
        return self._bells_live

    @property
    def ended(self) -> bool:
        return self._ended

    def put(self, lines: Sequence[str | Problem]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._lines) < _LINES_AHEAD)
            self._lines += lines
            self._changed.notify_all()

    def end(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def press(self, seat: int, age: int = 0) -> None:
        if self._bells_live:
            at = self.now - age
            if seat not in self._rang:
                self._rang.add(seat)
                self._ring()
            self.post(Pressed(at, seat))

    def post(self, news: News) -> None:
        with self._changed:
            self._news.append(news)
            self._changed.notify_all()

    def wish(self, tapped: Called) -> None:
        """It waits until the host can serve it, and until an answer has had its ruling."""
        with self._changed:
            if all(other.tap != tapped.tap for other in self._wishes):
                self._wishes.append(tapped)
            self.post(PhonesChanged(tapped.at))

    def withdraw(self, outdated: Callable[[str], bool]) -> None:
        """The wishes with such an intent."""
        with self._changed:
            self._wishes = [w for w in self._wishes if w.tap and not outdated(w.tap.intent)]

    def answer(self, name: str, text: str) -> None:
        """Written on a phone, for the turn that is open."""
        with self._changed:
            self._answer = Utterance(self.now, text, began=1, speaker=name, on_a_phone=True)
            self.post(PhonesChanged(self.now))

    def take_answer(self, expected: Expectation) -> Utterance | None:
        with self._changed:
            answer, self._answer = self._answer, None
        theirs = answer and answer.speaker == expected.speaker and expected.wants_answer
        return answer if theirs else None

    def begin_turn(self) -> None:
        """A ring or an answer that came too late for the last turn does not count in this one."""
        with self._changed:
            self._bells_live, self._rang, self._answer = False, set(), None
            kept = [news for news in self._news if not isinstance(news, Pressed)]
            self._news = deque(kept, _NEWS_KEPT)
            if self._wishes:
                self.post(PhonesChanged(self.now))

    def open_bells(self) -> None:
        """Until the next turn."""
        self._bells_live = True

    def wait(self, timeout_s: float | None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._lines or self._news or self.ended, timeout_s)

    def has_anything(self) -> bool:
        """That a player has just typed or tapped."""
        with self._changed:
            return bool(self._news or (self._lines and self.by_hand))

    def news(self, expected: Expectation, answering: bool = False) -> News | None:
        """No tap cuts an answer short, nor the race that follows it."""

        def is_welcome(called: Called) -> bool:
            return (
                not answering and called.tap is not None and called.tap.intent in expected.intents
            )

        with self._changed:
            if wish := next(filter(is_welcome, self._wishes), None):
                self._wishes.remove(wish)
                return wish
            while self._news:
                news = self._news.popleft()
                if not isinstance(news, Called) or is_welcome(news):
                    return news
        return None

    def peek(self) -> str | None:
        with self._changed:
            first = self._lines[0] if self._lines else None
        if isinstance(first, Problem):
            raise first
        return first

    def take(self) -> None:
        with self._changed:
            self._lines.popleft()
            self._changed.notify_all()

    @property
    def exhausted(self) -> bool:
        with self._changed:
            return self.ended and not self._lines
