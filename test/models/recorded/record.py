"""Records the answers of scikit-learn and statsmodels for recorded.test.js: python record.py

A case is one line of our JavaScript, with the peer's answer to it. The line can use psetbook's
exports and the names of its group's data.
"""

import json
import warnings
from pathlib import Path

import evaluation
import models
import numpy as np
import sklearn
import statsmodels
import transformers

warnings.simplefilter("ignore")


def plain(value):
    """Lists, strings and numbers, which keep 13 digits. NaN becomes None."""
    if hasattr(value, "toarray"):
        return plain(value.toarray())
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {key: plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [plain(entry) for entry in value]
    if isinstance(value, float):
        return None if np.isnan(value) else float(f"{value:.13g}")
    return value


def record(group) -> list[dict]:
    """Runs a group of cases. It calls `use` to name its data, and `case` for each answer."""
    lines = []

    def use(**data) -> None:
        lines.append({"group": group.__doc__, "data": plain(data)})

    def case(code: str, answer, tolerance: float = 1e-9) -> None:
        lines.append({"code": code, "answer": plain(answer), "tolerance": tolerance})

    group(use, case)
    return lines


lines = [{"scikit-learn": sklearn.__version__, "statsmodels": statsmodels.__version__}]
for module in [models, transformers, evaluation]:
    for group in module.GROUPS:
        lines += record(group)
text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
Path(__file__).with_name("answers.jsonl").write_text(text)
