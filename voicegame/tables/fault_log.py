"""What a service's log shows of a game: that a part has failed, and that it is back."""

from voicegame.host.views import FaultChanged, View
from voicegame.locales.language import Language


class FaultLog:
    def __init__(self, language: Language) -> None:
        self._lines = language.lines

    def __call__(self, view: View) -> None:
        if isinstance(view, FaultChanged):
            key = f"cleared_{view.fault}" if view.cleared else f"fault_{view.fault}"
            if key in self._lines:
                print(self._lines[key][0], flush=True)
