"""Opens a data file."""

from __future__ import annotations

from pathlib import Path

from core.dataset import Dataset
from core.errors import InputError
from core.files.imported import FileKind, Imported, Preview, Progress
from core.files.options import ReadOptions
from core.files.pasted import read_block

__all__ = ["FileKind", "Imported", "Preview", "preview_file", "read_file", "read_text"]
AUTOMATIC = ReadOptions()


def read_file(path: Path, options: ReadOptions = AUTOMATIC, progress: Progress | None = None) -> Imported:
    try:
        return read_text(path.read_text(options.encoding or "utf-8-sig"), options)
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path.name}: {error}") from error


def read_text(text: str, options: ReadOptions = AUTOMATIC) -> Imported:
    options = ReadOptions(separator=options.separator or max(",;\t", key=text.partition("\n")[0].count))
    return Imported(Dataset.of(read_block(text, options).columns), (), options)


def preview_file(path: Path, options: ReadOptions = AUTOMATIC) -> Preview:
    try:
        imported = read_file(path, options)
    except InputError as problem:
        return Preview(FileKind.TEXT, (), options, (), None, problem)
    return Preview(FileKind.TEXT, (), imported.options, (), imported, None)
