"""Keeps the window painting through an edit and a fit that take long."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.data.dataset import Dataset
from core.editing.analysis import Analysis
from core.progress import Progress
from core.translation import tr
from gui.common.jobs import PATIENCE, Cancelled, run_with_progress

_QUICK_ROWS, _QUICK_COLUMNS = 2_000, 300
_PATIENCE_FROM_A_MILLION = 0.12  # seconds; progress shouldn't flash up for every typed cell


def is_always_quick(data: Dataset) -> bool:
    return len(data) <= _QUICK_ROWS and len(data.columns) <= _QUICK_COLUMNS


def fit_patiently(
    window: QObject | None, data: Dataset, work: Callable[[Progress | None], Analysis], can_cancel: bool
) -> Analysis:
    """Raises Cancelled only with `can_cancel`. Undo can't be cancelled, since its stack has already moved on."""
    if is_always_quick(data) or not isinstance(window, QWidget) or not window.isVisible():
        return work(None)
    from core.topics.preparing import prepare

    def fit_and_prepare(progress: Progress) -> Analysis:
        def tell(share: float) -> None:
            with suppress(Cancelled):
                progress(share)

        analysis = work(progress if can_cancel else tell)
        prepare(analysis)
        return analysis

    patience = _PATIENCE_FROM_A_MILLION if len(data) > 500_000 else PATIENCE
    return run_with_progress(window, tr("Fitting the model…"), fit_and_prepare, patience)
