"""One step, as far as the student has come in it: predict, do, answer, and why."""

from functools import partial

from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from core.digits import cell_text
from core.errors import InputError
from core.lessons.lesson import AnswerKind, Phase, Question, Task
from core.lessons.run import Answer
from core.lessons.sheet import Sheet
from core.translation import tr
from gui.common import theme
from gui.common.banner import announce
from gui.common.widgets import button, label, row
from gui.lessons.dialogs import StudentForm
from gui.lessons.parts import AnswerBox, ChoiceButton, GoalChecks, note, verdict_line, verdict_note
from gui.lessons.runner import LessonRunner

_SENTENCE_LINES = 4
_ROOM_FOR_A_REPLY = 120


def _said(sheet: Sheet, phase: Phase, given: Answer) -> str:
    return tr("You said: {answer}").format(answer=sheet.answer_text(phase, given))


def _solution(sheet: Sheet, phase: Phase) -> str:
    return tr("The answer is: {answer}").format(answer=sheet.solution(phase))


class PanelPage(QWidget):
    """What the panel scrolls."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setProperty("surface", "clear")
        self._parts: list[QWidget] = []
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(12, 4, 2, 8)
        self._layout.setSpacing(6)
        self.checks: GoalChecks | None = None
        self.entry: QWidget | None = None  # where the student is to type
        self.choices: dict[int, ChoiceButton] = {}  # of the open question
        self.newest: QWidget = self._add(label(title, size="heading", wrap=True))  # where to read on

    def refresh(self) -> None:
        """After a change of the workspace."""

    def ask_to_predict(self) -> None:
        """After a change was tried before the prediction."""

    def spoken(self) -> str:
        """From `newest` on."""
        fresh = self._parts[self._parts.index(self.newest) :]
        labels = [each for part in fresh for each in (part, *part.findChildren(QLabel)) if isinstance(each, QLabel)]
        return " ".join(each.text() for each in labels if each.isVisibleTo(self) and each.text() != "○")

    def _add(self, widget: QWidget) -> QWidget:
        self._layout.addWidget(widget)
        self._parts.append(widget)
        return widget


class IdPage(PanelPage):
    """Stands before the first step of an assignment, and of a lesson with data for each student."""

    def __init__(self, runner: LessonRunner) -> None:
        lesson = runner.course.run.lesson
        super().__init__(lesson.title)
        self._runner = runner
        if lesson.is_assignment:
            text = tr("This assignment won't say what is right. You can change your answers until you hand in.")
            self._add(label(text, wrap=True))
        if lesson.varies:
            self._add(label(tr("Your own data are drawn from your ID, so type it with care."), wrap=True))
        self.entry = self._form = StudentForm(runner.course.student, needs_id=True)
        start = button(tr("Start"), self._start)
        start.setProperty("surface", "primary")
        start.setEnabled(False)
        self._form.edited.connect(lambda: start.setEnabled(self._form.is_complete))
        self._form.entered.connect(self._start)
        self._add(self._form)
        self._add(row(None, start))
        self._layout.addStretch()

    def _start(self) -> None:
        if self._form.is_complete:
            self._runner.sign(self._form.student)
        else:
            (self._form.name if self._form.student.id else self._form.id).setFocus()


class StepPage(PanelPage):
    """Built anew whenever the step's record changes. What was there before keeps its place."""

    def __init__(self, runner: LessonRunner) -> None:
        self._runner, sheet = runner, runner.sheet
        step = sheet.step
        super().__init__(step.title)
        self._quoting: list[tuple[QLabel, str]] = []
        if step.text:
            self._add(self._text(step.text))
        for phase, part in step.parts.items():
            if phase <= sheet.phase:
                self._begin(sheet, phase)
                if isinstance(part, Task):
                    self._add_task(sheet, part)
                else:
                    self._add_question(sheet, phase, part)
        if sheet.part:
            self._add_hints(sheet, sheet.part)
        self._caution = label(tone="error", wrap=True)
        self._too_soon = label(tr("Predict first. Then you can try it."), "error", "strong", wrap=True)
        self._add(self._caution).hide()
        self._add(self._too_soon).hide()
        if sheet.phase is Phase.EXPLAIN and not sheet.is_assignment:
            self._add_explanation(sheet)
        if self.choices and sheet.phase is Phase.ASK and not sheet.record.answers and not sheet.is_assignment:
            self._layout.addSpacing(theme.current().px(_ROOM_FOR_A_REPLY))
        self._layout.addStretch()
        if step.data.credit:
            self._layout.addSpacing(4)
            self._add(label(step.data.credit, "muted", "small", wrap=True))
        self.refresh()

    def refresh(self) -> None:
        sheet, workspace = self._runner.sheet, self._runner.workspace
        if self.checks:
            self.checks.show_moments(sheet.moments(), workspace.numbers_hidden, workspace.in_gesture)
        if not workspace.in_gesture:
            for target, text in self._quoting:
                target.setText(sheet.fill(text))
            self._caution.setText(sheet.caution())
            self._caution.setVisible(bool(self._caution.text()))

    def ask_to_predict(self) -> None:
        if self._too_soon.isHidden():
            self._too_soon.show()
            announce(self, self._too_soon.text())

    def _text(self, text: str, tone: str = "") -> QLabel:
        self._quoting.append((made := label(tone=tone, wrap=True), text))
        return made

    def _begin(self, sheet: Sheet, phase: Phase) -> None:
        heading = (tr("Predict"), tr("Do"), tr("Answer"), tr("Why"))[phase].upper()
        if sheet.is_assignment and (points := sheet.step.parts[phase].points):
            heading += " · " + (tr("1 point") if points == 1 else tr("{count} points").format(count=cell_text(points)))
        self._layout.addSpacing(4)
        made = self._add(label(heading, "muted", "strong"))
        if phase > min(sheet.step.parts, default=phase):
            self.newest = made

    def _add_task(self, sheet: Sheet, task: Task) -> None:
        self._add(self._text(task.text, "" if sheet.phase is Phase.DO else "muted"))
        if sheet.is_assignment:
            given = sheet.record.goal
            give = button(tr("Give this screen instead") if given else tr("Give this screen"), self._runner.give_screen)
            self._add(row(give, None))
            text = sheet.task_result() if given else tr("Press it once the screen shows your answer.")
            self._add(note(label(text, wrap=True)) if given else label(text, "muted", "small", wrap=True))
        elif sheet.phase is Phase.DO:
            self.checks = GoalChecks(task, sheet)
            self._add(note(self.checks))
        else:
            self._add(verdict_line(tr("Goal met."), True))

    def _add_question(self, sheet: Sheet, phase: Phase, question: Question) -> None:
        is_open, tries = sheet.phase is phase, sheet.record.tries(phase)
        is_judged = phase is Phase.ASK and not sheet.is_assignment
        self._add(self._text(question.text, "" if is_open else "muted"))
        if question.kind is AnswerKind.CHOICE:
            self._add_choices(sheet, phase)
        elif is_open:
            self._add_box(sheet, question)
        if is_judged and sheet.record.gave_up:
            self.newest = self._add(note(label(_solution(sheet, phase), wrap=True)))
        elif is_judged and tries:
            self.newest = self._add_verdict(sheet, tries[-1])
        elif tries and question.kind is not AnswerKind.CHOICE:
            self._add(note(label(_said(sheet, phase, tries[-1]), wrap=True)))
        elif is_open and phase is Phase.PREDICT and sheet.is_assignment:
            self._add(label(tr("A prediction can't be changed."), "muted", "small", wrap=True))

    def _add_choices(self, sheet: Sheet, phase: Phase) -> None:
        is_open, tries = sheet.phase is phase, sheet.record.tries(phase)
        is_judged = not sheet.is_assignment and (phase is Phase.ASK or sheet.is_done)
        for place in sheet.choice_order(phase, self._runner.course.student.id):
            can_choose = is_open and not (is_judged and place in tries)
            chosen = partial(self._runner.answer, place) if can_choose else None
            choice = ChoiceButton(sheet.answer_text(phase, place), chosen)
            if place in (tries if is_judged else tries[-1:]):
                choice.show_chosen(sheet.is_right(phase, place) if is_judged else None)
            if can_choose:
                self.choices[place] = choice
            self._add(choice)

    def _add_verdict(self, sheet: Sheet, given: Answer) -> QWidget:
        said = "" if sheet.question(Phase.ASK).kind is AnswerKind.CHOICE else _said(sheet, Phase.ASK, given)
        reply = sheet.reply(Phase.ASK, given)
        if (is_right := sheet.is_right(Phase.ASK, given)) is None:
            return self._add(note(label(said, size="strong", wrap=True), label(reply, wrap=True)))
        return self._add(verdict_note(tr("Right.") if is_right else tr("Not quite."), is_right, said, reply))

    def _add_verdict_on_prediction(self, sheet: Sheet, given: Answer) -> None:
        """It comes straight after the verdict on the answer, so its heading says which is meant."""
        said, reply = _said(sheet, Phase.PREDICT, given), sheet.reply(Phase.PREDICT, given)
        is_right = sheet.is_right(Phase.PREDICT, given)
        if is_right is None:
            self._add(
                note(label(tr("Your prediction"), size="strong"), label(said, wrap=True), label(reply, wrap=True))
            )
        elif is_right:
            self._add(verdict_note(tr("Your prediction was right."), True, said, reply))
        else:
            self._add(verdict_note(tr("Your prediction was off."), False, said, reply, _solution(sheet, Phase.PREDICT)))

    def _add_explanation(self, sheet: Sheet) -> None:
        step, predicted, earlier = sheet.step, sheet.record.prediction, self.newest
        if step.explain or step.predict:
            self._begin(sheet, Phase.EXPLAIN)
        if predicted is not None:
            self._add_verdict_on_prediction(sheet, predicted)
        if step.explain:
            self._add(self._text(step.explain))
        if step.ask or step.do:
            self.newest = earlier

    def _add_box(self, sheet: Sheet, question: Question) -> None:
        is_number = question.kind is AnswerKind.NUMBER
        self.entry = box = AnswerBox(sheet.fill(question.text), sheet.record.draft, 1 if is_number else _SENTENCE_LINES)
        box.textChanged.connect(lambda: self._runner.store(self._runner.course.drafted(box.toPlainText())))
        box.entered.connect(self._submit)
        is_checked = is_number and sheet.phase is Phase.ASK and not sheet.is_assignment
        submit = button(tr("Check") if is_checked else tr("Enter"), self._submit)
        if is_number:
            unit = [label(question.precision.unit)] if question.precision.unit else []
            self._add(row(box, *unit, submit))
        else:
            self._add(box)
            self._add(row(None, submit))
        self._refusal = label(tone="error", wrap=True)
        self._add(self._refusal).hide()

    def _add_hints(self, sheet: Sheet, part: Question | Task) -> None:
        runner, opened = self._runner, sheet.record.hints[sheet.phase]
        for hint in part.hints[:opened]:
            self._add(self._text(tr("Hint:") + " " + hint))
        offers = []
        if opened < len(part.hints):
            offers.append(button(tr("Hint"), lambda: runner.store(runner.course.with_hint_opened())))
        if sheet.may_give_up:
            tip = tr("What you hand in notes that it was shown")
            offers.append(button(tr("Show the answer"), lambda: runner.store(runner.course.with_answer_shown()), tip))
        if offers:
            self._add(row(*offers, None))

    def _submit(self) -> None:
        try:
            self._runner.answer(self._runner.sheet.record.draft)
        except InputError as error:
            self._refusal.setText(str(error))
            self._refusal.show()
            announce(self, str(error))
