"""Turns a text file into runs of whole lines."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Generator, Iterator
from typing import BinaryIO, TextIO

from core.errors import InputError
from core.importing.options import AmbiguousFile
from core.limits import MAX_LINE_LENGTH
from core.progress import Progress
from core.translation import tr

PIECE_LENGTH = 1 << 17
_LINES_IN_FIRST_PIECE = 50
_BETWEEN_WORDS = re.compile(rb'[-\d.,;"\s]+')  # digits mislead chardet, and so do long runs of blanks


def find_encoding(file: BinaryIO, progress: Progress) -> str:
    sample = _first_piece_beyond_ascii(file, progress)
    if not sample:
        return "utf-8"
    import chardet

    words = _BETWEEN_WORDS.sub(b" ", sample)
    era = chardet.EncodingEra.MODERN_WEB
    guess = chardet.detect(words, max_bytes=len(words), encoding_era=era, prefer_superset=True)["encoding"]
    if guess is None:
        raise InputError(tr("It is damaged, or is not a table in any format that R² Lab reads."))
    return codecs.lookup(guess).name


def _first_piece_beyond_ascii(file: BinaryIO, progress: Progress) -> bytes:
    """A file may be larger than the memory, and have its first accent in its last row. UTF-16 has zero bytes."""
    while piece := file.read(PIECE_LENGTH) + file.readline(PIECE_LENGTH):
        if not piece.isascii() or b"\0" in piece:
            break
        progress(0.0)
    file.seek(0)
    return piece


def decoded_pieces(file: BinaryIO, size: int, encoding: str) -> Generator[tuple[str, float], None, None]:
    """Each run of lines with the share of the file that it completes."""
    try:
        with io.TextIOWrapper(file, encoding) as stream:
            for piece in pieces_of(stream):
                yield piece, min(1.0, file.tell() / size)
    except UnicodeError:
        raise AmbiguousFile(
            tr("It is not all {encoding} text. It may be cut short, or in another encoding.").format(encoding=encoding),
            "encoding",
            ("utf-8", "utf-16", "windows-1252"),
        ) from None


def pieces_of(stream: TextIO) -> Iterator[str]:
    """`stream` must turn every line end into a line feed."""
    piece = stream.read(PIECE_LENGTH).removeprefix("\ufeff") + _rest_of_line(stream)
    for _ in range(_LINES_IN_FIRST_PIECE - piece.count("\n")):
        piece += _rest_of_line(stream)
    while piece:
        piece = piece.rstrip("\x1a")  # the end-of-file mark of old programs
        if "\0" in piece:
            raise InputError(tr("It holds zero bytes, which no text does, so it is damaged or is not a table."))
        yield piece
        piece = stream.read(PIECE_LENGTH) + _rest_of_line(stream)


def _rest_of_line(stream: TextIO) -> str:
    rest = stream.readline(MAX_LINE_LENGTH)
    if len(rest) == MAX_LINE_LENGTH:
        raise InputError(
            tr("It has a line of more than {limit:,} characters, the limit.").format(limit=MAX_LINE_LENGTH)
        )
    return rest
