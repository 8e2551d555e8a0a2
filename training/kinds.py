"""The kinds of recordings, of which each training takes its shares, and the sounds of fouls."""

from training.recordings import Recording
from voicegame.locales import language
from voicegame.rules.words import split

SOUND_OF = {
    code: {
        word: sound for sound, words in language.load(code).speech.sounds.items() for word in words
    }
    for code in language.codes()
}
SOUNDS = sorted({sound for sounds in SOUND_OF.values() for sound in sounds.values()})
SOUND_OF["en"]["nine"] = "nein"  # The nearest thing to a "nein" in many real voices.
HOMOPHONES = ("know", "jahr", "noh")
"""On their own they are fouls to any listener, so they teach nothing."""


def group_of(said: Recording) -> str:
    words = split(said.text)
    foul = " foul" * any(word in SOUND_OF[said.lang] for word in words)
    if said.manner:
        return f"{said.lang} bent{foul}"
    if not said.speaker:
        return f"{said.lang} synthetic"
    if said.text in ("nine", "neun"):
        return said.text
    if said.source == "queen":
        return f"lively{foul}"
    if foul and (said.lang == "de" or len(words) == 1):
        return f"{said.lang} foul"
    if len(words) > 1:
        return f"{said.lang} sentence"
    return "en hard word" if said.text in ("go", "down", "left", "on") else f"{said.lang} word"
