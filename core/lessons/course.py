"""A student's way through their lessons. Each move gives a new course, and none needs a window."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from core.errors import InputError
from core.lessons.carrying import carried, loses_nothing
from core.lessons.identity import Student, id_key
from core.lessons.lesson import AnswerKind, Lesson, Phase, Question
from core.lessons.numbers import PERCENT, read_number
from core.lessons.run import Answer, Run
from core.lessons.sheet import Sheet
from core.lessons.snapshot import Snapshot
from core.translation import tr

LONGEST_ANSWER = 2_000


@dataclass(frozen=True)
class Course:
    """Every lesson begun in a document, so that going on to another loses nothing."""

    runs: tuple[Run, ...] = ()
    current: int = 0  # the one on show, while the student's own work is set aside
    student: Student = field(default_factory=Student)
    handed_in: str = ""  # when, in ISO 8601, if no answer has changed since
    is_hand_out: bool = False  # the students' copy, before anybody has put their ID to it

    @property
    def run(self) -> Run:
        return self.runs[self.current]

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.run, self.run.step)

    @property
    def needs_id(self) -> bool:
        """Whether the lesson on show can't begin until the student has said who they are."""
        return (self.run.lesson.varies or self.run.lesson.is_assignment) and not self.student.id

    @property
    def begun(self) -> tuple[Run, ...]:
        return tuple(run for run in self.runs if not run.is_untouched)

    def run_of(self, lesson: Lesson) -> Run | None:
        """The run of this lesson, or of an earlier edition whose answers all still fit it."""
        editions = [run for run in reversed(self.runs) if run.lesson.id == lesson.id]
        same = (run for run in editions if run.lesson.source == lesson.source)
        mended = (run for run in editions if loses_nothing(run, lesson.for_student(self.student.id)))
        return next(same, None) or next(mended, None)

    # Between lessons and steps

    def tidied(self) -> "Course":
        """A lesson that was only looked at leaves no trace. An assignment stays, as it is nowhere else."""
        kept = tuple(run for run in self.runs if not run.is_untouched or not run.lesson.has_answers)
        return replace(self, runs=kept, current=0)

    def turned_to(self, lesson: Lesson) -> "Course":
        tidy = self.tidied()
        if not (run := tidy.run_of(lesson)):
            fresh = Run.of(lesson.for_student(self.student.id))
            return replace(tidy, runs=(*tidy.runs, fresh), current=len(tidy.runs))
        turned = replace(tidy, current=tidy.runs.index(run))
        if run.lesson.source == lesson.source:
            return turned
        return turned._with_run(carried(run, lesson.for_student(self.student.id)))

    def at_step(self, place: int) -> "Course":
        return self._with_run(replace(self.run, step=place))

    def restarted(self) -> "Course":
        return replace(self._with_run(self.run.restarted()), handed_in="")

    def signed(self, student: Student) -> "Course":
        """Another ID draws other data, so the lessons that vary start again."""
        runs = self.runs
        if id_key(student.id) != id_key(self.student.id):
            runs = tuple(
                replace(run.restarted(), lesson=run.lesson.for_student(student.id)) if run.lesson.varies else run
                for run in runs
            )
        handed_in = self.handed_in if student == self.student else ""
        return replace(self, runs=runs, student=student, handed_in=handed_in, is_hand_out=False)

    # Within the step on show

    def answered(self, given: Answer, now: Snapshot | None = None) -> "Course":
        """`given` is a choice's place, or what was typed. Raises InputError where that is no answer."""
        sheet = self.sheet
        if not isinstance(question := sheet.part, Question):
            return self
        if isinstance(given, str):
            given = _checked(given.strip(), question)
        if sheet.phase is Phase.PREDICT:
            return self._noted(prediction=given, draft="")
        return self._noted(answers=(*sheet.record.answers, given), draft="", goal=self._goal_meant(given, now))

    def drafted(self, text: str) -> "Course":
        return self._noted(draft=text)

    def with_draft_entered(self) -> "Course":
        """In an assignment an answer can be changed, so nothing is gained by leaving a typed one out."""
        sheet = self.sheet
        if sheet.is_assignment and sheet.phase is Phase.ASK and sheet.record.draft:
            with suppress(InputError):
                return self.answered(sheet.record.draft)
        return self

    def with_hint_opened(self) -> "Course":
        sheet = self.sheet
        return self._noted(hints=tuple(count + (at == sheet.phase) for at, count in enumerate(sheet.record.hints)))

    def with_answer_shown(self) -> "Course":
        return self._noted(gave_up=True, draft="") if self.sheet.may_give_up else self

    def with_goal(self, screen: Snapshot) -> "Course":
        """The screen that met the goal or, in an assignment, that the student gives as their answer."""
        return self._noted(goal=screen)

    def with_work(self, screen: Snapshot | None) -> "Course":
        return self._with_run(self.run.with_record(work=screen))

    def _goal_meant(self, given: Answer, now: Snapshot | None) -> Snapshot | None:
        """The student reads the screen, and the data may have moved on since the goal was first met."""
        sheet, first = self.sheet, self.sheet.record.goal
        if not (first and now) or sheet.is_assignment or sheet.is_right(Phase.ASK, given) is not False:
            return first
        later = self.with_goal(now).sheet
        if not later.is_right(Phase.ASK, given):
            return first
        if not later.meets_goal(now.scene):
            raise InputError(tr("The data have changed since the goal was met. Undo, and read the number again."))
        return now

    def _noted(self, **fields: Any) -> "Course":
        return replace(self._with_run(self.run.with_record(**fields)), handed_in="")

    def _with_run(self, run: Run) -> "Course":
        return replace(self, runs=(*self.runs[: self.current], run, *self.runs[self.current + 1 :]))


def _checked(text: str, question: Question) -> str:
    if len(text) > LONGEST_ANSWER:
        raise InputError(tr("Keep it to {most:,} characters.").format(most=LONGEST_ANSWER))
    if question.kind is AnswerKind.NUMBER:
        if question.precision.unit != PERCENT:  # “3 years” is 3, where “years” stands beside the box
            text = text.removesuffix(question.precision.unit).strip()
        read_number(text)
    elif not text:
        raise InputError(tr("Write a sentence first."))
    return text
