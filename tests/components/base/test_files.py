import os

import pytest

from components.base.errors import InputError
from components.base.files import read_json, write_atomically

TEXT = '{\r\n  // a note\r\n  "name": "Spät, ] // no note", /* more */\r\n  "list": [1, 2,],\r\n}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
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
        (b'{\n"a": "\xe4"}', "line 2: not Unicode"),
        (b"[" * 5000 + b"]" * 5000, "a.json"),
    ],
    ids=["empty", "comma", "twice", "latin-1", "deep"],
)
def test_bad_json_names_the_cause(tmp_path, data, message):
    (tmp_path / "a.json").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_json(tmp_path / "a.json")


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
