import queue

from parts import timeline

from voicegame import engines
from voicegame.locales import language
from voicegame.speaking.renderer import Renderer


def test_the_greetings_are_rendered_unasked_and_before_any_other_line(tmp_path, monkeypatch):
    rendered, english = queue.Queue(), language.load("en")
    monkeypatch.setattr(engines.folders, "spoken_lines", lambda: tmp_path)
    monkeypatch.setattr(Renderer, "start", lambda _: None)
    monkeypatch.setattr(Renderer, "render", lambda _, text: rendered.put(text) or timeline(0.1))
    voice = engines.voice(english, fetch=False)
    voice.prepare("A long line.")
    with voice:
        wanted = [*english.lines["welcome"], "A long line."]
        assert [rendered.get(timeout=60) for _ in wanted] == wanted
