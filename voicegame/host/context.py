"""What a host works with."""

from dataclasses import dataclass, replace
from pathlib import Path

from voicegame.host.dialogue import Dialogue
from voicegame.host.table import Table
from voicegame.locales.language import Language
from voicegame.storage.settings import Preferences


@dataclass(frozen=True)
class Context:
    table: Table
    talk: Dialogue
    language: Language
    preferences: Preferences

    def with_words(self, folder: Path) -> "Context":
        language = self.language.with_words(folder)
        return replace(self, language=language, talk=self.talk.in_other_words(language))
