"""Libraries of machine code that will not load here, and what to install for them."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from voicegame.problem import Problem

_FAILURES = (ImportError, OSError, RuntimeError)
"""cffi and ctypes raise the second, and NumPy on an old processor the third."""
_DEBIAN = {
    "libatomic.so": "libatomic1",
    "libstdc++.so": "libstdc++6",
    "libgomp.so": "libgomp1",
    "libsndfile.so": "libsndfile1",
    "libsqlite3.so": "libsqlite3-0",
}
_VISUAL_CPP = "Microsoft's Visual C++ runtime: https://aka.ms/vs/17/release/vc_redist.x64.exe"
_MISSING_DLL = re.compile(r"DLL load failed|\.dll'", re.IGNORECASE)


class WontLoad(Problem):
    def __init__(self, name: str, error: BaseException) -> None:
        cause = " ".join(str(error.__cause__ or error).split())  # NumPy wraps it in a page of text.
        advice = remedy(cause) or "Install voicegame again, as docs/installing.md says"
        super().__init__(f"{name} cannot be loaded ({cause}). {advice}")


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Around an import that there is a way round."""
    try:
        yield
    except _FAILURES as error:
        if isinstance(error.__context__, KeyboardInterrupt):
            raise error.__context__ from None
        raise WontLoad(name, error) from error


def explained(error: BaseException) -> WontLoad | None:
    """If it arose in importing a package of someone else's. Anything else is a bug of ours."""
    modules = [
        frame.f_globals.get("__name__")
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_name == "<module>"
    ]
    modules += [error.name] if isinstance(error, ImportError) else []
    packages = (module.partition(".")[0] for module in modules if module)
    name = next((name for name in packages if name not in ("__main__", "voicegame")), None)
    return WontLoad(name, error) if name and isinstance(error, _FAILURES) else None


def remedy(cause: str) -> str | None:
    """For what the system's loader said. It may end in a command, so it has no full stop."""
    if package := next((package for file, package in _DEBIAN.items() if file in cause), None):
        return f"Install {package}. On Debian: sudo apt-get install {package}"
    if _MISSING_DLL.search(cause):  # Windows does not say which one.
        return f"Install {_VISUAL_CPP}"
    if "your machine doesn't support" in cause:
        return "This processor is too old: it needs SSE4.2"
    return None
