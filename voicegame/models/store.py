"""The installed models. A model's folder appears whole or not at all."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from voicegame import folders
from voicegame.locales.language import Language
from voicegame.models import packages, stick
from voicegame.models.catalogue import PARAKEET, Engine, Entry
from voicegame.models.parakeet_layout import VERSION
from voicegame.models.syncing import put_in_place
from voicegame.problem import Problem

SELF_TEST = "tested"
"""The topic of a note. A new name has every model tested again."""
_UNFINISHED = ".unfinished-"


def own_name(engine: Engine, lang: str) -> str:
    """The name of a model that the user added. It goes before the catalogue's. Our head fits no
    Parakeet but the published one."""
    names = {Engine.WHISPER: "own-whisper", Engine.PARAKEET: PARAKEET}
    return names.get(engine, f"own-{engine}-{lang}")


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root

    def names(self) -> list[str]:
        return sorted(path.name for path in self.root.glob("[!.]*") if path.is_dir())

    def find(self, *names: str) -> Path | None:
        return next((self.root / name for name in names if (self.root / name).is_dir()), None)

    def installed(self, engine: Engine, language: Language) -> Path | None:
        return self.find(own_name(engine, language.code), engine.model_for(language))

    def download(self, entry: Entry) -> Path:
        from voicegame.models.download import fetch

        with self._staging() as staging:
            if not self.find(entry.name):
                (parts := self._parts_of(entry.name)).mkdir(exist_ok=True)
                try:
                    fetch(entry, parts)
                finally:
                    with suppress(OSError):  # Unless something has arrived.
                        parts.rmdir()
                archive = next(parts.glob("*.zip"), None)
                model = packages.unpack(archive, staging / "unpacked")[1] if archive else parts
                self._put(model, entry.name, staging)
        return self.root / entry.name

    def add(self, source: Path, lang: str | None) -> str:
        """Copies the user's folder or zip, and gives the name that it got."""
        with self._staging() as staging:
            engine, model = packages.unpack(source, staging / "unpacked")
            if engine is Engine.PARAKEET and (wrong := stick.wrong_file(PARAKEET, model)):
                raise Problem(f"In {source}, {wrong} is not that of {PARAKEET}. Copy it again.")
            if engine in (Engine.VOSK, Engine.PIPER) and not lang:
                raise Problem(f"Say which language {source} is for: add --lang, as in --lang en.")
            name = own_name(engine, lang or "")
            self._put(model, name, staging)
        return name

    def take(self, archive: Path) -> str:
        """Installs a model from a stick, under the name that it had where it came from."""
        name = stick.name_of(archive)
        with self._staging() as staging:
            _, model = packages.unpack(archive, staging / "unpacked")
            if model.name != name:
                raise Problem(f"{archive} holds another model than {name}. Export it again.")
            if damaged := stick.wrong_file(name, model):
                raise Problem(f"In {archive}, {damaged} has the wrong checksum. Export it again.")
            self._put(model, name, staging)
        return name

    def remove(self, name: str) -> None:
        if name not in self.names():
            raise Problem(f"No model named {name!r} is installed. See: voicegame models")
        with self._staging() as staging:
            (self.root / name).rename(staging / "removed")
        self.note(name, SELF_TEST, None)

    def converted(self, engine: Engine, source: Path) -> Path:
        """The model as its library runs it. A new adapter converts it anew, with no download."""
        adapter = adapter_for(source) if engine is Engine.WHISPER else None
        version = hashlib.sha256(adapter.read_bytes()).hexdigest()[:12] if adapter else "plain"
        target = source / f"converted-{VERSION if engine is Engine.PARAKEET else version}"
        if not target.is_dir():
            with self._staging() as staging:
                if not target.is_dir():
                    _convert_in_a_child(engine, source, staging, adapter)
                    for outdated in source.glob("converted-*"):
                        shutil.rmtree(outdated)
                    put_in_place(staging, target)
        return target

    def noted(self, name: str, topic: str) -> str | None:
        try:
            return (self.root / f".{name}.{topic}").read_text("utf-8", "replace")
        except OSError:
            return None

    def note(self, name: str, topic: str, text: str | None) -> None:
        """Remembers how a download or a self-test went. A lost note only costs another try."""
        path = self.root / f".{name}.{topic}"
        with suppress(OSError):
            if text is None:
                path.unlink()
            else:
                path.write_text(text, "utf-8")

    def _parts_of(self, name: str) -> Path:
        """Where a download waits until it is whole, also from one run to the next."""
        return self.root / f".{name}.parts"

    def _put(self, model: Path, name: str, staging: Path) -> None:
        if old := self.find(name):
            old.rename(staging / "replaced")
        put_in_place(model, self.root / name)
        shutil.rmtree(self._parts_of(name), ignore_errors=True)
        for topic in ("download", SELF_TEST):
            self.note(name, topic, None)

    @contextmanager
    def _staging(self) -> Iterator[Path]:
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            with FileLock(self.root / ".lock"):
                for left_by_a_crash in self.root.glob(f"{_UNFINISHED}*"):
                    shutil.rmtree(left_by_a_crash)
                with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=self.root) as parent:
                    staging = Path(parent) / "model"
                    staging.mkdir()
                    yield staging
        except OSError as error:
            raise Problem(
                f"Cannot store a model in {self.root}: {error.strerror or error}. "
                "Make room there, or set VOICEGAME_MODELS to another folder."
            ) from error


def adapter_for(whisper: Path) -> Path | None:
    """Our adapter fits the published whisper-base and no other weights."""
    fits = packages.is_whisper_base(whisper)
    return folders.shipped("models") / "whisper-base-adapter.safetensors" if fits else None


def _convert_in_a_child(engine: Engine, source: Path, target: Path, adapter: Path | None) -> None:
    """Converting takes much memory, which a child process gives back."""
    paths = [str(path) for path in (source, target, adapter) if path]
    command = [sys.executable, "-P", "-m", f"voicegame.models.{engine}_conversion", *paths]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2] or "out of memory"
        raise Problem(
            f"The {engine.capitalize()} model could not be converted ({cause}). Make room on the "
            f"disk, or remove it and get it again: voicegame models remove {source.name}"
        )
