"""Files on disk: encodings, formats, long files, failures and the preview."""

import datetime
import gzip
import random
import zipfile

import numpy as np
import pytest
import xlsxwriter

from core.errors import InputError
from core.files import decoding, limits
from core.files.options import AmbiguousFile, ReadOptions
from core.files.reading import FileKind, preview_file, read_file


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.xls"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(corner=(0, 0), **sheets):
        path = tmp_path / "book.dat"
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for at, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                    for column, cell in enumerate(row, corner[1]):
                        if cell == "#DIV/0!":
                            sheet.write_formula(corner[0] + at, column, "=1/0", None, cell)
                        else:
                            sheet.write(corner[0] + at, column, cell)
        return path

    return save


@pytest.fixture
def short_pieces(monkeypatch):
    """Makes a small file travel in many batches, as a long one does."""
    monkeypatch.setattr(decoding, "PIECE_LENGTH", 700)


def ods(path, rows):
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr("content.xml", f'<d><table:table table:name="S">{rows}</table:table></d>')
    return path


def ods_row(*values, before=""):
    cells = "".join(f'<table:table-cell office:value-type="float" office:value="{v}"/>' for v in values)
    return f"<table:table-row>{before}{cells}</table:table-row>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("name", "cell"), [("Größe", "5 €"), ("année", "5"), ("price", "£5"), ("y", "5\xa0%")])
def test_encodings(saved, encoding, name, cell):
    data = read_file(saved(f"x;{name}\r\n1;{cell}\r\n2;{cell}\r\n".encode(encoding))).data
    assert data[name].values.tolist() == [5, 5]


def test_an_accent_at_the_end_of_a_long_file_decides_the_encoding(saved):
    text = "city,x\n" + "Rome,1\n" * 60_000 + "Besançon,2\n"
    assert read_file(saved(text.encode("cp1252"))).data["city"].values[-1] == "Besançon"


def test_a_wrong_encoding_names_the_option(saved):
    with pytest.raises(AmbiguousFile) as question:
        read_file(saved("é,y\n1,2\n".encode("cp1252")), ReadOptions(encoding="utf-8"))
    assert question.value.option == "encoding"


@pytest.mark.parametrize("seed", range(24))
def test_a_long_file_keeps_every_bit_and_row_number(saved, short_pieces, seed):
    chance = random.Random(seed)
    separator, decimal = [(",", "."), (";", ","), ("\t", "."), (" ", ".")][seed % 4]
    names = ["Rome", '"New York"'] + ([] if separator == " " else ['"a\nb"', '5" pipe'] * (seed % 3 == 0))
    lines, expected, slips = ["Title", separator.join(["name", "x", "y"])], [], []
    for _ in range(1500):
        row = [chance.gauss(0, 1) * 10.0 ** chance.randint(-8, 8), float(chance.randint(1, 10**6))]
        cells = [repr(value).removesuffix(".0").replace(".", decimal) for value in row]
        luck = chance.random()
        if luck < 0.01:
            row[1], cells[1] = np.nan, "NA" if luck < 0.008 else chance.choice(["oops", "inf", "1_0"])
            slips += [len(lines) + 1] * (luck >= 0.008)
        lines.append(separator.join([chance.choice(names), *cells]))
        expected.append(row)
        lines += [""] * (luck > 0.995)
    imported = read_file(saved("\n".join([*lines, "", "Source: made up"])))
    assert np.array_equal(np.column_stack([imported.data[n].values for n in "xy"]), expected, equal_nan=True)
    assert all(f"in row {row}" in " ".join(imported.notes) for row in slips[:3])


def test_the_last_cell_of_a_long_file_can_decide_its_decimal_mark(saved, short_pieces):
    text = "x\ty\n" + "1\t7\n" * 500 + "2\t1.234\n" * 500 + "1\t7\n" * 500 + "3\t0,5\n"
    assert set(read_file(saved(text)).data["y"].values) == {7, 1234, 0.5}


def test_progress_rises_and_can_cancel(saved, short_pieces):
    path, shares = saved("x,y\n" + "1,2\n" * 20_000), []
    read_file(path, progress=shares.append)
    assert shares == sorted(shares)
    assert len(set(shares)) > 5
    assert shares[-1] == 1

    def cancel(share):
        if share > 0.3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read_file(path, progress=cancel)


def test_a_workbook_has_the_rules_of_text(workbook):
    day = datetime.date(2020, 1, 31)
    rows = [["Title"], [], ["day", "x", 2020], [day, 0.1 + 0.7, "1,5"], [day, 2, "#DIV/0!"], [day, 3, 4]]
    imported = read_file(workbook(corner=(2, 1), Empty=[], About=[["n", 3]], Data=rows))
    assert imported.options == ReadOptions(sheet="Data", header_row=5, decimal=",")
    assert imported.sheets == ("Empty", "About", "Data")
    assert imported.data["day"].values[0] == "2020-01-31"
    assert imported.data["x"].values.tolist() == [0.1 + 0.7, 2, 3]
    assert np.array_equal(imported.data["2020"].values, [1.5, np.nan, 4], equal_nan=True)
    assert "“Data”" in imported.notes[0]
    assert "“#DIV/0!” in row 7" in imported.notes[-1]


def test_a_sheet_is_chosen_by_name(workbook):
    path = workbook(One=[[1, 2], [3, 5]], Two=[[7, 8], [9, 9]])
    assert read_file(path, ReadOptions(sheet="two")).data.columns[0].values.tolist() == [7, 9]
    with pytest.raises(InputError, match=r"no sheet “Three”. It has “One”, “Two”"):
        read_file(path, ReadOptions(sheet="Three"))


@pytest.mark.parametrize(("style", "told"), [("0%", True), ("0.0 %", True), ("0.00", False)])
def test_a_percent_format_keeps_the_stored_number_and_is_told(tmp_path, style, told):
    with xlsxwriter.Workbook(tmp_path / "a") as book:
        book.add_worksheet().write_column(0, 0, ["share", 0.45, 0.5], book.add_format({"num_format": style}))
    imported = read_file(tmp_path / "a")
    assert imported.data["share"].values.tolist() == [0.45, 0.5]
    assert any("0.45" in note for note in imported.notes) == told


def test_ods_is_read(tmp_path):
    data = read_file(ods(tmp_path / "a", ods_row(1.5, 2) + ods_row(3, 4))).data
    assert [column.values.tolist() for column in data.columns] == [[1.5, 3], [2, 4]]


def test_a_stray_cell_far_away_is_refused_before_loading(workbook, tmp_path):
    far = ods_row(1, before='<table:table-cell table:number-columns-repeated="16000"/>')
    gap = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
    stray = workbook(S={0: [1, 2], 1_000_000: [None] * 16_000 + [3]})
    for path in [stray, ods(tmp_path / "a", ods_row(1, 2) + gap + far)]:
        with pytest.raises(InputError, match="column 16,001, past the limit"):
            read_file(path)


@pytest.mark.parametrize(
    "text",
    [
        "<html><style>td {}</style><table><tr><th rowspan=2>a<th colspan=2>Group<tr><th>x<th><b>y</b>"
        "<tr><td>A&amp;B<td>1,5<td>1&nbsp;000<tr><td>C<td>2<td>7<br></table>",
        '<?xml version="1.0"?><Workbook><Worksheet ss:Name="S"><Table><Row><Cell><Data>x</Data></Cell>'
        '<Cell ss:Index="3"><Data>y</Data></Cell></Row><Row><Cell><Data ss:Type="Number">1.500</Data></Cell>'
        '<Cell/><Cell><Data ss:Type="Number">1000</Data></Cell></Row><Row><Cell><Data>2</Data></Cell>'
        '<Cell ss:Index="3"><Data>7</Data></Cell></Row></Table></Worksheet></Workbook>',
    ],
)
def test_markup_named_xls_is_read(saved, text):
    data = read_file(saved(text)).data
    assert (data["x"].values.tolist(), data["y"].values.tolist()) == ([1.5, 2], [1000, 7])


@pytest.mark.parametrize("writer", ["write_dta", "write_sav"])
def test_stata_and_spss_keep_labels_and_declared_missing_values(tmp_path, saved, monkeypatch, writer):
    import pandas as pd
    import pyreadstat

    monkeypatch.setattr("core.files.statistical._CELLS_IN_BATCH", 6)
    spss, path = writer == "write_sav", tmp_path / "data.csv"
    frame = pd.DataFrame({"wage": [0.1, -9.0 if spss else np.nan, 3], "n": [1.0, 2, 3], "who": list("abc")})
    missing = {"missing_ranges": {"wage": [-9]}} if spss else {}
    getattr(pyreadstat, writer)(frame, str(path), column_labels={"wage": "Hourly wage"}, **missing)
    data = read_file(path).data
    assert np.array_equal(data["wage"].values, [0.1, np.nan, 3], equal_nan=True)
    assert data["wage"].label == "Hourly wage"
    assert data["who"].values.tolist() == ["a", "b", "c"]
    assert preview_file(path).raw[:2] == (("wage", "n", "who"), ("0.1", "1", "a"))
    with pytest.raises(InputError, match="cut short"):
        read_file(saved(path.read_bytes()[:-70]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (random.Random(1).randbytes(5000), "not a table"),
        (b"x,y\n" + b"1,2\n" * 2000 + bytes(500), "damaged"),
        (gzip.compress(b"x,y\n1,2\n"), "Unpack"),
        (b"%PDF-1.4", "PDF"),
        (b"PK\x03\x04 and no more", "cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "cut short"),
        (b"<html><table><tr><td>1", "cut short"),
        (b"<html>Not found</html>", "no table"),
        (b"1," * 20_000, "columns, the limit"),
        (b"1" * 3_000_000, "characters, the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(saved, content, cause):
    path = saved(content)
    with pytest.raises(InputError, match=f"“data.xls”.*{cause}"):
        read_file(path)
    assert cause in str(preview_file(path).problem)


def test_a_missing_file_and_a_folder_are_told(tmp_path):
    with pytest.raises(InputError, match=r"“gone\.csv”.*no such file"):
        read_file(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="folder"):
        read_file(tmp_path)


def test_limits_are_enforced(saved, workbook, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    with pytest.raises(InputError, match="more than 10 rows"):
        read_file(saved("1,2\n" * 11))
    monkeypatch.setattr("core.files.workbook.MAX_WORKBOOK_BYTES", 1000)
    with pytest.raises(InputError, match="limit"):
        read_file(workbook(S=[[1, 2]]))


def test_a_preview_shows_an_ambiguous_file_and_follows_the_options(saved):
    path = saved("Title\nx\ty\n" + "1\t1,234\n" * 100_000)
    preview = preview_file(path)
    assert isinstance(preview.problem, AmbiguousFile)
    assert preview.raw[:3] == (("Title", ""), ("x", "y"), ("1", "1,234"))
    assert (preview.kind, preview.options) == (FileKind.TEXT, ReadOptions(None, 2, "\t", None, "utf-8"))
    assert preview_file(path, ReadOptions(decimal=",")).imported.data["y"].values.tolist() == [1.234] * 100


def test_a_preview_of_a_long_workbook_reads_its_start(workbook, monkeypatch):
    monkeypatch.setattr("core.files.workbook._PIECE_BYTES", 3000)
    preview = preview_file(workbook(S=[["x", "y"], *([n, n * n] for n in range(90))]))
    assert 10 < len(preview.imported.data) < 90
    assert preview.raw[3] == ("2", "4")
