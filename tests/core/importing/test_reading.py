"""Files on disk: encodings, formats, long files, failures and the preview."""

import gzip
import random

import numpy as np
import pytest

from core import limits
from core.errors import InputError
from core.importing.imported import FileKind
from core.importing.options import AmbiguousFile, ReadOptions
from core.importing.reading import preview_file, read_file
from core.importing.text import decoding


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.xls"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def short_pieces(monkeypatch):
    """Makes a small file travel in many batches, as a long one does."""
    monkeypatch.setattr(decoding, "PIECE_LENGTH", 700)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("name", "cell"), [("Größe", "5 €"), ("année", "5"), ("price", "£5"), ("y", "5\xa0%")])
def test_encodings(saved, encoding, name, cell):
    data = read_file(saved(f"x;{name}\r\n1;{cell}\r\n2;{cell}\r\n".encode(encoding))).data
    assert data[name].values.tolist() == [5, 5]


def test_an_accent_at_the_end_of_a_long_file_decides_the_encoding(saved):
    text = "city,x\n" + "Rome,1\n" * 60_000 + "Besançon,2\n"
    assert read_file(saved(text.encode("cp1252"))).data["city"].values[-1] == "Besançon"


@pytest.mark.parametrize(
    ("header", "encoding"),
    [("Größe;Gewicht", "cp1252"), ("année;expérience", "cp1252"), ("staż;płaca", "cp1250"), ("年齢;賃金", "cp932")],
)
def test_a_header_above_many_numbers_keeps_its_accents(saved, header, encoding):
    text = header + "".join(f"\r\n{row}1,5;{row * row},25" for row in range(200))
    assert ";".join(read_file(saved(text.encode(encoding))).data.names) == header


def test_a_guess_of_an_unusual_encoding_is_told(saved):
    imported = read_file(saved("город,x\nМосква,1\nНовосибирск,2\n".encode("cp1251")))
    assert imported.data["город"].values[0] == "Москва"
    assert "cp1251" in imported.notes[0]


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


@pytest.mark.parametrize("marker", ["", "NA", ".", "-"])
@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ","), ("\t", ",")])
def test_gaps_in_a_long_file_keep_their_places_and_leave_labels_alone(saved, short_pieces, marker, separator, decimal):
    chance = random.Random(0)
    values = np.array([[chance.choice([np.nan, 0.25, 1.125, -7]) for _ in "xyz"] for _ in range(900)])
    values[0] = values[-1] = 0.5
    labels = [chance.choice(["St. Ives", "a,b;;c", ""]) for _ in values]
    lines = [separator.join(["x", "name", "y", "z"])]
    for row, label in zip(values, labels, strict=True):
        x, y, z = (marker if np.isnan(value) else f"{value:g}".replace(".", decimal) for value in row)
        lines.append(separator.join([x, f'"{label or "?!"}"', y, z]))
    data = read_file(saved("\n".join(lines))).data
    assert np.array_equal(np.column_stack([data[name].values for name in "xyz"]), values, equal_nan=True)
    assert data["name"].values.tolist() == [label or "?!" for label in labels]


@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ","), ("\t", "."), (" ", ".")])
def test_a_long_file_of_bare_numbers_keeps_every_bit(saved, short_pieces, separator, decimal):
    chance = random.Random(3)
    rows = [
        [repr(chance.gauss(0, 1) * 10.0 ** chance.randint(-300, 300)), str(chance.getrandbits(70))] for _ in range(900)
    ]
    rows[300], rows[500], rows[700] = [".5", "+1"], ["007", "1E5"], ["5e-324", "9007199254740993"]
    data = read_file(saved("\n".join(map(separator.join, [["x", "y"], *rows])).replace(".", decimal))).data
    assert [column.values.tolist() for column in data.columns] == [[float(row[at]) for row in rows] for at in (0, 1)]


def test_a_short_row_and_a_long_one_deep_in_a_file_do_not_make_up_for_each_other(saved, short_pieces):
    rows = "1.5,2\n" * 900
    with pytest.raises(InputError, match="Row 903"):
        read_file(saved(f"x,y\n{rows}7\n7,8,9\n{rows}"))


def test_a_header_of_years_that_comes_again_deep_in_a_file_is_no_data(saved, short_pieces):
    page = "name,2019,2020\n" + "a,1.5,2\n" * 900
    assert read_file(saved(page * 2)).data["2019"].values.tolist() == [1.5] * 1800


def test_a_point_deep_in_a_file_of_decimal_commas_groups_thousands(saved, short_pieces):
    rows = "1,5;2\n" * 900
    assert read_file(saved(f"x;y\n{rows}1.234;2\n{rows}")).data["x"].values[900] == 1234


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

    monkeypatch.setattr("core.importing.formats.stata_spss_sas._CELLS_IN_BATCH", 6)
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


def test_limits_are_enforced(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    with pytest.raises(InputError, match="more than 10 rows"):
        read_file(saved("1,2\n" * 11))


def test_a_preview_shows_an_ambiguous_file_and_follows_the_options(saved):
    path = saved("Title\nx\ty\n" + "1\t1,234\n" * 100_000)
    preview = preview_file(path)
    assert isinstance(preview.problem, AmbiguousFile)
    assert preview.raw[:3] == (("Title", ""), ("x", "y"), ("1", "1,234"))
    assert (preview.kind, preview.options) == (FileKind.TEXT, ReadOptions(None, 2, "\t", None, "utf-8"))
    assert preview_file(path, ReadOptions(decimal=",")).imported.data["y"].values.tolist() == [1.234] * 100
