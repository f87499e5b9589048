"""Both fits, and the selected point's three distances with the benchmark in the mean's place."""

from core.data.dataset import Floats, Rows
from core.editing.analysis import Analysis
from core.editing.state import Distance
from core.text import comparison_sentences as sentences
from core.topics.comparison import Comparison
from core.topics.scenery import scenery_of
from core.topics.tracks import TrackKind, kind_of_tracks, tracks_of
from core.translation import tr
from gui.plot.fit_lines import Lines, draw_plain
from gui.plot.scatter import Scatter
from gui.plot.sketch import Sketch
from gui.topics.compare.results import Results
from gui.workspace import Workspace


class ComparisonPlot(Scatter):
    def __init__(self, workspace: Workspace) -> None:
        self._results = Results.of(workspace)
        super().__init__(workspace)

    @property
    def analysis(self) -> Analysis:
        return self._results.outcome().analysis

    @property
    def _comparison(self) -> Comparison | None:
        return self._results.outcome().comparison

    def heading(self) -> str:
        comparison = self._comparison
        return sentences.plot_title(comparison) if comparison and not comparison.first.is_mean else super().heading()

    def notes(self) -> list[str]:
        comparison = self._comparison
        dashed = [sentences.dashed_note(comparison)] if comparison and not comparison.first.is_mean else []
        return [*dashed, *super().notes()]

    def shows_ghost(self) -> bool:
        return False

    def shown_distances(self) -> frozenset[Distance]:
        """Only the residuals tell which piece of line belongs to which point."""
        has_pieces = kind_of_tracks(self.scenery, self.analysis.n) is TrackKind.PIECE
        return frozenset({Distance.RESIDUAL} if has_pieces else ())

    def shows_squares(self) -> bool:
        return False

    def shows_selected_distances(self) -> bool:
        return self._comparison is not None

    def benchmark_at(self, rows: Rows) -> Floats:
        return self._comparison.before.fitted_if(rows, {}) if self._comparison else super().benchmark_at(rows)

    def draw_benchmark(self, sketch: Sketch) -> None:
        comparison = self._comparison
        if comparison and comparison.first.is_mean:
            super().draw_benchmark(sketch)
        elif comparison and comparison.before.fit.has_line and not self.is_against_fitted:
            self._draw_first_fit(sketch, comparison)

    def _draw_first_fit(self, sketch: Sketch, comparison: Comparison) -> None:
        first, before, colour = comparison.first, comparison.before, sketch.colours.total
        name = tr("this model") if first.is_current else tr("benchmark")
        title = f"{name} ({first.number})" if first.number else name
        if set(before.model.terms) <= set(comparison.after.model.terms):
            self.draw_fit(sketch, before, colour, dashed=True, label=title)
        else:  # it may bend, or have groups, where the other doesn't
            tracks = tracks_of(scenery_of(before), before, sketch.frame.x_span)
            draw_plain(sketch, Lines(tracks, tracks.across, tracks.heights(before)), colour, True, title)

    def distance_name(self, distance: Distance) -> str:
        comparison = self._comparison
        if comparison and distance is Distance.EXPLAINED:
            return tr("gain") if comparison.is_nested else tr("gap")
        if comparison and distance is Distance.TOTAL:
            text = tr("{model} misses by") if self.shows_fitted_numbers else tr("miss of {model}")
            return text.format(model=sentences.rival_name(comparison.first))
        return super().distance_name(distance)
