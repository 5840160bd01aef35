"""Records pandas's answer to each call in pandas.jsonl. Run it with pandas 3 installed.

Each line of calls.txt is one of our calls, then "==", then the same call in pandas.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd

HERE = Path(__file__).parent
df = pd.read_csv(HERE / "people.csv", float_precision="round_trip")
nums = df[["age", "fare", "id"]]
ports = pd.DataFrame({"port": ["S", "C", "X", "S", None], "fare": [1, 2, 3, 4, 5]})
age, fare, ids, sex, name, born = (df[c] for c in ["age", "fare", "id", "sex", "name", "born"])
older = df.sort_values("age", kind="stable")
STATISTICS = ["count", "mean", "std", "min", "median", "max", "var"]


def described(x):
    return x.agg(STATISTICS).rename({"var": "variance"})


def grouped(keys, operation, columns=("age", "id")):
    result = getattr(df.groupby(keys)[list(columns)], operation)().add_suffix(f"_{operation}")
    return df[keys].join(result) if operation.startswith("cum") else result.reset_index()


def merged(how):
    result = df[["port", "fare"]].merge(ports, on="port", how=how, suffixes=("", "_1"))
    return result[["port", "fare", "fare_1"]]


def table(text):
    return [line.split(" == ", 1) for line in text.strip().splitlines()]


CASES = {
    section.split("\n")[0]: table(section.split("\n", 1)[1])
    for section in (HERE / "calls.txt").read_text().split("# ")[1:]
}
frame, series, groups = CASES["DataFrame"], CASES["Series"], CASES["Groupby"]
for op in ["add", "sub", "mul", "div", "mod", "pow", "lt", "le", "gt", "ge", "eq", "ne"]:
    number = 2 if op == "pow" else 1700000000 if op == "sub" else 22
    frame += [
        [f"nums.{op}({number})", f"nums.{op}({number}.0)"],
        [f"nums.{op}([22, -3, 1])", f"nums.{op}([22.0, -3.0, 1.0])"],
        [f"nums.{op}(fare, {{ axis: 0 }})", f"nums.{op}(fare, axis=0)"],
    ]
    series += [[f"age.{op}({x})", f"age.{op}({x})"] for x in [22, "fare", 'older["fare"]']]
for op in ["count", "sum", "mean", "median", "std", "var", "min", "max", "cumSum", "cumProd"]:
    series += [[f"{x}.{op}()", f"{x}.astype(float).{op.lower()}()"] for x in ["age", "ids"]]
for op in ["count", "sum", "mean", "median", "std", "var", "min", "max"]:
    series += [[f"age.iloc([1, 4]).{op}()", f"age.iloc[[1, 4]].{op}()"]]
for op in "count sum mean median std var min max cumSum cumProd cumMin cumMax".split():
    frame += [
        [f"nums.{op}({{ axis: 1 }})", f"nums.{op.lower()}(axis=1)"],
        [f"nums.{op}({{ axis: 0 }})", f"nums.astype(float).{op.lower()}(axis=0)"],
    ]
    columns = ["age", "fare" if op == "cumProd" else "id"]
    groups += [
        [f"df.groupby({keys}).col({columns}).{op}()", f"grouped({keys}, '{op.lower()}', {columns})"]
        for keys in [["sex"], ["class", "port"]]
    ]


def plain(x):
    if isinstance(x, pd.DataFrame):
        columns = [str(c) for c in x.columns]
        return {
            "columns": columns,
            "index": plain(x.index),
            "values": plain(x.astype(object).values),
        }
    if isinstance(x, pd.Series):
        return {"index": plain(x.index), "values": plain(x.tolist())}
    if isinstance(x, dict):
        return {key: plain(value) for key, value in x.items()}
    if pd.api.types.is_list_like(x):
        return [plain(item) for item in x]
    x = x.item() if isinstance(x, np.generic) else x
    return None if pd.isna(x) else {np.inf: "Infinity", -np.inf: "-Infinity"}.get(x, x)


with open(HERE / "pandas.jsonl", "w") as out:
    for owner, cases in CASES.items():
        for ours, theirs in cases:
            line = [owner, ours, plain(eval(theirs))]
            print(json.dumps(line, separators=(",", ":"), ensure_ascii=False), file=out)
