"""Writes the files in this folder with NumPy and pyarrow. Run it here."""

import datetime as dt
import decimal
import io
import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

GRID = "1,2,3\n4,5,6\n7,8,9\n"
LOADS = [
    ("1 2\n3 4\n", {}),
    ("  1\t 2.5e3  \r\n\n-.5 +4.\n", {}),
    ("1\n2\n3", {}),
    ("1 2 3\n", {}),
    ("7\n", {}),
    ("7\n", {"ndmin": 1}),
    ("7\n", {"ndmin": 2}),
    ("1\n2\n", {"ndmin": 2}),
    ("1 2\n", {"ndmin": 2, "unpack": True}),
    ("# head\n1 2 # tail\n#\n3 4\n", {}),
    ("% a\n1 2 // b\n3 4\n", {"comments": ["%", "//"]}),
    ("# a\nx y\n1 2\n3 4\n", {"skiprows": 2}),
    ("nan inf\n-Infinity 007\n", {}),
    ("1, 2 ,3\n4,5,6\n", {"delimiter": ","}),
    ("1\t2\n3\t4\n", {"delimiter": "\t"}),
    ("a 1\nb 2 3\n", {"usecols": 1}),
    ("a 1\nb 2 3\n", {"usecols": [-1]}),
    (GRID, {"delimiter": ",", "usecols": [2, 0, 0]}),
    (GRID, {"delimiter": ",", "usecols": [0, -1], "unpack": True}),
    ("# a\n\n" + GRID, {"delimiter": ",", "max_rows": 2}),
    (GRID, {}),
    (GRID, {"delimiter": ",", "usecols": [3]}),
    ("1,2,\n3,4,\n", {"delimiter": ","}),
    ("1,,2\n", {"delimiter": ","}),
    ("1 2\n3\n", {}),
    ("x y\n1 2\n", {}),
    ("0x10 1\n", {}),
    ('"1" 2\n', {}),
    ("# 1\n2\n", {"comments": None}),
]
SAVED = [[1.5, -20.26], [1234.5678, 3e-7]]
SAVES = [
    {"fmt": "%d"},
    {"fmt": "%8.3f", "delimiter": ","},
    {"fmt": "%.18e", "header": "a b\nc", "footer": "end"},
    {"fmt": "%f", "header": "a,b", "comments": ""},
]


def load(text, options):
    case = {"text": text, "options": options}
    try:
        array = np.loadtxt(io.StringIO(text, newline=None), **options)
    except ValueError:
        return case
    return {**case, "shape": array.shape, "data": [json.dumps(x) for x in array.ravel().tolist()]}


def save(options):
    text = io.StringIO()
    np.savetxt(text, SAVED, **options)
    return {"array": SAVED, "options": options, "text": text.getvalue()}


with open("numpy.json", "w") as file:
    json.dump({"loads": [load(*case) for case in LOADS], "saves": [save(o) for o in SAVES]}, file)

table = pa.table(
    {
        "n": pa.array([1, None, 3], pa.int16()),
        "x": [0.1, None, 1e300],
        "price": [decimal.Decimal("1.10"), decimal.Decimal("2.25"), None],
        "code": ["1", "NA", None],
        "kind": pa.array(["cat", "dog", "cat"]).dictionary_encode(),
        "ok": [True, False, None],
        "day": [dt.date(2024, 1, 31), None, dt.date(1970, 1, 2)],
        "midnight": pa.array([dt.datetime(2024, 2, d) for d in (1, 2, 3)], pa.timestamp("ns")),
        "time": [dt.datetime(2024, 1, 31, 8, 30), None, None],
        "big": [2**53 + 1, 1, 2],
        "list": [[1], [], [2, 3]],
        "__index_level_0__": [2, 0, 1],
    }
)
codecs = ["snappy", "zstd", "gzip", "lz4", "brotli", "none"] * 2
pq.write_table(table, "types.parquet", compression=dict(zip(table.column_names, codecs)))
pq.write_table(
    pa.table({"x": [i / 7 for i in range(40)]}),
    "checksums.parquet",
    compression="none",
    row_group_size=25,
    write_page_checksum=True,
)
