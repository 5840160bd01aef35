"""Writes NumPy's answer to each line of numpy-cases.txt. It needs NumPy 2 and SciPy."""

import json
import operator
import re
import warnings
from pathlib import Path

import numpy as np
from scipy import ndimage, special, stats
from scipy.spatial.distance import cdist, pdist, squareform

HERE = Path(__file__).parent


def changed(array, index, value):
    copy = array.copy()
    copy[index] = value
    return copy


def updated(array, index, operation, value):
    """What `array[index] += value` and its kin leave."""
    copy = array.astype(float)
    copy[index] = getattr(operator, operation)(copy[index], value)
    return copy


def shuffled(array):
    np.random.shuffle(array)
    return array


def as_python(ours):
    snake = re.sub(r"(?<=[a-z])[A-Z]", lambda capital: "_" + capital[0].lower(), ours)
    return re.sub(r"\{ (.*?) \}", lambda options: options[1].replace(": ", "="), snake)


def plain(value):
    """An array is its shape and entries, and a number that JSON lacks is its name in JavaScript."""
    if isinstance(value, np.ndarray):
        entries = plain(value.astype(float).ravel().tolist())
        return {"shape": value.shape, "mask": value.dtype == bool, "data": entries}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, np.generic):
        return plain(value.item())
    if isinstance(value, float):
        if not np.isfinite(value):
            return json.dumps(value)
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    return value


warnings.simplefilter("ignore")
scope = {"np": np, "special": special, "changed": changed, "shuffled": shuffled}
scope |= {"updated": updated, "true": True, "false": False, "null": None}
scope |= {"stats": stats, "ndimage": ndimage}
scope |= {"cdist": cdist, "pdist": pdist, "squareform": squareform}
lines = []
for line in (HERE / "numpy-cases.txt").read_text().splitlines():
    ours, _, python = line.partition(" # ")
    if " := " in line:
        exec(line.replace(" := ", " = "), scope)
    elif line and not line.startswith("#"):
        answer = plain(eval(python or as_python(ours), scope))
        lines.append(json.dumps([ours, answer], separators=(",", ":")))
(HERE / "numpy-answers.jsonl").write_text("\n".join(lines) + "\n")
