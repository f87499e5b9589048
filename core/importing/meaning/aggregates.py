"""Finds groups of countries among countries, and the United States among its states. They count their parts again."""

from __future__ import annotations

import csv
import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.about import RESOURCES
from core.data.dataset import Column, Flags

CONTINENTS = frozenset({"AF", "AN", "AS", "EU", "NA", "OC", "SA"})  # four of them are also the codes of countries
_REGION_CODES = re.compile(r"(?i)EMEA|APAC|APJ|LATAM|LAC|MEA|MENA|ANZ|ROW|EU|EUR|SA|AS|AF|OC|OCE|JP|SEA|AMER|ASIA")
_GROUP_OF_STATES = re.compile(r"(?i)(united states|u\.?s\.?a?\.?|national|northeast|midwest|south|west)( region)?")
_COLUMNS_LOOKED_AT, _CELLS_LOOKED_AT = 12, 500
# What publishers add to a name: "Africa (WHO)", "Asia (excl. China and India)", "Euro area - 19 countries".
_ADDITION = re.compile(r"\s*(\(.*|[-–] (\d+ countries|total).*|,? excl.*)")
_PUBLISHERS_REGION = re.compile(
    r".* \((WB|WHO|UN|UN SDG|UN M49|FAO|ILO|GCP|EI|EIA|BP|Ember|Shift|IHME GBD|Maddison|MPD|WID|PIP|UIS|UNDP)\)"
)


@dataclass(frozen=True)
class _Places:
    codes: frozenset[str]
    names: frozenset[str]  # as _plain_name gives them


def find_aggregates(columns: list[Column]) -> tuple[Flags, list[str]]:
    """The rows, and what the file calls them."""
    rows, labels = np.zeros(len(columns[0].values), dtype=bool), list[str]()
    for column in [column for column in columns if not column.is_numeric][:_COLUMNS_LOOKED_AT]:
        if aggregates := _aggregates_in(column):
            cells = column.values.tolist()
            rows |= np.fromiter(map(aggregates.__contains__, cells), bool, len(cells))
            labels = labels or [_place(cell) for cell in dict.fromkeys(cells) if cell in aggregates]
    return rows, list(dict.fromkeys(labels))


def are_place_codes(words: set[str]) -> bool:
    """Whether NA, beside these words, would be Namibia or North America."""
    codes = _read("countries.csv").codes | _read("aggregates.csv").codes
    are_countries = all(len(word) == 2 and word in codes for word in words)
    return bool(words) and (are_countries or 2 * sum(bool(_REGION_CODES.fullmatch(w)) for w in words) > len(words))


def _aggregates_in(column: Column) -> set[str]:
    spread = column.values[:: max(1, len(column.values) // _CELLS_LOOKED_AT)].tolist()
    places = {_place(cell) for cell in spread if cell}
    if _holds_countries(places):
        return {cell for cell in set(column.values.tolist()) if _is_aggregate(_place(cell))}
    if _holds_us_states(places):
        return set(filter(_GROUP_OF_STATES.fullmatch, set(column.values.tolist())))
    return set()


def _holds_us_states(places: set[str]) -> bool:
    """The Census Bureau writes ".Ohio", to indent it."""
    others = [place for place in places if not _GROUP_OF_STATES.fullmatch(place)]
    states = sum(_plain_name(place.lstrip(".")) in _read("us_states.csv").names for place in others)
    return states >= max(3, 0.8 * len(others))


def _holds_countries(places: set[str]) -> bool:
    """Airports, teams and currencies have such codes too, but few of theirs are those of countries."""
    countries, known = _read("countries.csv"), _read("aggregates.csv")
    others = [place for place in places if not _is_aggregate(place)]
    coded = sum(place in countries.codes for place in others)
    named = sum(_plain_name(place.partition(",")[0]) in countries.names for place in others)
    by_code = coded >= max(2, 0.8 * len(others)) and not places <= CONTINENTS
    has_unmistakable_code = any(place in known.codes and not place.isalpha() and len(place) > 3 for place in places)
    return by_code or (has_unmistakable_code and len(others) >= 2) or named >= max(2, 0.6 * len(others))


def _is_aggregate(place: str) -> bool:
    known = _read("aggregates.csv")
    name = _plain_name(place)
    if place in known.codes or name in known.names or _plain_name(_ADDITION.sub("", place)) in known.names:
        return True
    is_country = _plain_name(_ADDITION.sub("", place)) in _read("countries.csv").names
    return _PUBLISHERS_REGION.fullmatch(place) is not None and not is_country


def _place(cell: str) -> str:
    """Eurostat writes "A,CLV10_EUR,EU28" and "EU28:European Union"."""
    if match := re.fullmatch(r"(?:[\w-]+,)*([A-Z][A-Z\d_]+)(?::.*)?", cell):
        return match[1]
    return cell


def _plain_name(name: str) -> str:
    return " ".join(name.casefold().replace("&", "and").replace("-", " ").split())


@cache
def _read(file_name: str) -> _Places:
    with (RESOURCES / "data" / file_name).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    codes = {row.get(key, "") for row in rows for key in ("code", "short code")}
    return _Places(frozenset(codes - {""}), frozenset({_plain_name(row["name"]) for row in rows} - {""}))
