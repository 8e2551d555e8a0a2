"""voicegame bench"""

from pathlib import Path
from typing import Annotated

import psutil
import typer
from rich.console import Console
from rich.progress import track

from voicegame import engines
from voicegame.audio.samples import Samples
from voicegame.bench import report, scenes, trials
from voicegame.bench.corpus import Part, read_manifest
from voicegame.cli.options import EngineOption
from voicegame.listening.recogniser import NoRecogniser
from voicegame.listening.recording import Hearing, listen_to
from voicegame.locales import language
from voicegame.models.catalogue import AUTO
from voicegame.notices import notify
from voicegame.problem import Problem


def bench(
    folder: Annotated[Path, typer.Argument(help="Recordings with a manifest.tsv.")],
    engine: EngineOption = AUTO,
    part: Annotated[Part | None, typer.Option(help="Only this part of the speakers.")] = None,
    scene: Annotated[
        list[str] | None,
        typer.Option(
            help="By default quiet, kitchen, car and babble. Or home, soft, clipped, television."
        ),
    ] = None,
    room: Annotated[str, typer.Option(help="The kitchen scene's room.")] = "kitchen",
    surroundings: Annotated[
        Path | None, typer.Option(help="Holds rooms/ and noise/. By default, the folder's parent.")
    ] = None,
    spotter_alone: Annotated[
        bool, typer.Option("--spotter-alone", help="With no recogniser: the floor for any engine.")
    ] = False,
) -> None:
    """Measure the referee on recordings whose words are known."""

    if unknown := set(scene or []) - set(scenes.NAMES):
        raise typer.BadParameter(f"{unknown.pop()!r} is not one of {', '.join(scenes.NAMES)}.")
    clips = [clip for clip in read_manifest(folder) if part in (None, clip.part)]
    if not clips:
        raise Problem(f"{folder} has no clips{' in that part' if part else ''}. List some.")
    if lost := next((clip.path for clip in clips if not clip.path.is_file()), None):
        raise Problem(f"The manifest lists {lost}, which does not exist. Correct or delete it.")
    recognisers = {
        code: NoRecogniser() if spotter_alone else engines.recogniser(engine, language.load(code))
        for code in {clip.lang for clip in clips}
    }

    def listen(sound: Samples, lang: str, lead: int) -> Hearing:
        return listen_to(sound, recognisers[lang], language.load(lang), lead)

    console = Console(stderr=True)
    for name in scene or scenes.USUAL:
        try:
            setting = scenes.load(name, surroundings or folder.resolve().parent, room, part)
        except Problem as problem:
            if scene:
                raise
            notify(f"{problem} It is left out: see --surroundings.")
            continue
        shown = track(clips, name, console=console, transient=True, disable=not console.is_terminal)
        done = trials.run(shown, setting, listen)
        memory = f"{'memory':<24}{psutil.Process().memory_info().rss / 1e6:.0f} MB"
        print(*report.summary(name, done), memory, *report.details(done), "", sep="\n", flush=True)
