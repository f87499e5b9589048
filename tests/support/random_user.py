"""Someone who does anything that the window offers, in a seeded order, through mouse and key events."""

import random

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider, QTabBar
from shiboken6 import isValid

from support.driver import CTRL, LEFT, PLAIN, SHIFT, Key
from support.table import card, click_header

TYPED = ["3", "0", "-2,5", "0.1", "17", "250", "1,095", "abc", "NA", "1e3", "a", "2"]
PASTED = ["1\t2\n3\t4\n", "7\n7\n7\n", "a\tb\n1\t5\n2\t3\n4\t9\n", "x", "", "5\t\n\t6\n", "1;2;3;4;5"]
NAMES = ["y", "<b>x", "a&b", "{z}", "a b", "x*z", "2`nd", "not", "w"]
PLOT_KEYS = [Key.Key_Up, Key.Key_Left, Key.Key_PageDown, Key.Key_Insert, Key.Key_Delete, Key.Key_Plus, Key.Key_0]
CONDITIONS = ["{a} > 3", "{a} <= 7", "{a} != 2", 'g != "a"', "{a} > 2 and {b} < 8", "not missing({a})", "{a} > {b}"]
FORMULAS = [
    *("{a}", "{a}", "{a}", "{a}", "log({a})", "{a}^2", "{a}*{b}", "{a}/{b}", "{a}/10", "{a} + {b}", "-{a}"),
    *("sqrt({a} - 3)", "{a} > 4", "category({a} > 4)", 'if({a} > 5, "high", "low")', "if(missing({a}), 0, {a})"),
    *('{a}*category(g, "b")', "{a}*g", "{a}*0.1/{a}", "{a} +"),
]


class RandomUser:
    """`check` is called in mid-drag."""

    def __init__(self, lab, seed, folder, check):
        self.lab, self.random, self.folder, self.check = lab, random.Random(seed), folder, check
        self.weights = {
            self.drag: 7, self.double_click: 2, self.press_plot_key: 2, self.type: 3, self.paste: 1,
            self.use_rows: 2, self.name_a_column: 1, self.compute_a_column: 1.5, self.use_column_menu: 3,
            self.use_a_card: 1.5, self.restore_data: 0.5, self.use_chip_menu: 6, self.add_term: 3, self.take_out: 3,
            self.filter: 1.5, self.toggle_intercept: 0.7, self.keep_model: 1.5, self.choose_benchmark: 2.5,
            self.predict: 1.5, self.press_a_button: 5, self.turn_a_control: 3, self.change_tab: 3,
            self.undo_or_redo: 4, self.save: 0.5, self.switch_errors: 0.7,
        }  # fmt: skip

    def act(self):
        """Returns the action's name."""
        weights = self.weights
        if self.lab.workspace.analysis.n < 6:  # or most of a long run would have next to nothing to fit
            weights = weights | {self.undo_or_redo: 50, self.take_out: 10}
        action = self.random.choices(list(weights), weights.values())[0]
        action()
        while popup := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            popup.close()
        self.lab.back_from_popup()
        return action.__name__

    def _click(self, button):
        QTest.mouseClick(button, LEFT, pos=QPoint(6, button.height() // 2))
        self.lab.settle()

    def _formula(self, forms=FORMULAS):
        names = self.lab.workspace.state.data.names
        a, b = ("`" + self.random.choice(names).replace("`", "``") + "`" for _ in range(2))
        return self.random.choice(forms).format(a=a, b=b)

    def _use_menu(self, menu, *path):
        """Follows the entries that start so, then any, and answers what the last one asks."""
        menu.popup(self.lab.window.mapToGlobal(QPoint(300, 100)))
        opened = []  # Qt 6.9 ties a submenu's wrapper to its action's
        while menu:
            start, path = path[0] if path else "", path[1:]
            usable = [a for a in menu.actions() if a.isEnabled() and a.isVisible() and not a.isSeparator()]
            opened.append([a for a in usable if a.text().replace("&", "").startswith(start)])
            if not opened[-1]:
                return
            action = self.random.choice(opened[-1])
            menu.setActiveAction(action)
            inner = action.menu()
            if not inner or not inner.isVisible():
                QTest.keyClick(menu, Key.Key_Right if inner else Key.Key_Return)
            menu = inner
        if QApplication.activeModalWidget():
            self._type_a_code()
        self.lab.back_from_popup()
        self._pick()

    def _type_a_code(self):
        field = QApplication.activeModalWidget().findChild(QLineEdit)
        cell = self.lab.table.currentIndex().data(Qt.ItemDataRole.EditRole)
        field.insert(str(cell))
        QTest.keyClick(field, Key.Key_Return)

    def _pick(self, forms=FORMULAS):
        if hasattr(QApplication.activePopupWidget(), "field"):
            self.lab.pick(self._formula(forms))

    def _type_over(self, field, text):
        field.setFocus()
        field.selectAll()
        field.insert(text)
        QTest.keyClick(field, Key.Key_Return)
        self.lab.settle()

    # The plot

    def _chart(self):
        return self.random.choice(self.lab.window.topics.row_charts() or [None])

    def _somewhere(self, chart):
        return QPoint(self.random.randrange(60, chart.width()), self.random.randrange(10, chart.height() - 40))

    def drag(self):
        lab, chart = self.lab, self._chart()
        if chart and len(rows := np.flatnonzero(np.isfinite(chart.xs + chart.ys))):
            start = lab.pixel_of(int(self.random.choice(rows)), chart)
            if chart.viewport().rect().contains(start):
                lab.press(start, chart)
                for _ in range(2):
                    lab.move(end := self._somewhere(chart), chart)
                    self.check()
                if self.random.random() < 0.2:
                    keys = [(Key.Key_Escape,), (Key.Key_Z, CTRL), (Key.Key_D, CTRL), (Key.Key_2, CTRL)]
                    lab.key(*self.random.choice(keys))
                lab.release(end, chart)

    def double_click(self):
        if chart := self._chart():
            self.lab.double_click(self._somewhere(chart), chart)

    def press_plot_key(self):
        if chart := self._chart():
            chart.setFocus()
            self.lab.key(self.random.choice(PLOT_KEYS))

    # The table

    def _show_table(self):
        if not self.lab.table.isVisible():
            tabs = self.lab.window.data_or_models.tabs
            QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(0).center())
            self.lab.settle()

    def _click_cell(self, modifiers=PLAIN):
        self._show_table()
        data = self.lab.workspace.state.data
        self.lab.click_cell(self.random.randint(0, len(data)), self.random.choice(data.names), modifiers)

    def type(self):
        self._click_cell()
        self.lab.type(self.random.choice(TYPED) + self.random.choice("\n\t"))

    def paste(self):
        self._click_cell()
        self.lab.paste(self.random.choice(PASTED))

    def use_rows(self):
        self._click_cell()
        if self.random.random() < 0.3:
            self._click_cell(SHIFT)
        self.lab.key(*self.random.choice([(Key.Key_Delete,), *((key, CTRL) for key in "edixc")]))

    def _command(self, *path):
        """Of the Edit menu, for any cell. A name or a formula that it asks for is typed."""
        self._click_cell()
        menu, before = self.lab.window.edit_menu, self._controls(QLineEdit, self.lab.window)
        if len(path) > 1:
            self._use_menu(menu, *path)
        else:  # closing a popup would end the typing of a name where there is no real screen
            menu.aboutToShow.emit()
            self.random.choice([a for a in menu.actions() if a.text().replace("&", "").startswith(path[0])]).trigger()
        if opened := [field for field in self._controls(QLineEdit, self.lab.window) if field not in before]:
            field = next((each for each in opened if each.accessibleName() == "Formula"), opened[0])
            if field.accessibleName() in ("Formula", "Column name"):
                self._type_over(field, self._formula() if len(opened) > 1 else self.random.choice(NAMES))
                if isValid(field) and field.isVisible():
                    QTest.keyClick(field, Key.Key_Escape)

    def name_a_column(self):
        self._command(self.random.choice(["Add a column of", "Rename", "Rename"]))

    def compute_a_column(self):
        self._command("Add a computed")

    def use_column_menu(self):
        """Sorting, kinds, missing codes, formulas, kept results and deleting."""
        paths = [("More for", ""), ("More for", ""), ("More for", "Missing", "Another"), ("Keep as", "")]
        self._command(*self.random.choice([*paths, ("Delete the col",)]))

    def use_a_card(self):
        self._show_table()
        if self.lab.workspace.state.data:
            click_header(self.lab, self.random.choice(self.lab.workspace.state.data.names))
        if (shown := card(self.lab)) and (buttons := self._controls(QAbstractButton, shown)):
            self._use_button(self.random.choice(buttons))

    def restore_data(self):
        self._command("Restore")

    # The model

    @property
    def _sentence(self):
        return self.lab.window.toolbar.sentence

    def use_chip_menu(self):
        chips = [chip for chip in self._controls(QAbstractButton, self._sentence) if chip.menu()]
        self._use_menu(self.random.choice(chips).menu())

    def add_term(self):
        self.lab.add_term(self._formula())

    def take_out(self):
        if crosses := [chip for chip in self._controls(QAbstractButton, self._sentence) if chip.text() == "×"]:
            self._click(self.random.choice(crosses))

    def filter(self):
        self.lab.set_filter(self._formula(CONDITIONS))

    def toggle_intercept(self):
        self.lab.toggle_intercept()

    def switch_errors(self):
        self.lab.open_tab("Slope")
        for text in ("Estimates", "Robust errors"):
            for button in self._controls(QAbstractButton):
                if button.text() == text:
                    self._click(button)

    def keep_model(self):
        for button in self._controls(QAbstractButton, self.lab.window):
            if button.text().startswith("Keep this model"):
                return self._click(button)

    # The tabs

    def choose_benchmark(self):
        self.lab.open_tab("Compare")
        if menu := getattr(self.lab.window.topics.page, "menu", None):
            self._use_menu(menu)

    def predict(self):
        self.lab.open_tab("Fit")
        for button in self._controls(QAbstractButton):
            if button.text() == "Predict" and not button.isChecked():
                self._click(button)
        self.fill_a_field()

    def fill_a_field(self):
        if fields := self._controls(QLineEdit):
            self._type_over(self.random.choice(fields), self.random.choice([*TYPED, "b1 = 1", "b1 + b2 = 0"]))

    def _controls(self, kind, within=None):
        found = (within or self.lab.window.topics).findChildren(kind)
        return [control for control in found if control.isVisible() and control.isEnabled()]

    def _use_button(self, button):
        if hasattr(button, "menu") and button.menu():
            self._use_menu(button.menu())
        else:
            self._click(button)

    def press_a_button(self):
        if buttons := self._controls(QAbstractButton):
            self._use_button(self.random.choice(buttons))

    def turn_a_control(self):
        controls = [*self._controls(QSlider), *self._controls(QComboBox), *self._controls(QTabBar)]
        keys = [Key.Key_Up, Key.Key_Down, Key.Key_Right, Key.Key_Left, Key.Key_PageUp]
        QTest.keyClick(self.random.choice(controls), self.random.choice(keys))
        if self.random.random() < 0.3:
            self.fill_a_field()

    def change_tab(self):
        self.lab.open_tab(self.random.choice(list(self.lab.window.topics.titles.values())))

    # The work as a whole

    def undo_or_redo(self):
        self.lab.window.toolbar.sentence.add.setFocus()
        for _ in range(self.random.randint(1, 3)):
            self.random.choice([self.lab.undo, self.lab.undo, self.lab.redo])()

    def save(self):
        assert self.lab.window.files.saving.save_to(self.folder / "work.rsq")
