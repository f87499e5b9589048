"""The tag on the plot's "Predict" marker."""

from core.data.cells import kind_of
from core.digits import fixed, significant
from core.fitting.distributions import CONFIDENCE
from core.fitting.prediction import Prediction
from core.shortening import shortened
from core.text.coefficient_lines import level_text
from core.text.plot_words import LONGEST_NAME, short_number
from core.topics.predict_point import group_of
from core.topics.scenery import Scenery
from core.translation import tr


def x_text(scenery: Scenery, prediction: Prediction) -> str:
    """Where the marker stands, in the units of the axis."""
    horizontal, x = scenery.roles.horizontal, prediction.x
    own = next((setting.text for setting in prediction.at if setting.formula == horizontal), None)
    if own is None and x is not None:
        kind = kind_of(horizontal, prediction.regression.still_data)
        own = kind.name_of(x) if kind.is_category else short_number(x)
    return shortened(own or "", LONGEST_NAME)


def tag_lines(scenery: Scenery, prediction: Prediction, decimals: int | None) -> list[str]:
    """The first is its title."""
    group, where = group_of(scenery, prediction), tr("At {x}").format(x=x_text(scenery, prediction))
    if scenery.groups and group is not None:
        name = shortened(scenery.groups.names[group], LONGEST_NAME)
        where = tr("{group} at {x}").format(group=name, x=x_text(scenery, prediction))
    lines = [f"{where}: ŷ = {fixed(prediction.estimate, decimals)}"]
    level = "" if prediction.confidence == CONFIDENCE else f" ({level_text(prediction.confidence)})"
    for text, interval in (
        (tr("their mean: {low} to {high}"), prediction.interval),
        (tr("one row: {low} to {high}"), prediction.row_interval),
    ):
        if interval:
            lines.append(text.format(low=fixed(interval[0], decimals), high=fixed(interval[1], decimals)) + level)
    if not scenery.slots and prediction.slope.estimate is not None:
        lines.append(tr("slope here: {slope}").format(slope=significant(prediction.slope.estimate, 3)))
    return lines
