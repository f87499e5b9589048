"""The readouts and sentences of the Controls tab."""

from core.digits import percent, r_squared_text, significant, undefined
from core.editing.analysis import Analysis
from core.fitting.sums import sums_of
from core.text.readouts import DIGITS, Readout, why_nothing_to_fit
from core.topics.partialling import Partialling, Stop
from core.translation import tr


def controls_name(analysis: Analysis) -> str:
    controls = analysis.model.controls
    return controls[0].name if len(controls) == 1 else tr("the controls")


def stop_names() -> dict[Stop, str]:
    return {
        Stop.AS_THEY_ARE: tr("As they are"),
        Stop.OUT_OF_X: tr("1. Out of x"),
        Stop.OUT_OF_Y: tr("2. Out of y"),
        Stop.WHAT_IS_LEFT: tr("3. What is left"),
    }


def axis_titles(analysis: Analysis, taken_out: float) -> tuple[str, str]:
    """Of the horizontal and the vertical axis."""

    def title(name: str, stop: Stop) -> str:
        if taken_out <= stop - 1:
            return name
        text = tr("{name}, {controls} taken out") if taken_out >= stop else tr("{name}, {controls} partly taken out")
        return text.format(name=name, controls=controls_name(analysis))

    return title(analysis.model.x.name, Stop.OUT_OF_X), title(analysis.model.y.name, Stop.OUT_OF_Y)


def stop_heading(steps: Partialling, stop: Stop) -> str:
    if stop is Stop.WHAT_IS_LEFT:
        text = tr("slope {slope}, partial R² {value}")
        return text.format(slope=significant(steps.slope, DIGITS), value=r_squared_text(steps.partial_r_squared))
    model, is_x = steps.analysis.model, stop is Stop.OUT_OF_X
    r_squared = steps.x_r_squared if is_x else sums_of(steps.y_on_controls).r_squared
    return tr("{name} on {controls}: R² {value}").format(
        name=(model.x if is_x else model.y).name,
        controls=controls_name(steps.analysis),
        value=r_squared_text(r_squared),
    )


def slope_figures(steps: Partialling) -> list[Readout]:
    slope = steps.analysis.fit.slope
    coefficient = slope.estimate if slope and steps.has_x_left else None
    return [
        Readout(tr("slope, no controls"), significant(steps.slope_without_controls, DIGITS)),
        Readout(tr("slope with controls"), significant(coefficient, DIGITS), "explained"),
        Readout(tr("slope of what is left"), significant(steps.slope, DIGITS), "explained"),
    ]


def fit_figures(steps: Partialling) -> list[Readout]:
    analysis, left = steps.analysis, steps.x_share_left
    return [
        Readout(tr("R², no controls"), r_squared_text(sums_of(steps.without_controls).r_squared)),
        Readout(tr("R² with controls"), r_squared_text(analysis.sums.r_squared)),
        Readout(tr("x's variation left"), undefined() if left is None else percent(left), "residual"),
    ]


def stop_sentence(steps: Partialling, stop: Stop) -> str:
    """It has no number, so a lesson can show it beside a question."""
    analysis = steps.analysis
    if reason := why_nothing_to_fit(analysis):
        return reason
    if steps.x_share_left is None:
        text = tr("{x} is the same in every row, so its slope is undefined, with controls or without.")
    elif not steps.has_x_left:
        text = tr(
            "All of {x} is predicted by {controls}, so nothing is left to estimate its slope from. "
            "The fit gives one only by dropping a control."
        )
    elif stop is Stop.AS_THEY_ARE:
        text = tr(
            "Each coloured line holds {controls} fixed, and the grey line doesn't. Press Play, or move the slider."
        )
    elif stop is Stop.OUT_OF_X:
        text = tr(
            "Each point slides sideways, by the part predicted by {controls}. "
            "Only the spread that is left can tell the slope."
        )
    elif not steps.y_on_controls.residual:
        text = tr("All of {y} is predicted by {controls}. Nothing is left for {x}, so the partial R² is undefined.")
    elif stop is Stop.OUT_OF_Y:
        text = tr(
            "Each point slides up or down in the same way. The lines close in, and the residuals keep their length."
        )
    elif None in (steps.slope, steps.slope_without_controls):
        text = tr("The slope is beyond the numbers a computer holds. Give the columns other units.")
    else:
        text = tr("The lines are now one, with exactly the multiple regression's slope (Frisch–Waugh–Lovell).")
    return text.format(x=analysis.model.x.name, y=analysis.model.y.name, controls=controls_name(analysis))
