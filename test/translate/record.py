"""Records what each cell of the programs prints. Needs NumPy, SciPy, pandas and scikit-learn.

Run `python record.py` for every program, or `python record.py NAME ...` for some.
"""

import contextlib
import io
import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"
os.environ["MPLBACKEND"] = "Agg"
sys.dont_write_bytecode = True


def printed_by(program):
    variables = {"__name__": "__main__"}
    for cell in re.split(r"^# %%.*\n", program, flags=re.M):
        if cell.strip():
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(cell, variables)
            yield output.getvalue()


if __name__ == "__main__":
    for name in sys.argv[1:] or [path.stem for path in PROGRAMS.glob("*.py")]:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            shutil.copytree(PROGRAMS, scratch, dirs_exist_ok=True)
            answers = list(printed_by((PROGRAMS / f"{name}.py").read_text()))
        (PROGRAMS / f"{name}.json").write_text(json.dumps(answers, indent=0) + "\n")
