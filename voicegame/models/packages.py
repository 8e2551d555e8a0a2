"""Finds the model in a folder or zip, as people pass them around."""

import errno
import hashlib
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from safetensors import SafetensorError, safe_open

from voicegame.models.catalogue import WHISPER, Engine, entries
from voicegame.problem import Problem

LARGEST_GB = 8
_MOST_FILES = 10_000
_DEPTHS = ("", "*/", "*/*/")
_OTHER_WEIGHTS = "not-whisper-base"


def unpack(source: Path, target: Path) -> tuple[Engine, Path]:
    """Copies the model into `target`. Gives its engine, and its own folder in there."""
    if not source.exists():
        raise Problem(f"{source} does not exist. Check its name.")
    if source.is_dir():
        shutil.copytree(_find(source, source)[1], target, copy_function=shutil.copyfile)
        for folder in (target, *filter(Path.is_dir, target.rglob("*"))):
            folder.chmod(0o755)  # A read-only stick must not make a read-only model.
    else:
        _unzip(source, target)
    engine, folder = _find(target, source)
    if engine is Engine.WHISPER:
        with (folder / "model.safetensors").open("rb") as weights:
            checksum = hashlib.file_digest(weights, "sha256").hexdigest()
        if checksum != entries()[WHISPER].sha256["model.safetensors"]:
            (folder / _OTHER_WEIGHTS).touch()
    return engine, folder


def is_whisper_base(whisper: Path) -> bool:
    return not (whisper / _OTHER_WEIGHTS).exists()


def piper_file(folder: Path) -> Path | None:
    voices = sorted(folder.glob("[!.]*.onnx"))
    return next((voice for voice in voices if Path(f"{voice}.json").is_file()), None)


def _find(top: Path, source: Path) -> tuple[Engine, Path]:
    for depth in _DEPTHS:
        for folder in sorted(top.glob(depth)) if depth else [top]:
            if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
                return Engine.VOSK, folder
            if _is_parakeet(folder / "model.safetensors"):
                return Engine.PARAKEET, folder
            if all((folder / name).is_file() for name in entries()[WHISPER].sha256):
                return Engine.WHISPER, folder
            if piper_file(folder):
                return Engine.PIPER, folder
    raise Problem(
        f"{source} holds no model. It needs a Vosk model (am/final.mdl), a Piper voice "
        f"(.onnx and .onnx.json), Parakeet or Whisper ({', '.join(entries()[WHISPER].sha256)})."
    )


def _is_parakeet(weights: Path) -> bool:
    """Its folder has the same files as Whisper's."""
    with suppress(OSError, SafetensorError), safe_open(weights, "numpy") as file:
        return "joint.head.weight" in file.keys()  # noqa: SIM118
    return False


def _unzip(source: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            members = archive.infolist()
            if len(members) > _MOST_FILES or sum(m.file_size for m in members) > LARGEST_GB * 1e9:
                raise Problem(
                    f"{source} unpacks to more than {LARGEST_GB} GB or {_MOST_FILES} files. "
                    "Choose a smaller model."
                )
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # Some Windows tools.
                archive.extract(member, target)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Problem(
            f"{source} is not a zip, or is half copied or damaged. Copy or download it again."
        ) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise  # That is the store's trouble, not the zip's.
        raise Problem(f"Cannot unpack {source}: {error.strerror}. Copy it again.") from error
