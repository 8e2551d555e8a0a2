"""The settings file, which people may edit and the host changes when asked."""

import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import pydantic
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from voicegame.locales import language
from voicegame.models.catalogue import AUTO, RecogniserChoice
from voicegame.problem import Problem
from voicegame.rules.words import split
from voicegame.storage import private
from voicegame.storage.loose_toml import value_of
from voicegame.storage.settings_file import SettingsFile

FORMAT = 1
SLOWEST, FASTEST = 0.5, 3.0
LOUDEST = 200
MOST_TIME = 10
Length = Literal["long", "short"]
Time = float | Literal["off"]
"""Times the usual time to answer."""

_TEMPLATE = f"""\
# voicegame's settings. Flags override them. A # hides the rest of its line.
format = {FORMAT}

# lang = "en"          # without it, the language of the last game or of the system
engine = "auto"        # or "parakeet", "whisper", "vosk"
microphone = ""        # a part of its name, or empty for the system's. See: voicegame doctor
loudspeaker = ""       # likewise
speed = 1.0            # of speech, {SLOWEST} to {FASTEST}
voice_volume = 100     # percent, 0 to {LOUDEST}
sound_volume = 100     # the bell and the other signals
screen_reader = false  # plain lines, and no voice of our own
car = false            # a short game, with a voice for a car
by_the_book = false    # the printed rules alone
board = "long"         # or "short"
strict_words = false   # only yes and no, or ja, nein and doch, are fouls
extra_words = []       # more forbidden words, as in ["maybe", "of course"]
{{of_the_games}}
# One part for each player who needs it, under the name that the host calls them:
# [players.Tiger]
# time = 2                # times the usual time to answer, up to {MOST_TIME}, or "off"
# pause = 2.0             # seconds of silence that end an answer (usually 0.8)
# longest = 20            # seconds that an answer may take (usually 15)
# blind = true            # no called nods, and no pictures
# types = true            # answers on the keyboard
"""

_LONGEST_PHRASE = 60


def _lower(value: object) -> object:
    if not isinstance(value, str):
        return value
    return unicodedata.normalize("NFKC", value).strip(" .").lower()


def _number(unit: str, off: object = None) -> BeforeValidator:
    """It may be followed by its own `unit`. "On" is no number, though Python counts it as 1."""

    def meant(value: object) -> object:
        if isinstance(value, str):
            value = value_of(re.sub(rf"(?i)(?<=\d) ?(?:{unit})$", "", value))
        if value is True or (value is False and off is None):
            raise ValueError("it must be a number")
        return off if value is False else value

    return BeforeValidator(meant)


def _language(value: object) -> str | None:
    """By its code or its name: "de", "de-AT", "Deutsch"."""
    codes, words = language.codes(), split(str(value))
    for code in codes:
        names = (name for spoken in codes for name in language.names_of(code, spoken))
        if words[:1] == (code,) or words in map(split, names):
            return code
    if words:
        raise ValueError(f"choose from {', '.join(codes)}")
    return None


def _phrases(value: object) -> list[str]:
    """Also "maybe, perhaps" in one pair of quotes."""
    texts = value if isinstance(value, list) else [value]
    if not all(type(text) in (str, int) for text in texts):
        raise ValueError("each word needs quotes")
    phrases = [part for text in texts for part in re.split("[,;]", str(text)) if part.strip()]
    if not all(split(phrase) and len(phrase) <= _LONGEST_PHRASE for phrase in phrases):
        raise ValueError(f"each needs a letter, and at most {_LONGEST_PHRASE} characters")
    return [" ".join(split(phrase)) for phrase in phrases]


_Lower = BeforeValidator(_lower)
_Meant = BeforeValidator(lambda value: value_of(value) if isinstance(value, str) else value)
_Flag = Annotated[bool, _Meant]
_Volume = Annotated[int, Field(ge=0, le=LOUDEST), _number("%", off=0)]
_Seconds = _number(r"s|se[ck]\w*")


Value = TypeVar("Value")


@dataclass(frozen=True)
class Option(Generic[Value]):
    """A flag that one game has. With a default, it is a setting too."""

    name: str
    type: type[Value]
    help: str
    default: Value | None = None
    exclusive: bool = False
    """It chooses its game, and is wrong with any other."""
    suggestive: bool = False
    """It chooses its game, if nothing else does."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Needs(_Strict):
    time: Annotated[
        Annotated[float, Field(ge=0.5, le=MOST_TIME)] | Literal["off"], _number("x|×", off="off")
    ] = 1
    pause: Annotated[float, Field(ge=0.5, le=10), _Seconds] | None = None
    longest: Annotated[float, Field(ge=2, le=28), _Seconds] | None = None
    blind: _Flag = False
    types: _Flag = False


class Settings(_Strict):
    format: int = FORMAT
    lang: Annotated[str | None, BeforeValidator(_language)] = None
    engine: Annotated[RecogniserChoice, _Lower] = AUTO
    microphone: str = ""
    loudspeaker: str = ""
    speed: Annotated[float, Field(ge=SLOWEST, le=FASTEST), _number("x|×")] = 1
    voice_volume: _Volume = 100
    sound_volume: _Volume = 100
    screen_reader: _Flag = False
    car: _Flag = False
    by_the_book: _Flag = False
    board: Annotated[Length, _Lower] = "long"
    strict_words: _Flag = False
    extra_words: Annotated[list[str], Field(max_length=100), BeforeValidator(_phrases)] = []
    players: dict[str, Needs] = {}


def template(options: Iterable[Option[Any]]) -> str:
    """A new file, with a comment on each line."""
    settings = (option for option in options if option.default is not None)
    lines = (f"{f'{o.name} = {json.dumps(o.default)}':<22} # {o.help}\n" for o in settings)
    return _TEMPLATE.format(of_the_games="".join(lines))


class Preferences:
    """The settings in force: the file's, under the flags, under what was changed in the game."""

    def __init__(
        self,
        path: Path | None,
        flags: Mapping[str, Any],
        notify: Callable[[str], None],
        options: Iterable[Option[Any]] = (),
    ) -> None:
        self._path = path
        self._notify = notify
        self._options = [option for option in options if option.default is not None]
        self._template = template(self._options)
        fields: Any = {
            o.name: (Annotated[o.type, _Meant if o.type in (bool, int) else _Lower], o.default)
            for o in self._options
        }
        model = pydantic.create_model("Settings", __base__=Settings, **fields)
        given = {name: value for name, value in flags.items() if value is not None}
        self.settings = (self._read(path, model) if path else model()).model_copy(update=given)
        self.table_times: dict[str, Time] = {}
        """Of those who are known only by an animal, which is somebody else's at the next table."""

    def of(self, option: Option[Value]) -> Value | None:
        return getattr(self.settings, option.name, option.default)

    def needs(self, name: str) -> Needs:
        needs = self.settings.players.get(self._spelt(name), Needs())
        time = self.table_times.get(name.lower())
        return needs.model_copy(update={"time": time}) if time else needs

    def change(self, name: str, value: float | str, for_good: bool = True) -> None:
        self.settings = self.settings.model_copy(update={name: value})
        if for_good:
            self._write([name], value)

    def give_time(self, name: str, time: Time) -> None:
        if _is_an_animal(name):
            self.table_times[name.lower()] = time
            return
        needs = {self._spelt(name): self.needs(name).model_copy(update={"time": time})}
        self.settings = self.settings.model_copy(update={"players": self.settings.players | needs})
        self._write(["players", self._spelt(name), "time"], time)

    def pass_on(self, name: str) -> None:
        """Another player at this table takes the name, and not the time that was given to it."""
        self.table_times.pop(name.lower(), None)

    def ensure_file(self) -> None:
        if self._path and not self._path.exists():
            self._write(["format"], FORMAT)

    def _read(self, path: Path, model: type[Settings]) -> Settings:
        if (copy := path.with_name(f"{path.name}.txt")).exists():  # Notepad and TextEdit add that.
            self._notify(f"{copy} is not read. To use it, rename it to {path.name}.")
        if not path.exists():
            return model()
        values = (file := self._file(path)).values()
        if isinstance(values.get("format"), int) and values["format"] > FORMAT:
            raise Problem(f"{path} is from a newer voicegame. Update to use it.")
        return file.validated(model, values)

    def _file(self, path: Path) -> SettingsFile:
        return SettingsFile(path, self._template)

    def _spelt(self, name: str) -> str:
        return next((key for key in self.settings.players if key.lower() == name.lower()), name)

    def _write(self, keys: list[str], value: float | str) -> None:
        """Changes one value, and keeps the rest of the file as its owner wrote it."""
        import tomlkit

        if not self._path:
            return
        path = self._path
        try:
            document = tomlkit.parse(self._file(path).toml if path.exists() else self._template)
            table: Any = document
            for key in keys[:-1]:
                table = table.setdefault(key, {})
            table[keys[-1]] = value
            private.write(path, tomlkit.dumps(document).replace("\n", os.linesep).encode())
        except (OSError, ValueError, TypeError, Problem) as error:
            # Any other error's text may quote a player's name.
            cause = error.strerror if isinstance(error, OSError) else "it has a mistake"
            self._notify(f"{path} cannot be changed ({cause}), so this lasts only for today.")


def _is_an_animal(name: str) -> bool:
    """In any language, since a game may be resumed in another."""
    animals = (animal for code in language.codes() for animal in language.load(code).animals)
    return split(name) in map(split, animals)
