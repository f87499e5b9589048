"""y against x with the lines of a fit: one, one for each group, or a piece for each row."""

import numpy as np

from core.data.cells import values_of
from core.data.dataset import Floats, Rows
from core.digits import fixed
from core.editing.analysis import Analysis
from core.editing.staging import WindowPart
from core.editing.state import Predictor
from core.fitting.inference import Inference
from core.fitting.regression import Regression
from core.model.sample import Observations
from core.text.equations import point_decimals
from core.text.plot_words import ghost_name, turn_text
from core.topics.groups import MOST_MARKED
from core.topics.scenery import Scenery, scenery_of
from core.topics.tracks import (
    MOST_PIECES,
    TrackKind,
    Tracks,
    tracks_of,
    turning_points,
    typical_tracks,
    whole_track,
)
from gui.common import theme
from gui.plot import fit_lines
from gui.plot.fit_lines import Lines
from gui.plot.frame import extent
from gui.plot.horizontal import AlongX, date_form
from gui.plot.sketch import Colour, Sketch


class LineChart(AlongX):
    _ghost_track: tuple[object, Tracks, Observations] | None = None

    def titles(self, analysis: Analysis) -> tuple[str, str]:
        return self.horizontal_title(), analysis.model.y.name

    def meanings(self, analysis: Analysis) -> tuple[object, object]:
        return self.horizontal_meaning(), analysis.model.y.name

    def is_derived(self, analysis: Analysis) -> bool:
        return self.is_against_fitted

    def positions(self, analysis: Analysis) -> tuple[Floats, Floats]:
        y, complete = values_of(analysis.data, analysis.model.y), analysis.sample.complete
        return self.horizontal_positions(), y if complete.all() else np.where(complete, y, np.nan)

    def landmarks(self) -> tuple[list[float], list[float]]:
        """The origin for a line that is forced through it, the middle of the student's line, and each ŷ of few rows."""
        analysis = self.analysis
        if analysis.predictor is Predictor.OWN_LINE and analysis.n:
            return [], [analysis.line.at(analysis.regression.mean_x or 0)]
        origin = [] if analysis.model.intercept or analysis.model.controls or self.scenery.slots else [0.0]
        if analysis.n > MOST_PIECES or not analysis.has_prediction:
            return origin, origin
        return origin, [*origin, *(extent(analysis.points(np.flatnonzero(analysis.sample.used)).predicted) or ())]

    def refresh(self) -> None:
        if not self.workspace.in_gesture:
            self.y_axis.write_as(time=date_form(self.analysis.model.y, self.analysis.state.data))
        super().refresh()

    def across(self, rows: Rows) -> Floats:
        """Where these rows stand on the horizontal axis, also in mid-drag."""
        across, held = self.xs[rows], self.analysis.held
        if held and self.placed is not self.analysis:
            across[rows == held.row] = self.place_of(held.row)[0]
        return across

    def place_of(self, row: int) -> tuple[float, float]:
        analysis = self.analysis
        if not analysis.held or analysis.held.row != row:
            return super().place_of(row)
        moved = analysis.held.observed
        x = analysis.fit.predict(moved) if self.is_against_fitted else self.scenery.across(moved.x, np.array([row]))
        return float(x[0]), float(moved.y[0])

    def written_place(self, row: int) -> tuple[str, str]:
        x, y = super().written_place(row)
        slots = self.scenery.slots
        if slots and not self.is_against_fitted and slots.of_row[row] >= 0:
            x = slots.names[slots.of_row[row]]
        return x, y

    @property
    def shows_fitted_numbers(self) -> bool:
        return self.workspace.staging.shows(WindowPart.FITTED_COLUMNS)

    # The lines, as numbers

    def _tracks(self, analysis: Analysis, scenery: Scenery) -> Tracks:
        choose = tracks_of if analysis.predictor is Predictor.LEAST_SQUARES else whole_track
        return choose(scenery, analysis.regression, self.frame.x_span)

    def lines_along(self, tracks: Tracks, analysis: Analysis) -> Lines:
        return Lines(tracks, tracks.across, tracks.heights(analysis.regression, analysis.rule))

    def lines(self) -> Lines:
        """Those of the shown predictor, once every move has ended."""
        return self.lines_along(self._tracks(self.analysis, self.scenery), self.analysis)

    def shows_ghost(self) -> bool:
        """Whether the line without controls stays in the picture."""
        return bool(self.scenery.roles.controls) and self.analysis.predictor is Predictor.LEAST_SQUARES

    def ghost(self) -> Lines:
        regression, scenery = self.analysis.regression, self.scenery
        key = regression.sample, self.frame.x_span
        if self._ghost_track is None or self._ghost_track[0] != key:  # a drag changes the fit, but not the track
            tracks = whole_track(scenery, regression, self.frame.x_span)
            self._ghost_track = key, tracks, tracks.observe(regression)
        _, tracks, observed = self._ghost_track
        return Lines(
            tracks, tracks.across, tracks.follow(regression.without(scenery.roles.control_terms).fit, observed)
        )

    @property
    def earlier(self) -> Analysis | None:
        """In mid-move, the analysis from whose lines these set out."""
        start = self.departure
        if start and start.has_same_axes and start.analysis is not self.analysis and start.analysis.has_prediction:
            before, now = start.analysis.state.data, self.analysis.state.data
            return start.analysis if len(before) == len(now) and before.names == now.names else None
        return None

    # Drawing them

    def draw_prediction(self, sketch: Sketch) -> None:
        analysis, earlier, selected = self.analysis, self.earlier, self.workspace.selected_row
        if self.is_against_fitted:
            ends = np.array(sketch.frame.x_span)
            is_mean = analysis.predictor is Predictor.MEAN
            sketch.curve(ends, np.full(2, analysis.regression.mean_y) if is_mean else ends, sketch.colours.explained)
            return
        lines = self.lines()
        if earlier:
            self._draw_turning_into(sketch, earlier, lines)
        else:
            fit_lines.draw_lines(
                sketch, lines, selected, bool(self.scenery.roles.controls) and analysis.n > MOST_PIECES
            )
        self._draw_link_between_levels(sketch)
        with sketch.faded(self.motion.progress**4 if earlier else 1):  # labels wait where their lines will arrive
            fit_lines.label_lines(sketch, lines, selected)
            if self.shows_fitted_numbers and analysis.predictor is Predictor.LEAST_SQUARES:
                self._draw_numbers(sketch, lines)

    def _draw_turning_into(self, sketch: Sketch, earlier: Analysis, lines: Lines) -> None:
        """Each new line starts on the old fit. Old lines that have no successor join the new fit, and fade."""
        tracks, progress = lines.tracks, self.motion.progress
        old = self._tracks(earlier, scenery_of(earlier.regression))
        are_others = (old.kind, old.x.shape) != (tracks.kind, tracks.x.shape)
        if are_others:
            with sketch.faded(1 - progress**2):
                self._draw_between(sketch, self.lines_along(old, earlier), self.lines_along(old, self.analysis))
        with sketch.faded(progress**0.5 if are_others else 1):
            self._draw_between(sketch, self.lines_along(tracks, earlier), lines)

    def _draw_between(self, sketch: Sketch, start: Lines, end: Lines) -> None:
        fit_lines.draw_lines(
            sketch, Lines(end.tracks, self.blend(start.across, end.across), self.blend(start.up, end.up)), None
        )

    def _draw_link_between_levels(self, sketch: Sketch) -> None:
        """A 0/1 column is a number too, so a straight line runs through its two means."""
        analysis = self.analysis
        if self.scenery.slots and analysis.model.is_straight_line and analysis.regression.design.x_is_number:
            x = np.array(sketch.frame.x_span if analysis.predictor is Predictor.OWN_LINE else (0.0, 1.0))
            sketch.curve(x, analysis.rule.curve(x), sketch.colours.explained, 1.2)

    def _draw_numbers(self, sketch: Sketch, lines: Lines) -> None:
        analysis, scenery, kind = self.analysis, self.scenery, lines.tracks.kind
        if scenery.slots and kind is not TrackKind.PIECE:
            decimals = point_decimals(analysis)
            fit_lines.label_heights(sketch, lines, [fixed(height, decimals) for height in lines.up[:, 0].tolist()])
        x, y = turning_points(scenery, analysis.regression)
        texts = [turn_text(scenery, at, analysis.state.data) for at in x.tolist()]
        if len(set(texts)) <= MOST_MARKED:
            has_curve = kind in (TrackKind.WHOLE, TrackKind.GROUP) and len(x) <= MOST_MARKED
            fit_lines.draw_turns(sketch, x, y, texts, has_curve)

    def draw_ghost(self, sketch: Sketch) -> None:
        if self.shows_ghost() and not self.is_against_fitted:
            colour = theme.translucent(sketch.colours.muted, 0.6)
            fit_lines.draw_plain(sketch, self.ghost(), colour, False, ghost_name(self.scenery))

    def draw_fit(
        self, sketch: Sketch, regression: Regression, colour: Colour, dashed: bool = False, label: str = ""
    ) -> None:
        """Any other fit to the same table, along the same lines as the shown one."""
        if not regression.fit.has_line or not self.analysis.n:
            return
        scenery, shown = self.scenery, self.analysis.regression
        follows_x = all(
            regression.still_data.sources(term) == (scenery.roles.column,) for term in regression.model.terms
        )
        tracks = (whole_track if follows_x else tracks_of)(scenery, shown, sketch.frame.x_span)
        fit_lines.draw_plain(sketch, Lines(tracks, tracks.across, tracks.heights(regression)), colour, dashed, label)

    def draw_band(self, sketch: Sketch, inference: Inference) -> None:
        """Round each line. Pieces get one band, round the line at the controls' means."""
        regression, scenery, (low, high) = self.analysis.regression, self.scenery, sketch.frame.y_span
        if not self.analysis.has_prediction or (scenery.groups and not scenery.groups.are_marked):
            return
        has_pieces = self._tracks(self.analysis, scenery).kind is TrackKind.PIECE
        tracks = (typical_tracks if has_pieces else tracks_of)(scenery, regression, sketch.frame.x_span).finer()
        if edges := tracks.band(regression, inference):
            height = high - low
            lower, upper = np.clip(edges, low - height, high + height)  # Qt is slow with what lies far outside
            for place, known in enumerate(np.isfinite(lower + upper)):
                fill = theme.translucent(fit_lines.colour_of(sketch, tracks, place), 0.16)
                sketch.band(tracks.across[place, known], lower[place, known], upper[place, known], fill)
