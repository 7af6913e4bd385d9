import os

import pytest

from components.base.errors import InputError
from components.base.storage.files import decode_text, read_json, write_atomically, write_json

TEXT = '{\r\n  // a note\r\n  "name": "Spät, ] // no note", /* more */\r\n  "list": [1, 2,],\r\n}'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
def test_json_as_people_save_it(tmp_path, encoding):
    path = tmp_path / "a.json"
    path.write_bytes(TEXT.encode(encoding))
    assert read_json(path) == {"name": "Spät, ] // no note", "list": [1, 2]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b'{\n"a": 1\n"b": 2}', "line 3, column 1"),
        (b'{"id": "wing", "a": 1, "a": 2}', "'a' is given twice in entity 'wing'"),
        ('{\n"a": "\ud800"}'.encode("utf-16", "surrogatepass"), "a.json: .*(Unicode|text file)"),
        ('{"ä": 1,\n"ö": 1,5}'.encode(), "line 2, column 8: .* decimal point"),
        (b'{"a": NaN}', "line 1, column 7"),
        (b'{"a": 1} /* open', "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10", "not a text file"),
        (b"[" * 5000 + b"]" * 5000, "a.json"),
    ],
    ids=["empty", "comma", "twice", "half", "decimal", "nan", "comment", "picture", "deep"],
)
def test_bad_json_names_the_cause(tmp_path, data, message):
    (tmp_path / "a.json").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_json(tmp_path / "a.json")


@pytest.mark.parametrize("word", ["RøW", "3°", "Höhe (m)", "µs", "½", "Señor — “x”"])
def test_a_few_letters_among_numbers_stay_what_they_are(tmp_path, capsys, word):
    text, path = "1,2\n" * 100_000 + word, tmp_path / "a.csv"
    assert decode_text(text.encode(), path) == text and capsys.readouterr().err == ""
    assert decode_text(text.encode("cp1252"), path) == text
    assert "save it as UTF-8" in capsys.readouterr().err


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (path := tmp_path / "private.csv").touch(0o600)
    with write_atomically(path) as file:
        file.write(b"rows")
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("old")
    with pytest.raises(InputError, match="No space"), write_atomically(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert [found.read_text() for found in tmp_path.iterdir()] == ["old"]


def test_writing_through_a_link_keeps_the_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with write_atomically(tmp_path / "link") as file:
        file.write(b"rows")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == b"rows"


def test_writing_to_a_pipe_feeds_it(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with write_atomically(pipe) as file:
        file.write(b"rows")
    assert pipe.is_fifo() and os.read(reader, 9) == b"rows"
    os.close(reader)


@pytest.mark.parametrize(
    "data",
    [b"[%b0]" % (b"0," * 10**6), b'"%b"' % (b"a" * 2**24), b"[" * 40 + b"]" * 40],
    ids=["values", "bytes", "levels"],
)
def test_json_that_could_not_be_read_again_replaces_nothing(tmp_path, data):
    write_json(tmp_path / "a.json", b"[1]")
    with pytest.raises(InputError, match=r"couldn't be read again.* limit"):
        write_json(tmp_path / "a.json", data)
    assert read_json(tmp_path / "a.json") == [1]
