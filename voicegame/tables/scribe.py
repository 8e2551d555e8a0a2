"""Takes down a whole recording, and says it back."""

from voicegame.audio.samples import Samples, silence
from voicegame.listening.parameters import PHRASES
from voicegame.listening.recogniser import Guarded, Recogniser
from voicegame.listening.transcript import text_of
from voicegame.listening.whispering import turned_up
from voicegame.rules.words import Vocabulary
from voicegame.speaking.voice import Voice

_AT_THE_EAR = 0.3


def take_down(
    recogniser: Recogniser, vocabulary: Vocabulary, voice: Voice | None, sound: Samples
) -> tuple[str, Samples]:
    words = (
        Guarded(recogniser).read_whole(turned_up(sound)) if len(sound) > PHRASES.syllable else ()
    )
    text = vocabulary.without_fillers(text_of(words))
    return text, _AT_THE_EAR * voice.render(text).result() if voice and text else silence(0)
