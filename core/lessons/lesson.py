"""What a lesson is made of. Its texts still hold their placeholders."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from core.lessons.goals import Condition
from core.lessons.snapshot import Snapshot


class Kind(Enum):
    CHOICE = auto()
    NUMBER = auto()
    SENTENCE = auto()


@dataclass(frozen=True)
class Option:
    """An answer that the author foresaw: a choice's text, a number, or the name of a statistic."""

    value: str | float
    reply: str
    is_right: bool


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str
    options: tuple[Option, ...] = ()  # of a number, the right one first
    tolerance: float = 0.0
    otherwise: str = ""  # the reply to any other number, or to a sentence
    hints: tuple[str, ...] = ()
    hides_numbers: bool = False


@dataclass(frozen=True)
class Task:
    text: str
    goal: tuple[Condition, ...]
    kept: tuple[Condition, ...]
    hints: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    text: str
    credit: str
    start: Snapshot
    predict: Question | None
    do: Task | None
    ask: Question | None
    explain: str


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    source: Mapping[str, Any]  # the file's content with all its data inline, which is what a document carries
