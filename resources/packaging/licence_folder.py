"""Collects the licence of everything in a bundle. A file of unknown origin stops the build."""

import json
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from pruning import is_system_library
from tools import HERE, emptied

from core.about import NAME, RESOURCES, ROOT, VERSION

PYTHON_HOME = Path(sys.base_prefix)
QT_TEXTS = tuple(sorted((HERE / "licences").iterdir()))


@dataclass(frozen=True, order=True)
class Part:
    name: str
    version: str
    texts: tuple[Path, ...]


def collect_licences(sources: Iterable[str], folder: Path) -> None:
    """Fills the folder with one subfolder for each part that the source files come from, and an index."""
    owners = _conda_files() | _wheel_files()
    python = Part("Python", platform.python_version(), _python_licence())
    parts = {
        Part("rsquared-lab", VERSION, (ROOT / "LICENSE",)),
        Part("Inter-font", "", (RESOURCES / "fonts" / "LICENSE.txt",)),
        Part("example-data", "", (RESOURCES / "examples" / "examples.toml",)),
        _wheel_part(metadata.distribution("pyinstaller")),  # its loader is the program file
        python,
    }
    for source in sources:
        path = Path(source)
        if owner := owners.get(_key(path)):
            parts.add(owner)
        elif is_system_library(path.name, source):
            parts.add(_debian_part(path))
        elif not path.is_relative_to(ROOT) and not path.resolve().is_relative_to(PYTHON_HOME.resolve()):
            sys.exit(f"No licence is known for {source}.")

    emptied(folder)
    for part in parts:
        if not part.texts:
            sys.exit(f"{part.name} comes with no licence text.")
        for text in part.texts:
            common = os.path.commonpath([other.parent for other in part.texts])
            # Flat names, since Windows limits the length of a path.
            target = folder / part.name / "-".join(text.relative_to(common).parts[-3:])
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(text, target)
    lines = sorted((f"{part.name} {part.version}".strip() for part in parts), key=str.casefold)
    heading = f"{NAME} includes these parts. The folder of each holds its licence or credits."
    (folder / "README.txt").write_text("\n".join([heading, "", *lines, ""]), encoding="utf-8")


def _key(path: object) -> str:
    return os.path.normcase(os.path.normpath(str(path)))


def _python_licence() -> tuple[Path, ...]:
    places = [
        Path(sysconfig.get_path("stdlib")) / "LICENSE.txt",
        PYTHON_HOME / "LICENSE.txt",
        PYTHON_HOME / "LICENSE_PYTHON.txt",
    ]
    return tuple(place for place in places if place.exists())[:1]


def _wheel_part(wheel: metadata.Distribution) -> Part:
    if wheel.name.lower() in ("pyside6_essentials", "shiboken6"):  # their wheels hold no open licence
        return Part("Qt-and-PySide6", wheel.version, QT_TEXTS)
    texts = [
        Path(str(file.locate()))
        for file in wheel.files or []
        if file.parts[0].endswith(".dist-info")
        and file.parts[1].lower().startswith(("licen", "copying", "notice", "sboms"))
    ]
    return Part(wheel.name, wheel.version, tuple(texts))


def _wheel_files() -> dict[str, Part]:
    owners: dict[str, Part] = {}
    for wheel in metadata.distributions():
        part = _wheel_part(wheel)
        owners |= {_key(file.locate()): part for file in wheel.files or []}
    return owners


def _conda_files() -> dict[str, Part]:
    """The libraries beside the Windows Python that wine.py sets up."""
    owners: dict[str, Part] = {}
    for record in PYTHON_HOME.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] != "python":
            texts = (PYTHON_HOME / "licences" / package["name"]).rglob("*")
            part = Part(package["name"], package["version"], tuple(filter(Path.is_file, texts)))
            owners |= {_key(PYTHON_HOME / file): part for file in package["files"]}
    return owners


def _debian_part(library: Path) -> Part:
    search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
    package = subprocess.check_output(search, text=True).partition(":")[0]
    version = subprocess.check_output(["dpkg-query", "--show", package], text=True).split()[1]
    return Part(package, version, (Path("/usr/share/doc") / package / "copyright",))
