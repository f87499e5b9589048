"""What a column's name suggests of its values. A name is only ever one sign among others."""

from __future__ import annotations

import re

_DATE = "dates?|datetime|datum|fecha|ymd|(yy)?yymmdd|(ddmm|mmdd)(yy)?yy"
_TIME = (
    f"{_DATE}|day|month|monat|mois|mes|mese|maand|period|periode|période|periodo|time|timestamp|zeit|"
    "quarter|qtr|quartal|trimestre|obs|dt|caldt|ym|yq|yyyymm|mmyyyy|yyyyq|yearmon|yearmonth|yearqtr|mdate|qdate"
)
_NO_TIME = (
    "id|no|nr|num|number|.*code|key|zip|plz|postal|tract|fips|room|student|invoice|order|"
    "price|cost|rate|salary|income|sales|value|per"
)
_SIGNED = (
    ".*temp|.*temp[eé]ratur.*|tempm..|tmin|tmax|tavg|tmean|celsius|fahrenheit|c|f|low|dew.*|windchill|frost|"
    "jan|january|feb|february|dec|december|winter|floor|netincome|change|diff|difference|delta|growth|"
    "profit|loss|gain|balance|net|margin|return|returns|surplus|deficit|gap|error|residual|resid|anomaly|"
    "lon|long|longitude|lng|lat|latitude|elevation|altitude|depth|delay|offset|lag|spread|par|gd|"
    "dev|deviation|centered|centred|std|z|log|ln|db|dbm|rssi|angle|inflation"
)
_SHORT_RANGE = (
    "age|agea|alter|edad|âge|(yrs)?educ|education|eduyrs|schooling|exper|experience|tenure|"
    "children|kids|siblings|hhsize"
)
_NEVER_NEGATIVE = f"{_SHORT_RANGE}|.*wage|.*income|salary|earnings|hours|weight|height|price|count|rent|rain|rainfall"
_SCORE = ".*scores?|mark|marks|grade|points|percent|pct|percentile|exam|test|iq|index|rank|pulse|speed"
_PRICE = ".*prices?|preis|prix|precio|cost|fee|fare|rent|msrp"
_PLACE = "region|continent|country|market|geo|territory|iso|iso2|area|zone"


def says(words: str, name: str) -> bool:
    """`words` is a regular expression for one whole word of the name."""
    tokens = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return any(re.fullmatch(words, token) for token in tokens)


def names_time(name: str) -> bool:
    return says(_TIME, name)


def names_date(name: str) -> bool:
    return says(_DATE, name)


def names_other_than_time(name: str) -> bool:
    return says(_NO_TIME, name)


def names_signed(name: str) -> bool:
    return says(_SIGNED, name)


def names_never_negative(name: str) -> bool:
    return says(_NEVER_NEGATIVE, name) and not names_signed(name)


def names_small_amount(name: str) -> bool:
    """Such as an age or a household's size, which stays far below 999."""
    return says(f"{_SHORT_RANGE}|height|hours|bmi|.*gpa", name)


def names_amount_below_99(name: str) -> bool:
    """Unlike a height or a number of hours, which can be 99."""
    return says(f"{_SHORT_RANGE}|bmi|.*gpa", name)


def names_experience(name: str) -> bool:
    return says("exper|experience", name)


def names_week(name: str) -> bool:
    return says("(year|yr|iso|epi)?week|wk|yyyyww|(kalender)?woche|kw|semaine|semana", name)


def names_quarter(name: str) -> bool:
    return says("quarter|qtr|quartal|trimestre|yq|yearqtr", name)


def names_score(name: str) -> bool:
    return says(_SCORE, name) or "%" in name


def names_price(name: str) -> bool:
    return says(_PRICE, name)


def names_place(name: str) -> bool:
    return says(_PLACE, name)
