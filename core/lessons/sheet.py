"""One step as it stands for one student. The panel, the PDF and the marks take their words and verdicts from here."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from core.editing.staging import Staging, WindowPart
from core.lessons.goals import Condition
from core.lessons.identity import id_key
from core.lessons.lesson import DATA, AnswerKind, Option, Phase, Question, Step, Task
from core.lessons.numbers import read_number, with_result
from core.lessons.quantities import ANSWER, GOAL, NOW, START, Moments, names_in
from core.lessons.run import Answer, Record, Run
from core.lessons.scene import Scene
from core.lessons.text import fill
from core.lessons.variation import shuffled
from core.text.notation import DEFAULT_NOTATION, Notation
from core.translation import tr

_TRIES_BEFORE_HELP = 2
_TELLING_R_SQUARED = frozenset({WindowPart.SENTENCES, WindowPart.ESTIMATES})


class Outcome(StrEnum):
    RIGHT = "right"
    FOLLOWS = "follows"  # rightly, from an earlier mistake
    WRONG = "wrong"
    BLANK = "blank"
    UNJUDGED = "unjudged"  # a sentence, or any answer where the lesson holds no answers

    @property
    def earns_points(self) -> bool:
        return self in (Outcome.RIGHT, Outcome.FOLLOWS)


@dataclass(frozen=True, eq=False)
class Sheet:
    run: Run
    place: int
    names: Notation = DEFAULT_NOTATION
    now: Scene | None = None  # for the step on show; any other is as it was left

    @property
    def step(self) -> Step:
        return self.run.lesson.steps[self.place]

    @property
    def record(self) -> Record:
        return self.run.records[self.place]

    @property
    def is_assignment(self) -> bool:
        return self.run.lesson.is_assignment

    # How far the student has come

    @cached_property
    def phase(self) -> Phase:
        """In an assignment the last part stays open, since its answer can be changed."""
        unfinished = [phase for phase in self.step.parts if not self.is_finished(phase)]
        changeable = [phase for phase in self.step.parts if self.is_assignment and phase is not Phase.PREDICT]
        return unfinished[0] if unfinished else changeable[-1] if changeable else Phase.EXPLAIN

    @property
    def part(self) -> Question | Task | None:
        """What the student is to deal with now."""
        return self.step.parts.get(self.phase)

    @property
    def is_done(self) -> bool:
        return all(map(self.is_finished, self.step.parts))

    def is_finished(self, phase: Phase) -> bool:
        if phase is Phase.DO:
            return self.record.goal is not None
        tries = self.record.tries(phase)
        if phase is Phase.PREDICT or self.is_assignment or self.record.gave_up:
            return bool(tries)
        return any(self.is_right(phase, answer) is not False for answer in tries)

    @property
    def may_give_up(self) -> bool:
        return self.phase is Phase.ASK and not self.is_assignment and len(self.record.answers) >= _TRIES_BEFORE_HELP

    @property
    def hides_an_answer(self) -> bool:
        """Whether a full picture of the step would tell what the window doesn't."""
        is_withheld = self.is_assignment and bool(self.step.hides - {WindowPart.TABLE, WindowPart.TABS})
        return is_withheld or any(question.hides or question.hides_numbers for question in self._hiding())

    @property
    def staging(self) -> Staging:
        hiding, task = self._hiding(), self.step.do
        locks = any(question.hides_numbers for question in hiding)
        telling = _TELLING_R_SQUARED if locks else frozenset()
        needs_tabs = task is not None and task.needs_tabs and self.phase >= Phase.DO
        if not needs_tabs and any(question.hides_what_tabs_tell for question in hiding):
            telling |= {WindowPart.TABS}
        left_out = self.step.hides.union(telling, *(question.hides for question in hiding))
        return Staging(left_out, locks, self.step.start.scene.analysis, self.awaits_prediction, self.hides_an_answer)

    @property
    def awaits_prediction(self) -> bool:
        """Doing the task would show what is to be predicted. A step that was changed already can be changed back."""
        return self.phase is Phase.PREDICT and self.step.do is not None and self.record.work is None

    def _hiding(self) -> list[Question]:
        """A question hides things from the step's start until it is answered. An assignment's is never closed."""
        parts = self.step.parts.items()
        return [part for phase, part in parts if isinstance(part, Question) and self.phase <= phase]

    # Words

    def scene(self, moment: str) -> Scene:
        if moment == NOW:
            return self.now or (self.record.work or self.step.start).scene
        return self._goal_scene if moment == GOAL else self.step.start.scene

    @cached_property
    def _goal_scene(self) -> Scene:
        """With the model as the goal writes it, so that goal.b2 is the author's b2 in whatever order terms came."""
        kept, task = self.record.goal, self.step.do
        if kept is None or task is None:
            return self.step.start.scene
        state = kept.state
        for condition in (*task.kept, *task.goal):
            state = condition.applied(state, kept.view)[0]
        if state.model == kept.state.model or self.task_outcome is not Outcome.RIGHT:
            return kept.scene
        return replace(kept, state=replace(kept.state, model=state.model)).scene

    def moments(self) -> Moments:
        """With the student's own earlier answers."""
        return Moments(self.scene(NOW), self.scene(START), self.scene(GOAL), self._given_number)

    def fill(self, text: str) -> str:
        return fill(text, self.names, self.moments())

    def question(self, phase: Phase) -> Question:
        question = self.step.parts[phase]
        assert isinstance(question, Question)
        return question

    def choice_order(self, phase: Phase, student_id: str) -> list[int]:
        """The places of the choices, in the order in which this student sees them."""
        lesson, question = self.run.lesson, self.question(phase)
        count = len(question.options)
        if not question.is_shuffled:
            return list(range(count))
        seed = f"{lesson.id}\n{self.place}\n{phase.value}"
        if self.is_assignment:
            return shuffled(count, f"{seed}\n{id_key(student_id)}")
        # Chance alone could put the right one last all through a lesson, so the places take turns.
        parts = (part for step in lesson.steps for part in step.parts.values() if isinstance(part, Question))
        alike = [part for part in parts if part.is_shuffled and len(part.options) == count]
        rounds, turn = divmod(next(at for at, part in enumerate(alike) if part is question), count)
        order = shuffled(count, seed)
        order.remove(right := next(at for at, option in enumerate(question.options) if option.is_right))
        order.insert(shuffled(count, f"{lesson.id}\n{rounds}")[turn], right)
        return order

    def answer_text(self, phase: Phase, answer: Answer) -> str:
        question = self.question(phase)
        if isinstance(answer, int):
            return self.fill(question.options[answer].value)
        return with_result(answer) if question.kind is AnswerKind.NUMBER else answer

    def solution(self, phase: Phase) -> str:
        question = self.question(phase)
        value = next(option.value for option in question.options if option.is_right)
        if question.kind is AnswerKind.CHOICE:
            return self.fill(value)
        return f"{self.right_moments().text(value)} {question.precision.unit}".strip()

    def reply(self, phase: Phase, answer: Answer) -> str:
        question = self.question(phase)
        if question.kind is AnswerKind.SENTENCE:
            sample = self.fill(question.otherwise)
            return sample and tr("One way to say it: {sample}").format(sample=sample)
        if self.outcome(phase, answer) is Outcome.FOLLOWS:
            return tr("It follows from your earlier answer, which was not right.")
        option = self._option(question, answer)
        return self.fill(option.reply if option else question.otherwise)

    def sentence(self, condition: Condition) -> str:
        return self.fill(condition.says) if condition.says else condition.sentence(self.names, self.moments())

    def caution(self) -> str:
        """What could cost the student an answer without their noticing, such as a point that they moved by a slip."""
        task, now, given = self.step.do, self.scene(NOW), self.record.goal
        is_watched = self.phase is Phase.DO and not self.is_assignment  # by the goal's own checks
        if not self.part or is_watched:
            return ""
        if now["rows_changed"] != 0 and not (task and DATA in task.free):
            return tr("You have changed this step's data. Undo or “Reset step” puts them back.")
        if self.is_assignment and given and given.state.model != now.analysis.state.model:
            return tr("The model is no longer the one that you gave.")
        return ""

    def task_result(self) -> str:
        goal = self.record.goal
        if not self.is_assignment:
            return tr("Goal met.") if goal else tr("Goal not met.")
        return tr("You gave: {screen}").format(screen=goal.scene.description) if goal else tr("No screen was given.")

    # Verdicts

    def meets_goal(self, scene: Scene) -> bool:
        task, moments = self.step.do, Moments(scene, self.scene(START), scene)
        return task is not None and all(condition.holds(moments) for condition in (*task.kept, *task.goal))

    @cached_property
    def task_outcome(self) -> Outcome:
        """Judged anew from the screen that was kept."""
        if self.record.goal is None:
            return Outcome.BLANK
        if not self.run.lesson.has_answers:
            return Outcome.UNJUDGED
        return Outcome.RIGHT if self.meets_goal(self.record.goal.scene) else Outcome.WRONG

    def is_right(self, phase: Phase, answer: Answer) -> bool | None:
        """Whether it fits the student's own screen and earlier answers. None where the app can't judge."""
        question = self.question(phase)
        if question.kind is AnswerKind.SENTENCE or not self.run.lesson.has_answers:
            return None
        option = self._option(question, answer)
        return bool(option and option.is_right) or self._follow_through(question, answer).earns_points

    def outcome(self, phase: Phase, answer: Answer | None) -> Outcome:
        if answer is None:
            return Outcome.BLANK
        question = self.question(phase)
        if question.kind is AnswerKind.SENTENCE or not self.run.lesson.has_answers:
            return Outcome.UNJUDGED
        option = self._option(question, answer)
        if not (option and option.is_right):
            return self._follow_through(question, answer)
        return self._footing(question) if question.kind is AnswerKind.NUMBER else Outcome.RIGHT

    def _option(self, question: Question, answer: Answer) -> Option | None:
        """A foreseen mistake, typed in full, is not taken for a rounding of the right answer."""
        if isinstance(answer, int):
            return question.options[answer]
        typed, moments = read_number(answer), self.right_moments()
        wanted = [(option, moments.value(option.value)) for option in question.options]
        tests = (question.precision.is_within, question.precision.is_rounding)
        return next(
            (each for fits in tests for each, value in wanted if value is not None and fits(typed, value)), None
        )

    def _follow_through(self, question: Question, answer: Answer) -> Outcome:
        """For a number that isn't the right one: whether it is what the student's own earlier answers lead to."""
        if isinstance(answer, int) or not (earlier := self._earlier(question)):
            return Outcome.WRONG
        wanted = self.moments().value(question.options[0].value)
        if wanted is None or not question.precision.accepts(read_number(answer), wanted):
            return Outcome.WRONG
        if all(sheet.outcome(phase, sheet._standing(phase)) is Outcome.RIGHT for sheet, phase in earlier):
            return self._footing(question)  # they were right, and only rounded
        is_sound = question.follows_through and self._footing(question).earns_points
        return Outcome.FOLLOWS if is_sound else Outcome.WRONG

    def _footing(self, question: Question) -> Outcome:
        """The outcome of a number that was read rightly, given whether the screens behind it met their goals."""
        footings = [sheet._footing(sheet.question(phase)) for sheet, phase in self._earlier(question)]
        reads_goal = any(name.startswith(f"{GOAL}.") for name in names_in(question.options[0].value))
        if reads_goal and self.task_outcome is not Outcome.RIGHT:
            footings.append(Outcome.FOLLOWS if self._kept_the_data() else Outcome.WRONG)
        if all(footing is Outcome.RIGHT for footing in footings):
            return Outcome.RIGHT
        return Outcome.FOLLOWS if question.follows_through and Outcome.WRONG not in footings else Outcome.WRONG

    def _kept_the_data(self) -> bool:
        """Other data could be made to give any number."""
        return self.record.goal is not None and self.record.goal.scene["rows_changed"] == 0

    # Earlier answers

    def _earlier(self, question: Question) -> list[tuple["Sheet", Phase]]:
        names = [name.partition(".") for name in names_in(question.options[0].value)]
        return [self._named(name) for moment, _, name in names if moment == ANSWER]

    def _named(self, name: str) -> tuple["Sheet", Phase]:
        place, phase = self.run.lesson.named_questions[name]
        return self if place == self.place else Sheet(self.run, place, self.names), phase

    def _standing(self, phase: Phase) -> Answer | None:
        """The answer that later work builds on. One that was shown has replaced the student's own."""
        tries = self.record.tries(phase)
        return tries[-1] if tries and not (phase is Phase.ASK and self.record.gave_up) else None

    def right_moments(self) -> Moments:
        """With the right answers to the earlier questions."""
        return Moments(self.scene(NOW), self.scene(START), self.scene(GOAL), self._right_number)

    def _right_number(self, name: str) -> float | None:
        sheet, phase = self._named(name)
        options = sheet.question(phase).options
        return sheet.right_moments().value(options[0].value) if options else None

    def _given_number(self, name: str) -> float | None:
        sheet, phase = self._named(name)
        given, right = sheet._standing(phase), self._right_number(name)
        if given is None:
            return right if sheet.record.gave_up else None
        return sheet.question(phase).precision.meant(read_number(str(given)), right)


def sheets_of(run: Run, names: Notation = DEFAULT_NOTATION) -> list[Sheet]:
    return [Sheet(run, place, names) for place in range(len(run.records))]


def steps_done(run: Run) -> int:
    return sum(sheet.is_done for sheet in sheets_of(run))
