"""A goal is a list of conditions, such as r_squared < 0.2 or y = log(wage), all of which must hold at once."""

import math
from dataclasses import dataclass, replace
from typing import Any

from core.data.formula import Formula
from core.editing.state import State, View
from core.lessons.equivalence import same_fit, same_rows, same_values
from core.lessons.quantities import NOW, Moments, split_reference
from core.lessons.scene import Scene, title_of
from core.lessons.settings import WindowSetting, value_text
from core.text.notation import Notation
from core.translation import tr

SIGNS = ("<", "<=", ">", ">=", "=", "!=")


@dataclass(frozen=True, kw_only=True)
class Condition:
    says: str = ""  # the author's own sentence for it
    is_told: bool = False  # the task's text has said as much, so showing it gives nothing away

    @property
    def names(self) -> tuple[str, ...]:
        """Of the statistics and settings that it reads from the screen as it is now."""
        raise NotImplementedError

    @property
    def reading(self) -> str:
        """The statistic whose value tells the student how near they are, if there is one."""
        return ""

    def holds(self, moments: Moments) -> bool:
        raise NotImplementedError

    def sentence(self, names: Notation, moments: Moments) -> str:
        raise NotImplementedError

    def applied(self, state: State, view: View) -> tuple[State, View]:
        """The state and the view changed so that it holds. A condition that names no setting changes nothing."""
        return state, view

    def overshoot(self, moments: Moments) -> str:
        """What has gone too far, where only taking a change back can meet it."""
        return ""


@dataclass(frozen=True)
class NumberCondition(Condition):
    formula: Formula

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for moment, name in map(split_reference, self.formula.columns) if moment == NOW)

    @property
    def sign(self) -> str:
        return self.formula.operation

    @property
    def reading(self) -> str:
        left = self.formula.arguments[0].column if self.sign in SIGNS else None
        return left if left and left in self.names else ""

    def holds(self, moments: Moments) -> bool:
        """Never with an undefined statistic. Numbers that differ only by rounding are equal."""
        if self.sign not in SIGNS:
            return bool(moments.value(self.formula))
        value, target = map(moments.value, self.formula.arguments)
        if value is None or target is None:
            return False
        if math.isclose(value, target, rel_tol=1e-12):
            return self.sign in ("<=", ">=", "=")
        return self.sign == "!=" or self.sign[0] == ("<" if value < target else ">")

    def overshoot(self, moments: Moments) -> str:
        if self.reading != "rows_changed" or self.sign not in ("=", "<", "<="):
            return ""
        is_within = NumberCondition(Formula("<=", *self.formula.arguments)).holds(moments)
        return "" if is_within else tr("Too many rows are changed.")

    def sentence(self, names: Notation, moments: Moments) -> str:
        if not self.reading:
            return tr("{formula} holds").format(formula=self.formula.name)
        target = moments.text(self.formula.arguments[1])
        if (self.reading, self.sign) == ("rows_changed", "=") and target in ("0", "1"):
            return tr("The data are as they were") if target == "0" else tr("Just one row is changed")
        if self.sign == "=" and self.reading in ("rows_changed", "n"):
            text = tr("{count} rows are used") if self.reading == "n" else tr("{count} rows are changed")
            return text.format(count=target)
        title = tr("number of rows used") if self.reading == "n" else title_of(self.reading, names)
        forms = {
            "<": tr("{subject} is below {target}"),
            "<=": tr("{subject} is at most {target}"),
            ">": tr("{subject} is above {target}"),
            ">=": tr("{subject} is at least {target}"),
            "=": tr("{subject} is {target}"),
            "!=": tr("{subject} is not {target}"),
        }
        subject = tr("The {title}").format(title=title) if title[0].islower() else title
        return forms[self.sign].format(subject=subject, target=target)


@dataclass(frozen=True)
class SettingCondition(Condition):
    setting: WindowSetting
    value: Any
    is_wanted: bool = True  # False for !=
    degree: int | None = None  # of x, in a condition on the controls; None accepts the student's own
    is_strict: bool = False  # the controls must give the same coefficients too, as where only a base level is to change

    @property
    def names(self) -> tuple[str, ...]:
        return (self.setting.key,)

    def holds(self, moments: Moments) -> bool:
        return self.is_set(moments.now) == self.is_wanted

    def overshoot(self, moments: Moments) -> str:
        if self.setting.key != "controls" or not self.is_wanted or self.holds(moments):
            return ""
        at_start, now = (len(scene.analysis.state.model.other_terms) for scene in (moments.start, moments.now))
        return tr("The model has more terms than the task asks for.") if now > max(at_start, len(self.value)) else ""

    def is_set(self, scene: Scene) -> bool:
        key, state = self.setting.key, scene.analysis.state
        actual: Any = scene.analysis.predictor if key == "predictor" else self.setting.read(state, scene.view)
        if key in ("y", "x"):
            return same_values(actual, self.value, state.data)
        if key == "where":
            return same_rows(state.model, replace(state.model, where=self.value), state.data)
        if key == "controls":
            return same_fit(state.model, self._written(state, scene.view)[0].model, state.data, self.is_strict)
        return bool(actual == self.value)

    def applied(self, state: State, view: View) -> tuple[State, View]:
        return self._written(state, view) if self.is_wanted else (state, view)

    def _written(self, state: State, view: View) -> tuple[State, View]:
        if self.setting.key != "controls":
            return self.setting.written(state, view, self.value)
        model = state.model
        if self.degree is not None:
            return replace(state, model=replace(model, xs=(model.x, *self.value), degree=self.degree)), view
        powers = (term for term in model.controls if term not in model.other_terms and term not in self.value)
        return self.setting.written(state, view, (*self.value, *powers))

    def sentence(self, names: Notation, moments: Moments) -> str:
        key, value = self.setting.key, value_text(self.value)
        title = key.rpartition(".")[2].replace("_", " ")
        if not self.is_wanted:
            return tr("The choice of {setting} is no longer {value}").format(setting=title, value=value)
        if isinstance(self.value, bool):
            titles = {"intercept": tr("The intercept"), "robust": tr("“Robust errors”")}
            return tr("{setting} is {value}").format(setting=titles.get(key, f"“{title.capitalize()}”"), value=value)
        is_none = not self.value
        forms = {
            "y": tr("The model explains {value}"),
            "x": tr("The first x is {value}"),
            "controls": tr("Nothing is added to the model") if is_none else tr("Added to the model: {value}"),
            "where": tr("All rows are used") if is_none else tr("Only rows with {value} are used"),
            "predictor": tr("“{value}” is chosen"),
            "tab": tr("The {value} tab is open"),
            "show": tr("No distances are shown") if is_none else tr("Only these distances are shown: {value}"),
        }
        return forms.get(key, tr("The {setting} is {value}")).format(setting=title, value=value)
