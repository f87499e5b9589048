"""The data that ship with the app."""

import tomllib
from dataclasses import dataclass
from functools import cache

from core.about import RESOURCES
from core.document import Document
from core.files.options import ReadOptions
from core.files.reading import read_file
from core.model import choose_model
from core.state import fresh_state

STARTING_EXAMPLE = "wages"
STARTING_ROW = 9  # lies above the line, which lies above the mean, so its three distances stack
_FOLDER = RESOURCES / "examples"


@dataclass(frozen=True)
class Example:
    key: str
    title: str
    context: str
    source: str
    credit: str
    y: str = "y"
    x: str = "x"

    def open(self) -> Document:
        options = ReadOptions(header_row=1, separator=",", decimal=".", encoding="utf-8")
        data = read_file(_FOLDER / f"{self.key}.csv", options).data
        state = fresh_state(data, choose_model(data, self.y, [self.x]))
        return Document(state, title=f"{self.title} ({self.source})", notes=(f"{self.context}.", self.credit))


@cache
def examples() -> dict[str, Example]:
    entries = tomllib.loads((_FOLDER / "examples.toml").read_text(encoding="utf-8"))
    return {key: Example(key, **fields) for key, fields in entries.items()}
