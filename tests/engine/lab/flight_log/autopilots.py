"""Writes logs as ArduPilot and PX4 do, from their published formats."""

import struct
from pathlib import Path

import numpy as np

_CODES = {"Q": "Q", "B": "B", "H": "H", "f": "f", "N": "16s"}
_START_US = 5_000_000


def dataflash(path, messages, parameters=None, is_text=False):
    """Each message has `time_s` and its fields. `I` and `C` say which of several sensors it is."""
    rows, formats, names = [], {"PARM": ("QNf", "TimeUS,Name,Value")}, list(messages)
    rows += [(0, "PARM", [_START_US, key, value]) for key, value in (parameters or {}).items()]
    for name, fields in messages.items():
        columns = [key for key in fields if key != "time_s"]
        codes = ("B" if key in "IC" else "H" if name[:2] == "RC" else "f" for key in columns)
        formats[name] = "Q" + "".join(codes), ",".join(["TimeUS", *columns])
        for time_s, *values in zip(*np.broadcast_arrays(*fields.values())):
            values = [v if c == "f" else round(v) for c, v in zip(formats[name][0][1:], values)]
            rows.append((time_s, name, [_START_US + round(time_s * 1e6), *values]))
    formats["FMTU"] = "QBNN", "TimeUS,FmtType,UnitIds,MultIds"
    numbers = {name: number for number, name in enumerate(formats, 1)}
    for name in names:
        units = "".join("#" if key in "IC" else "-" for key in formats[name][1].split(","))
        rows.insert(0, (0, "FMTU", [_START_US, numbers[name], units, "-" * len(units)]))
    packers = {n: struct.Struct("<" + "".join(_CODES[c] for c in f[0])) for n, f in formats.items()}
    heads = [(128, 89, "FMT", "BBnNZ", "Type,Length,Name,Format,Columns")]
    heads += [(numbers[name], packers[name].size + 3, name, *formats[name]) for name in formats]
    rows.sort(key=lambda row: row[0])
    if is_text:
        lines = [("FMT", *head) for head in heads] + [(name, *values) for _, name, values in rows]
        Path(path).write_text("".join(", ".join(map(str, line)) + "\n" for line in lines))
        return Path(path)
    data = [b"\xa3\x95\x80" + struct.pack("<BB4s16s64s", *_encoded(head)) for head in heads]
    data += [bytes([0xA3, 0x95, numbers[n]]) + packers[n].pack(*_encoded(v)) for _, n, v in rows]
    Path(path).write_bytes(b"".join(data))
    return Path(path)


def _encoded(values):
    return [value.encode() if isinstance(value, str) else value for value in values]


def ulog(path, topics, parameters=None):
    """Each topic has `time_s` and its fields. A field with two axes is an array."""

    def message(kind, body):
        return struct.pack("<HB", len(body), ord(kind)) + body

    data, rows = [b"ULog\x01\x12\x35\x01" + struct.pack("<Q", _START_US)], []
    for number, (name, fields) in enumerate(topics.items()):
        times_s, arrays = fields["time_s"], {k: v for k, v in fields.items() if k != "time_s"}
        kinds = {
            k: f"float[{v.shape[1]}]" if np.ndim(v) == 2 else "float" for k, v in arrays.items()
        }
        text = f"{name}:uint64_t timestamp;" + "".join(f"{v} {k};" for k, v in kinds.items())
        data.append(message("F", text.encode()))
        whole = [v if np.ndim(v) else np.full(len(times_s), v) for v in arrays.values()]
        for time_s, values in zip(times_s, np.column_stack(whole).astype("<f4")):
            body = struct.pack("<HQ", number, _START_US + round(time_s * 1e6)) + values.tobytes()
            rows.append((time_s, message("D", body)))
    for name, value in (parameters or {}).items():
        key = f"float {name}".encode()
        data.append(message("P", bytes([len(key)]) + key + struct.pack("<f", value)))
    data += [
        message("A", struct.pack("<BH", 0, i) + name.encode()) for i, name in enumerate(topics)
    ]
    Path(path).write_bytes(b"".join(data + [row for _, row in sorted(rows, key=lambda r: r[0])]))
    return Path(path)
