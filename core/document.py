"""Everything that a user would miss if it were lost."""

from dataclasses import dataclass

from core.state import State, View


@dataclass(frozen=True, eq=False)
class Document:
    state: State
    view: View = View()  # noqa: RUF009 (frozen)
    title: str = ""
    notes: tuple[str, ...] = ()  # where the data came from, and what reading them found
