"""Checks a lesson before students get it: every mistake in its file, then each step on many students' data."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from core.digits import cell_text
from core.editing.staging import WindowPart
from core.errors import InputError
from core.lessons.controls import doubt_about, out_of_view
from core.lessons.format.parsing import LessonMistakes
from core.lessons.format.reading import read_or_list_mistakes
from core.lessons.lesson import AnswerKind, Lesson, Phase, Question, Step
from core.lessons.marking import items_of
from core.lessons.numbers import TypedNumber
from core.lessons.quantities import ANSWER, GOAL, names_in, split_reference
from core.lessons.run import Run
from core.lessons.sheet import Sheet
from core.lessons.solving import contradicted, is_searched_in_full, solution
from core.lessons.text import formulas_in
from core.progress import Progress
from core.translation import tr

STUDENTS_TO_TRY = 200
_FIRST_ID = 1_000_001
_PART_KEYS = {Phase.PREDICT: "predict", Phase.DO: "do", Phase.ASK: "ask"}


@dataclass(frozen=True)
class Report:
    mistakes: tuple[str, ...]
    remarks: tuple[str, ...] = ()  # what was tried, and what could not be

    @property
    def text(self) -> str:
        count = len(self.mistakes)
        heading = {0: tr("No mistakes found."), 1: tr("1 mistake:")}.get(count, tr("{count} mistakes:"))
        lines = [heading.format(count=count), *(f"- {mistake}" for mistake in self.mistakes)]
        return "\n".join([*lines, "", *self.remarks]).strip()


@dataclass(frozen=True)
class _Finding:
    place: int
    field: str
    cause: str
    is_mistake: bool = True
    coefficient: str = ""  # whose meaning it tells

    def __str__(self) -> str:
        return tr("Step {step}, field “{field}”: {cause}").format(
            step=self.place + 1, field=self.field, cause=self.cause
        )


def check_lesson(path: Path, progress: Progress | None = None) -> Report:
    try:
        lesson = read_or_list_mistakes(path)
    except LessonMistakes as error:
        found = _tried(error.rest, progress).mistakes if error.rest else ()
        return Report((*error.mistakes, *found), (tr("Check it again once these are mended."),))
    except InputError as error:
        return Report((str(error),))
    report = _tried(lesson, progress)
    return replace(report, remarks=(*report.remarks, _summary(lesson)))


def _tried(lesson: Lesson, progress: Progress | None) -> Report:
    students = [str(_FIRST_ID + number) for number in range(STUDENTS_TO_TRY if lesson.varies else 1)]
    affected: dict[_Finding, list[str]] = {}
    for done, student in enumerate(students):
        if progress:
            progress(done / len(students))
        for finding in dict.fromkeys(_findings(lesson.for_student(student))):
            affected.setdefault(finding, []).append(student)
    affected = _with_shifting_coefficients_as_mistakes(affected)
    lines = {finding: f"{finding} {_whose(ids, len(students))}".strip() for finding, ids in affected.items()}
    ordered = sorted(lines, key=lambda finding: finding.place)
    remarks = [lines[finding] for finding in ordered if not finding.is_mistake]
    return Report(tuple(lines[finding] for finding in ordered if finding.is_mistake), tuple(remarks))


def _with_shifting_coefficients_as_mistakes(affected: dict[_Finding, list[str]]) -> dict[_Finding, list[str]]:
    """Where a student's rows lack a level of a category, the later coefficients move up by one."""
    meanings = Counter((each.place, each.field, each.coefficient) for each in affected if each.coefficient)
    advice = tr("It must be the same term for all: give each student more rows, or put the category last.")
    return {
        replace(each, cause=f"{each.cause} {advice}", is_mistake=True)
        if meanings[each.place, each.field, each.coefficient] > 1
        else each: ids
        for each, ids in affected.items()
    }


def _whose(ids: list[str], tried: int) -> str:
    text = tr("This is so for {count} of {tried} students, such as the ID {id}.")
    return "" if len(ids) == tried else text.format(count=len(ids), tried=tried, id=ids[0])


def _summary(lesson: Lesson) -> str:
    items = items_of(lesson)
    text = tr("“{title}” has {steps} steps and {points} points, including {by_hand} for sentences that you mark.")
    points, by_hand = (
        sum(item.part.points for item in group) for group in (items, (i for i in items if i.is_sentence))
    )
    text = text.format(
        title=lesson.title, steps=len(lesson.steps), points=cell_text(points), by_hand=cell_text(by_hand)
    )
    tried = tr("It was tried on the data of {count} students.").format(count=STUDENTS_TO_TRY)
    return f"{text} {tried}" if lesson.varies else text


def _findings(lesson: Lesson) -> Iterator[_Finding]:
    """Works the lesson as a student who gets everything right."""
    run = Run.of(lesson)
    known: set[str] = set()  # the named answers so far, but for those that rest on a goal that wasn't met
    for place, step in enumerate(lesson.steps):
        run = replace(run, step=place)
        yield from _in_controls(place, step)
        if lesson.is_assignment:
            yield from _shown_elsewhere(place, lesson.steps)
        try:
            if step.do and step.do.goal:
                screen = solution(Sheet(run, place))
                run = run.with_record(goal=screen)
                yield from () if screen else [_unsolved(place, step)]
            yield from _in_formulas(Sheet(run, place), known)
        except InputError as error:
            yield _Finding(place, "data", str(error))


def _in_controls(place: int, step: Step) -> Iterator[_Finding]:
    if step.do and step.do.needs_tabs and WindowPart.TABS in step.hides.union(step.ask.hides if step.ask else ()):
        yield _Finding(place, "do.goal", tr("It can't be met while “tabs” are hidden."))
    for phase, part in step.parts.items():
        field = f"{_PART_KEYS[phase]}.point_at"
        if cause := out_of_view(part.point_at, step):
            yield _Finding(place, field, cause)
        elif part.point_at and (cause := doubt_about(part.point_at, step)):
            yield _Finding(place, field, cause, is_mistake=False)


def _shown_elsewhere(place: int, steps: tuple[Step, ...]) -> Iterator[_Finding]:
    """A student can go back and forth in an assignment, so any other step can give an R² away."""

    def hides_r_squared(step: Step, *ways: WindowPart) -> bool:
        hidden = step.hides.union(step.ask.hides if step.ask else ())
        return bool(step.ask and step.ask.hides_numbers) or not hidden.isdisjoint({WindowPart.R_SQUARED, *ways})

    asked = steps[place]
    if not (asked.ask and hides_r_squared(asked)):
        return
    for number, other in enumerate(steps, 1):
        is_alike = other.data is asked.data and other.start.state.model == asked.start.state.model
        if is_alike and not hides_r_squared(other, WindowPart.SUMS, WindowPart.SPLIT):
            cause = tr("It hides R², but step {number} shows it for the same data and model.").format(number=number)
            yield _Finding(place, "ask", cause, is_mistake=False)


def _unsolved(place: int, step: Step) -> _Finding:
    assert step.do
    if name := contradicted(step.do, step.start):
        return _Finding(place, "do.goal", tr("It can't be met: “{name}” never has such a value.").format(name=name))
    if is_searched_in_full(step.do, step.start):
        cause = tr("It can't be met with what the student may change. To let the data change, name “rows_changed”.")
        return _Finding(place, "do.goal", cause)
    cause = tr("It takes a student's hand, so try it and what follows from it yourself.")
    return _Finding(place, "do.goal", cause, is_mistake=False)


def _in_formulas(sheet: Sheet, known: set[str]) -> Iterator[_Finding]:
    moments = sheet.right_moments()

    def is_known(formula: str) -> bool:
        names = list(map(split_reference, names_in(formula)))
        needs_goal = sheet.record.goal is None and any(moment == GOAL for moment, _ in names)
        return not needs_goal and not any(moment == ANSWER and name not in known for moment, name in names)

    for phase, part in sheet.step.parts.items():
        if not (isinstance(part, Question) and part.kind is AnswerKind.NUMBER):
            continue
        if part.options and is_known(part.options[0].value):
            values = [moments.value(each.value) if is_known(each.value) else None for each in part.options]
            yield from _in_answers(sheet.place, _PART_KEYS[phase], part, values)
            yield from _coefficients_in(sheet, f"{_PART_KEYS[phase]}.answer", part.options[0].value)
            known.add(part.name)
    for field, text in _texts(sheet.step):
        for formula in filter(is_known, formulas_in(text)):
            is_live = any(not moment for moment, _ in map(split_reference, names_in(formula)))
            if not is_live and moments.value(formula) is None:
                yield _Finding(sheet.place, field, tr("“{{{formula}}}” is undefined.").format(formula=formula))


def _coefficients_in(sheet: Sheet, field: str, formula: str) -> Iterator[_Finding]:
    """A category takes several numbers, so b3 is easily not the term that its author counted to."""
    for reference in names_in(formula):
        moment, name = split_reference(reference)
        if moment != ANSWER and (term := sheet.scene(moment).term_of(name)):
            cause = tr("“{reference}” belongs to the term “{term}”.").format(reference=reference, term=term)
            yield _Finding(sheet.place, field, cause, is_mistake=False, coefficient=reference)


def _in_answers(place: int, key: str, question: Question, values: list[float | None]) -> Iterator[_Finding]:
    right, *foreseen = values
    if right is None:
        cause = tr("“{formula}” is undefined.").format(formula=question.options[0].value)
        yield _Finding(place, f"{key}.answer", cause)
        return
    for number, value in enumerate(foreseen, 1):
        if value is not None and question.precision.is_within(TypedNumber(value, 0.0), right):
            cause = tr("This mistake gives the right answer, within the tolerance.")
            yield _Finding(place, f"{key}.mistakes[{number}]", cause)


def _texts(step: Step) -> Iterator[tuple[str, str]]:
    yield from (("text", step.text), ("explain.text", step.explain))
    for phase, part in step.parts.items():
        texts = [part.text, *part.hints]
        if isinstance(part, Question):
            choices = [option.value for option in part.options if part.kind is AnswerKind.CHOICE]
            texts += [part.otherwise, *choices, *(option.reply for option in part.options)]
        yield from ((_PART_KEYS[phase], text) for text in texts)
