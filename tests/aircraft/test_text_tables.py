import math

import pytest

from aircraft.text_tables import parse_number, read_table
from components.base.errors import InputError

PLAIN = "time,höhe\n0,1.5\n0.5,-2.25\n1,1200\n"
SPREADSHEET = PLAIN.replace(",", ";").replace(".", ",")
FORMS = {
    "mark": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "windows": SPREADSHEET.encode("cp1252"),
    "grouped": SPREADSHEET.replace("1200", "1.200").encode(),
    "quoted": '"time","höhe"\r"0","1,5"\r"0,5","−2,25"\r"1","1 200"\r'.encode(),
    "titles": f'sep=,\n"Flight 3, 2 packs\nby,me\n\n{PLAIN}\n,\nEnd of log\nTotal,1.5,7\n'.encode(),
    "spaces": ("# " + PLAIN.replace(",", "   ")).encode(),
    "repeated": PLAIN.replace("\n1,", "\ntime,höhe\n1,").encode(),
    "clock": "time,höhe\n0:00,1.5\n00:00:00.5,-2.25\n2024-05-01T00:00:01Z,1.2e3\n\0\0".encode(),
}


def table_of(tmp_path, data):
    (path := tmp_path / "log.csv").write_bytes(data)
    return read_table(path)


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_a_table_reads_the_same(tmp_path, form):
    table = table_of(tmp_path, FORMS[form])
    assert table.names == ["time", "höhe"]
    assert (table.numbers(0), table.numbers(1)) == ([0, 0.5, 1], [1.5, -2.25, 1200])


def test_a_line_of_units_joins_the_names_and_a_blank_is_not_a_number(tmp_path):
    table = table_of(tmp_path, b"t,alt,v\n(s),ft,km/h\n0,1,2\n1,,3\n2,4\n")
    assert table.names == ["t [s]", "alt [ft]", "v [km/h]"]
    assert math.isnan(table.numbers(1)[1]) and math.isnan(table.numbers(2)[2])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no rows of numbers"),
        (b"PK\3\4\0\0\0x\xff\0a", "not a text file"),
        (b"t,h\n0,1\n1,high\n", "line 3, column 'h': 'high' is not a number"),
        (b"t,h\n0,0,1,5\n0,5,2,5\n", "line 2 has 4 cells"),
        (b"t,h\n0,1,5\n1,2,5\n", "line 2 has 3 cells"),
    ],
)
def test_what_cannot_be_read_says_where(tmp_path, data, words):
    with pytest.raises(InputError, match=words):
        table_of(tmp_path, data).numbers(1)


def test_only_an_ambiguous_number_goes_by_the_decimal_mark():
    assert [parse_number("1,234", mark) for mark in ".,"] == [1234, 1.234]
    assert {parse_number(text, m) for text in ("1.234,5", "1,234.5") for m in ".,"} == {1234.5}
    assert parse_number("0,125") == 0.125
    assert parse_number("1e999") is parse_number("1.2.3") is None


def test_a_row_that_begins_with_a_spreadsheets_error_is_not_a_comment(tmp_path):
    (tmp_path / "log.csv").write_text("a,b,c\n1,2,3\n#VALUE!,4,5\n# 6,7,8\n")
    assert read_table(tmp_path / "log.csv").numbers(1) == [2, 4]
