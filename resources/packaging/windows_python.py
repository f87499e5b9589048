"""Unpacks conda-forge's Python for Windows, and its packages' licences, into the folder given."""

import asyncio
import shutil
import sys
from pathlib import Path

import rattler  # type: ignore[import-not-found, unused-ignore]


async def unpack(version: str, folder: Path) -> None:
    records = await rattler.solve(["conda-forge"], [f"python={version}"], platforms=["win-64", "noarch"])
    await rattler.install(records, folder, platform=rattler.Subdir("win-64"), show_progress=False)
    for path in folder.glob("conda-meta/*.json"):
        record = rattler.PrefixRecord.from_path(path)
        texts = Path(record.extracted_package_dir or "") / "info" / "licenses"
        if texts.is_dir():
            shutil.copytree(texts, folder / "licences" / record.name.normalized)


if __name__ == "__main__":
    asyncio.run(unpack(sys.argv[1], Path(sys.argv[2])))
