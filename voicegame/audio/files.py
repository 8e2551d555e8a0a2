"""Recordings on disk."""

import io
import os
import re
from functools import reduce
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegame.audio.samples import RATE, Samples
from voicegame.problem import Problem
from voicegame.text_files import replace_file

LONGEST_MINUTES = 10
_BLOCK = 1 << 16
_TAGS_HEAD = 10
_OTHER_FORMATS = {
    rb"....ftyp3g": "3GP",
    rb"....ftypqt": "QuickTime",
    rb"....ftyp": "M4A or MP4",
    rb"\x1a\x45\xdf\xa3": "WebM or Matroska",
    rb"#!AMR": "AMR",
    rb"\xff[\xf0\xf1\xf8\xf9]": "AAC",
    rb"\x30\x26\xb2\x75": "WMA",
    rb"caff(?!.{24}lpcm)": "compressed CAF",
    rb"OggS.{24}Speex": "Speex",
    rb"OggS.{25}FLAC": "Ogg FLAC",
    rb".?#!SILK": "SILK",
}
"""How the voice memos of phones, browsers and messengers begin."""


def read(path: Path, rate: int = RATE) -> Samples:
    """A WAV, FLAC, OGG or MP3 file as mono samples at `rate`."""
    try:
        # A descriptor, so that the content and not the name's ending tells the format.
        with path.open("rb") as stream:
            if path.is_file() and not path.stat().st_size:
                raise Problem(f"{path} is empty. Record it again.")
            with soundfile.SoundFile(os.dup(stream.fileno())) as file:
                sound = _mono(file, path, rate)
    except OSError as error:
        raise Problem(f"Cannot open {path}: {error.strerror}. Check its name.") from error
    except soundfile.LibsndfileError as error:
        if path.is_file():
            _refuse_other_formats(path)
        raise Problem(
            f"{path} is damaged or is not a recording. Save it as WAV, FLAC, OGG or MP3."
        ) from error
    if not len(sound):
        raise Problem(f"{path} is empty: it holds no sound. Record it again.")
    return sound


def _refuse_other_formats(path: Path) -> None:
    with path.open("rb") as stream:
        if (start := stream.read(64)).startswith(b"ID3"):  # A tag, whose size has 7 bits a byte.
            stream.seek(_TAGS_HEAD + reduce(lambda size, b: size << 7 | b, start[6:_TAGS_HEAD], 0))
            start = stream.read(64)
    for sign, name in _OTHER_FORMATS.items():
        if re.match(sign, start, re.DOTALL):
            raise Problem(
                f"{path} is in the format {name}, which voicegame cannot read. Export it as WAV, "
                "FLAC, OGG or MP3, or convert it: ffmpeg -i FILE answer.wav"
            )


def _mono(file: soundfile.SoundFile, path: Path, rate: int) -> Samples:
    # A recorder that writes to a pipe leaves a wrong length in the header, so count what comes.
    longest = LONGEST_MINUTES * 60 * file.samplerate
    resampler = soxr.ResampleStream(file.samplerate, rate, 1)
    blocks, count = [], 0
    while len(block := file.read(_BLOCK, dtype="float32", always_2d=True)):
        count += len(block)
        if count >= longest:
            raise Problem(
                f"{path} is too long: a recording must be under {LONGEST_MINUTES} minutes. "
                "Cut it down to the answer."
            )
        blocks.append(resampler.resample_chunk(_mixed_down(block)))
    blocks.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    sound: Samples = np.concatenate(blocks)
    # Some editors save float samples on the scale of integers.
    return sound / max(1.0, float(np.abs(sound).max(initial=0)))


def _mixed_down(channels: Samples) -> Samples:
    """A channel that is empty or wired the other way round must not weaken the voice."""
    channels = np.nan_to_num(channels, posinf=1, neginf=-1)
    mean, power = channels.mean(axis=1), np.square(channels).sum(axis=0)
    mono = mean if mean @ mean >= 0.3 * power.max() else channels[:, power.argmax()]
    return np.ascontiguousarray(mono, np.float32)


def write(path: Path, sound: Samples, rate: int) -> None:
    """Writes the format that the name's ending asks for."""
    try:
        encoded = io.BytesIO()
        with soundfile.SoundFile(encoded, "w", rate, 1, format=_format_of(path)) as file:
            # libsndfile's Vorbis encoder overflows its stack on one long write.
            for start in range(0, len(sound), _BLOCK):
                file.write(np.clip(sound[start : start + _BLOCK], -1, 1))
        replace_file(path, encoded.getvalue())
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def check_writable(path: Path) -> None:
    """Fails before the work, not after it."""
    _format_of(path)
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise Problem(f"Cannot write {path}. Name a file in a folder that exists and is yours.")


def _format_of(path: Path) -> str:
    name = path.suffix.removeprefix(".").upper()
    if name not in ("WAV", "FLAC", "OGG", "MP3"):
        raise Problem(f"Cannot tell a format from {path}. End it in .wav, .flac, .ogg or .mp3.")
    return name
