"""Writes the files in this folder. Run it here, with pandas, pyarrow, openpyxl, scikit-learn,
liac-arff and pyreadr installed."""

import datetime as dt
import json

import arff
import numpy as np
import openpyxl
import pandas as pd
import pyreadr
from sklearn.datasets import dump_svmlight_file

pets = pd.DataFrame(
    {
        "name": ["Rex, Jr.", "it's \"Tom\"", None],
        "code": ["007", "1", "2"],
        "age": [3, 11, 5],
        "kg": [7.25, np.nan, 1e-3],
    }
)
for orient in ["records", "columns", "index", "split"]:
    pets.to_json(f"{orient}.json", orient=orient)
pets.to_json("table.json", orient="table", index=False)
pets.to_json("lines.jsonl", orient="records", lines=True)
with open("lists.json", "w") as file:
    json.dump(pets.to_dict("list"), file)

X = [[0, 1.5, 0, -2], [0, 0, 0, 0], [3, 0, 0, 1e-7]]
dump_svmlight_file(X, [1, -1, 1], "one.svm", zero_based=False)
dump_svmlight_file(X, [1, -1, 1], "zero.svm", query_id=[7, 7, 8], comment="ranked")

attributes = [("pet name", "STRING"), ("size", ["small", "very big", "huge"]), ("kg", "REAL")]
dense = [["Rex, 100% dog", "very big", 7.25], ["it's Tom", None, None], [None, "small", 0]]
sparse = [{0: "Rex", 1: "huge"}, {0: "Tom", 2: 2.5}]
for name, data in [("dense", dense), ("sparse", sparse)]:
    with open(f"{name}.arff", "w") as file:
        arff.dump({"relation": "pets", "description": "Pets", "attributes": attributes, "data": data}, file)

order = ["low", "mid", "high", "unused"]
graded = pd.DataFrame(
    {"grade": pd.Categorical(["high", "low", "mid"], order, ordered=True), "x": [1.5, 2.5, 3.5]},
    index=[40, 7, 19],
)
graded.to_parquet("snappy.parquet")
graded.rename_axis("id").to_parquet("zstd.parquet", compression="zstd")
graded.reset_index(drop=True)[1:].to_parquet("gzip.parquet", compression="gzip")
pd.DataFrame({"half": np.float16([0.5, 1])}).to_parquet("half.parquet")

book = openpyxl.Workbook()
book.active.append(["lap", "at"])
book.active.append([dt.time(0, 1, 23, 250000), dt.datetime(2024, 1, 31, 8, 26, 1, 500000)])
book.active["A2"].number_format = "m:ss.00"
book.save("times.xlsx")

small = pets[["age"]]
pyreadr.write_rds("pets.rds", small, compress="gzip")
pyreadr.write_rdata("pets.RData", small)
small.to_feather("pets.feather")
small.to_stata("pets.dta", time_stamp=dt.datetime(2024, 1, 1))
small.to_pickle("pets.pkl")
small.to_csv("pets.csv.bz2")
small.to_xml("pets.xml", parser="etree")
