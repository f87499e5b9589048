"""Many samples: their lines piled up, their intervals, and histograms of their slopes and R²."""

import numpy as np
from PySide6.QtCore import QPointF

from core.data.dataset import Flags, Floats
from core.digits import cell_text, count_text, r_squared_text, significant
from core.text.sample_sentences import r_squared_title, slopes_title
from core.topics.resampling import OwnRows, Resampler, Shuffler
from core.topics.samples import Samples, histogram
from core.topics.simulation import PopulationSampler
from core.translation import tr
from gui.common import theme
from gui.plot.chart import Chart
from gui.plot.frame import Span, extent, padded
from gui.plot.markers import Marker, Shape, dot_size
from gui.plot.sketch import MOST_DOTS, Sketch
from gui.topics.slope.number_line import NumberLine

MOST_LINES = 200
_MOST_IN_ORDER_DRAWN = 100  # more intervals than this can't be told apart, and are sorted
_BINS = 41  # odd, so that the truth lies in the middle of one
_HISTOGRAM_SHARE = 0.3  # of the height, under the intervals


def _steady(reach: float, before: float) -> float:
    """An axis stays while it still suits, so that a change in the population is seen as a change in the picture."""
    return before if 0.2 * before <= reach <= 1.3 * before else reach


def _standing_out(samples: Samples) -> Flags:
    """The samples whose interval missed, or the shuffles that fit as well as the rows."""
    if isinstance(samples.sampler, Shuffler):
        return samples.sampler.as_extreme(samples)
    return ~samples.caught & ~np.isnan(samples.each.reaches)


class LinesChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The samples' lines"))
        self._samples: Samples | None = None
        self._reach_x = self._reach_y = 0.0

    def show_samples(self, samples: Samples) -> None:
        sampler = samples.sampler
        if isinstance(sampler, PopulationSampler):
            self.set_titles("x", "y")
            self._reach_x = across = _steady(3.3 * sampler.population.spread, self._reach_x)
            self._reach_y = up = _steady(abs(sampler.truth) * across + 3 * sampler.population.noise, self._reach_y)
            x, y = sampler.middle_x, float(sampler.mean_y(np.array(sampler.middle_x)))
            self.show_spans((x - across, x + across), (y - up, y + up))
        elif isinstance(sampler, OwnRows) and (self._samples is None or sampler is not self._samples.sampler):
            self.set_titles(sampler.regression.model.x.name, sampler.regression.model.y.name)
            self.show_spans(padded(extent(sampler.observed.x)), padded(extent(sampler.observed.y), above=0.25))
        self._samples = samples
        self.redraw()

    def lines(self, samples: Samples) -> tuple[Floats, Floats]:
        """The height of each line that is drawn, at the left and at the right edge."""
        slopes, heights = samples.each.slopes[-MOST_LINES:], samples.each.heights[-MOST_LINES:]
        left, right = (heights + slopes * (edge - samples.sampler.middle_x) for edge in self.frame.x_span)
        return left, right

    def draw(self, sketch: Sketch) -> None:
        samples = self._samples
        if samples is None or not len(samples):
            return
        sampler, x = samples.sampler, np.array(sketch.frame.x_span)
        sketch.cached("lines", samples, lambda layer: self._draw_pile(layer, samples))
        if isinstance(sampler, PopulationSampler):
            y, key = sampler.mean_y(x), tr("dashed: the truth")
        elif isinstance(sampler, OwnRows):
            y, key = sampler.regression.fit.curve(x), tr("dashed: your line")
        sketch.curve(x, y, sketch.colours.text, 2, dashed=True)
        in_full = tr("{key} · dots: the last sample").format(key=key)
        sketch.title(in_full if sketch.fits(in_full) else key, sketch.colours.muted, theme.SMALL, bold=False)
        if len(samples) > MOST_LINES:
            sketch.footnote(tr("The last {count} lines").format(count=MOST_LINES))

    def _draw_pile(self, sketch: Sketch, samples: Samples) -> None:
        colours, (start, end) = sketch.colours, self.lines(samples)
        self._draw_last_sample(sketch, samples)
        strength, stands_out = max(len(start) ** -0.4, 0.12), _standing_out(samples)[-MOST_LINES:]
        for rows, colour in (
            (~stands_out & np.isfinite(start), theme.translucent(colours.explained, strength)),
            (stands_out, theme.translucent(colours.residual, max(strength, 0.6))),
        ):
            left, right = (np.full(np.count_nonzero(rows), edge) for edge in sketch.frame.x_span)
            width = 2 if len(start) <= 10 else 1 / sketch.theme.stroke(1)
            sketch.segments(left, start[rows], right, end[rows], colour, width)

    @staticmethod
    def _draw_last_sample(sketch: Sketch, samples: Samples) -> None:
        """A row that was drawn twice has twice the area, and one that wasn't drawn is hollow."""
        sampler, colour = samples.sampler, sketch.colours.muted
        if not isinstance(sampler, Resampler) or sampler.regression.n > MOST_DOTS:
            x, y = sampler.points(len(samples) - 1)
            sketch.points(x, y, Marker(colour, dot_size(len(x)) - 2))
            return
        x, y = sampler.observed.x, sampler.observed.y
        drawn = np.bincount(sampler.rows(len(samples) - 1), minlength=len(x))
        for times in np.unique(drawn).tolist():
            size = (dot_size(len(x)) - 2) * max(times, 1) ** 0.5
            marker = Marker(colour, size, Shape.DOT if times else Shape.HOLLOW)
            sketch.points(x[drawn == times], y[drawn == times], marker)


class _Histogram(NumberLine):
    """The samples that stand out are stacked on the others."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.edges = np.linspace(0, 1, _BINS + 1)
        self.plain = self.standing_out = np.zeros(_BINS)
        self._keys = "", ""
        self._mark = 0.0, ""
        self._beyond = 0

    def _count(self, values: Floats, samples: Samples, span: Span) -> None:
        self.edges = np.linspace(*span, _BINS + 1)
        self.plain, self.standing_out = histogram(values, _standing_out(samples), self.edges)
        self._beyond = int(np.count_nonzero(~np.isnan(values)) - self.plain.sum() - self.standing_out.sum())
        is_shuffled = isinstance(samples.sampler, Shuffler)
        self._keys = (tr("fits worse"), tr("fits as well")) if is_shuffled else (tr("caught it"), tr("missed it"))

    def draw(self, sketch: Sketch) -> None:
        line = sketch.text_box("").height()
        self._draw_samples(sketch, 2 * line + 2)
        value, text = self._mark
        self.draw_mark(sketch, value, 2 * line, sketch.colours.text, 2, dashed=True)
        sketch.text(text, self.box_over(sketch, text, value, line, bold=True), sketch.colours.text, bold=True)
        keys, left = list(zip(self._keys, (sketch.colours.explained, sketch.colours.residual), strict=True)), 0.0
        if self._beyond:
            keys.append((tr("{count} off the axis").format(count=count_text(self._beyond)), sketch.colours.muted))
        for text, colour in keys:
            box = sketch.text_box(text, bold=True).translated(left, 0)
            sketch.text(text, box, colour, bold=True)
            left = box.right() + 6

    def _draw_samples(self, sketch: Sketch, top: float) -> None:
        frame, colours = sketch.frame, sketch.colours
        edges, both = frame.across(self.edges), self.plain + self.standing_out
        unit = (frame.height - top) / max(both.max(), 3)
        plain, others = (
            np.where(counts, np.maximum(counts * unit, 2), 0) for counts in (self.plain, self.standing_out)
        )
        for heights, reached, colour in ((plain, plain, colours.explained), (others, plain + others, colours.residual)):
            filled = heights > 0
            widths = np.maximum(np.diff(edges)[filled] - 1, 2)
            sketch.boxes(edges[:-1][filled], frame.height - reached[filled], widths, heights[filled], colour)


class SlopesChart(_Histogram):
    """Every sample's interval, above a histogram of the slopes."""

    def __init__(self) -> None:
        super().__init__(tr("The samples' slopes and intervals"))
        self._reach = 0.0
        self.lows = self.highs = np.empty(0)  # of the intervals that are drawn
        self._missed = np.empty(0, dtype=bool)

    def show_samples(self, samples: Samples) -> None:
        sampler, each = samples.sampler, samples.each
        truth, reach = sampler.truth, 4.5 * sampler.typical_error
        if isinstance(sampler, OwnRows):
            reach = max(reach, 4 * (samples.slope_deviation or 0))
            self._mark = sampler.own_slope, tr("your rows: {value}").format(value=significant(sampler.own_slope, 3))
        else:
            self._reach = reach = _steady(reach, self._reach)
            self._mark = truth, tr("true slope {slope}").format(slope=cell_text(truth))
        bins = truth - reach, truth + reach
        self._count(each.slopes, samples, bins)
        self.show_span(padded((min(bins[0], self._mark[0]), max(bins[1], self._mark[0])), 0.03, 0.03))
        drawn = np.flatnonzero(~np.isnan(each.reaches))
        if len(drawn) > _MOST_IN_ORDER_DRAWN:  # the misses gather at both ends, and take just their share of the room
            side = np.sign(each.slopes[drawn] - truth) * ~samples.caught[drawn]
            drawn = drawn[np.lexsort((each.slopes[drawn], side))]
        self.lows, self.highs = each.slopes[drawn] - each.reaches[drawn], each.slopes[drawn] + each.reaches[drawn]
        self._missed = ~samples.caught[drawn]
        self.set_titles(slopes_title(sampler), "")
        self.redraw()

    def _draw_samples(self, sketch: Sketch, top: float) -> None:
        frame, colours, count = sketch.frame, sketch.colours, len(self.lows)
        if not count:
            super()._draw_samples(sketch, top)
            return
        bottom = frame.height - _HISTOGRAM_SHARE * (frame.height - top)
        super()._draw_samples(sketch, bottom + 4)
        step = min((bottom - top) / count, sketch.theme.px(14))
        downs, left, right = top + step * (np.arange(count) + 0.5), frame.across(self.lows), frame.across(self.highs)
        is_dense, thin = count > _MOST_IN_ORDER_DRAWN, max(min(int(step / 2), round(sketch.theme.stroke(2))), 1)
        for rows, colour, thickness in (
            (~self._missed, theme.translucent(colours.explained, min(max(step, 0.03), 0.65)), thin),
            (self._missed, theme.translucent(colours.residual, min(max(3 * step, 0.06), 1)), thin + (not is_dense)),
        ):
            heights = np.full(np.count_nonzero(rows), float(thickness))
            sketch.boxes(left[rows], downs[rows] - thickness / 2, (right - left)[rows], heights, colour)
        if is_dense:
            note = tr("all {count}, sorted").format(count=count_text(count))
            box = sketch.text_box(note)
            box.moveTopRight(QPointF(frame.width, top))
            sketch.text(note, box, colours.muted)
            return
        miss, catch = Marker(colours.residual, 5, Shape.DIAMOND), Marker(colours.explained, min(step * 0.6, 7))
        for across, down, missed in zip(((left + right) / 2).tolist(), downs.tolist(), self._missed, strict=True):
            if missed or step >= 5:
                sketch.marker(QPointF(across, down), miss if missed else catch)


class ChanceChart(_Histogram):
    def __init__(self) -> None:
        super().__init__(tr("The shuffles' R²"))

    def show_samples(self, samples: Samples, shuffler: Shuffler) -> None:
        own, values = shuffler.own_r_squared, samples.each.r_squareds
        self._mark = own, tr("your rows: {value}").format(value=r_squared_text(own))
        highest = max(float(values.max(initial=0)), min(8 / shuffler.regression.n, 1))
        self._count(values, samples, (0, highest))
        self.show_span(padded((0, max(highest, own)), 0.02, 0.05))
        self.set_titles(r_squared_title(shuffler), "")
        self.redraw()
