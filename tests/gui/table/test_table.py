import math

import pytest
from PySide6.QtCore import QLocale, QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from support.driver import CTRL, LEFT, SHIFT, Key
from support.samples import exact_line_sums
from support.table import headers


def test_typing_changes_the_sums_and_enter_moves_down(lab):
    lab.type_in_cell(0, "wage", "40")
    expected = exact_line_sums(lab.values("schooling"), [40, *lab.values("wage")[1:]])
    assert [lab.number(f"ss_{name}") for name in ("total", "explained", "residual")] == pytest.approx(
        expected, abs=0.05
    )
    assert lab.table.currentIndex() == lab.index(1, "wage")
    assert lab.workspace.selected_row == 1


def test_tab_and_enter_fill_new_rows_as_in_a_spreadsheet(lab):
    lab.click_cell(12, "schooling")
    lab.type("20\t30\n21\t31\t22\t32\n")
    assert (lab.values("schooling")[12:], lab.values("wage")[12:]) == ([20, 21, 22], [30, 31, 32])


@pytest.mark.parametrize("text", ["1,5", "1.5", " 1.5 ", "15e-1"])
def test_either_decimal_mark_whatever_the_locale(small, text):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        small.type_in_cell(1, "y", text.strip())
    finally:
        QLocale.setDefault(QLocale.c())
    assert small.cell(1, "y") == 1.5


def test_an_ambiguous_number_names_both_and_asks(small):
    small.type_in_cell(1, "y", "1,095")
    assert small.cell(1, "y") == 3
    assert small.button("1.095")
    small.press_button("1095")
    assert small.cell(1, "y") == 1095


@pytest.mark.parametrize("text", ["abc", "1e999", "1.2.3"])
def test_text_that_is_no_number_is_refused_in_place(small, text):
    small.type_in_cell(1, "y", text)
    assert small.cell(1, "y") == 3
    assert text in small.window.table.refusal.text.text()
    assert small.window.table.refusal.isVisible()
    assert small.table.currentIndex() == small.index(1, "y")
    assert not small.workspace.undo_stack.canUndo()


def test_opening_the_editor_and_leaving_changes_nothing(small):
    small.click_cell(0, "y")
    small.key(Key.Key_F2)
    assert small.table.findChild(QLineEdit).text() == "1.23456789012"
    small.key(Key.Key_Return)
    assert small.cell(0, "y") == 1.23456789012
    assert not small.workspace.undo_stack.canUndo()


def test_a_cleared_cell_is_missing_not_zero(small):
    small.click_cell(0, "y")
    small.key(Key.Key_Delete)
    assert math.isnan(small.values("y")[0])
    assert (small.shown(0, "y"), small.shown(0, "y − ŷ"), small.text("r_squared")) == ("", "", "1.000")
    assert "2 rows used, 1 left out" in small.visible_text()


def test_the_squares_add_up_to_the_bars(lab):
    lab.tick_shown("Squares")
    for header, name in (("(y − ȳ)²", "ss_total"), ("(ŷ − ȳ)²", "ss_explained"), ("(y − ŷ)²", "ss_residual")):
        assert f"{sum(float(lab.shown(row, header)) for row in range(12)):.1f}" == lab.text(name)


def test_computed_cells_cannot_be_typed_in(lab):
    before = lab.workspace.state
    lab.type_in_cell(0, "ŷ", "5")
    assert lab.workspace.state is before


def test_excluding_a_row_and_bringing_it_back(lab):
    lab.click_cell(9, "wage")
    lab.key(Key.Key_E, CTRL)
    x, y = ([*values[:9], *values[10:]] for values in (lab.values("schooling"), lab.values("wage")))
    assert lab.number("ss_total") == pytest.approx(exact_line_sums(x, y)[0], abs=0.05)
    lab.key(Key.Key_E, CTRL)
    assert lab.text("ss_total") == "329.0"


def test_inserting_and_deleting_rows(small):
    small.click_cell(1, "x")
    small.key(Key.Key_I, CTRL)
    assert small.values("name") == ["ann", "", "bob", "cy"]
    small.click_cell(0, "x")
    small.click_cell(2, "x", SHIFT)
    small.key(Key.Key_D, CTRL)
    assert small.values("name") == ["cy"]
    small.undo()
    small.undo()
    assert small.values("name") == ["ann", "bob", "cy"]


def test_adding_renaming_and_deleting_columns(small):
    small.choose_menu("Edit", "Add a column of numbers")
    small.type("<b>z\n")
    assert headers(small)[-1] == "<b>z"
    small.type_in_cell(0, "<b>z", "7")
    header = small.table.horizontalHeader()
    small.click_cell(0, "x")
    QTest.mouseDClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(1) + 15, 10))
    small.type("y\n")
    assert "already a column “y”" in small.visible_text()
    small.choose_menu("Edit", "Rename")
    small.type("<i>hours\n")
    assert small.workspace.state.model.x.column == "<i>hours"
    assert small.scatter.getAxis("bottom").label.toPlainText().strip() == "<i>hours"
    small.click_cell(0, "<b>z")
    small.choose_menu("Edit", "Delete the column")
    assert "<b>z" not in headers(small)
    small.undo()
    assert small.cell(0, "<b>z") == 7


def test_a_pasted_block_grows_the_table_and_is_one_step(small):
    small.click_cell(2, "x")
    small.paste("4,5\t6\t1\r\n7\t8,25\t2\r\n")
    assert (small.values("x"), small.values("y")[2:]) == ([1, 2, 4.5, 7], [6, 8.25])
    assert small.values("column 4")[2:] == [1, 2]
    small.undo()
    assert (small.values("x"), small.workspace.state.data.names) == ([1, 2, 3], ("name", "x", "y"))


def test_text_pasted_among_numbers_is_refused_whole(small):
    small.click_cell(1, "x")
    small.paste("5\t6\n7\tsix\n8\t9\n")
    assert "“six” for row 3" in small.visible_text()
    assert small.values("x") == [1, 2, 3]


def test_a_table_with_names_pasted_in_the_corner_replaces_the_data(lab):
    lab.click_cell(0, "schooling")
    lab.paste("price;sold\n1,5;9\n2,5;7\n3,5;2\n")
    assert (lab.values("price"), lab.workspace.state.model.y.column) == ([1.5, 2.5, 3.5], "sold")
    lab.undo()
    assert lab.text("r_squared") == "0.588"


def test_an_ambiguous_paste_asks(small):
    small.click_cell(0, "y")
    small.paste("1,234\n2,345\n")
    assert small.cell(1, "y") == 3
    small.press_button("Decimal comma")
    assert small.values("y") == [1.234, 2.345, 2]


def test_copy_keeps_every_digit_and_text_stays_text_there_and_back(small):
    small.type_in_cell(0, "name", "=1+1")
    small.type_in_cell(0, "x", "1.234")
    small.click_cell(0, "name")
    small.click_cell(0, "y", SHIFT)
    small.key(Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == "'=1+1\t1.234\t1.23456789012\n"
    small.click_cell(3, "name")
    small.key(Key.Key_V, CTRL)
    assert [small.cell(3, name) for name in ("name", "x", "y")] == ["=1+1", 1.234, 1.23456789012]
    small.click_cell(0, "x")
    small.key(Key.Key_C, CTRL)
    small.click_cell(1, "y")
    small.key(Key.Key_V, CTRL)
    assert small.cell(1, "y") == 1.234


def test_a_whole_text_column_is_pasted_without_its_name_slipping_in(small):
    small.choose_menu("Edit", "Add a column of text")
    small.type("copy\n")
    small.click_cell(0, "name")
    small.click_cell(2, "name", SHIFT)
    small.key(Key.Key_C, CTRL)
    small.click_cell(0, "copy")
    small.key(Key.Key_V, CTRL)
    assert small.values("copy") == ["ann", "bob", "cy"]


def test_a_pasted_sheet_with_a_title_and_a_total_is_read_like_a_file(lab):
    lab.click_cell(0, "schooling")
    lab.paste("Sales\t\t\n\t\t\nshop\tstaff\tsold\nA\t1\t9\nB\t2\t7\nC\t4\t2\nTotal\t7\t18\n")
    assert lab.workspace.state.data.excluded.tolist() == [False, False, False, True]
    assert lab.text("ss_total") == "26.00"


def test_a_copied_row_is_pasted_without_its_computed_cells(lab):
    lab.load({"x": [1, 2, 3], "y": [1, 3, 2], "z": [7, 8, 9], "w": [4, 5, 6]})
    lab.click(lab.pixel_of(1))
    lab.key(Key.Key_C, CTRL)
    assert QApplication.clipboard().text().count("\t") == 7
    lab.click_cell(3, "x")
    lab.key(Key.Key_V, CTRL)
    assert [(c.name, c.values[3]) for c in lab.workspace.state.data.columns] == [("x", 2), ("y", 3), ("z", 8), ("w", 5)]


def test_a_table_with_other_names_never_blends_with_the_data(lab):
    lab.paste("a\tb\n1\t2\n2\t5\n3\t5\n")
    assert (lab.workspace.state.data.names, lab.values("b")) == (("a", "b"), [2, 5, 5])
    assert "made up" not in lab.visible_text()
    lab.undo()
    assert "made up" in lab.visible_text()


def test_known_names_say_which_column_is_which(lab):
    lab.click_cell(12, "schooling")
    lab.paste("Wage\tschooling\n30\t19\n31\t20\n")
    assert (lab.values("schooling")[12:], lab.values("wage")[12:]) == ([19, 20], [30, 31])


@pytest.mark.parametrize("row", [0, 1])
def test_a_typo_in_the_first_pasted_cell_is_not_taken_for_a_name(small, row):
    small.click_cell(row, "x")
    small.paste("1O\n6\n7\n")
    assert small.values("x") == [1, 2, 3]
    assert "“1O”" in small.visible_text()


def test_one_pasted_value_fills_the_selected_rows(small):
    small.click_cell(1, "y")
    small.click_cell(2, "y", SHIFT)
    small.paste("5")
    assert small.values("y")[1:] == [5, 5]


def test_a_command_while_typing_finds_the_text_in_its_own_cell(small):
    small.click_cell(1, "y")
    small.type("77")
    small.key(Key.Key_I, CTRL)
    assert [small.cell(row, "y") for row in (1, 2, 3)] == ["", 77, 2]
    small.click_cell(3, "y")
    small.type("99")
    small.press_button("Undo")
    small.key(Key.Key_Return)
    assert [small.cell(row, "y") for row in (1, 2, 3)] == ["", 77, 2]


def test_leaving_a_refused_cell_by_mouse_still_says_why(small):
    small.click_cell(0, "y")
    small.type("abc")
    QTest.mouseClick(small.table.viewport(), LEFT, pos=small.table.visualRect(small.index(0, "x")).center())
    assert "“abc”" in small.visible_text()


def test_a_half_typed_name_counts_when_the_work_is_saved(small):
    small.click_cell(0, "x")
    small.choose_menu("Edit", "Rename")
    small.type("hours")
    small.workspace.settle()
    assert small.workspace.state.model.x.column == "hours"


def test_a_new_table_can_be_typed_in_at_once(lab):
    lab.key(Key.Key_N, CTRL)
    lab.type("1\t2\n3\t5\n")
    assert (lab.values("x"), lab.values("y")) == ([1, 3], [2, 5])


def test_in_mid_drag_the_table_on_screen_catches_up_with_what_a_full_repaint_gives(lab, qtbot):
    lab.load({"x": [1.111, 2, 3, 4], "y": [1.111, 5, 2, 4]})
    lab.press(lab.pixel_of(1))
    for place in ((2.5, 4), (3.5, 3)):
        lab.move(lab.pixel(*place))
    area = lab.table.viewport()
    corner = area.mapTo(lab.window, QPoint())

    def is_current():
        on_screen = lab.window.screen().grabWindow(lab.window.winId(), *corner.toTuple(), *area.size().toTuple())
        pictures = [each.toImage().convertToFormat(QImage.Format.Format_RGB32) for each in (on_screen, area.grab())]
        return pictures[0] == pictures[1]

    qtbot.waitUntil(is_current)
    lab.release(lab.pixel(3.5, 3))
