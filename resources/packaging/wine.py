"""Windows on Linux: Wine 10 in a Debian root, and a Windows Python to freeze the app with."""

import subprocess
from pathlib import Path

from debian_root import DebianRoot, cached_root
from tools import (
    CACHE,
    HERE,
    emptied,
    frozen_python,
    install_frozen,
    made_once,
    pyinstaller_arguments,
    run,
    say,
)

import run as launcher
from core.about import COMMAND, ROOT

PYTHON_VERSION = "3.11"
ENVIRONMENT = {
    "WINEDEBUG": "-all",
    "XDG_RUNTIME_DIR": "/tmp",
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b",
}
# Wine's own C runtime lacks functions that numpy calls, so each prefix gets the one that is part of Windows.
NEW_PREFIX = (
    "rm -rf ~/.wine && wineboot --init && winecfg -v win10 && wineserver --wait"
    " && cp /python/ucrtbase.dll ~/.wine/drive_c/windows/system32/"
)


def wine_root(mounts: dict[str, Path]) -> DebianRoot:
    folder = cached_root("wine-root", "trixie", "wine", "wine64", "fonts-wine")
    for python in made_once("windows-python", PYTHON_VERSION):
        run(frozen_python("rattler", ["py-rattler"]), HERE / "windows_python.py", PYTHON_VERSION, python)
    return DebianRoot(folder, {"/python": CACHE / "windows-python", **mounts})


def freeze(work: Path) -> Path:
    root = wine_root({"/source": ROOT, "/work": emptied(work)})
    install_frozen(
        ["pyinstaller", *launcher.requirements()],
        *("--target", CACHE / "windows-python/Lib/site-packages", "--only-binary", ":all:"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION),
    )
    say("Freezing the app under Wine")
    variables = ENVIRONMENT | {"WINEPATH": r"Z:\python;Z:\python\Library\bin", "PYTHONUTF8": "1"}
    env = ["env", *(f"{name}={value}" for name, value in variables.items())]
    finished = root.outside("/root/.wine/finished")
    if not finished.exists():
        run(*root.as_root(*env, "sh", "-c", NEW_PREFIX))
        finished.touch()
    arguments = pyinstaller_arguments("Z:/work", f"Z:/source/{HERE.relative_to(ROOT)}/{COMMAND}.spec")
    command = root.as_root(*env, "wine", "/python/python.exe", *arguments)
    # Python under Wine can't use an inherited terminal or file, only a pipe.
    result = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    print(result.stdout.decode(errors="replace"), end="")
    if result.returncode:
        raise SystemExit("PyInstaller failed under Wine.")
    return work / COMMAND
