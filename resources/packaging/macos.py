"""Builds the .app and puts it in a .dmg. Runs only on a Mac."""

import platform
from pathlib import Path

from tools import BUILD, DIST, emptied, freeze, run, say

from core.about import COMMAND, NAME, VERSION

WORK = BUILD / "macos"
APP = WORK / f"{NAME}.app"
PROGRAM = APP / "Contents" / "MacOS" / COMMAND


def build() -> None:
    freeze(WORK)
    say("Packing the .dmg")
    volume = emptied(WORK / "volume")
    run("ditto", APP, volume / APP.name)  # keeps the signatures
    (volume / "Applications").symlink_to(Path("/Applications"))
    DIST.mkdir(exist_ok=True)
    image = DIST / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-ov", "-format", "ULFO", "-volname", NAME, "-srcfolder", volume, image)
