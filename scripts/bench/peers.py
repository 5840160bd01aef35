"""Python's side of one job. job.ts describes the job and the result."""

import importlib
import json
import os
import resource
import sys
import time
from collections.abc import Callable

job = json.loads(os.environ["PSETBOOK_BENCH_JOB"])
work = getattr(importlib.import_module(f"jobs.{job['module']}"), job["name"])


def whole() -> Callable[[], float]:
    answer = work(job["input"])
    return lambda: answer


call = whole if job["module"] == "arrays" else work(job["input"])
seconds, peaks = [], []
for _ in range(job["repeats"] + 1):
    start = time.perf_counter()
    sum_up = call()
    seconds.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peaks.append(peak * (1 if sys.platform == "darwin" else 1024))
print(json.dumps({"seconds": seconds, "peakBytes": peaks[0], "summary": float(sum_up())}))
